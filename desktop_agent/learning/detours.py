"""Takes out of a run the steps that led nowhere.

A screen that comes back is not enough to drop what lay between: saving, copying and sending can
all leave it as it was.
"""

from collections.abc import Sequence

from desktop_agent.runner.runner import Performed
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_Setting = s.Fill | s.Select | s.Check


def direct(trace: Sequence[Performed], final: Snapshot | None) -> list[Performed]:
    screens = [each.before for each in trace] + [final]
    states = [view.fingerprint(screen) if screen else object() for screen in screens]
    kept: list[int] = []
    for at, each in enumerate(trace):
        if _backs_out(each.step):
            opener = next((n for n in reversed(kept) if states[n] == states[at + 1]), None)
            opened = opener is not None and states[opener + 1] != states[opener]
            between = [trace[n] for n in kept if opener is not None and n > opener]
            if opener is not None and opened and all(_is_inert(x, each.before) for x in between):
                kept = [n for n in kept if n < opener]
                continue
        missed = isinstance(each.step, s.Click) and _role(each) in ("text", "tab", "row")
        if not (missed and states[at] == states[at + 1]):
            kept.append(at)
    steps = [trace[n] for n in kept]
    return [each for n, each in enumerate(steps) if not _superseded(each, steps[n + 1 :])]


def _role(performed: Performed) -> str:
    return performed.elements[0].role if performed.elements else ""


def _backs_out(step: s.Step) -> bool:
    if isinstance(step, s.Click) and isinstance(step.target, s.Target):
        return any(DECLINING.match(str(name)) for name in step.target.name)
    return isinstance(step, s.Press) and str(step.keys) == "escape"


def _is_inert(performed: Performed, dialog: Snapshot | None) -> bool:
    """A dialog that can be cancelled holds its settings back; others apply them at once."""
    buttons = (e.name for e in dialog.reachable if e.role == "button") if dialog else ()
    if isinstance(performed.step, _Setting):
        return any(map(DECLINING.match, buttons))
    looking = _role(performed) in ("menu", "tab", "row", "textbox")
    return isinstance(performed.step, s.Scroll) or (
        isinstance(performed.step, s.Click | s.Menu) and looking
    )


def _superseded(performed: Performed, later: Sequence[Performed]) -> bool:
    step, following = performed.step, later[0].step if later else None
    target = getattr(following, "target", None)
    if isinstance(step, _Setting):
        for other in later:
            if not isinstance(other.step, _Setting):
                return False
            if other.step.target == step.target and _role(performed) not in ("list", "table"):
                return True
    match step:
        case s.Menu():
            return _role(performed) == "menu" and isinstance(following, s.Menu)
        case s.Scroll():
            return isinstance(target, s.Target)  # a named target is scrolled to anyway
        case s.Focus():
            return isinstance(following, s.Focus | s.Launch) and step.target.role == "window"
        case s.Click():
            return isinstance(following, s.Fill) and target == step.target
    return False
