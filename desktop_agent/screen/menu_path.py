"""The way to an item of a menu."""

from collections.abc import Iterable


class MenuPath(tuple[str, ...]):
    """The names that lead to an item. `checked` is None unless it is known to take a tick."""

    checked: bool | None

    def __new__(cls, names: Iterable[str], checked: bool | None = None) -> "MenuPath":
        path = super().__new__(cls, names)
        path.checked = checked
        return path
