"""What a run did to files, as evidence."""

import contextlib
import filecmp
import html
import re
import time
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlparse

from desktop_agent import paths
from desktop_agent.planner.goal import Goal, is_file_name
from desktop_agent.screen.element import Snapshot

_LARGEST_FILE = 5_000_000
_SIGNATURES = {".pdf": b"%PDF", ".png": b"\x89PNG", ".jpg": b"\xff\xd8", ".jpeg": b"\xff\xd8"} | (
    dict.fromkeys((".zip", ".odt", ".ods", ".odp", ".docx", ".xlsx", ".pptx", ".epub"), b"PK")
)


class Disk:
    def __init__(self, goal: Goal, home: Path) -> None:
        self._goal, self._home = goal, home
        self._since = time.time() - 0.005
        self._folders: set[Path] = set()
        self._title = ""
        self._before: dict[Path, int] = {}  # the files that the goal names, with their inodes
        self._note({home, Path.cwd()})

    def saw(self, snapshot: Snapshot | None) -> None:
        """Folders are known from titles and location bars."""
        self._title = snapshot.window.title if snapshot else ""
        for element in snapshot.elements if snapshot else ():
            shown = element.shown
            if "sheet" in element.states and shown.startswith("file://"):
                shown = unquote(urlparse(shown).path)
            elif element.role not in ("textbox", "window"):
                continue
            if found := re.match(r"\*?(/.*?)( - [^-]+)?$", shown):
                self._note({Path(found[1]), Path(found[1]).parent})

    def _note(self, folders: set[Path]) -> None:
        new, self._folders = folders - self._folders, self._folders | folders
        for name in filter(is_file_name, self._goal.values):
            for path, (inode, changed) in self._found(name, new).items():
                if changed < self._since:
                    self._before[path] = inode

    def _found(self, name: str, folders: set[Path] | None = None) -> dict[Path, tuple[int, float]]:
        found = {}
        for folder in self._folders if folders is None else folders:
            with contextlib.suppress(OSError, ValueError):
                path = paths.expand(name, self._home) if name[:1] in "~/" else folder / name
                facts = path.stat()
                found[path] = facts.st_ino, max(facts.st_mtime, facts.st_ctime)
        return found

    def written(self, names: list[str]) -> list[Path]:
        """Files and folders that were written under these names during the run."""
        found = []
        for path in (path for name in dict.fromkeys(names) for path in self._found(name)):
            with contextlib.suppress(OSError):
                browsed = path.is_dir() and any(path.iterdir())
                found += [path] * (path.stat().st_mtime >= self._since and not browsed)
        return list(dict.fromkeys(found))

    def is_new(self, path: Path) -> bool:
        return path not in self._before

    def saved(self) -> list[Path]:
        """The file in the working window's title, if it was written during the run."""
        name = re.match(r"(.+?\.\w{1,5})(?: [-–—] |$)", self._title)
        return self.written([name[1]]) if name else []

    def fate(self) -> str | None:
        """Of the one existing file that the goal names: renamed, moved, copied or removed."""
        if len(self._before) != 1:
            return None
        ((old, inode),) = self._before.items()
        names = filter(is_file_name, self._goal.values)
        now = {path: facts[0] for name in names for path, facts in self._found(name).items()}
        others = [path for path in now if path != old]
        if not others:
            return None if old in now else "removed"
        if len(others) > 1 or (others[0].parent != old.parent and not self._is_named(others[0])):
            return None
        if old in now:
            return "copied" if filecmp.cmp(old, others[0], shallow=False) else None
        is_renamed = others[0].parent == old.parent
        return ("renamed" if is_renamed else "moved") if now[others[0]] == inode else None

    def _is_named(self, path: Path) -> bool:
        return self._goal.wants(path.parent.name) is not None


def is_misnamed(path: Path) -> bool:
    """An editor saves its own format under any name, so a ".pdf" need not be one."""
    signature = _SIGNATURES.get(path.suffix.lower(), b"")
    with contextlib.suppress(OSError):
        if signature and path.is_file():
            with path.open("rb") as file:
                return file.read(len(signature)) != signature
    return False


def text_of(path: Path) -> str:
    """For an office document, the text in its XML. Nothing for a folder or a very large file."""
    with contextlib.suppress(OSError, zipfile.BadZipFile):
        if path.is_file() and path.stat().st_size < _LARGEST_FILE:
            if not zipfile.is_zipfile(path):
                return path.read_bytes().decode(errors="replace")
            with zipfile.ZipFile(path) as archive:
                parts = (p for p in archive.infolist() if p.file_size < _LARGEST_FILE)
                xml = b"".join(archive.read(p) for p in parts if p.filename.endswith(".xml"))
            return html.unescape(re.sub(r"<[^>]*>", "", xml.decode(errors="replace")))
    return ""
