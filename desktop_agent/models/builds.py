"""Installs llama.cpp beside the agent: a ready build from its makers, or else one compiled here."""

import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import requires
from pathlib import Path
from typing import NamedTuple

from desktop_agent import paths
from desktop_agent.errors import NotReady
from desktop_agent.models import gpu

_ENGINE = "llama-cpp-python"
_MAKERS = "https://abetlen.github.io/llama-cpp-python/whl"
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


def install(say: Callable[[str], None], *, compiled: bool = False) -> str:
    """Gives the name of the build that was seen to load."""
    wanted = [r.partition(";")[0] for r in requires("desktop-agent-tui") or () if "'local'" in r]
    engine = next(each for each in wanted if each.startswith(_ENGINE))
    if not importlib.util.find_spec("pip"):
        _failure_of("-m", "ensurepip")
    problem = ""
    for build in _candidates(compiled=compiled):
        if build.wheels:
            say(f"Getting llama.cpp: {build.name}")
        else:
            say(f"Compiling llama.cpp, for up to 10 minutes: {build.name}")
        if not (problem := _try(build, engine, wanted)):
            importlib.invalidate_caches()
            return build.name
        say(f"That did not work: {problem}")
    has_compiler = any(map(shutil.which, ("c++", "cl")))
    hint = "Check the connection" if has_compiler and sys.platform == "linux" else _COMPILER
    raise NotReady(f"llama.cpp could not be installed: {problem}", hint=f"{hint}, and try again.")


def _try(build: _Build, engine: str, wanted: list[str]) -> str:
    """What went wrong, if anything. Only the engine itself is taken from the makers' index."""
    pip = ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    cmake_args = os.environ.get("CMAKE_ARGS") or build.cmake_args
    if build.wheels:
        index = f"{os.environ.get('DESKTOP_AGENT_WHEELS') or _MAKERS}/{build.wheels}"
        source = ["--only-binary", _ENGINE, "--index-url", index, "--retries", "1"]
    else:  # pip's cache may hold a build with other options
        source = ["--no-binary", _ENGINE, *(["--no-cache-dir"] if cmake_args else [])]
    alone = ["--force-reinstall", "--no-deps", engine]
    variables = {"CMAKE_ARGS": cmake_args}
    if sys.platform == "win32" and not build.wheels:  # the sources' paths would pass 260 characters
        variables["TMPDIR"] = str(paths.private(Path(Path.home().anchor, "tmp")))
    if problem := _failure_of(*pip, *source, *alone, **variables):
        return "there is none to be had." if build.wheels else problem
    if problem := _failure_of(*pip, *wanted):
        return problem
    if problem := _failure_of("-c", _SEES_A_GPU if build.for_gpu else _LOADS):
        _failure_of("-m", "pip", "uninstall", "--yes", _ENGINE)
    return problem


def _failure_of(*arguments: str, **variables: str) -> str:
    """Runs this Python. Gives its last words if it fails."""
    done = subprocess.run(
        [sys.executable, "-P", *arguments],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    last_words = done.stderr.strip().rpartition("\n")[2]
    return (last_words or f"it ended with status {done.returncode}.") if done.returncode else ""
