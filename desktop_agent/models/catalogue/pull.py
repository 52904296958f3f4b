"""Downloads models. One appears under its name only when it is whole."""

import contextlib
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock
import psutil

from desktop_agent import embedding, paths
from desktop_agent.errors import NotReady
from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import CatalogueEntry
from desktop_agent.models.catalogue.download import Progress, Unavailable, download

_PUBLISHED = ("config.json", "tokenizer.json", "tokenizer_config.json")
_CONVERTED = "quantized.gguf"
_IMPORT_SPACE = 2.4  # the download, its 16-bit copy and the result, as a multiple of the download
_EMBEDDING_SPACE = 1.3  # the download and its 8-bit copy

Say = Callable[[str], None]
Wait = Callable[[], object]


def pull_default(say: Say, progress: Progress, engine: Wait | None = None) -> CatalogueEntry:
    memory_gb = psutil.virtual_memory().total / 1e9
    for entry in catalogue.entries().values():
        if not entry.planner:
            continue
        if entry.memory_gb > 0.7 * memory_gb:
            say(f"{entry.name} needs {entry.memory_gb} GB of memory, which is short here.")
            continue
        try:
            pull(entry, progress, engine)
        except Unavailable as refusal:
            if entry.path.exists():
                say(f"{entry.name} has no projector, so it will not see pictures.")
                return entry
            say(f"{refusal.message} Taking the next model.")
        else:
            return entry
    raise NotReady("No model in the catalogue could be had.", hint="Run: desktop-agent model list")


def pull(entry: CatalogueEntry, progress: Progress, engine: Wait | None = None) -> None:
    """Of a model that is there without its projector, only that is fetched. `engine` waits for
    llama.cpp, if that is being installed meanwhile."""
    wanted = {entry.path: entry.file or _CONVERTED}
    if entry.projector:
        wanted[catalogue.projector_of(entry.path)] = entry.projector
    missing = {path: name for path, name in wanted.items() if not path.exists()}
    if not missing:
        return
    if entry.quantize and not engine:
        catalogue.require_engine()
    needed_gb = entry.download_gb * (_IMPORT_SPACE if entry.quantize else 1)
    with _workspace(entry.path) as work:
        if not (missing := {path: name for path, name in missing.items() if not path.exists()}):
            return  # another pull held the lock, and got it
        _require_space(entry.name, needed_gb, work)
        if entry.quantize:
            download(entry, [*_PUBLISHED, *entry.weights], work, progress)
            if engine:
                progress("Waiting for llama.cpp", 0, None)
                engine()
            _import(entry, work, progress)
        for path, name in missing.items():  # in turn, since a model is of use without its projector
            download(entry, [name], work, progress)
            (work / name).replace(path)


def pull_embedding(model: embedding.EmbeddingModel, progress: Progress) -> None:
    if model.path.exists():
        return
    with _workspace(model.path) as work:
        if model.path.exists():  # another pull held the lock, and got it
            return
        _require_space(model.name, model.download_gb * _EMBEDDING_SPACE, work)
        download(
            CatalogueEntry(model.name, model.repo), list(model.files), work / "downloads", progress
        )
        shutil.rmtree(work / "model", ignore_errors=True)  # what a killed pull left
        progress(f"Installing the {model.name} model", 0, None)
        try:
            model.install(work / "downloads", work / "model")
        except Exception as error:  # the libraries raise plain exceptions
            raise NotReady(
                f"The {model.name} model could not be installed: {error}",
                hint=f"To try again, run: {model.pull_command}",
            ) from error
        (work / "model").replace(model.path)


@contextlib.contextmanager
def _workspace(model: Path) -> Iterator[Path]:
    """A folder for a model's unfinished files, on the models' disk. One pull has it at a time, and
    it stays until the model is whole."""
    work = paths.private(paths.models() / ".partial") / model.stem
    with filelock.FileLock(work.with_name(f"{work.name}.lock")):
        yield work
        shutil.rmtree(work, ignore_errors=True)


def _require_space(name: str, needed_gb: float, work: Path) -> None:
    there = sum(file.stat().st_size for file in work.rglob("*") if file.is_file())
    if shutil.disk_usage(paths.models()).free + there < needed_gb * 1e9:
        raise NotReady(
            f"{name} needs {needed_gb:.1f} GB free in {paths.models()}",
            hint="Make room, or set DESKTOP_AGENT_MODELS to a folder on another disk.",
        )


def _import(entry: CatalogueEntry, work: Path, progress: Progress) -> None:
    if entry.template:
        (work / "chat_template.jinja").write_text(entry.template, "utf-8")
    out = work / _CONVERTED
    module = [sys.executable, "-P", "-m", "desktop_agent.models.catalogue.convert"]
    command = [*module, str(work), str(out), entry.quantize, entry.pretokenizer]
    progress("Converting", 0, None)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as child:
        try:
            line = ""
            for line in child.stderr or ():
                if tensor := re.match(r"\[ *(\d+)/ *(\d+)\]", line):
                    progress(f"Quantizing to {entry.quantize}", int(tensor[1]), int(tensor[2]))
            if child.wait():
                raise NotReady(f"{entry.name} could not be imported: {line.strip()}")
        finally:
            child.kill()


def is_begun(entry: CatalogueEntry) -> bool:
    return (paths.models() / ".partial" / entry.path.stem).exists()


def remove(entry: CatalogueEntry) -> None:
    """With what an unfinished pull has left."""
    with _workspace(entry.path):
        entry.path.unlink(missing_ok=True)
    catalogue.projector_of(entry.path).unlink(missing_ok=True)
    for cached in paths.models().glob(f"prefixes/{entry.path.stem}-*"):
        cached.unlink()


def remove_embedding(model: embedding.EmbeddingModel) -> None:
    """It is moved away first, so that an interruption leaves no half of it."""
    with _workspace(model.path) as work:
        shutil.rmtree(work, ignore_errors=True)
        model.path.replace(work)
