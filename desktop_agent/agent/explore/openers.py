"""What on a screen may open something: buttons, tabs and the entries of a side bar."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from desktop_agent.maps import screens
from desktop_agent.maps.screens import Way
from desktop_agent.safety import labels
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

Marks = set[Hashable]
_MOST_ENTRIES = 40  # of a side bar


@dataclass(frozen=True)
class Opener:
    """Some steps from the main window that may open something."""

    way: Way = ()
    trail: tuple[str, ...] = ()

    def then(self, step: s.Step, *names: str) -> "Opener":
        return Opener((*self.way, printer.line(step)), (*self.trail, *map(screens.plain, names)))


def mark(element: Element) -> Hashable:
    """The same in two readings of one control. LibreOffice makes its tabs anew as it swaps rows."""
    return element.role, element.name, None if element.role == "tab" else element.identity


def marks(holder: Element) -> Marks:
    return set(map(mark, holder.walk()))


def promises_a_dialog(label: str) -> bool:
    return label.rstrip().endswith(("...", "…"))


def clicks(elements: Iterable[Element], now: Snapshot, at: Opener) -> dict[Element, Opener]:
    """For each that has a target."""
    namer = Namer(now)
    targets = {element: namer.target(element) for element in elements}
    return {
        element: at.then(s.Click(target), element.name)
        for element, target in targets.items()
        if isinstance(target, s.Target)
    }


def buttons(elements: Iterable[Element]) -> list[Element]:
    """But for those that delete, send or quit."""
    usable = (e for e in elements if e.role in ("button", "item") and "disabled" not in e.states)
    return [e for e in usable if e.name and not labels.listed(e.name)]


def tabs(elements: Iterable[Element]) -> list[Element]:
    """But for those on the page of another."""
    found = [e for e in elements if e.role == "tab" and e.name and "disabled" not in e.states]
    return [tab for tab in found if not any(outer in found for outer in tab.ancestors())]


def side_bar(elements: Iterable[Element], holder: Element) -> list[Element]:
    """The entries of a tall and narrow list at the left edge."""
    whole = holder.box
    for bar in (e for e in elements if e.role in ("list", "table")):
        is_left = bar.box.x - whole.x < whole.width // 8
        if is_left and bar.box.width < whole.width // 2 and bar.box.height > whole.height // 3:
            entries = [e for e in bar.walk() if e.role in ("row", "item", "tab")]
            return [e for e in entries if any(map(str.isalpha, e.name))][:_MOST_ENTRIES]
    return []


def is_a_branch(entry: Element) -> bool:
    return bool(entry.states & {"collapsed", "expanded"})
