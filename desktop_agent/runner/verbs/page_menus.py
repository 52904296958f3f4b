"""`menu` on a page, where any control may open one and any words may be its entries."""

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import Resolved, mismatch
from desktop_agent.runner.input import aiming, side_steps
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.lists import options
from desktop_agent.runner.lists.panels import OPENS, REOPENINGS, Closed, Panel, found_again
from desktop_agent.screen import match
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_HOVER_OPENS = 1.0  # seconds


def starts(snapshot: Snapshot, *, last: bool) -> list[list[Element]]:
    """What the first name of a path may mean, apart from declared menus, the likeliest first.
    A path of one name chooses an entry of a menu that is open, and presses no lone button."""
    on_page = [e for e in snapshot.reachable if e.within("page") and e.words]
    on_page = [e for e in on_page if "covered" not in e.states]
    controls = [e for e in on_page if e.role in ("button", "link") or "clickable" in e.states]
    items = [e for e in on_page if e.role in ("item", "menu")]
    texts = [e for e in on_page if e.role == "text"]
    if last:
        return [
            items,
            *([e for e in each if _is_in_a_column(e, each)] for each in (controls, texts)),
        ]
    return [[e for e in on_page if e.states & {"collapsed", "expanded"}], controls, items, texts]


def _is_in_a_column(entry: Element, alike: list[Element]) -> bool:
    box = entry.box
    above_or_below = (e.box for e in alike if e.box.x == box.x and e.box.y != box.y)
    return any(abs(other.y - box.y) <= 3 * box.height for other in above_or_below)


def walk(hands: Hands, first: Resolved, rest: tuple[s.Name, ...]) -> None:
    """`first` is what the path starts with, and `rest` are the names behind that."""
    for _ in range(REOPENINGS):
        top = Panel(hands, first)
        try:
            _walk(hands, first, rest)
            return
        except Closed:
            if not (again := found_again(first.element, snapshot := hands.look())):
                raise
            first = Resolved(snapshot, again)
        except TaskFailed:
            if hands.acted:
                _close(top)
            raise
    raise TaskFailed("The menu closes before its item can be chosen.")


def _close(menu: Panel) -> None:
    menu.hands.desktop.move(menu.opener.spot)
    menu.close(lambda elements: bool(options.among(elements)), menu.opener.spot)


def _walk(hands: Hands, first: Resolved, rest: tuple[s.Name, ...]) -> None:
    unused = [first]

    def find() -> Resolved:
        if unused:
            return unused.pop()
        if not (again := found_again(first.element, snapshot := hands.look())):
            raise Closed("The menu closed before its item could be chosen.")
        return Resolved(snapshot, again)

    entry = aiming.aim(hands, side_steps.target_of(first.element), find=find)
    for depth, name in enumerate(rest):
        menu = _Submenu(hands, entry, name)
        menu.open(is_first=not depth)
        entry = menu.aim(menu.wanted)
    if hands.approve(*entry):
        raise Closed("The menu closed before its item could be chosen.")
    hands.click(entry.element.spot)


class _Submenu(Panel):
    def __init__(self, hands: Hands, parent: Resolved, name: s.Name) -> None:
        super().__init__(hands, parent)
        self._name = name

    def open(self, *, is_first: bool) -> None:
        """The pointer is on the parent. A click may choose an entry where resting on it would open
        its submenu, so only a button is clicked without waiting for that."""
        x, y = self.opener.spot
        self.hands.before_input()
        self.hands.desktop.move((x + 1, y))  # a menu that is fading in misses the first move
        self.hands.settle()
        is_a_button = is_first and self.opener.role == "button"
        if self._shows_entry(0 if is_a_button else _HOVER_OPENS):
            return
        for _ in range(2):
            if len(self._entries()) > 1:  # one alone may be a tool tip
                break
            self.hands.click(self.opener.spot)
            self.hands.settle()
            if self._shows_entry(OPENS):
                return
            if not self.was_open():
                break
            self.before = self.snapshot
        name, there = printer.quote(self.opener.name), self._entries()
        if not there:
            raise TaskFailed(f"{name} opened no menu")
        hint = f"It has: {options.listing(options.plain(e.words) for e in there)}"
        raise TaskFailed(f"The menu {name} has no {printer.name(self._name)}", hint=hint)

    def _shows_entry(self, seconds: float) -> bool:
        return any(map(self.wanted, self.watch(seconds)))

    def _entries(self) -> list[Element]:
        """Those that have appeared, and those of a declared submenu that was open already."""
        parent = found_again(self.opener, self.snapshot)
        siblings = parent.parent.children if parent and parent.parent else []
        beside = siblings[siblings.index(parent) + 1 :][:1] if parent and siblings else []
        declared = [e for e in (parent, *beside) if e and e.role == "menu"]
        inner = [e for menu in declared for e in menu.walk() if e.role == "item"]
        fresh = [
            e for e in self.elements if e is not parent and (e.role != "menu" or not e.children)
        ]
        return options.among(list(dict.fromkeys((*fresh, *inner))))

    def wanted(self, _: list[Element]) -> Element | None:
        found = match.uppermost(self.matching(self._name, self._entries()))
        if len(found) > 1 or (found and "disabled" in found[0].states):
            raise mismatch(s.Target("item", self._name), self.snapshot, found)
        return found[0] if found else None
