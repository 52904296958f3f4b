"""The other way round from matching: a short target for an element, and near misses for errors."""

import dataclasses
import difflib
import itertools
from collections import defaultdict
from collections.abc import Iterator

from desktop_agent.screen.element import CONTAINERS, FIELDS, Element, Snapshot
from desktop_agent.screen.match import among, has_role, loose, names_of, uppermost
from desktop_agent.steps import printer
from desktop_agent.steps.syntax import Point, Target
from desktop_agent.steps.text import Mark, Text

LONGEST_NAME = 80
_MOST_IN_AN_ENTRY = 30  # elements
_FURTHEST = 40  # elements between a text and what is named as coming after it


class Namer:
    """It narrows down an element's twins itself, since a search of the whole screen for each
    target that it tries would take seconds on a long page."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._found: dict[Target, list[Element]] = {}
        self._places = {element: place for place, element in enumerate(snapshot.elements)}
        self._reachable = set(snapshot.reachable)
        self._namesakes: dict[str, list[Element]] = defaultdict(list)
        for element in snapshot.elements:
            for name in {element.name, element.words}:
                self._namesakes[name].append(element)

    def target(self, element: Element) -> Target | Point:
        """A target that finds this element and no other."""
        plain = _plain(element)
        if (second := self._second_name(element, plain)) and element in self._find(second):
            plain = second
        twins = self._find(plain)
        if uppermost(twins) == [element]:
            return plain
        if element not in twins:
            return Point(*element.box.centre)
        for holder in sorted(self._holders(element), key=lambda h: len(self._find(h)) > 1):
            around = set(self._find(holder))
            if uppermost([e for e in twins if not around.isdisjoint(e.ancestors())]) == [element]:
                return dataclasses.replace(plain, inside=holder)
        # A position among twins can't be known while some before it may be unread.
        can_count = not self._snapshot.clipped or element.unread_before == 0
        after = self._after(element, plain) if element.within("page") or not can_count else None
        if after:
            return after
        if can_count or element.role == "textbox":
            return dataclasses.replace(plain, index=twins.index(element) + 1)
        return Point(*element.box.centre)

    def line(self, element: Element) -> str:
        return printer.target(self.target(element))

    def _second_name(self, element: Element, plain: Target) -> Target | None:
        """Where that says more than the words drawn on it, or tells it from its twins."""
        if not element.alias or element.role in (*FIELDS, *CONTAINERS, "checkbox"):
            return None
        if "drop-down" in element.states:
            return _named("combobox", element.alias)
        letters = sum(map(str.isalnum, element.name))
        if element.role == "text" and letters:
            return None
        is_plain = letters > 1 and len(self._find(plain)) == 1
        return None if is_plain else _named(element.role, element.alias)

    def _holders(self, element: Element) -> Iterator[Target]:
        for outer in element.ancestors():
            is_entry = outer.role in ("row", "group", "item") and "page" not in outer.states
            if outer.role == "row" and outer.name:
                yield Target("row", containing=_named("text", outer.name))
            elif (outer.name and outer.role != "text") or outer.role in ("dialog", "list", "table"):
                yield _plain(outer)
            if is_entry and element.within("page"):  # its first words may be another's too
                inner = (e for e in itertools.islice(outer.walk(), _MOST_IN_AN_ENTRY) if e.words)
                for text in itertools.islice(filter(self._is_a_landmark, inner), 1):
                    yield Target(outer.role, containing=_named("text", text.words))

    def _after(self, element: Element, plain: Target) -> Target | None:
        """Counted from the nearest words before it that stand nowhere else."""
        place, around = self._places[element], set(element.ancestors())
        unknown = self._snapshot.clipped and element.unread_before is None
        earlier = self._snapshot.elements[max(0, place - (3 if unknown else _FURTHEST)) : place]
        for anchor in reversed(earlier):
            if anchor in around or not anchor.words:
                continue
            if anchor.unread_before != element.unread_before:
                return None
            if anchor.role not in FIELDS and self._is_a_landmark(anchor):
                end = max(self._places[inner] for inner in anchor.walk())
                count = sum(end < self._places[twin] <= place for twin in self._find(plain))
                after = _named("text", anchor.words)
                return dataclasses.replace(plain, after=after, index=count if count > 1 else None)
        return None

    def _is_a_landmark(self, element: Element) -> bool:
        words = element.words
        if element.in_pieces or not any(map(str.isalpha, words)):
            return False
        return self._find(_named("text", words)) == [element]

    def _find(self, target: Target) -> list[Element]:
        """Its matches, those under an overlay included."""
        if target not in self._found:
            inner = target.containing or target
            name = inner.name[0] if inner.name else None
            pool = self._snapshot.elements
            if name and Mark.WILDCARD not in name.parts:
                exact = [e for e in self._namesakes.get(str(name), ()) if e in self._reachable]
                if any(str(name) in names_of(e, inner.role) for e in among(inner, exact)):
                    # An exact match shuts out the loose ones, so no other element can count.
                    near = {e for each in exact for e in (each, *each.ancestors())}
                    pool = sorted(near, key=self._places.__getitem__)
            reachable = [e for e in pool if e in self._reachable]
            self._found[target] = among(target, reachable) or among(target, pool)
        return self._found[target]

    def nearest(self, target: Target, count: int = 5) -> list[str]:
        wanted = loose(str(target.name[0])) if target.name else ""

        def likeness(element: Element) -> float:
            names = (*names_of(element, target.role), element.name)
            ratio = max(
                difflib.SequenceMatcher(None, wanted, loose(n[:200])).ratio() for n in names
            )
            return ratio + 0.4 * has_role(element, target.role)

        def rank(element: Element) -> float:
            """A page's button is meant far more often than one of the browser's own."""
            is_preferred = has_role(element, target.role) and element.within("page")
            return likeness(element) + (0.3 if is_preferred else 0)

        pool = [
            e
            for e in self._snapshot.reachable[:2000]
            if has_role(e, target.role) or (e.name and e.role not in CONTAINERS)
        ]
        ranked = sorted(pool, key=rank, reverse=True)
        shown = ranked[:count]
        of_that_role = next((e for e in ranked if has_role(e, target.role)), None)
        if of_that_role and not any(e is of_that_role for e in shown):
            shown[-1] = of_that_role
        return [self.line(element) for element in shown if likeness(element) >= 0.4]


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
