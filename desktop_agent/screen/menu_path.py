"""The way to an item of a menu."""

from collections.abc import Iterable, Sequence

from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


class MenuPath(tuple[str, ...]):
    """The names that lead to an item. `checked` is None unless it is known to take a tick."""

    checked: bool | None

    def __new__(cls, names: Iterable[str], checked: bool | None = None) -> "MenuPath":
        path = super().__new__(cls, names)
        path.checked = checked
        return path


def menu_step(path: Sequence[str]) -> s.Menu:
    return s.Menu(tuple((Text.of(level.rstrip(".… ")),) for level in path))
