"""Installs llama.cpp beside the agent: a ready build from its makers, or else one compiled here."""

import contextlib
import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.metadata import files, requires
from pathlib import Path
from typing import NamedTuple

import psutil

from desktop_agent import paths
from desktop_agent.errors import NotReady
from desktop_agent.models.local import gpu

_ENGINE = "llama-cpp-python"
_MAKERS = "https://abetlen.github.io/llama-cpp-python/whl"
_WORTH_A_LINK = 100_000  # bytes
_PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
_LOADS = "import llama_cpp; llama_cpp.llama_backend_init()"
_SEES_A_GPU = f"{_LOADS}; assert llama_cpp.llama_supports_gpu_offload(), 'it finds no GPU'"
_COMPILER = {
    "darwin": "Run: xcode-select --install",
    "win32": 'Install Visual Studio\'s Build Tools, with "Desktop development with C++"',
}.get(sys.platform, "Run: sudo apt install build-essential")


class _Build(NamedTuple):
    name: str
    wheels: str | None  # its folder in the makers' index; with none, it is compiled
    for_gpu: bool = False
    cmake_args: str = ""


def _candidates(*, compiled: bool) -> Iterator[_Build]:
    """The fastest first, and of two as fast, the one that needs no compiler."""
    if card := gpu.detect():
        for wheels in () if compiled else card.wheels:
            yield _Build(f"the ready build for {card.name} ({wheels})", wheels, for_gpu=True)
        if card.cmake_args:
            yield _Build(f"a build for {card.name}", None, True, card.cmake_args)
    if not compiled:
        yield _Build("the ready build for the CPU", "cpu")
    yield _Build("a build for this CPU", None)


class NoCompiler(NotReady):
    """There is no ready build to be had, and nothing to compile one with."""


def install(
    say: Callable[[str], None], check: Callable[[], None] = lambda: None, *, compiled: bool = False
) -> str:
    """Gives the name of the build. `check` may raise, to stop."""
    if not importlib.util.find_spec("pip"):
        _failure_of(check, "-m", "ensurepip")
    problem = ""
    for build in _candidates(compiled=compiled or bool(os.environ.get("CMAKE_ARGS"))):
        if build.wheels:
            say(f"Getting llama.cpp: {build.name}")
        elif sys.platform == "linux" and not shutil.which("c++"):
            raise NoCompiler(
                "llama.cpp must be compiled here.", hint=f"{_COMPILER}, and try again."
            )
        else:
            say(f"Compiling llama.cpp, for up to 10 minutes: {build.name}")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            problem = _make_wheel(build, Path(folder), check) or _put_in(build, Path(folder), check)
        if not problem:
            importlib.invalidate_caches()
            _link_copies()
            return build.name
        say(f"That did not work: {problem}")
    hint = "Check the connection" if sys.platform == "linux" else _COMPILER
    raise NotReady(f"llama.cpp could not be installed: {problem}", hint=f"{hint}, and try again.")


def _requirements() -> tuple[str, list[str]]:
    """The engine's, and the rest of the extra `local`."""
    local = [r.partition(";")[0] for r in requires("desktop-agent-tui") or () if "'local'" in r]
    engine = next(each for each in local if each.startswith(_ENGINE))
    return engine, [each for each in local if each != engine]


def _make_wheel(build: _Build, folder: Path, check: Callable[[], None]) -> str:
    """What went wrong, if anything. Only the engine itself is taken from the makers' index."""
    wheel = [*_PIP, "wheel", "--no-deps", "--wheel-dir", str(folder), _requirements()[0]]
    if build.wheels:
        index = f"{os.environ.get('DESKTOP_AGENT_WHEELS') or _MAKERS}/{build.wheels}"
        source = ["--only-binary", _ENGINE, "--index-url", index, "--retries", "1"]
        return "there is none to be had." if _failure_of(check, *wheel, *source) else ""
    variables = {"CMAKE_ARGS": os.environ.get("CMAKE_ARGS") or build.cmake_args}
    if sys.platform == "win32":  # the sources' paths would pass 260 characters
        variables["TMPDIR"] = str(paths.private(Path(Path.home().anchor, "tmp")))
    afresh = (
        ["--no-cache-dir"] if variables["CMAKE_ARGS"] else []
    )  # the cache's may be another kind
    return _failure_of(check, *wheel, "--no-binary", _ENGINE, *afresh, **variables)


def _put_in(build: _Build, folder: Path, check: Callable[[], None]) -> str:
    """It is first seen to load where it lies, so that a build that works is never lost."""
    install, wheel = [*_PIP, "install", "--no-compile"], next(folder.glob("*.whl"))
    shutil.unpack_archive(wheel, folder / "trial", "zip")
    loads = _SEES_A_GPU if build.for_gpu else _LOADS
    return (
        _failure_of(check, *install, *_requirements()[1])
        or _failure_of(check, "-c", loads, PYTHONPATH=str(folder / "trial"))
        or _failure_of(lambda: None, *install, "--force-reinstall", "--no-deps", str(wheel))
    )


def _link_copies() -> None:
    """A wheel can't hold links, so the engine's has each library several times over."""
    first: dict[str, Path] = {}
    for file in files(_ENGINE) or ():
        if not file.hash or not file.size or file.size < _WORTH_A_LINK:
            continue
        path = Path(str(file.locate()))
        if (original := first.setdefault(file.hash.value, path)) != path:
            link = path.with_name(f"{path.name}.link")
            with contextlib.suppress(OSError):  # a disk without links keeps its copies
                link.hardlink_to(original)
                link.replace(path)


def _failure_of(check: Callable[[], None], *arguments: str, **variables: str) -> str:
    """Runs this Python. Gives its last words if it fails."""
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        child = psutil.Popen(
            [sys.executable, "-P", *arguments],
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,  # or Ctrl+C would look like a build that has failed
        )
        try:
            while (status := child.poll()) is None:
                check()
                time.sleep(0.05)
        except BaseException:
            for process in (*child.children(recursive=True), child):
                with contextlib.suppress(psutil.Error):
                    process.kill()
            raise
        errors.seek(0)
        last_words = errors.read().strip().rpartition("\n")[2]
    return (last_words or f"it ended with status {status}.") if status else ""
