"""The other way round from matching: a short target for an element, and near misses for errors."""

import dataclasses
import difflib
from collections import defaultdict
from collections.abc import Iterator

from desktop_agent.screen.element import CONTAINERS, Element, Snapshot
from desktop_agent.screen.match import find, has_role, loose, names_of
from desktop_agent.steps import printer
from desktop_agent.steps.syntax import Point, Target
from desktop_agent.steps.text import Mark, Text

LONGEST_NAME = 80


class Namer:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._found: dict[Target, list[Element]] = {}
        self._namesakes: dict[str, set[Element]] = defaultdict(set)
        for element in snapshot.elements:
            for name in (element.name, element.words):
                self._namesakes[name].add(element)

    def target(self, element: Element) -> Target | Point:
        """A target that finds this element and no other."""
        plain = _plain(element)
        whole_name = 0 < len(element.name) <= LONGEST_NAME and plain.role != "text"
        if whole_name and self._namesakes[element.name] == {element}:
            return plain
        for option in self._options(element, plain):
            if self._find(option) == [element]:
                return option
        twins = self._find(plain)
        # A position among twins can't be known while some of them may be unread.
        if element not in twins or (self._snapshot.clipped and element.role != "textbox"):
            return Point(*element.box.centre)
        return dataclasses.replace(plain, index=twins.index(element) + 1)

    def line(self, element: Element) -> str:
        return printer.target(self.target(element))

    def _options(self, element: Element, plain: Target) -> Iterator[Target]:
        yield plain
        for outer in element.ancestors():
            if outer.role == "row" and outer.name:
                row = Target("row", containing=_named("text", outer.name))
                yield dataclasses.replace(plain, inside=row)
            elif (outer.name and outer.role != "text") or outer.role in ("dialog", "list", "table"):
                yield dataclasses.replace(plain, inside=_plain(outer))

    def _find(self, target: Target) -> list[Element]:
        if target not in self._found:
            self._found[target] = find(target, self._snapshot)
        return self._found[target]

    def nearest(self, target: Target, count: int = 5) -> list[str]:
        wanted = loose(str(target.name[0])) if target.name else ""

        def likeness(element: Element) -> float:
            names = (*names_of(element, target.role), element.name)
            ratio = max(
                difflib.SequenceMatcher(None, wanted, loose(n[:200])).ratio() for n in names
            )
            return ratio + 0.4 * has_role(element, target.role)

        pool = [
            e
            for e in self._snapshot.reachable[:2000]
            if has_role(e, target.role) or (e.name and e.role not in CONTAINERS)
        ]
        ranked = sorted(pool, key=likeness, reverse=True)[:count]
        return [self.line(element) for element in ranked if likeness(element) >= 0.4]


def _named(role: str, name: str) -> Target:
    if len(name) > LONGEST_NAME:
        return Target(role, (Text.of(printer.cut(name, LONGEST_NAME - 20), Mark.WILDCARD),))
    return Target.named(role, name)


def _plain(element: Element) -> Target:
    if element.role == "cell" and not element.name:
        return _named("cell", element.value or "")
    return _named(element.role, element.name)


def role_at(element: Element | None, roles: tuple[str, ...]) -> Element | None:
    return element and next((e for e in (element, *element.ancestors()) if e.role in roles), None)


def control_at(snapshot: Snapshot, at: tuple[int, int]) -> Element | None:
    """The control that takes a click: the button around a label, the row around a cell."""
    hit = snapshot.at(*at)
    if not hit or (hit.role == "cell" and hit.within("sheet")):
        return hit
    outer = role_at(hit, ("button", "link", "checkbox", "radio", "textbox", "tab", "item", "row"))
    found = outer or hit
    if found.role == "button" and found.parent and found.parent.role == "combobox":
        return found.parent
    return found if found.role not in CONTAINERS or found.role == "row" else None
