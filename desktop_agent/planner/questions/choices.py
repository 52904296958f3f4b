"""What a small model may choose from in one round, in sections: the likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass

from desktop_agent.planner.brief import Brief
from desktop_agent.planner.questions import contents, controls, elsewhere
from desktop_agent.planner.questions.effects import Kind
from desktop_agent.planner.questions.history import History
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene, dismisses
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_SECTIONS = 3
_FIRST_MENUS, _MORE_MENUS, _SKILLS = 5, 10, 2  # in one section


@dataclass(frozen=True)
class Section:
    held: list[str]  # what the document, the sheet or the folder holds
    lines: list[str]
    moves: list[Move]  # also those that were tried, lest the grammar force a neighbour in


def sections(
    scene: Scene, first: Scene, brief: Brief, history: History, rank: Ranking, *, reading: bool
) -> Iterator[Section]:
    """`first` is the scene in which the run began."""
    inside, way_back = contents.of(scene, rank), _way_back(scene, first)
    without = inside.covers | {e.element for e in scene.entries if way_back and _closes(e, scene)}
    shown = controls.sections(scene, rank, history.effect.came, without, reading=reading)
    menus, has_selected = elsewhere.menus(scene, rank), history.effect.kind is Kind.SELECTED
    if not has_selected:
        menus = [menu for menu in menus if not _is_said_whole(menu, inside.moves)]
    held = inside.lines
    if scene.document and scene.text and not has_selected:
        held = [*held, "Before a menu command on some of the text, select its lines."]
    for number in range(_SECTIONS):
        entries = shown[number] if number < len(shown) else []
        count = _MORE_MENUS if number or has_selected else _FIRST_MENUS
        others, menus = menus[:count], menus[count:]
        if number == 0:
            whole = [move for move in inside.moves if not (has_selected and move.only_selects)]
            others = [*others, *whole] if has_selected else [*whole, *others]
            others += elsewhere.keys(scene)
            others += [] if scene.dialog else elsewhere.skills(scene, brief.skills)[:_SKILLS]
        if not scene.dialog and number <= (0 if scene.address else 1):
            others += elsewhere.places(scene, brief, rank, widely=bool(number))
        if number and not entries and not others:
            return
        others += way_back
        named = [controls.move(entry) for entry in entries if controls.can_be_chosen(entry.element)]
        tried = {m.line for m in (*named, *others) if history.is_spent(scene, m, [m.name])}
        lines = [*(entry.line for entry in entries), *(move.line for move in others)]
        yield Section(held, [x for x in lines if x not in tried], [*named, *others])


def _is_said_whole(menu: Move, whole: list[Move]) -> bool:
    """Such a command acts wherever the caret is, while the move says what it acts on."""
    command = menu.name.rpartition(" > ")[2].rstrip('"').casefold()
    return any(move.name.startswith(f"{command} <") for move in whole)


def _closes(entry: Entry, scene: Scene) -> bool:
    return dismisses(entry.element) and scene.is_in_front(entry.element)


def _way_back(scene: Scene, first: Scene) -> list[Move]:
    """Out of a dialog or a page that the run has opened. The button is not named, since a small
    model that is to cancel an order would click Cancel."""
    step: s.Step | None = None
    if scene.dialog and scene.place != first.place:
        step = next((s.Click(e.target) for e in scene.entries if _closes(e, scene)), None)
    elif not scene.dialog and first.address and scene.address not in ("", first.address):
        step = s.Press(Text.of("alt+left"))
    return (
        [Move(("go back",), lambda: [step], " (undoes a wrong turn)", backs_out=True)]
        if step
        else []
    )
