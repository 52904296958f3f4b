"""What a move did, from the screens before and after it.

The words are literal, since a small model takes any news that sounds like the goal for success.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from desktop_agent.planner.questions import contents
from desktop_agent.planner.questions.controls import Control, has_words
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry, dismisses
from desktop_agent.screen.element import SETTINGS, Element
from desktop_agent.steps import printer

UNSAVED = "not saved yet"
_MOST_NEWS = 3  # lines that came or went
_NEW_VIEW = 15  # lines that must both come and go


@dataclass(frozen=True)
class Turn:
    scene: Scene  # in which the move was chosen
    told: str
    move: Move | None = None  # none for a form, and for steps that a model wrote unasked
    fields: Sequence[SceneEntry] = ()  # of the form that it fills in


class Kind(Enum):
    NONE = auto()
    MOVED = auto()  # to another page, window or view
    OPENED = auto()  # a dialog, a menu or a panel, which now waits
    FILLED = auto()  # a form, which may have to be sent
    CHANGED = auto()


@dataclass
class Effect:
    kind: Kind
    told: list[str] = field(default_factory=list)
    came: set[Element] = field(default_factory=set)  # under names that were not there before
    switched: SceneEntry | None = None  # the control that it changed, as that is now
    entered: set[Element] = field(default_factory=set)  # the fields of its form, as they are now
    senders: list[Element] = field(default_factory=list)  # the buttons that may send that form
    has_left_a_window: bool = False
    has_stayed: bool = False  # it was to open something, and the view is much the same


def of(turn: Turn, now: Scene, rank: Ranking, *, was_form: bool) -> Effect:
    """`was_form`: the move before this one filled in a form."""
    old, move = turn.scene, turn.move
    if move and move.purpose is Purpose.BACKS_OUT:
        return Effect(Kind.NONE, ["nothing was done"])
    if saved := [f"saved {printer.quote(path.name)}" for path in now.now.just_written]:
        return Effect(Kind.CHANGED, saved)
    known = _names(old)
    came = [entry for entry in now.entries if (entry.role, entry.element.name) not in known]
    if turn.fields:
        effect = _of_a_form(turn.fields, came, now, rank)
    else:
        control = move.entry if move else None
        effect = _on_screen(control, old, now, rank, was_form=was_form)
        is_same_page = (old.window, old.page) == (now.window, now.page) and not now.folder
        was_pressed = move and move.purpose is not Purpose.LOOKS and control
        has_gone = control and (control.role, control.element.name) not in _names(now)
        if effect.kind is Kind.MOVED and is_same_page and was_pressed and has_gone:
            effect = Effect(Kind.CHANGED, ["that view closed", *effect.told[1:]])
    only_looked = move and move.purpose is Purpose.LOOKS and not old.dialog
    if only_looked and effect.kind in (Kind.NONE, Kind.CHANGED):
        shown = _listed("only brought up", came, rank) if len(came) <= _NEW_VIEW else []
        effect = Effect(
            Kind.MOVED, shown or ["only selected it"], has_stayed=not (move and move.has_blanks)
        )
    effect.came = {entry.element for entry in came}
    return effect


def _names(scene: Scene) -> set[tuple[str, str]]:
    return {(entry.role, entry.element.name) for entry in scene.entries}


def _of_a_form(
    fields: Sequence[SceneEntry], came: list[SceneEntry], now: Scene, rank: Ranking
) -> Effect:
    """A switch with no button after it has had its effect."""
    written = {entry.written for entry in fields}
    entered = [entry for entry in now.entries if entry.written in written]
    senders = _senders(entered[-1], now) if entered else []
    entered += [other for entry in entered for other in now.radios_with(entry)]
    is_typed = any(entry.role == "textbox" for entry in fields)
    has_more = any(entry.element.role == "button" for entry in came)
    kind = Kind.FILLED if senders or is_typed or has_more else Kind.CHANGED
    news = _listed("new", (entry for entry in came if entry.element.role not in SETTINGS), rank)
    return Effect(kind, news, entered={entry.element for entry in entered}, senders=senders)


def _senders(last: SceneEntry, now: Scene) -> list[Element]:
    """The default button, or else the first ones after a form's last field."""

    def may_send(entry: SceneEntry) -> bool:
        control, button, field = Control(entry), entry.element, last.element
        if not control.is_a_button or dismisses(button) or button.form != field.form:
            return False
        is_an_icon = not has_words(button.name)
        is_of_a_list = (control.has_twins or is_an_icon) and control.record and not button.form
        is_beside = bool(button.within("aside")) == bool(field.within("aside"))
        return is_beside and not is_of_a_list and now.is_in_front(button) == now.is_in_front(field)

    defaults = [entry for entry in now.entries if entry.is_default]
    following = filter(may_send, now.entries[now.entries.index(last) :])
    return [entry.element for entry in defaults or following][: 2 if last.element.form else 1]


def _on_screen(
    control: SceneEntry | None, old: Scene, now: Scene, rank: Ranking, *, was_form: bool
) -> Effect:
    if old.window != now.window:
        seen = contents.of(old, rank).lines or [entry.line for entry in old.entries]
        told = [f"the last window had {_best(seen, rank)}"] if seen else []
        return Effect(Kind.MOVED, told, has_left_a_window=True)
    if now.dialog and now.place != old.place:
        return Effect(Kind.OPENED, [f"{now.place} opened"])
    if now.has_popup:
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
    fields = [e for e in came if e.element.role in SETTINGS and e.name not in known]
    if was_form and any(not entry.element.within("aside") for entry in fields):
        return Effect(Kind.OPENED, ["more fields came up"])
    if sum(entry.role == "textbox" for entry in fields) > 1:
        return Effect(Kind.OPENED, ["only opened a form"])
    if now.page != old.page or min(len(came), len(gone)) > _NEW_VIEW:
        where = now.place if now.page != old.page else "another view"
        told = [f"{'opened' if was_form else 'only opened'} {where}", *message]
        return Effect(Kind.MOVED, told)
    same = next((entry for entry in now.entries if _is_same(entry, control)), None)
    if same and control in gone and same in came:
        return Effect(Kind.CHANGED, [f"it is now {same.line}"], switched=same)
    if same and control and _has_switched(control.element, same.element, is_alone=not came):
        return Effect(Kind.CHANGED, ["it has switched"], switched=same)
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
        if lines := [line for line in some if line not in others]:
            told.append(f"{word}: {_best(lines, rank)}")
    return [*told, UNSAVED]


def _lacking(scene: Scene, other: Scene) -> list[SceneEntry]:
    """The entries of a scene that another does not have."""
    known = {entry.line for entry in other.entries}
    return [entry for entry in scene.entries if entry.line not in known]


def _is_same(one: SceneEntry, other: SceneEntry | None) -> bool:
    if not other or one.element.role != other.element.role:
        return False
    is_small = one.element.role in ("button", "checkbox", "image") or one.name == other.name
    place = _place_in_record(one)
    is_in_its_place = place and place == _place_in_record(other)
    return is_small and bool(is_in_its_place or one.element.box.holds(*other.element.box.centre))


def _place_in_record(entry: SceneEntry) -> tuple[object, int] | None:
    """It outlasts the scrolling that brings a control into view."""
    control = Control(entry)
    if not (record := control.record):
        return None
    return (control.context[:2], list(record.walk()).index(entry.element))


def _has_switched(old: Element, new: Element, *, is_alone: bool) -> bool:
    return old.name != new.name or (is_alone and old.style != new.style)


def _listed(word: str, entries: Iterable[SceneEntry], rank: Ranking) -> list[str]:
    lines = [entry.line for entry in entries]
    return [f"{word}: {_best(lines, rank)}"] if lines else []


def _best(lines: list[str], rank: Ranking) -> str:
    kept = sorted(lines[:200], key=rank)[-_MOST_NEWS:]
    return ", ".join(printer.cut(line, 120) for line in dict.fromkeys(lines) if line in kept)
