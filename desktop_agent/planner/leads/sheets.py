"""Cells of a spreadsheet, by their address or by the names of their row and column."""

import re
from collections.abc import Iterator

from desktop_agent.planner import grammar
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import commands, documents, facts, forms, mentions
from desktop_agent.planner.leads.scene import NUMBER, Lead, Scene, giving_up, only
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_ADDRESS = re.compile(r"\b[A-Z]{1,2}[1-9]\d{0,5}\b")
# With these, a number is a setting or a change, and not what the cell is to hold.
_NOT_CONTENT = r"by|increase|decrease|raise|lower|reduce|add \S*\d+ to|font|width|height|decimals?"
_FUNCTIONS = {
    "SUM": "sums?|total|adds? up",
    "AVERAGE": "average|mean",
    "MAX": "max|maximum|highest|largest",
    "MIN": "min|minimum|lowest|smallest",
}


def leads(scene: Scene) -> Iterator[Lead]:
    is_sheet = scene.in_main_window and any("sheet" in e.states for e in scene.elements)
    if not is_sheet or scene.goal.is_question or _is_filled(scene):
        return
    headers, rows = facts.table(scene)
    columns, named = facts.named_columns(scene, headers), mentions.records(scene, rows)
    addresses, values = _ADDRESS.findall(scene.wording), _values(scene)
    styles = [path for path in commands.named(scene) if commands.needs_selection(path)]
    styles = [p for p in styles if p[-1] != "Cells" or scene.says("format")]  # "cell B2" is a place
    if values and scene.says(_NOT_CONTENT):
        return
    if styles and not values and not scene.progress.worked:
        cells = [f'cell "{address}"' for address in addresses]
        if not cells and headers and scene.says("headers?|headings?|titles|first row|top row"):
            cells = [_cell(scene.having("row")[0].children[n]) for n in headers]
        if cells:
            span = f"click {cells[0]}", f'click {cells[-1]} holding "shift"' * bool(cells[1:])
            yield only(*span, commands.line(styles[0]), final=True)
    elif len(addresses) == 1:
        yield from _into(addresses[0], values or _formula(scene, addresses[0], columns, rows))
    elif len(named) == 1 and scene.says(documents.REMOVING) and not (columns or scene.steps):
        if documents.takes_only_a_piece(scene, named[0][1].words):
            return
        deleting = (p for p in commands.paths(scene) if p[-1] in ("Delete Rows", "Delete Row"))
        for path in deleting:
            yield only(f"click {_cell(named[0][1])}", commands.line(path), final=True)
    elif len(named) == 1 and not addresses:
        row, key = named[0]
        values = [value for value in values if value != printer.quote(key.words)]
        places = [n for n in columns or headers if row.children[n] is not key]
        if len(values) == 1 and places:
            plans = [f"fill {_cell(row.children[n])} with {values[0]}" for n in places]
            lines = [_line(row.children[n], f"{key.words}, {headers[n]}") for n in places]
            yield Lead(plans, lines, final=True)
    elif values and rows and not addresses and not commands.is_named_in_full(scene):
        if scene.says("add|append|insert|new row"):
            yield from _new_row(scene, headers, rows)
        elif columns and not named and scene.now.snapshot and not _goes_on(scene, rows):
            yield giving_up("No row of this sheet is the one that the goal speaks of.")


def _is_filled(scene: Scene) -> bool:
    return any(isinstance(step, s.Fill) and step.role == "cell" for step in scene.steps)


def _values(scene: Scene) -> list[str]:
    """As they would stand in a step."""
    if scene.carrying:
        return [scene.carrying.written]
    quoted = [value for value in scene.progress.unused if not is_file_name(value)]
    numbers = [name for name in scene.goal.names if NUMBER.fullmatch(name)]
    formulas = re.findall(r"(?<!\S)=\S*[^\s.,]", scene.wording)
    return [*map(printer.quote, formulas or [*quoted, *numbers])]


def _into(address: str, values: list[str]) -> Iterator[Lead]:
    if len(values) == 1:
        yield only(f'fill cell "{address}" with {values[0]}', final=True)


def _formula(scene: Scene, address: str, columns: list[int], rows: list[Element]) -> list[str]:
    """Over the column that the goal names, or else the one that the cell is in."""
    function = [name for name, words in _FUNCTIONS.items() if scene.says(words)]
    letters = address.rstrip("0123456789")
    cells = [
        cell
        for row in rows
        for n, cell in enumerate(row.children)
        if (n in columns if columns else cell.name == letters + row.name)
        if NUMBER.search(cell.shown) and cell.value and cell.name != address
    ]
    if len(function) != 1 or len(columns) > 1 or not cells or _goes_on(scene, rows):
        return []
    scene.progress.worked_out = True  # the table may have grown by the next time
    return [printer.quote(f"={function[0]}({cells[0].name}:{cells[-1].name})")]


def _goes_on(scene: Scene, rows: list[Element]) -> bool:
    """The table may have rows that are out of view."""
    shown = scene.having("row")
    return shown[0].name != "1" or shown[-1] is rows[-1]


def _new_row(scene: Scene, headers: dict[int, str], rows: list[Element]) -> Iterator[Lead]:
    if _goes_on(scene, rows):
        return
    shown = scene.having("row")
    empty = shown[shown.index(rows[-1]) + 1]
    numbers = [printer.quote(name) for name in scene.goal.names if NUMBER.fullmatch(name)]
    rules = grammar.value_rules(forms.unused_words(scene, [n.strip('"') for n in numbers]))
    rules["number"] = grammar.any_of(numbers) or "value"
    fills = (
        grammar.literal(f"fill {_cell(empty.children[n])} with ")
        + (" number" if NUMBER.fullmatch(rows[-1].children[n].shown) else " prose")
        for n in headers
    )
    rules["root"] = ' "\\n" '.join(fills)
    lines = [_line(empty.children[n], header) for n, header in headers.items()]
    yield Lead(lines=lines, grammar=grammar.source(rules), final=True)


def _cell(cell: Element) -> str:
    return printer.target(s.Target.named("cell", cell.name))


def _line(cell: Element, label: str) -> str:
    return f"{_cell(cell)} is {printer.quote(cell.value or '')} ({printer.visible(label)})"
