"""Gathers skills to add to the library: from files, a folder, a zip or a git repository."""

import dataclasses
import os
import re
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import BadInput, NotReady, Problems
from desktop_agent.skills import file, library, program, writing
from desktop_agent.skills.program import Program
from desktop_agent.skills.yaml_source import MAX_BYTES
from desktop_agent.steps import syntax as s

_REPOSITORY = re.compile(r"(https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
_MOST_SKILLS = 2000
_CLONE_SECONDS = 300


@dataclasses.dataclass(frozen=True)
class Arrival:
    linked: Program
    content: bytes  # as the library gets it
    named: bool  # the user gave its own file, and so knows of it


def gather(sources: Sequence[str]) -> dict[str, Arrival]:
    """By name, with the skills that they use. Raises if any of them has a mistake."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        found: dict[str, Arrival] = {}
        errors: list[BadInput] = []
        for number, source in enumerate(sources):
            root = _opened(source, Path(temporary).resolve() / str(number))
            is_foreign = root.is_relative_to(Path(temporary).resolve())
            for path in [root] if root.is_file() else _skill_files(root, source):
                try:
                    linked = program.link(file.read(path))
                    _take(linked, found, root if is_foreign else None, named=path == root)
                except BadInput as error:
                    errors.append(error)
        if errors:
            raise Problems(errors)
        return found


def clashes(arrivals: Mapping[str, Arrival]) -> list[str]:
    """The skills that would take the place of others, though the user did not name them."""
    present = {path.stem: path for path in library.files()}
    unnamed = (name for name, each in arrivals.items() if not each.named and name in present)
    return [name for name in unnamed if present[name].read_bytes() != arrivals[name].content]


def _opened(source: str, scratch: Path) -> Path:
    """A skill's file, or a folder with some."""
    if _REPOSITORY.match(source):
        return _cloned(source, scratch)
    path = paths.given(source).absolute()
    if not path.exists():
        raise BadInput(f"There is no file or folder {source}")
    return _unpacked(path, scratch) if path.suffix.lower() == ".zip" else path


def _cloned(address: str, folder: Path) -> Path:
    command = ["git", "-c", "core.symlinks=false", "clone", "--quiet", "--depth=1", "--"]
    try:
        done = subprocess.run(
            [*command, address, folder],
            env=os.environ | {"GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"},
            capture_output=True,
            timeout=_CLONE_SECONDS,
            check=False,
        )
    except FileNotFoundError:
        raise NotReady("git is not installed.", hint="Or download a zip, and add that.") from None
    except subprocess.TimeoutExpired:
        raise BadInput(f"{address} did not arrive within {_CLONE_SECONDS} s.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise BadInput(f"{address} could not be cloned.", hint=said)
    return folder


def _unpacked(path: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if m.filename.endswith(library.ENDINGS)]
            if len(members) > _MOST_SKILLS or any(m.file_size > MAX_BYTES for m in members):
                raise BadInput(f"{path.name} holds too many skills, or one that is too large.")
            archive.extractall(folder, members)  # which keeps every name inside the folder
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise BadInput(f"{path.name} is damaged, encrypted, or not a zip file.") from None
    return folder


def _skill_files(folder: Path, source: str) -> list[Path]:
    """Other YAML files, such as a repository's own settings, have no `steps` at their top."""
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.name.endswith(library.ENDINGS)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and re.search(rb"(?m)^(\xef\xbb\xbf)?steps:", file.read(path).source)
    ]
    if not found:
        raise BadInput(f"There is no skill in {source}")
    return found


def _take(linked: Program, found: dict[str, Arrival], root: Path | None, *, named: bool) -> None:
    """In the library all skills lie side by side, so a `use` of a path becomes one of a name."""
    skill, changes = linked.skill, []
    for step in s.walk((*skill.setup, *skill.steps, *skill.on_failure)):
        if not isinstance(step, s.Use):
            continue
        used = linked.used[step.skill]
        if not library.is_path(library.name_of(used.skill.path)):
            continue
        if root and not used.skill.path.is_relative_to(root):
            raise BadInput("it uses a file that did not come with it", place=step.place)
        if not root and Path(step.skill).expanduser().is_absolute():
            continue
        _take(used, found, root, named=False)
        if step.skill != used.skill.name:
            changes.append((step, [dataclasses.replace(step, skill=used.skill.name)]))
    content = writing.with_steps(skill.source, changes) if changes else skill.source
    if (twin := found.get(skill.name)) and twin.content != content:
        raise BadInput(f"Two skills are named {skill.name}: {twin.linked.skill.path}, {skill.path}")
    found[skill.name] = Arrival(linked, content, named or bool(twin and twin.named))
