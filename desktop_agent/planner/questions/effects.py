"""What a move did, from the screens before and after it.

The words are literal, since a small model takes any news that sounds like the goal for success.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from desktop_agent.planner.questions import contents
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene
from desktop_agent.screen.element import FIELDS
from desktop_agent.steps import printer

_MOST_NEWS = 3  # lines that came or went
_NEW_VIEW = 15  # lines that must both come and go
_SETTINGS = (*FIELDS, "checkbox", "radio")


class Kind(Enum):
    NONE = auto()
    MOVED = auto()  # to another page or window
    OPENED = auto()  # a dialog, a menu or a panel, which now waits
    SELECTED = auto()
    FILLED = auto()  # a form, which may have to be sent
    CHANGED = auto()


@dataclass
class Effect:
    kind: Kind
    told: list[str] = field(default_factory=list)
    came: set[str] = field(default_factory=set)  # the new lines of the screen
    switched: Entry | None = None  # the control that it changed, as that is now
    has_left_a_window: bool = False


def of_a_form(old: Scene, now: Scene, rank: Ranking) -> Effect:
    came = [entry for entry in _lacking(now, old) if entry.element.role not in _SETTINGS]
    return Effect(Kind.FILLED, _listed("new", came, rank), {entry.line for entry in came})


def of(move: Move | None, old: Scene, now: Scene, rank: Ranking, *, was_form: bool) -> Effect:
    """`was_form`: the move before this one filled in a form."""
    if move and move.only_selects:
        return Effect(Kind.SELECTED, ["it is selected, and nothing more"])
    if move and move.backs_out:
        return Effect(Kind.NONE, ["nothing was done"])
    effect = _on_screen(move.entry if move else None, old, now, rank, was_form=was_form)
    effect.came = {entry.line for entry in _lacking(now, old)}
    if saved := [f"saved {printer.quote(path.name)}" for path in now.now.just_written]:
        return Effect(Kind.CHANGED, saved)
    return effect


def _on_screen(
    control: Entry | None, old: Scene, now: Scene, rank: Ranking, *, was_form: bool
) -> Effect:
    if old.window != now.window:
        seen = contents.of(old, rank).lines or [entry.line for entry in old.entries]
        told = [f"the last window had {_best(seen, rank)}"] if seen else []
        return Effect(Kind.MOVED, told, has_left_a_window=True)
    if now.dialog and now.place != old.place:
        return Effect(Kind.OPENED, [f"{now.place} opened"])
    if now.has_popup and not old.has_popup:
        return Effect(Kind.OPENED, ["only opened a menu"])
    closed = ["the dialog closed"] if old.dialog and not now.dialog else []
    if now.folder and old.folder and now.folder != old.folder:
        return Effect(Kind.MOVED, [f"only opened folder {printer.quote(now.folder.name)}"])
    if now.document or now.cells or now.folder:  # their status bars and toolbars tell nothing
        return Effect(Kind.CHANGED, closed or _edits(old, now, rank))
    came, gone = _lacking(now, old), _lacking(old, now)
    words = [e for e in came if e.element.role == "text" and e.element.name not in now.page]
    message = _listed("new", words, rank) if len(words) <= 2 else []
    if closed:
        return Effect(Kind.CHANGED, [*closed, *message])
    known = {entry.name for entry in old.entries}
    fields = [e for e in came if e.element.role in _SETTINGS and e.name not in known]
    if was_form and any(not entry.element.within("aside") for entry in fields):
        return Effect(Kind.OPENED, ["more fields came up"])
    if now.page != old.page or min(len(came), len(gone)) > _NEW_VIEW:
        where = now.place if now.page != old.page else "another view"
        told = [f"{'opened' if was_form else 'only opened'} {where}", *message]
        return Effect(Kind.MOVED, told)
    if control in gone and (same := next((e for e in came if _is_same(e, control)), None)):
        return Effect(Kind.CHANGED, [f"it is now {same.line}"], switched=same)
    controls = [entry.element.role for entry in came if entry.element.role not in ("text", "image")]
    has_grown = len(came) > len(gone) and (len(controls) > 2 or fields)
    if has_grown and not was_form and not now.keypad:
        return Effect(Kind.OPENED, ["only opened more controls"])
    went = _listed("gone", gone, rank) if len(gone) > len(came) else []
    return Effect(Kind.CHANGED if came or gone else Kind.NONE, _listed("new", came, rank) + went)


def _edits(old: Scene, now: Scene, rank: Ranking) -> list[str]:
    if old.text == now.text:
        return []
    told = []
    for word, some, others in (("gone", old.text, now.text), ("new", now.text, old.text)):
        if now.document and (lines := [printer.quote(x) for x in some if x not in others]):
            told.append(f"{word}: {_best(lines, rank)}")
    return [*told, "not saved yet"]


def _lacking(scene: Scene, other: Scene) -> list[Entry]:
    """The entries of a scene that another does not have."""
    known = {entry.line for entry in other.entries}
    return [entry for entry in scene.entries if entry.line not in known]


def _is_same(one: Entry, other: Entry | None) -> bool:
    if not other or one.element.role != other.element.role:
        return False
    is_small = one.element.role in ("button", "checkbox", "image") or one.name == other.name
    return is_small and one.element.box.holds(*other.element.box.centre)


def _listed(word: str, entries: Iterable[Entry], rank: Ranking) -> list[str]:
    lines = [entry.line for entry in entries]
    return [f"{word}: {_best(lines, rank)}"] if lines else []


def _best(lines: list[str], rank: Ranking) -> str:
    kept = sorted(lines[:200], key=rank)[-_MOST_NEWS:]
    return ", ".join(printer.cut(line, 120) for line in dict.fromkeys(lines) if line in kept)
