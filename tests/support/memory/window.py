"""A window: where its widgets lie, and what keys and clicks do to them."""

from typing import NamedTuple

from desktop_agent.screen.element import Box
from tests.support.memory.widgets import (
    ROW,
    Button,
    Checkbox,
    Cover,
    Dropdown,
    Field,
    Form,
    Item,
    Menu,
    Page,
    Submit,
    Widget,
)

_MENU_WIDTH = 120


class Activation(NamedTuple):
    name: str
    by: str  # click, default, mnemonic, shortcut, arrow, letter, or the name of another key
    widget: Widget


class Toplevel(Widget):
    """The first widget that can take the focus has it. The title may be a function."""

    width = 600

    def __init__(self, title, *children, app="notes"):
        super().__init__(title, *children)
        self.app, self.focus = app, next(iter(self._tab_order()), None)
        self.desktop = self.id = self.owner = None  # set when it is shown
        self.opened = []  # the menus, or the drop-down or field, whose entries are showing
        self.highlight = None  # the entry that Enter would choose

    @property
    def title(self):
        return self.name() if callable(self.name) else self.name

    def open(self, dialog):
        """For a `does`: `Button("Delete", does=lambda window: window.open(Dialog(...)))`."""
        dialog.owner, dialog.app = self, self.app
        self.desktop.show(dialog)

    def close(self):
        self.desktop.stack.remove(self)

    def lay_out(self, x, y):
        bar = [child for child in self.children if isinstance(child, Menu)]
        for place, menu in enumerate(bar):
            menu.box = Box(x + place * _MENU_WIDTH, y, _MENU_WIDTH, ROW)
        bottom = y + ROW
        for child in self.children:
            if child not in bar:
                bottom = _place(child, x + 10, bottom, self.width - 20)
        self.box = Box(x, y, self.width, bottom + ROW - y)
        for widget in self.walk():
            if isinstance(widget, Cover):
                widget.box = widget.over.box

    def entries(self, holder):
        """Those that show when it is open, each put in its place."""
        entries = holder.children
        if isinstance(holder, Field):
            entries = [entry for entry in entries if entry.name.startswith(holder.value)]
        beside = isinstance(holder.parent, Menu)
        x, y = (holder.box.right, holder.box.y) if beside else (holder.box.x, holder.box.bottom)
        for row, entry in enumerate(entries):
            entry.box = Box(x, y + row * ROW, holder.box.width, ROW)
        return entries

    @property
    def popups(self):
        return [Box.around(entry.box for entry in self.entries(each)) for each in self.opened]

    def widget_at(self, x, y):
        listed = [entry for holder in reversed(self.opened) for entry in self.entries(holder)]
        covers = [widget for widget in self.walk() if isinstance(widget, Cover)]
        plain = [w for w in self.walk() if not isinstance(w.parent, Menu | Dropdown | Field)]
        return next((w for w in (*listed, *covers, *reversed(plain)) if w.box.holds(x, y)), None)

    def _tab_order(self):
        return [widget for widget in self.walk() if widget.takes_focus and not widget.disabled]

    def give_focus(self, widget):
        if widget is self.focus:
            return
        left, self.focus = self.focus, widget
        self.desktop.focused.append(widget)
        if isinstance(left, Field) and left.on_leave:
            left.on_leave(left)

    def _move_focus(self, step):
        if order := self._tab_order():
            here = order.index(self.focus) if self.focus in order else -1
            self.give_focus(order[(here + step) % len(order)])
            if isinstance(self.focus, Field) and self.focus.lines == 1:
                self.focus.select(0, len(self.focus.value))

    def show_entries(self, holder):
        """Opens a menu, with those that lead to it. None closes them all."""
        self.opened, self.highlight = [], holder.chosen if isinstance(holder, Dropdown) else None
        while isinstance(holder, Menu | Dropdown | Field):
            self.opened.insert(0, holder)
            holder = holder.parent

    def activate(self, widget, by):
        if widget.disabled:
            return
        if isinstance(widget, Menu | Dropdown):
            self.show_entries(widget)
            if by != "click" and isinstance(widget, Menu):
                self.highlight = widget.children[0]
            return
        self.show_entries(None)
        self.desktop.activated.append(Activation(widget.words, by, widget))
        if isinstance(widget, Checkbox):
            widget.checked = not widget.checked
        elif isinstance(widget.parent, Dropdown):
            widget.parent.chosen = widget
        elif isinstance(field := widget.parent, Field):
            field.select(0, len(field.value))
            field.insert(widget.name)
        elif isinstance(widget, Button) and widget.closes and isinstance(self, Dialog):
            self.close()
        if isinstance(widget, Submit | Form) and (form := widget.around(Form)):
            form.sent.append(form.values)
        if widget.does:
            widget.does(self)

    def button_down(self, at, *, count=1, shift=False):
        """Returns the widget that the press went to."""
        hit = self.widget_at(*at)
        if self.opened and not isinstance(hit, Item | Menu):
            holder = self.opened[0]
            self.show_entries(None)
            if hit is holder or not holder.around(Page):  # a browser lets the click through
                return None
        if not hit or hit.disabled:
            return None
        if hit.takes_focus:
            self.give_focus(hit)
        if isinstance(hit, Field):
            offset = hit.offset_at(*at)
            hit.select(hit.anchor if shift else offset, offset)
            if count == 2:
                hit.select_word()
        elif isinstance(hit, Menu | Dropdown):
            self.activate(hit, "click")
        return hit

    def button_up(self, at, pressed):
        """A drag that ends where it began is a click, and one into an open menu chooses."""
        hit = self.widget_at(*at)
        if isinstance(pressed, Field):
            if pressed.anchor == pressed.caret:
                pressed.caret = pressed.offset_at(*at)
        elif isinstance(hit, Item) or (hit and hit is pressed and (hit.pressed_by or hit.does)):
            self.activate(hit, "click")

    def press(self, held, key):
        """`key` is a key's name, or the character that it gives."""
        focus, held = self.focus, set(held)
        if self.opened and self._press_in_list(key):
            return
        chord = "+".join([*sorted(held), key])
        if item := next((w for w in self.walk() if getattr(w, "shortcut", None) == chord), None):
            self.activate(item, "shortcut")
        elif "alt" in held and len(key) == 1:
            self._mnemonic(key)
        elif "super" in held or "alt" in held:
            return
        elif key == "f10":
            if menu := next((w for w in self.children if isinstance(w, Menu)), None):
                self.activate(menu, "key")
        elif key == "escape":
            self._escape()
        elif isinstance(focus, Field) and self._press_in_field(focus, held, key):
            return
        elif key == "tab":
            self._move_focus(-1 if "shift" in held else 1)
        elif focus and key in focus.pressed_by:
            self.activate(focus, key)
        elif isinstance(focus, Dropdown):
            self._press_on_dropdown(focus, key)
        elif key == "enter":
            self._enter()
        elif key in ("up", "down", "left", "right") and focus and not focus.around(Page):
            self._move_focus(-1 if key in ("up", "left") else 1)

    def _press_in_list(self, key):
        """False if the key goes on to the field under a list of suggestions."""
        holder = self.opened[-1]
        entries = [entry for entry in self.entries(holder) if not entry.disabled]
        if key in ("up", "down", "home", "end") and entries:
            here = entries.index(self.highlight) if self.highlight in entries else None
            up, down = (-1, 0) if here is None else (here - 1, here + 1)
            place = {"up": up, "down": down, "home": 0, "end": -1}[key]
            self.highlight = entries[place % len(entries)]
        elif key == "escape":
            self.show_entries(holder.parent)
        elif isinstance(holder, Field) and not (key == "enter" and self.highlight):
            self.show_entries(None)
            return False
        elif key in ("enter", "space") and self.highlight:
            self.activate(self.highlight, key)
        elif key == "right" and isinstance(self.highlight, Menu):
            self.activate(self.highlight, "arrow")
        elif key == "tab" and isinstance(holder, Dropdown):
            self.activate(self.highlight, "tab")
        elif entry := next((e for e in entries if e.key == key.lower()), None):
            self.activate(entry, "mnemonic")
        elif isinstance(holder, Dropdown):
            self.highlight = _starting_with(key, entries) or self.highlight
        return True

    def _press_in_field(self, field, held, key):
        """False if the field has no use for the key."""
        character = " " if key == "space" else key
        if field.lines > 1 and key == "enter":
            character = "\n"
        elif field.lines > 1 and key == "tab" and not held and not field.around(Page):
            character = "\t"
        if "ctrl" in held and len(character) == 1:
            self._edit_with_ctrl(field, key)
        elif len(character) == 1:
            field.insert(character)
            self.show_entries(field if self.entries(field) else None)
        else:
            field.edit(key, extend="shift" in held)
            return key not in ("enter", "tab")
        return True

    def _edit_with_ctrl(self, field, key):
        if key == "a":
            field.select(0, len(field.value))
        elif key in "cx" and not field.password:
            self.desktop.clipboard = field.value[field.selection]
            if key == "x":
                field.insert("")
        elif key == "v":
            pasted = self.desktop.clipboard
            field.insert(pasted if field.lines > 1 else pasted.replace("\n", " "))

    def _press_on_dropdown(self, dropdown, key):
        """Arrows and letters change a closed drop-down's value at once."""
        entries = dropdown.children
        here = entries.index(dropdown.chosen)
        places = {"up": max(here - 1, 0), "down": min(here + 1, len(entries) - 1)}
        places |= {"home": 0, "end": -1}
        if key in ("enter", "space"):
            self.activate(dropdown, key)
            return
        entry = entries[places[key]] if key in places else _starting_with(key, entries)
        if entry and entry is not dropdown.chosen:
            self.activate(entry, "arrow" if key in places else "letter")

    def _mnemonic(self, letter):
        shown = (w for w in self.walk() if not isinstance(w.parent, Menu) and not w.disabled)
        if widget := next((w for w in shown if w.key == letter), None):
            if widget.takes_focus:
                self.give_focus(widget)
            if not isinstance(widget, Field):
                self.activate(widget, "mnemonic")

    def _buttons(self):
        return [w for w in self.walk() if isinstance(w, Button) and not w.around(Page)]

    def _escape(self):
        if cancel := next((button for button in self._buttons() if button.cancel), None):
            self.activate(cancel, "escape")
        elif isinstance(self, Dialog):
            self.close()

    def _enter(self):
        """A form with no submit button is sent too, if it has just one field."""
        if not (self.focus and self.focus.around(Page)):
            if default := next((button for button in self._buttons() if button.default), None):
                self.activate(default, "default")
        elif form := self.focus.around(Form):
            fields = [widget for widget in form.walk() if isinstance(widget, Field)]
            if form.default or fields == [self.focus]:
                self.activate(form.default or form, "default")


class Dialog(Toplevel):
    """A modal one."""

    width = 400


def browser(title, page):
    """A browser's window: an address bar, and a page whose first control has the focus."""
    window = Toplevel(title, Field("Address and search bar", page.url), page, app="chromium")
    window.focus = next((w for w in page.walk() if w.takes_focus), window.focus)
    return window


def _starting_with(key, entries):
    return next((e for e in entries if e.name[:1].lower() == key.lower()), None)


def _place(widget, x, y, width):
    """Returns where the next widget starts."""
    if isinstance(widget, Cover):
        return y
    if isinstance(widget, Page | Form):
        bottom = y
        for child in widget.children:
            bottom = _place(child, x + 4, bottom, width - 8)
        widget.box = Box(x, y, width, bottom - y)
        return bottom
    widget.box = Box(x, y, width, ROW * getattr(widget, "lines", 1))
    return widget.box.bottom + 2
