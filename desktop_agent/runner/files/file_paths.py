"""The files that a step names, as real paths, and the risks of changing them."""

import contextlib
import os
import re
from pathlib import Path

from desktop_agent import paths
from desktop_agent.errors import TaskFailed
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


def foreseen(step: s.Step, home: Path) -> tuple[tuple[Path, ...], frozenset[str]]:
    """For an approval: the files of a step, if they are known yet, and the risks it may have."""
    if not isinstance(step, s.FileAction | s.ReadFile):
        return (), frozenset()
    risks = risks_of(step, replaces=True)
    named = [step.path, *([step.destination] if isinstance(step, s.MoveFile | s.CopyFile) else [])]
    if not any(text.variables for text in named):
        with contextlib.suppress(TaskFailed, OSError):  # it fails in its turn, if that comes
            return files_of(step, home), risks
    return (), risks


def risks_of(step: s.Step, *, replaces: bool) -> frozenset[str]:
    if isinstance(step, s.TrashFile):
        return frozenset({"delete"})
    may_replace = isinstance(step, s.Write | s.MoveFile | s.CopyFile) and step.replacing
    return frozenset({"overwrite"} if may_replace and replaces else ())


def located(text: Text, home: Path) -> Path:
    """With the links in its folders followed. The file itself may be one."""
    if not str(text).strip() or re.search(r"[\x00-\x1f]", str(text)):
        raise TaskFailed(f"{printer.brief(str(text))} is not a path.")
    path = paths.expand(str(text), home)
    return real(path) if path.name == ".." else real(path.parent) / path.name


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def means_a_folder(text: Text) -> bool:
    return str(text).endswith(("/", os.sep))


def files_of(step: s.FileAction | s.ReadFile, home: Path) -> tuple[Path, ...]:
    """The last one is written. A link is itself moved or trashed, and else followed."""
    path = located(step.path, home)
    if not isinstance(step, s.MoveFile | s.CopyFile):
        return (path if isinstance(step, s.TrashFile) else real(path),)
    destination = located(step.destination, home)
    if means_a_folder(step.destination) or os.path.isdir(destination):  # noqa: PTH112 (never raises)
        destination /= path.name
    return path, real(destination)
