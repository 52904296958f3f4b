"""The screens that a run or a recording has passed through, with the ways that led to them."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from desktop_agent.maps import screens
from desktop_agent.maps.screens import MappedScreen, Way
from desktop_agent.runner.trace import Moment
from desktop_agent.safety import labels
from desktop_agent.screen.element import SETTINGS, Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LONGEST_WAY, _FEWEST_TABS = 6, 3
_LONGEST_LABEL = 4  # words: a longer one is likely to be a record's title


def passed(moments: Sequence[Moment]) -> Iterator[tuple[Snapshot, MappedScreen]]:
    """A way begins at a menu, or at a site's own navigation, since those are at hand wherever one
    is. It ends with the first step that may have done more than open something."""
    way: Way = ()
    trail: list[str] = []
    for moment, after in itertools.pairwise(moments):
        old, new = moment.screen, after.screen
        if not (moment.step and old and new and (name := _opens(moment, new))):
            way, trail = (), []
            continue
        if _is_a_start(moment):
            way, trail = (), []
        elif not way or len(way) >= _LONGEST_WAY:
            way = ()
            continue
        way, trail = (*way, printer.line(moment.step)), [*trail, *name]
        holder = screens.front(new)
        controls = screens.described(_own(holder, old), new)
        page = screens.MappedControl("link", trail[-1], "")
        yield new, MappedScreen(way, trail, screens.structure(holder), [page, *controls])


def _opens(moment: Moment, new: Snapshot) -> list[str]:
    """The names in a step that has only opened something. Else none."""
    step, old = moment.step, moment.screen
    assert old
    if screens.structure(screens.front(old)) == screens.structure(screens.front(new)):
        return []
    has_a_dialog = len(new.dialogs) > len(old.dialogs)
    if isinstance(step, s.Menu):
        names = [str(level[0]) for level in step.path]
        return names if has_a_dialog and not labels.listed(names[-1]) else []
    if not isinstance(step, s.Click) or step.kind != "click" or step.holding or not moment.elements:
        return []
    element, target = moment.elements[0], step.target
    name = screens.plain(element.name if any(map(str.isalpha, element.name)) else element.alias)
    if labels.listed(name) or not 0 < len(name.split()) <= _LONGEST_LABEL:
        return []
    is_loose = element.role == "button" and not element.form
    if is_loose and _is_a_tab(element, old, new):
        return [name]
    is_a_record = isinstance(target, s.Target) and (target.inside or target.after or target.index)
    leads_on = _is_navigation(element) or (is_loose and has_a_dialog)
    return [name] if leads_on and not is_a_record else []


def _is_navigation(element: Element) -> bool:
    is_aside = bool(element.within("aside")) and element.role in ("link", "text", "button", "item")
    return element.role == "tab" or (is_aside and not element.form)


def _is_a_tab(button: Element, old: Snapshot, new: Snapshot) -> bool:
    """Pages often make their tabs of plain buttons. Those stand side by side and all stay, while
    most of the settings below them are exchanged."""

    def row(screen: Snapshot) -> list[Element]:
        level = (e for e in screen.elements if e.role == "button" and e.box.y == button.box.y)
        return [e for e in level if e.box.height == button.box.height]

    def settings(screen: Snapshot) -> set[str]:
        below = (e for e in screen.elements if e.box.y > button.box.y and e.box.right > left)
        return {e.name for e in below if e.role in SETTINGS and e.name}

    names, left = [e.name for e in row(old)], min(e.box.x for e in (button, *row(old)))
    before, after = settings(old), settings(new)
    are_exchanged = len(after - before) > len(after & before) and bool(before - after)
    return len(names) >= _FEWEST_TABS and names == [e.name for e in row(new)] and are_exchanged


def _is_a_start(moment: Moment) -> bool:
    assert moment.screen
    if moment.screen.dialogs:
        return False
    return isinstance(moment.step, s.Menu) or bool(moment.elements[0].within("aside"))


def _own(holder: Element, before: Snapshot) -> list[Element]:
    """Without what a site has on every page, and what still shows of the screen before. A control
    that is repeated belongs to a record, and so do those beside it."""
    controls = [e for e in holder.walk() if screens.is_a_control(e) and not e.within("aside")]
    counts, stayed = Counter(e.name for e in controls), {(e.role, e.name) for e in before.elements}
    repeated = [e.box for e in controls if counts[e.name] > 1]

    def is_in_a_record(element: Element) -> bool:
        is_beside_one = any(box.y <= element.box.centre[1] <= box.bottom for box in repeated)
        return is_beside_one or _may_name_a_record(element)

    return [e for e in controls if (e.role, e.name) not in stayed and not is_in_a_record(e)]


def _may_name_a_record(element: Element) -> bool:
    """A page often lays its records out with no list or table, each with buttons of its own."""
    is_loose = element.role == "button" and bool(element.within("page")) and not element.form
    # In GTK a tab's page lies inside the list of tabs.
    around = itertools.takewhile(lambda outer: outer.role != "tab", element.ancestors())
    is_listed = any(outer.role in ("list", "item") for outer in around)
    return is_loose or is_listed or element.role == "radio"
