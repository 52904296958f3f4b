"""What has been done so far, each move with what it was seen to change."""

import re
from collections import defaultdict
from collections.abc import Sequence

from desktop_agent.planner.outcomes import (
    Answered,
    Corrected,
    Failed,
    Interrupted,
    NothingChanged,
    Outcome,
    Ran,
    Value,
)
from desktop_agent.planner.questions import contents
from desktop_agent.planner.questions.moves import Move
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Entry, Scene, dismisses
from desktop_agent.steps import printer

_MOST_LINES, _LONGEST_LINE = 12, 600
_ENTERED = ("textbox", "combobox", "checkbox", "radio", "slider")
_BEARS_ON_VALUES = re.compile(r"^filled in |failed: |the last window had |it gave ")
_MOST_NEWS = 3  # lines that came or went


class History:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._tried: dict[int, set[str]] = defaultdict(set)  # by the screen's state
        self._last: tuple[Scene, str, Entry | None] | None = None
        self.said: list[str] = []  # by the user, since the goal
        self.new: set[str] = set()  # the lines of the screen that the last move brought
        self.switched: Entry | None = None  # the control that it changed, which would undo it
        self.opened_dialog = self.filled_form = self.selected = False  # by that move

    @property
    def lines(self) -> list[str]:
        return self._lines[-_MOST_LINES:]

    @property
    def for_a_form(self) -> list[str]:
        """Only the lines that can bear on a field's value."""
        return [line for line in self.lines if _BEARS_ON_VALUES.search(line)]

    def tried_on(self, scene: Scene) -> set[str]:
        return self._tried[scene.state]

    def began(self, scene: Scene, move: str, chosen: Move | None = None) -> None:
        self._tried[scene.state].add(move)
        self._last, self.filled_form = (scene, move, chosen and chosen.entry), False
        self.selected = bool(chosen and chosen.only_selects)

    def began_form(self, scene: Scene, values: str) -> None:
        self._last, self.filled_form = (scene, f"filled in {values}", None), True
        self.selected = False

    def ended(self, scene: Scene, outcomes: Sequence[Outcome], rank: Ranking) -> None:
        self.new, self.switched, self.opened_dialog = set(), None, False
        self.said += [o.words for o in outcomes if isinstance(o, Corrected | Answered)]
        told = [_told(o) for o in outcomes if not isinstance(o, Ran | Interrupted)]
        if not self._last:
            self.filled_form = False
            self._lines += [o.step for o in outcomes if isinstance(o, Ran)] + told
            return
        (before, move, control), self._last = self._last, None
        ran = [outcome.step for outcome in outcomes if isinstance(outcome, Ran)]
        if ran and any(isinstance(o, Failed | Interrupted) for o in outcomes):
            told.insert(0, f"only this was done: {', '.join(ran)}")
        told += self._effects(before, scene, control, rank) if ran else []
        line = f"{move} -> {'; '.join(told)}" if told else move
        self._lines.append(printer.cut(line.replace("\n", "; "), _LONGEST_LINE))

    def _effects(self, old: Scene, now: Scene, control: Entry | None, rank: Ranking) -> list[str]:
        if self.selected:
            return ["it is selected, and nothing more"]
        told = [f"saved {printer.quote(path.name)}" for path in now.now.just_written]
        was, has = ({entry.line for entry in each.entries} for each in (old, now))
        came = [entry for entry in now.entries if entry.line not in was]
        gone = [entry for entry in old.entries if entry.line not in has]
        self.new = {entry.line for entry in came}
        if self.filled_form:  # the move tells what the fields hold
            came = [entry for entry in came if entry.element.role not in _ENTERED]
            gone = []
        if _window(old) != _window(now):
            seen = contents.of(old, rank).lines or [entry.line for entry in old.entries]
            if seen:
                told.append(f"the last window had {_best(seen, rank)}")
        elif old.dialog and not now.dialog:
            if control and dismisses(control.element):
                return ["the dialog was dismissed, so what it asked for was not done"]
            told.append("the dialog closed")
        if control and control in gone:
            self.switched = next((e for e in came if _is_same_control(e, control)), None)
        if self.switched:
            return [*told, f"it is now {self.switched.line}"]
        if now.dialog and now.place != old.place:
            self.opened_dialog = True
            return [*told, f"{now.place} opened"]
        is_elsewhere = now.page != old.page
        if is_elsewhere:
            told.append(f"opened {now.place}")
        if now.document or now.cells or now.folder or not old.now.snapshot:
            return told  # their status bars and toolbars tell nothing
        if is_elsewhere or old.dialog:  # all is new, and only a page of few words is a message
            words = [e for e in came if e.element.role == "text" and e.element.name not in now.page]
            came, gone = words if len(words) <= _MOST_NEWS else [], []
        if came:
            told.append(f"new: {_best([entry.line for entry in came], rank)}")
        if len(gone) > len(came):
            told.append(f"gone: {_best([entry.line for entry in gone], rank)}")
        return told


def _window(scene: Scene) -> int | None:
    return scene.now.snapshot.window.id if scene.now.snapshot else None


def _is_same_control(one: Entry, other: Entry) -> bool:
    same_place = one.element.box.holds(*other.element.box.centre)
    is_small = one.element.role in ("button", "checkbox", "image") or one.name == other.name
    return one.element.role == other.element.role and same_place and is_small


def _best(lines: list[str], rank: Ranking) -> str:
    kept = sorted(lines[:200], key=rank)[-_MOST_NEWS:]
    return ", ".join(printer.cut(line, 120) for line in dict.fromkeys(lines) if line in kept)


def _told(outcome: Outcome) -> str:
    """With no hint, whose steps a small model would copy."""
    match outcome:
        case Failed(message=message):
            return f"failed: {message}"
        case NothingChanged():
            return "nothing changed"
        case Value(text=text):
            return f"it gave {printer.brief(text, 300)}"
    return str(outcome)
