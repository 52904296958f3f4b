"""A document, a sheet or a folder as a small model reads it, with moves that say a whole change.

Such a model gets lost where a step depends on an earlier selection.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.errors import TaskFailed
from desktop_agent.planner.questions import moves
from desktop_agent.planner.questions.moves import Blank, Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
from desktop_agent.screen.element import Element
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_LINES, _LONGEST_LINE = 16, 160
_CELL = r"[A-Z] [A-Z]? number"
_CELLS = Blank("<cell or range>", rf'"\"" {_CELL} ( ":" {_CELL} )? "\""')


@dataclass
class Contents:
    lines: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    covers: set[Element] = field(default_factory=set)  # what needs no line of its own


def of(scene: Scene, rank: Ranking) -> Contents:
    if scene.cells:
        return _sheet(scene, rank)
    if scene.document:
        return _document(scene, scene.document.element, rank)
    return _folder(scene, scene.folder, rank) if scene.folder else Contents()


def _best(lines: list[str], rank: Ranking) -> list[str]:
    """In their order, with the first and the last."""
    if len(lines) <= _MOST_LINES:
        return lines
    kept = {lines[0], lines[-1], *sorted(lines[:400], key=rank)[2 - _MOST_LINES :]}
    return [*(line for line in lines if line in kept), f"({len(lines) - len(kept)} more)"]


def _press(*keys: str) -> list[s.Step]:
    return [s.Press(Text.of(key)) for key in keys]


def _document(scene: Scene, element: Element, rank: Ranking) -> Contents:
    assert scene.now.snapshot
    target, whole = Namer(scene.now.snapshot).target(element), element.value or ""
    if not isinstance(target, s.Target):
        return Contents()
    lines = whole.removesuffix("\n").split("\n")
    if not whole.strip():
        write = Move(("write ", moves.text("text")), lambda new: [s.Fill(target, new)])
        return Contents(["The document is empty."], [write], {element})

    def add(new: Text) -> list[s.Step]:
        line_break = [] if whole.endswith("\n") else [s.Type(Text.of("\n"))]
        return [s.Focus(target), *_press("mod+end"), *line_break, s.Type(new)]

    def select(first: Text, last: Text | None = None) -> list[s.Step]:
        start, end = int(str(first)), int(str(last or first))
        if not start <= end <= len(lines):
            raise TaskFailed(f"The document has lines 1 to {len(lines)}.")
        more = ["shift+right", "shift+end"] * (end - start)
        return [s.Highlight(None, start, target), *_press(*more)]

    def delete(line: Text) -> list[s.Step]:
        steps, place = select(line), int(str(line))
        words = ["delete"] if lines[place - 1] else []
        line_break = "backspace" if place == len(lines) else "delete"
        return [*steps, *_press(*words, line_break)]

    def replace(old: Text, new: Text) -> list[s.Step]:
        """From the last place to the first, since the new words may hold the old ones."""
        if not (count := whole.count(str(old)) if str(old) else 0):
            raise TaskFailed(f"{printer.quote(old)} is not in the document.")
        enter = [s.Type(new)] if str(new) else _press("delete")
        places = (s.Highlight(old, n if n > 1 else None, target) for n in range(count, 0, -1))
        return [step for place in places for step in (place, *enter)]

    number, text = moves.number(), moves.text("text")
    offered = [
        Move(("add last line ", text), add),
        Move(("replace every ", moves.text("old"), " with ", moves.text("new")), replace),
        Move(("change line ", number, " to ", text), lambda n, new: [*select(n), s.Type(new)]),
        Move(("delete line ", number), delete),
        Move(("replace the whole text with ", text), lambda new: [s.Fill(target, new)]),
        Move(("select lines ", number, " to ", moves.number()), select, only_selects=True),
    ]
    shown = [
        f"line {n}: {printer.brief(line, _LONGEST_LINE)}"
        for n, line in enumerate(lines, 1)
        if line.strip()
    ]
    return Contents(_best(shown, rank), offered, {element})


def _sheet(scene: Scene, rank: Ranking) -> Contents:
    def fill(cells: Text, new: Text) -> list[s.Step]:
        if ":" in str(cells):
            return [s.FillCells(cells, new)]
        return [s.Fill(s.Target("cell", (cells,)), new)]

    filled = (cell for cell in scene.cells if cell.value)
    rows = itertools.groupby(filled, lambda cell: re.sub(r"\D", "", cell.name))
    lines = [
        " ".join(f"{cell.name}={printer.brief(cell.words, 40)}" for cell in list(row)[:12])
        for _, row in rows
    ]
    offered = [
        Move(("fill ", _CELLS, " with ", moves.text("value or formula")), fill, most=24),
        Move(("select ", _CELLS), lambda cells: [s.ClickCells(cells)], only_selects=True),
    ]
    return Contents(_best(lines, rank) or ["The sheet is empty."], offered, set(scene.cells))


def _folder(scene: Scene, folder: Path, rank: Ranking) -> Contents:
    listed = {e.name: e for e in _files_shown(scene, folder)}
    folders = [name for name in listed if (folder / name).is_dir()]
    home = scene.now.home
    shown = Path("~", folder.relative_to(home)) if folder.is_relative_to(home) else folder

    def path(name: Text, end: str = "") -> Text:
        is_whole = str(name)[:1] in "~/"
        return Text.of(*([] if is_whole else [f"{shown.as_posix()}/"]), *name.parts, end)

    def click(name: Text, kind: str) -> list[s.Step]:
        return [s.Click(s.Target("item", (name,)), kind)]

    file, name, into = moves.one_of("file", listed), moves.text("name"), moves.text("folder")
    offered = [Move(("make folder ", name), lambda new: [s.MakeFolder(path(new))])]
    if listed:
        offered += [
            Move(("open ", file), lambda a: click(a, "double-click")),
            Move(("rename ", file, " to ", name), lambda a, b: [s.MoveFile(path(a), path(b))]),
            Move(
                ("move ", file, " into ", into),
                lambda a, b: [s.MoveFile(path(a), path(b, "/"))],
                most=12,
            ),
            Move(
                ("copy ", file, " into ", into),
                lambda a, b: [s.CopyFile(path(a), path(b, "/"))],
                most=12,
            ),
            Move(("delete ", file), lambda a: [s.TrashFile(path(a))], most=12),
            Move(("select ", file), lambda a: click(a, "click"), only_selects=True),
        ]
    lines = [
        f"{'folder' if each in folders else 'file'} {printer.quote(each)}"
        + (" (selected)" if "selected" in element.states else "")
        for each, element in listed.items()
    ]
    fields = {entry.element for entry in scene.entries if entry.element.role == "textbox"}
    covers = {*listed.values(), *fields}
    return Contents(_best(lines, rank) or ["The folder is empty."], offered, covers)


def _files_shown(scene: Scene, folder: Path) -> Iterator[Element]:
    for element in (entry.element for entry in scene.entries):
        is_a_name = 0 < len(element.name.encode()) < 256 and not set(element.name) & set("/\0")
        is_listed = element.role in ("row", "item", "text")
        if is_listed and is_a_name and (folder / element.name).exists():
            yield element
