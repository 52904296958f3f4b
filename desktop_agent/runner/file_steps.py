"""The steps that work on files and need no window."""

import contextlib
import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.runner.files import disk, sheets
from desktop_agent.runner.files.file_paths import files_of, located, means_a_folder, real, risks_of
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.intent import Intent
from desktop_agent.screen import match
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Quantity, meaning_of

MAX_FILES = 100_000
_NOT_TEXT = (".docx", ".doc", ".odt", ".xlsx", ".xlsm", ".xls", ".ods", ".pptx", ".pdf", ".zip")


@contextlib.contextmanager
def _as_failure() -> Iterator[None]:
    """What is wrong with a file is no mistake in the skill, so `on_failure` gets its turn."""
    try:
        yield
    except OSError as error:
        where = error.filename2 or error.filename or "The file"
        raise TaskFailed(f"{where}: {error.strerror or error}.") from None
    except BadInput as error:
        raise TaskFailed(error.message, hint=error.hint) from None


def change(runner: Runner, step: s.FileAction, *, by_model: bool) -> None:
    home = runner.desktop.home
    files: tuple[Path, ...] = ()
    try:
        files = files_of(step, home)
        with _as_failure():
            _check(step, files)
    except TaskFailed:
        # Nobody is asked about a step that can't work, and a batch's row has not acted by it.
        with runner.recorded(step):
            runner.gate.check_reading(Intent(step, by_model, files=files))
            raise
    risks = risks_of(step, replaces=files[-1].exists())
    with (
        runner.on_files(step, by_model=by_model, files=files, risks=risks),
        _as_failure(),
        runner.alone_at_files(),
    ):
        _check(step, files)  # again, since the approval may have taken a while
        if files_of(step, home) != files or risks_of(step, replaces=files[-1].exists()) - risks:
            raise TaskFailed(f"{files[-1]} changed while the step waited for its approval.")
        _apply(step, files, home)


def _check(step: s.FileAction, files: tuple[Path, ...]) -> None:
    target = files[-1]
    if isinstance(step, s.MakeFolder):
        if target.exists() and not target.is_dir():
            raise TaskFailed(f"{target} is a file, so no folder can have that name.")
        return
    if isinstance(step, s.MoveFile | s.CopyFile | s.TrashFile):
        require_file(files[0])
    if isinstance(step, s.TrashFile):
        return
    into_folder = isinstance(step, s.MoveFile | s.CopyFile) and means_a_folder(step.destination)
    if not target.parent.is_dir() and not into_folder:
        hint = f"Make it first: make folder {printer.quote(str(target.parent))}"
        raise TaskFailed(f"There is no folder {target.parent}.", hint=hint)
    if isinstance(step, s.Write | s.WriteRow) and means_a_folder(step.path):
        raise TaskFailed(f"{step.path} names a folder.", hint="Add the name of the file.")
    if isinstance(step, s.Write) and target.suffix.lower() in _NOT_TEXT:
        hint = "`write` makes plain text. For a workbook, use `write row`."
        raise TaskFailed(f"{target.name} is not the name of a text file.", hint=hint)
    if isinstance(step, s.WriteRow):
        sheets.check_format(target)
    if target.exists():
        _check_existing(step, files)


def _check_existing(
    step: s.Write | s.WriteRow | s.MoveFile | s.CopyFile, files: tuple[Path, ...]
) -> None:
    target = files[-1]
    require_file(target)
    if len(files) > 1 and files[0].samefile(target):
        raise TaskFailed(f"{files[0]} and {target} are the same file.")
    if not (isinstance(step, s.WriteRow) or step.replacing or getattr(step, "append", False)):
        other = ", or `append` to add to it" if isinstance(step, s.Write) else ""
        raise TaskFailed(f"{target} exists.", hint=f"Add `replacing` to write over it{other}.")
    if not os.access(target, os.W_OK):
        raise TaskFailed(f"{target} is read-only.")
    if any(target.with_name(lock.format(target.name)).exists() for lock in (".~lock.{}#", "~${}")):
        raise TaskFailed(
            f"{target} is open in an office program, which would save over this change.",
            hint="Close it there. If it is not open, delete the hidden lock file beside it.",
        )


def require_file(path: Path) -> None:
    """A folder could hold a file that a rule protects, and a pipe or a device may never end."""
    if path.is_dir():
        raise TaskFailed(f"{path} is a folder, and this step takes a file.")
    if not path.exists():
        raise TaskFailed(f"There is no file {path}.")
    if not path.is_file():
        raise TaskFailed(f"{path} is not an ordinary file.")


def _apply(step: s.FileAction, files: tuple[Path, ...], home: Path) -> None:
    target = files[-1]
    match step:
        case s.MakeFolder():
            target.mkdir(parents=True, exist_ok=True)
        case s.TrashFile():
            disk.trash(target, home)
        case s.MoveFile() | s.CopyFile():
            target.parent.mkdir(parents=True, exist_ok=True)
            (disk.move if isinstance(step, s.MoveFile) else disk.copy)(files[0], target)
        case s.Write(text, append=append):
            before = target.read_bytes() if append and target.exists() else b""
            disk.write(target, before + str(text).encode(errors="replace"))
        case s.WriteRow(cells):
            disk.write(target, sheets.with_row(target, [_cell(text) for text in cells]))


def _cell(text: Text) -> sheets.Cell:
    meaning = meaning_of(text)
    return meaning if isinstance(meaning, Quantity) else str(text)


@contextlib.contextmanager
def reading(runner: Runner, step: s.Step, text: Text, *, by_model: bool) -> Iterator[Path]:
    """Within this, a file that is there may be read."""
    path = real(located(text, runner.desktop.home))
    with runner.on_files(step, by_model=by_model, files=[path]), _as_failure():
        require_file(path)
        yield path


def listed(runner: Runner, step: s.For, pattern: Text, *, by_model: bool) -> list[Path]:
    """The files that fit, in order of name. A folder stands for all that are in it."""
    home = runner.desktop.home
    fixed, *rest = match.pieces(pattern)
    if rest:
        start = max(fixed.rfind("/"), fixed.rfind(os.sep)) + 1
        folder = located(Text.of(fixed[:start] or "."), home)
        runs = [fixed[start:], *rest]
    else:
        folder, runs = located(pattern, home), ["", ""]
    with runner.on_files(step, by_model=by_model, files=[real(folder)]), _as_failure():
        if folder.is_file() and not rest:
            return [folder]
        found = fitting(folder, runs)
        runner.gate.check_reading(Intent(step, by_model, files=tuple(found)))
    return found


def fitting(folder: Path, runs: list[str]) -> list[Path]:
    """`runs` are what stands between the wildcards of a pattern."""
    os.scandir(folder).close()  # `glob` would take a missing folder for an empty one
    wanted, found = _any_case("*".join(map(glob.escape, runs))), set()
    for name in glob.iglob(wanted, root_dir=folder, recursive=True):  # noqa: PTH207 (skips hidden files)
        if (folder / name).is_file():
            found.add(folder / name)
        if len(found) > MAX_FILES:
            raise TaskFailed(f"More than {MAX_FILES:,} files fit.")
    return sorted(found)


def _any_case(pattern: str) -> str:
    """Scanners and cameras write .PDF and .JPG."""
    return re.sub(
        r"\.[A-Za-z0-9]+$",
        lambda ending: "".join(
            f"[{c.lower()}{c.upper()}]" if c.isalpha() else c for c in ending[0]
        ),
        pattern,
    )
