"""What a small model may choose from in one round, in sections: the likeliest first."""

from collections.abc import Iterator

from desktop_agent.planner.base import Assignment
from desktop_agent.planner.questions import elsewhere, mapped, shortlist
from desktop_agent.planner.questions.contents import Contents
from desktop_agent.planner.questions.history import MoveHistory
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry, dismisses
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_SECTIONS = 2
_FIRST_MENUS, _MORE_MENUS, _SKILLS, _PLACES = 5, 10, 2, 7  # in one section


def sections(
    scene: Scene, inside: Contents, assignment: Assignment, history: MoveHistory, rank: Ranking
) -> Iterator[list[Move]]:
    """None has a move that is known to be spent."""
    closing = {e.element for e in scene.entries if history.opened_dialog and _closes(e, scene)}
    shown = shortlist.sections(scene, rank, history, inside.covers | closing)
    if scene.folder:  # a side pane's places draw the model out of the folder
        shown = iter([[], *shown])
    menus = [m for m in elsewhere.menus(scene, rank) if not _is_said_whole(m, inside.moves)]
    places = [] if scene.has_popup else mapped.places(assignment.places(scene.now, rank.wishes))
    named = mapped.arrived_at(history.led_to, scene, rank)
    for number in range(_SECTIONS):
        count = _MORE_MENUS if number else _FIRST_MENUS
        found, menus = [*next(shown, []), *menus[:count]], menus[count:]
        if named and number == 0:
            found = [*named, *(move for move in found if move.entry is not named[0].entry)]
        else:
            found, places = [*found, *places[:_PLACES]], places[_PLACES:]
        if number == 0:
            found += [] if scene.has_popup else [*inside.moves, *elsewhere.keys(scene)]
        # A skill would open a file or a page of its own, where the moves act on the one in front.
        if not scene.dialog and number == bool(inside.lines or scene.address):
            found += elsewhere.skills(scene, assignment.skills, assignment.goal)[:_SKILLS]
        if not scene.dialog and number <= (0 if scene.address else 1):
            found += elsewhere.places(scene, assignment, rank, widely=bool(number))
        fresh = (move for move in found if not history.is_spent(scene, move, [move.name]))
        by_worth = sorted(fresh, key=lambda move: move.worth, reverse=True)
        if by_worth or not number:
            yield by_worth


def _is_said_whole(menu: Move, whole: list[Move]) -> bool:
    """Such a command acts wherever the caret is, while the move says what it acts on."""
    command = menu.name.rpartition(" > ")[2].rstrip('"').casefold()
    return any(move.name.casefold().startswith(f"{command} <") for move in whole)


def _closes(entry: SceneEntry, scene: Scene) -> bool:
    return dismisses(entry.element) and scene.is_in_front(entry.element)


def way_back(scene: Scene, first: Scene) -> Move | None:
    """Out of a menu, a dialog or a page that the run has opened. A dialog's own button for that is
    not among the choices, since a small model that is to cancel an order would click Cancel."""
    step: s.Step | None = None
    if scene.has_popup:
        step = s.Press(Text.of("escape"))
    elif scene.dialog and scene.place != first.place:
        step = next((s.Click(e.target) for e in scene.entries if _closes(e, scene)), None)
    elif not scene.dialog and first.address and scene.address not in ("", first.address):
        step = s.Press(Text.of("alt+left"))
    return Move.of("Go back", step, 0, Purpose.BACKS_OUT) if step else None
