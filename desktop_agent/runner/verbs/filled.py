"""The fields that a run has filled. They must still hold their values when their form is sent."""

from dataclasses import dataclass

from desktop_agent.desktop.base import Desktop
from desktop_agent.errors import TaskFailed
from desktop_agent.runner.input import values
from desktop_agent.runner.input.hands import Hands
from desktop_agent.safety import words
from desktop_agent.safety.intent import Intent
from desktop_agent.screen.element import FIELDS, Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_TAKES_FOCUS = 0.5  # seconds for a button that was asked to
_LIST_CLOSES = 0.3  # seconds for which a field may still show what a list of suggestions offered


@dataclass
class _Entry:
    field: Element
    value: str
    screen: Snapshot  # as it was before the field was filled


class Filled:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._entries: list[_Entry] = []

    def clear(self) -> None:
        self._entries = []

    def note(self, intent: Intent, field: Element, value: str | None = None) -> None:
        """`value` is what the field should hold. Without it, that is what it holds now."""
        self._forget(field)
        is_document = "multiline" in field.states and not field.within("page")
        if is_document or field.role not in (*FIELDS, "checkbox") or not intent.snapshot:
            return
        if field.role == "checkbox":  # one box may rightly tick or clear others
            self._forget_changed("checkbox")
        if value is None or field.children or "password" in field.states:
            now = self._desktop.refresh(field)
            value = _content(now) if now else None
        if value is not None:
            self._entries.append(_Entry(field, value, intent.snapshot))

    def typed(self, hands: Hands, field: Element) -> None:
        if field.role == "textbox" and (field.within("page") or "multiline" not in field.states):
            hands.settle()
            self.note(hands.intent, field)
        else:
            self._forget(field)

    def before_key(self, hands: Hands) -> None:
        intent = hands.intent
        if not intent.snapshot or not _sends(intent):
            return
        sender = next(iter((*intent.activates, *intent.elements)), None)
        left = self._about_to_commit(intent.snapshot, sender)
        if left and sender:
            self._move_focus(hands, left.field, sender)
            self._move_focus(hands, sender, left.field)
        self._check(intent.snapshot, sender, fresh=left)

    def _about_to_commit(self, screen: Snapshot, sender: Element | None) -> _Entry | None:
        """Enter makes a page's field take its value, which it may change, and sends the form in one
        go. Leaving the field first would close its suggestions, so it must have offered none."""
        focus = screen.focused
        entry = next((e for e in self._entries if focus and _same(e.field, focus)), None)
        if not entry or not focus or focus.role != "textbox" or focus.form is None:
            return None
        offers = _size_of_page(screen) > _size_of_page(entry.screen)
        return entry if sender and "default" in sender.states and not offers else None

    def _move_focus(self, hands: Hands, source: Element, destination: Element) -> None:
        hands.check()
        self._desktop.give_focus(destination)
        for _ in hands.cancel.attempts(_TAKES_FOCUS, every=0.005):
            now = self._desktop.refresh(source)
            if not now or "focused" not in now.states:
                return

    def after_key(self, intent: Intent) -> None:
        if _sends(intent):
            self.clear()
        elif not all(chord.key == "tab" for chord in intent.chords):
            for element in intent.elements:
                self._forget(element)
            for element in intent.activates:
                self._forget(element.parent if element.role == "item" else element)

    def before_click(self, hands: Hands) -> None:
        """A field may change as it loses the focus. A click does that and sends the form in one
        go, so the button is given the focus first."""
        snapshot, button = hands.intent.snapshot, _button(hands.intent)
        if not (self._entries and snapshot and button):
            return
        focus = snapshot.focused
        left = next((e for e in self._entries if focus and _same(e.field, focus)), None)
        if left and _is_left_by(button, left):
            self._move_focus(hands, left.field, button)
        try:
            self._check(snapshot, button, fresh=left)
        except TaskFailed:
            hands.cancel.sleep(_LIST_CLOSES)
            self._check(hands.look(), button)

    def after_click(self, hands: Hands) -> None:
        intent, button = hands.intent, _button(hands.intent)
        if not self._entries:
            return
        for element in (*intent.elements, *intent.activates):
            if element.role == "checkbox":
                hands.settle()
                self._forget_changed("checkbox")
            if element.role == "item" and (holder := _combobox_of(element)):
                self._forget(holder)
        if button and button.role == "button" and ("default" in button.states or not button.form):
            self.clear()
        elif button:
            self.after_command(hands)
        elif any(_is_new(e, self._entries[-1].screen) for e in intent.elements if self._entries):
            self._entries.pop()  # it chose a suggestion

    def after_command(self, hands: Hands) -> None:
        """What a command has changed was meant to change."""
        if self._entries:
            hands.settle()
            self._forget_changed()

    def _forget(self, field: Element | None) -> None:
        self._entries = [e for e in self._entries if not (field and _same(e.field, field))]

    def _forget_changed(self, role: str | None = None) -> None:
        def holds(entry: _Entry) -> bool:
            if role and entry.field.role != role:
                return True
            now = self._desktop.refresh(entry.field)
            return bool(now and _holds(now, entry.value))

        self._entries = list(filter(holds, self._entries))

    def _check(self, screen: Snapshot, sender: Element | None, fresh: _Entry | None = None) -> None:
        """`fresh` may have changed since the screen was read."""
        for entry in self._entries:
            field = entry.field
            other_form = sender and sender.form and field.form and sender.form != field.form
            if other_form or entry.screen.window.id != screen.window.id:
                continue
            now = self._desktop.refresh(field) if entry is fresh else None
            now = now or _found_again(entry, screen) or self._desktop.refresh(field)
            if now and not _holds(now, entry.value) and not _became_a_tag(now, entry, screen):
                raise TaskFailed(
                    f"{printer.target(s.Target.named(field.role, field.name))} now holds "
                    f"{printer.brief(_content(now))} instead of {printer.brief(entry.value)}, "
                    "so the form was not sent",
                    hint="The application changed it after it was filled.",
                )


def _content(field: Element) -> str:
    if field.role == "checkbox":
        return "a tick" if "checked" in field.states else "no tick"
    return f"{field.length} characters" if "password" in field.states else field.value or ""


def _holds(field: Element, value: str) -> bool:
    now = _content(field)
    if now == value or "multiline" in field.states:
        return now.split() == value.split()
    return values.formatted(now, value) or values.same_day(now, value)


def _became_a_tag(now: Element, entry: _Entry, screen: Snapshot) -> bool:
    """A field for recipients or tags empties itself, and shows the value beside it."""

    def count(snapshot: Snapshot) -> int:
        return sum(e.role not in FIELDS and e.words == entry.value for e in snapshot.elements)

    return not now.value and count(screen) > count(entry.screen)


def _address(element: Element) -> str:
    page = element.within("page")
    return page.url if page else ""


def _same(one: Element, other: Element) -> bool:
    """Whether two readings are of one field. Namesakes are told apart by their order."""

    def key(element: Element) -> object:
        root = [element, *element.ancestors()][-1]
        alike = [e for e in root.walk() if (e.role, e.name) == (element.role, element.name)]
        return element.role, element.name, _address(element), alike.index(element)

    return (one.role, one.name) == (other.role, other.name) and key(one) == key(other)


def _found_again(entry: _Entry, screen: Snapshot) -> Element | None:
    """By its name, since a page may have drawn the field anew."""

    def namesakes(snapshot: Snapshot) -> list[Element]:
        field = entry.field
        alike = (e for e in snapshot.elements if (e.role, e.name) == (field.role, field.name))
        return [e for e in alike if _address(e) == _address(field)]

    found = namesakes(screen)
    is_sure = entry.field.name and len(found) == len(namesakes(entry.screen)) == 1
    return found[0] if is_sure and entry.field.within("page") else None


def _size_of_page(screen: Snapshot) -> int:
    return sum(bool(element.within("page")) for element in screen.elements)


def _is_new(element: Element, screen: Snapshot) -> bool:
    return not any((e.role, e.name) == (element.role, element.name) for e in screen.elements)


def _combobox_of(item: Element) -> Element | None:
    return next((outer for outer in item.ancestors() if outer.role == "combobox"), None)


def _button(intent: Intent) -> Element | None:
    """The control that a click presses, if that may send a form."""
    for element in (*intent.activates, *intent.elements):
        for each in (element, *element.ancestors()):
            if each.role in ("button", "link") or "clickable" in each.states:
                return None if words.DECLINING.match(each.name) else each
    return None


def _is_left_by(button: Element, entry: _Entry) -> bool:
    """Suggestions, a calendar's days and a toolbar's buttons leave the focus in the field."""
    field = entry.field
    if field.role not in ("textbox", "combobox") or "readonly" in field.states:
        return False
    if not field.within("page"):
        return "stepped" in field.states and any(e.role == "dialog" for e in button.ancestors())
    if "default" in button.states:
        return True
    may_be_a_tool = "multiline" in field.states or button.role not in ("button", "link")
    is_unread = entry.screen.clipped and button.form is not None
    return not may_be_a_tool and (is_unread or not _is_new(button, entry.screen))


def _sends(intent: Intent) -> bool:
    pressed = [e for e in intent.activates if e.role in ("button", "link")]
    if pressed:
        return not all(words.DECLINING.match(button.name) for button in pressed)
    in_a_line = (e.role in FIELDS and "multiline" not in e.states for e in intent.elements)
    return intent.presses_enter and any(in_a_line)
