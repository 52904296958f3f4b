"""A document, a sheet or a folder as a small model reads it, with moves that say a whole change.

Such a model gets lost where a step depends on an earlier selection.
"""

import dataclasses
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from desktop_agent.errors import TaskFailed
from desktop_agent.planner.questions import moves
from desktop_agent.planner.questions.moves import Move, MoveBlank, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry
from desktop_agent.screen import view
from desktop_agent.screen.element import FIELDS, Element
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_LINES, _LONGEST_LINE, _MOST_READ = 16, 160, 600
_CELL = r"[A-Z] [A-Z]? number"
_CELLS = MoveBlank("<cell or range>", rf'"\"" {_CELL} ( ":" {_CELL} )? "\""')


@dataclass
class Contents:
    lines: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    selections: list[Move] = field(default_factory=list)  # that a menu's command may need first
    covers: set[Element] = field(default_factory=set)  # what needs no line of its own


def of(scene: Scene, rank: Ranking) -> Contents:
    found = Contents()
    if scene.cells:
        found = _sheet(scene, rank)
    elif scene.document:
        found = _document(scene, scene.document.element, rank)
    elif scene.folder:
        found = _folder(scene, scene.folder, rank)

    def ranked(move: Move) -> Move:
        words = " ".join(piece for piece in move.pieces if isinstance(piece, str))
        return dataclasses.replace(move, worth=move.worth + 0.8 * rank(words) - 0.15)

    found.moves = [ranked(move) for move in found.moves]
    return found


def words_in_view(scene: Scene, rank: Ranking, room: int) -> list[str]:
    """Those that bear most on the task and fit into `room` tokens, in reading order."""
    lines = {entry: _as_read(entry) for entry in scene.entries[:_MOST_READ]}

    def worth(entry: SceneEntry) -> float:
        return rank(lines[entry]) + _is_a_header(entry) - bool(entry.element.within("aside"))

    kept = set()
    for entry in sorted(filter(lines.get, lines), key=worth, reverse=True):
        if (room := room - view.tokens(lines[entry])) >= 0:
            kept.add(entry)
    return list(dict.fromkeys(line for entry, line in lines.items() if entry in kept))


def _as_read(entry: SceneEntry) -> str:
    element = entry.element
    if element.role == "row":
        words = " | ".join(cell.shown for cell in element.children) or element.name
    elif any(outer.role in ("row", "item") for outer in element.ancestors()):
        words = ""
    elif element.role in FIELDS and element.value and "password" not in element.states:
        words = f"{element.name}: {element.value}" if element.name else element.value
    else:
        words = element.name if element.role in ("text", "item") else ""
    return printer.brief(words, 2 * _LONGEST_LINE) if words.strip() else ""


def _is_a_header(entry: SceneEntry) -> bool:
    return any("header" in each.states for each in (entry.element, *entry.element.children))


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
        write = Move(("Write ", moves.text("text")), lambda new: [s.Fill(target, new)], worth=1.1)
        return Contents(["The document is empty."], [write], covers={element})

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

    number, text, new = moves.number(), moves.text("text"), moves.text("new", may_be_empty=True)
    offered = [
        Move(("Add a last line ", text), add),
        Move(("Change line ", number, " to ", text), lambda n, new: [*select(n), s.Type(new)]),
        Move(("Replace every ", moves.name("old"), " with ", new), replace),
        Move(("Delete line ", number), delete),
        Move(
            ("Replace the whole text with ", text),
            lambda new: [s.Fill(target, new)],
            purpose=Purpose.RISKS,
        ),
    ]

    def select_line(place: int) -> Move:
        line, steps = lines[place - 1], partial(select, Text.of(str(place)))
        which = "first line, " if place == filled[0] else "line "
        return Move(
            (f"Select the {which}{printer.brief(line, 60)}",), steps, worth=0.8 + rank(line)
        )

    filled = [n for n, line in enumerate(lines[:_MOST_READ], 1) if line.strip()]
    likeliest = sorted(filled, key=lambda n: -rank(lines[n - 1]))[:2]
    selections = [
        *map(select_line, dict.fromkeys([*filled[:1], *likeliest])),
        Move(("Select lines ", number, " to ", moves.number()), select),
        Move(("Select all the text",), lambda: [s.Focus(target), *_press("mod+a")], worth=0.6),
        Move(("Stay on the line that the cursor is on",), worth=0.8),
    ]
    shown = [
        f"line {n}: {printer.brief(line, _LONGEST_LINE)}"
        for n, line in enumerate(lines, 1)
        if line.strip()
    ]
    return Contents(_best(shown, rank), offered, selections, {element})


def _sheet(scene: Scene, rank: Ranking) -> Contents:
    def fill(cells: Text, new: Text) -> list[s.Step]:
        if ":" in str(cells):
            return [s.FillCells(cells, new)]
        return [s.Fill(s.Target("cell", (cells,)), new)]

    def fill_row(row: Text, values: Text) -> list[s.Step]:
        pairs = zip(string.ascii_uppercase, map(str.strip, str(values).split("|")), strict=False)
        return [fill(Text.of(f"{column}{row}"), Text.of(new))[0] for column, new in pairs if new]

    cell = "Fill ", _CELLS, " with ", moves.text("value or formula")
    row = "Write row ", moves.number(), " as ", moves.name("values")
    lines = [printer.cut(line, 3 * _LONGEST_LINE) for line in scene.text]
    return Contents(
        _best(lines, rank) or ["The sheet is empty."],
        [Move(cell, fill, most=24, worth=1.2), Move(row, fill_row, most=24)],
        [Move(("Select ", _CELLS), lambda cells: [s.ClickCells(cells)])],
        set(scene.cells),
    )


def _folder(scene: Scene, folder: Path, rank: Ranking) -> Contents:
    listed = {e.name: e for e in _files_shown(scene, folder)}
    folders = [name for name in listed if (folder / name).is_dir()]
    # The window lags behind the disk after a step on files, and OCR may miss an icon's name.
    has_files = bool(listed) or any(folder.glob("[!.]*"))
    home = scene.now.home
    shown = Path("~", folder.relative_to(home)) if folder.is_relative_to(home) else folder

    def path(name: Text, end: str = "") -> Text:
        is_whole = str(name)[:1] in "~/"
        return Text.of(*([] if is_whole else [f"{shown.as_posix()}/"]), *name.parts, end)

    def click(name: Text, kind: str) -> list[s.Step]:
        return [s.Click(s.Target("item", (name,)), kind)]

    file, name, into = moves.name("file"), moves.name("name"), moves.name("folder")
    offered = [Move(("Make a folder ", name), lambda new: [s.MakeFolder(path(new))])]
    for each in sorted(folders, key=rank, reverse=True)[:1]:
        step, worth = click(Text.of(each), "double-click")[0], 0.3 + 4 * rank.spells(each)
        offered.append(Move.of(f"Look into {printer.quote(each)}", step, worth, Purpose.LOOKS))
    selections = [Move(("Select ", file), lambda a: click(a, "click"))] if listed else []
    if has_files:
        offered += [
            Move(("Open ", file), lambda a: click(a, "double-click")),
            Move(("Rename ", file, " to ", name), lambda a, b: [s.MoveFile(path(a), path(b))]),
            Move(
                ("Move ", file, " into ", into),
                lambda a, b: [s.MoveFile(path(a), path(b, "/"))],
                most=12,
            ),
            Move(
                ("Copy ", file, " into ", into),
                lambda a, b: [s.CopyFile(path(a), path(b, "/"))],
                most=12,
            ),
            Move(
                ("Delete ", file), lambda a: [s.TrashFile(path(a))], purpose=Purpose.RISKS, most=12
            ),
        ]
    lines = [
        f"{'folder' if each in folders else 'file'} {printer.quote(each)}"
        + (" (selected)" if "selected" in element.states else "")
        for each, element in listed.items()
    ]
    fields = {entry.element for entry in scene.entries if entry.element.role == "textbox"}
    covers = {*listed.values(), *fields}
    no_names = "The names of its files are not shown." if has_files else "The folder is empty."
    return Contents(_best(lines, rank) or [no_names], offered, selections, covers)


def _files_shown(scene: Scene, folder: Path) -> Iterator[Element]:
    for element in (entry.element for entry in scene.entries):
        is_a_name = 0 < len(element.name.encode()) < 256 and not set(element.name) & set("/\0")
        is_listed = element.role in ("row", "item", "text")
        if is_listed and is_a_name and (folder / element.name).exists():
            yield element
