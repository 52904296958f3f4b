"""What `read` gives for an element."""

from collections.abc import Callable, Iterable

from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import list_of


def value_of(
    element: Element, step: s.Read, taken_from: Callable[[str, Iterable[str]], None]
) -> Text:
    """`taken_from` is told of the pieces that `matching` cuts out of a text."""
    if "password" in element.states:
        raise Refused("A password field's content is never read.")
    if element.role in ("list", "table") and not step.matching:
        return list_of(e.name for e in element.walk() if e.role in ("item", "row", "tab"))
    text = element.words if step.target.role == "text" else element.shown
    if not step.matching:
        return Text.of(text)
    parts = match.captures(match.pieces(step.matching), text)
    if parts is None:
        raise TaskFailed(f"{printer.brief(text)} does not fit {printer.quote(step.matching)}")
    taken_from(text, parts)
    return Text.of(parts[0]) if len(parts) == 1 else list_of(parts)
