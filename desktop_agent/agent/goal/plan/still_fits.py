"""Whether the next step of a plan was written for the screen that is there now."""

from collections.abc import Hashable

from desktop_agent.screen import match
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s


def still_fits(step: s.Step, old: Snapshot | None, new: Snapshot | None) -> bool:
    return _places(new) <= _places(old) or _foresees_a_change(step, old)


def has_new_dialog(new: Snapshot | None, old: Snapshot | None) -> bool:
    return not _dialogs(new) <= _dialogs(old)


def _places(screen: Snapshot | None) -> set[Hashable]:
    """Its window with its page, and its dialogs."""
    return {(screen.window.id, screen.address), *_dialogs(screen)} if screen else set()


def _dialogs(screen: Snapshot | None) -> set[str]:
    return {dialog.name for dialog in screen.dialogs} if screen else set()


def _foresees_a_change(step: s.Step, old: Snapshot | None) -> bool:
    """It needs no particular screen, or it names something that the old one did not have."""
    if isinstance(step, s.Launch | s.Focus | s.GoTo | s.ChooseFile):
        return True
    targets = (getattr(step, field, None) for field in ("target", "to"))
    named = [target for target in targets if isinstance(target, s.Target) and _says_which(target)]
    return bool(named) and not (old and all(match.find(target, old) for target in named))


def _says_which(target: s.Target) -> bool:
    return any(part.name or part.role == "dialog" for part in match.parts(target))
