"""Finds the actions of a run that led nowhere.

A screen that comes back is not enough to drop what lay between: saving, copying and sending can
all leave it as it was.
"""

from collections.abc import Sequence

from desktop_agent.runner.trace import Moment
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_Setting = s.Fill | s.Select | s.Check


def direct(moments: Sequence[Moment]) -> list[Moment]:
    """The actions that were needed. The last moment is the run's end."""
    states = _states(moments)
    kept: list[int] = []
    for at, each in enumerate(moments[:-1]):
        if _backs_out(each.step):
            opener = next((n for n in reversed(kept) if states[n] == states[at + 1]), None)
            opened = opener is not None and states[opener + 1] != states[opener]
            between = [moments[n] for n in kept if opener is not None and n > opener]
            if opener is not None and opened and all(_is_inert(x, each.screen) for x in between):
                kept = [n for n in kept if n < opener]
                continue
        missed = isinstance(each.step, s.Click) and _role(each) in ("text", "tab", "row")
        if not (missed and states[at] == states[at + 1]):
            kept.append(at)
    steps = [moments[n] for n in kept]
    return [each for n, each in enumerate(steps) if not _superseded(each, steps[n + 1 :])]


def shortcuts(moments: Sequence[Moment]) -> list[list[int]]:
    """For each moment, those that a skill may go on from instead, itself first. It may leave out
    what `direct` does, and a look around that came back to the same screen."""
    states, needed = _states(moments), set(direct(moments))
    reach: list[list[int]] = [[] for _ in moments]
    for at in reversed(range(len(moments))):
        onward = [at + 1] if moments[at].step and moments[at] not in needed else []
        for end in range(at + 1, len(moments)):
            if not _only_looks(moments[end - 1]):
                break
            is_a_round_trip = states[end] == states[at] != states[at + 1]
            if is_a_round_trip or (end == at + 1 and _only_moves_the_view(moments[at].step)):
                onward.append(end)
        reach[at] = sorted({at, *(later for each in onward for later in reach[each])})
    return reach


def _states(moments: Sequence[Moment]) -> list[object]:
    return [view.fingerprint(each.screen) if each.screen else object() for each in moments]


def _only_moves_the_view(step: s.Step | None) -> bool:
    return isinstance(step, s.Scroll) or (isinstance(step, s.Click) and step.kind == "hover")


def _only_looks(moment: Moment) -> bool:
    step = moment.step
    if isinstance(step, s.Click) and _role(moment) in ("link", "tab", "menu"):
        return True
    if isinstance(step, s.Press):
        return str(step.keys) in ("alt+left", "escape")
    return isinstance(step, s.GoTo | s.Focus) or _only_moves_the_view(step)


def _role(moment: Moment) -> str:
    return moment.elements[0].role if moment.elements else ""


def _backs_out(step: s.Step | None) -> bool:
    if isinstance(step, s.Click) and isinstance(step.target, s.Target):
        return any(DECLINING.match(str(name)) for name in step.target.name)
    return isinstance(step, s.Press) and str(step.keys) == "escape"


def _is_inert(moment: Moment, dialog: Snapshot | None) -> bool:
    """A dialog that can be cancelled holds its settings back; others apply them at once."""
    buttons = (e.name for e in dialog.reachable if e.role == "button") if dialog else ()
    if isinstance(moment.step, _Setting):
        return any(map(DECLINING.match, buttons))
    if isinstance(moment.step, s.Menu):
        return len(moment.step.path) == 1
    looking = _role(moment) in ("menu", "tab", "row", "textbox")
    return isinstance(moment.step, s.Scroll) or (isinstance(moment.step, s.Click) and looking)


def _superseded(moment: Moment, later: Sequence[Moment]) -> bool:
    step, following = moment.step, later[0].step if later else None
    target = getattr(following, "target", None)
    if isinstance(step, _Setting):
        for other in later:
            if not isinstance(other.step, _Setting):
                return False
            is_relative = any(part.this for part in s.targets(step))
            if other.step.target == step.target and not is_relative:
                return _role(moment) not in ("list", "table")
    match step:
        case s.Menu(path):
            is_opened = isinstance(following, s.Menu) and len(following.path) > len(path)
            return is_opened and following.path[: len(path)] == path  # type: ignore[union-attr]
        case s.Scroll():
            return isinstance(target, s.Target)  # a named target is scrolled to anyway
        case s.Focus():
            return isinstance(following, s.Focus | s.Launch) and step.target.role == "window"
        case s.Click():
            return isinstance(following, s.Fill) and target == step.target
    return False
