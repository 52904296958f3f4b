"""What every way of entering a value needs: waiting for it to show, and a limit on keys."""

from collections.abc import Callable

from desktop_agent.desktop.editing import Caret, TextEditor
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import text_keys
from desktop_agent.runner.input.hands import Hands
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

MOST_KEYS = 50_000  # a longer text goes in at once, or not at all
_TRIES = 3
LAG = 5  # seconds. A browser that starts on a busy machine has shown its keys 2 s late.


def too_long(text: str, limit: int = MOST_KEYS) -> TaskFailed:
    return TaskFailed(
        f"The text has {len(text):,} characters, and at most {limit:,} can be entered here.",
        hint="Nothing was typed. Put the text in a file, and open or attach that.",
    )


def await_field(
    hands: Hands, field: Element, test: Callable[[Element], bool], seconds: float = 1
) -> Element:
    """The field once it passes the test, or as it is when the time is up."""
    for _ in hands.cancel.attempts(seconds, every=0.002):
        if not (now := hands.desktop.refresh(field)):
            raise TaskFailed("The field went away while it was being filled.")
        if test(field := now):
            break
    return field


def read_back(hands: Hands, field: Element, test: Callable[[Element], bool]) -> Element:
    """The last wait before a step fails, and so long enough for an application that lags."""
    return await_field(hands, field, test, LAG)


def type_until(hands: Hands, field: Element, text: str, test: Callable[[Element], bool]) -> bool:
    """Types over the field's text until the field passes the test. False if it never does, or if
    it has lost the focus, so that a further try would type somewhere else."""
    for _ in range(_TRIES):
        hands.press("mod+a")
        text_keys.send(hands, text)
        if test(now := await_field(hands, field, test)):
            return True
        if "focused" not in now.states:
            break
    return False


def await_caret(
    hands: Hands, editor: TextEditor, ending: str = "", seconds: float = 3
) -> Caret | None:
    """The caret, once it stands behind this text. None if it never does."""
    for _ in hands.cancel.attempts(seconds, every=0.01):
        if (caret := editor.caret()) and caret.before.endswith(ending):
            return caret
    return None


def confirm(
    hands: Hands, element: Element, worked: Callable[[Element], bool], otherwise: str
) -> None:
    """Reads back once the screen is still, since a page may undo a change at once. An element that
    has gone away has had its effect."""
    hands.settle()
    for _ in hands.cancel.attempts(LAG, every=0.01):
        if not (now := hands.desktop.refresh(element)) or worked(now):
            return
    raise TaskFailed(f"{printer.target(s.Target.named(element.role, element.name))} {otherwise}")
