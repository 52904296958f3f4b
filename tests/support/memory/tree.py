"""The widgets as an accessibility tree tells of them: nothing about mnemonics or effects."""

from desktop_agent.desktop.base import Obstacle
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps.keys import chord
from tests.support.memory.widgets import Cover, Dropdown, Field, Form, Item, Menu, Page
from tests.support.memory.window import Dialog, Toplevel


class Tree:
    def __init__(self, stack):
        self._stack = stack

    def read(self, group, popups, screen, reach):
        shown = {window.id: window for window in self._stack}
        roots = [_element(shown[member.id]) for member in group if member.id in shown]
        for root in roots[:-1]:
            root.states.add("blocked")
        roots += [Element("group", box=box, states={"popup"}) for box in popups]
        return Snapshot(group[0], roots)

    def refresh(self, element):
        widget = element.handle
        window = widget.around(Toplevel)
        closed = isinstance(widget, Item) and widget.parent not in window.opened
        return _element(widget) if window in self._stack and not closed else None

    def moved(self, element):
        return element.handle.box != element.box

    def has_twin(self, element):
        return False  # nothing is ever left unread

    def menus(self, snapshot):
        def paths(entry):
            inner = [path for each in entry.children if not each.disabled for path in paths(each)]
            return [(entry.name, *path) for path in inner or [()]]

        bar = [w for w in snapshot.roots[0].handle.children if isinstance(w, Menu)]
        return [path for menu in bar for path in paths(menu)]

    def shortcuts(self, snapshot):
        def path(entry):
            return (*path(entry.parent), entry.name) if isinstance(entry, Menu | Item) else ()

        items = [w for w in snapshot.roots[0].handle.walk() if getattr(w, "shortcut", None)]
        return [(chord(item.shortcut), path(item)) for item in items]

    def tool_tip(self, element):
        return element.alias

    def link_address(self, link):
        return ""

    def give_focus(self, element):
        element.handle.around(Toplevel).give_focus(element.handle)

    def covering(self, element, x, y):
        hit = element.handle.around(Toplevel).widget_at(x, y)
        is_covered = isinstance(hit, Cover) and hit is not element.handle
        return Obstacle(f'"{hit.name}"', hit.box) if is_covered else None

    def unread_frames(self, page):
        return []

    def reveal(self, element, height):
        """Every widget is in view already."""

    def editor(self, element):
        return None

    def set_text(self, element, text):
        field = element.handle
        if not field.around(Page):  # Chromium takes no text this way
            field.select(0, len(field.value))
            field.insert(text)

    def set_number(self, element, number):
        raise AssertionError("There is no slider on this desktop.")


def _element(widget):
    window = widget.around(Toplevel)
    element = Element(widget.role, box=widget.box, states=_states(widget, window), handle=widget)
    element.name = widget.words if widget.role == "text" else widget.name
    element.form, inner = widget.around(Form), widget.children
    if widget is window:
        element.role, element.name = (
            "dialog" if isinstance(window, Dialog) else "window",
            window.title,
        )
    elif isinstance(widget, Page):
        element.url = widget.url
    elif isinstance(widget, Field):
        inner = []  # a browser draws its suggestions outside the page's tree
        if widget.password:
            element.length = len(widget.value)
        else:
            element.value = widget.value
    elif isinstance(widget, Menu | Dropdown):
        inner = window.entries(widget) if widget in window.opened else []
    if isinstance(widget, Dropdown):
        element.value, element.options = widget.value, tuple(e.name for e in widget.children)
    for child in map(_element, inner):
        element.children += child.children if isinstance(child.handle, Form) else [child]
    return element


def _states(widget, window):
    form, in_menu = widget.around(Form), window.highlight and window.highlight.around(Menu)
    focus = window.highlight if in_menu else window.focus
    states = {
        "focused": widget is focus and window is window.desktop.stack[0],
        "selected": widget is window.highlight,
        "disabled": widget.disabled,
        "checked": getattr(widget, "checked", False),
        "default": widget is form.default if form else getattr(widget, "default", False),
        "password": getattr(widget, "password", False),
        "multiline": getattr(widget, "lines", 1) > 1,
        "readonly": isinstance(widget, Dropdown),
        "page": isinstance(widget, Page),
    }
    return {name for name, holds in states.items() if holds}
