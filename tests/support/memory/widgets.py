"""What a screen is built from. Each widget takes one row, under the one before it."""

import re

from desktop_agent.screen.element import Box

ROW, CHARACTER = 20, 8  # pixels


class Widget:
    """`does` is called with the widget's window when it is activated. `key` is its Alt+letter."""

    role = "group"
    takes_focus = False
    pressed_by = ()  # the keys that activate it while it has the focus

    def __init__(self, name="", *children, does=None, key=None, disabled=False):
        self.name, self.children, self.parent = name, list(children), None
        self.does, self.key, self.disabled = does, key, disabled
        self.box = Box()
        for child in children:
            child.parent = self

    def __repr__(self):
        return f"{type(self).__name__}({', '.join(map(repr, [self.name, *self.children]))})"

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def around(self, kind):
        """This widget or the nearest one that holds it, of a class."""
        if isinstance(self, kind):
            return self
        return self.parent.around(kind) if self.parent else None

    @property
    def words(self):
        """What is drawn on it."""
        return self.name


class Text(Widget):
    """Given a function, it shows what that returns: `Text(lambda: field.value)` echoes a field."""

    role = "text"

    @property
    def words(self):
        return self.name() if callable(self.name) else self.name


class Button(Widget):
    """In a dialog, Enter presses the `default` one, Escape the `cancel` one, and each closes it."""

    role, takes_focus, pressed_by = "button", True, ("enter", "space")

    def __init__(self, name, *, default=False, cancel=False, checked=False, closes=True, **options):
        super().__init__(name, **options)
        self.default, self.cancel, self.checked, self.closes = default, cancel, checked, closes


class Submit(Button):
    """The first one in a form is that form's default button."""


class Link(Widget):
    role, takes_focus, pressed_by = "link", True, ("enter",)


class Checkbox(Widget):
    role, takes_focus, pressed_by = "checkbox", True, ("space",)

    def __init__(self, name, *, checked=False, **options):
        super().__init__(name, **options)
        self.checked = checked


class Item(Widget):
    """In an open menu, its `key` needs no Alt. A `shortcut` works with the menu closed."""

    role = "item"

    def __init__(self, name, *, shortcut=None, **options):
        super().__init__(name, **options)
        self.shortcut = shortcut


class Menu(Widget):
    """In the menu bar, or in another menu."""

    role = "menu"


class Dropdown(Widget):
    role, takes_focus = "combobox", True

    def __init__(self, name, *choices, **options):
        super().__init__(name, *map(Item, choices), **options)
        self.chosen = self.children[0]

    @property
    def value(self):
        return self.chosen.name

    words = value


class Field(Widget):
    """`suggestions` open in a list under it as their beginning is typed, as autofill's do.
    `on_leave` is called with the field when it loses the focus."""

    role, takes_focus = "textbox", True

    def __init__(
        self, name, value="", *, password=False, maxlength=None, lines=1, suggestions=(),
        on_leave=None, **options,
    ):  # fmt: skip
        super().__init__(name, *map(Item, suggestions), **options)
        self.value, self.password, self.maxlength, self.lines = value, password, maxlength, lines
        self.on_leave = on_leave
        self.caret = self.anchor = 0  # the selection lies between them
        self.top = 0  # the first line in view

    @property
    def words(self):
        return "•" * len(self.value) if self.password else self.value

    def select(self, anchor, caret):
        self.anchor, self.caret = anchor, caret

    def select_word(self):
        for word in re.finditer(r"\w+", self.value):
            if word.start() <= self.caret <= word.end():
                self.select(*word.span())

    @property
    def selection(self):
        return slice(*sorted((self.anchor, self.caret)))

    def insert(self, text):
        before, after = self.value[: self.selection.start], self.value[self.selection.stop :]
        if self.maxlength is not None:
            text = text[: max(0, self.maxlength - len(before + after))]
        self.value = before + text + after
        self.caret = self.anchor = len(before + text)

    def edit(self, key, *, extend):
        """Moves the caret or erases, if the key is one that does."""
        steps = {"left": -1, "backspace": -1, "right": 1, "delete": 1}
        places = {name: self.caret + step for name, step in steps.items()}
        places |= {"home": 0, "end": len(self.value)}
        if key not in places:
            return
        place = min(max(places[key], 0), len(self.value))
        if key in ("backspace", "delete"):
            if self.anchor == self.caret:
                self.caret = place
            self.insert("")
        else:
            self.select(self.anchor if extend else place, place)

    def offset_at(self, x, y):
        lines = self.value.split("\n")
        row = self.top + max(0, y - self.box.y) // ROW
        if row >= len(lines):
            return len(self.value)
        column = min(max(0, x - self.box.x) // CHARACTER, len(lines[row]))
        return sum(len(line) + 1 for line in lines[:row]) + column


class Form(Widget):
    """`sent` gets the values of its fields each time that it is submitted."""

    def __init__(self, *children, **options):
        super().__init__("", *children, **options)
        self.sent = []

    @property
    def default(self):
        return next((w for w in self.walk() if isinstance(w, Submit)), None)

    @property
    def values(self):
        values = {w.name: w.value for w in self.walk() if isinstance(w, Field | Dropdown)}
        return values | {w.name: w.checked for w in self.walk() if isinstance(w, Checkbox)}


class Page(Widget):
    """A web page. One inside another is a frame."""

    def __init__(self, url, *children, title=""):
        super().__init__(title, *children)
        self.url = url


class Cover(Widget):
    """A banner that a page has laid `over` another widget. It takes that widget's clicks."""

    role = "text"

    def __init__(self, name, *, over, **options):
        super().__init__(name, **options)
        self.over = over
