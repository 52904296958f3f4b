"""An `Editor` through AT-SPI's Text and EditableText."""

from collections.abc import Coroutine
from typing import Any, cast

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import ROLES, Node, Role, State
from desktop_agent.desktop.editing import Caret, Paragraph
from desktop_agent.errors import TaskFailed
from desktop_agent.screen.element import Element
from desktop_agent.steps.ranges import ADDRESS

_PATIENCE = 60.0  # seconds: an application lays a long text out before it answers
_ALL, _IN_ORDER = 1, 1
_MOST_FOCUSED = 4
_MARGINS = (Role.HEADER, Role.FOOTER)
_EMBEDDED = "\ufffc"  # stands in a text for each of its children


def editor(bus: Bus, element: Element) -> "AtspiEditor | None":
    """None for a password, whose content is never read."""
    if element.role == "combobox" and isinstance(element.handle, Node):
        entries = [child for child in element.handle.children if child.kind == "textbox"]
        return AtspiEditor(bus, entries[0] if entries else element.handle)
    node = (element.within("sheet") or element).handle
    return AtspiEditor(bus, node) if isinstance(node, Node) and node.role != Role.PASSWORD else None


def _in_utf16(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


class AtspiEditor:
    def __init__(self, bus: Bus, node: Node) -> None:
        self._bus, self._node = bus, node
        self.corrects = node.role == Role.TEXT_DOCUMENT
        self._counts_in_utf16 = False  # as Qt and LibreOffice do

    def caret(self) -> Caret | None:
        found: Caret | None = self._run(self._caret())
        return found

    def is_writable(self) -> bool:
        if self._node.in_page:
            return False
        interfaces = self._call(self._run(self._holder()), "Accessible.GetInterfaces")
        return "org.a11y.atspi.EditableText" in (interfaces or ())

    def insert(self, at: int, text: str) -> None:
        ref = self._run(self._holder())
        if self._node.role == Role.TEXT_DOCUMENT:  # Writer takes \n for a break within a paragraph
            text = text.replace("\n", "\r")
        self._call(ref, "EditableText.InsertText", "isi", at, text, len(text.encode()))
        if not self.corrects or self._run(self._stayed(ref, at)):  # Writer moves it by itself
            self._call(ref, "Text.SetCaretOffset", "i", at + len(text))

    async def _stayed(self, ref: Ref, at: int) -> bool:
        return bool(await self._bus.get(ref, "Text.CaretOffset") == at)

    def delete(self, start: int, end: int) -> None:
        if start < end:
            self._call(self._run(self._holder()), "EditableText.DeleteText", "ii", start, end)

    def paragraphs(self) -> list[Paragraph]:
        found: list[Paragraph] = self._run(self._paragraphs(self._node.ref))
        return found

    def select(self, paragraph: Paragraph, start: int, end: int) -> None:
        ref = cast(Ref, paragraph.identity)
        if self._counts_in_utf16:
            start, end = (_in_utf16(paragraph.text, at) for at in (start, end))
        self._call(ref, "Text.SetCaretOffset", "i", start)
        if start < end and self._call(ref, "Text.GetNSelections"):
            self._call(ref, "Text.SetSelection", "iii", 0, start, end)
        elif start < end:
            self._call(ref, "Text.AddSelection", "ii", start, end)

    def selected(self, paragraph: Paragraph) -> str:
        ref = cast(Ref, paragraph.identity)
        if not self._call(ref, "Text.GetNSelections"):
            return ""
        start, end = sorted(self._call(ref, "Text.GetSelection", "i", 0) or (0, 0))
        if self._node.in_page:  # Chromium converts these from UTF-16 once too often
            start, end = (_in_utf16(paragraph.text, at) for at in (start, end))
        return (start < end and self._call(ref, "Text.GetText", "ii", start, end)) or ""

    async def _paragraphs(self, ref: Ref) -> list[Paragraph]:
        bus, found = self._bus, []
        length = await bus.get(ref, "Text.CharacterCount")
        text = (length and await bus.call(ref, "Text.GetText", "ii", 0, length)) or ""
        self._counts_in_utf16 |= (length or 0) > len(text)
        if length is not None and (not text or text.strip(_EMBEDDED)):
            found.append(Paragraph(ref, text))
        if length is None or _EMBEDDED in text:
            for child in await bus.children(ref):
                if await bus.call(child, "Accessible.GetRole") not in _MARGINS:
                    found += await self._paragraphs(child)
        return found

    def _call(self, ref: Ref | None, method: str, *args: Any) -> Any:
        return self._run(self._bus.call(ref, method, *args)) if ref else None

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        try:
            return self._bus.run(work, _PATIENCE)
        except TimeoutError:
            raise TaskFailed("The application stopped responding as it was typed into.") from None

    async def _holder(self) -> Ref | None:
        """The object that the caret is in."""
        bus, ref = self._bus, self._node.ref
        if self._node.role == Role.TEXT_DOCUMENT:
            return await self._focused_in(ref)
        if self._node.role != Role.SPREADSHEET:
            return ref
        for child in await bus.children(ref):  # the cell that is edited lies beside the table
            is_table = ROLES.get(await bus.call(child, "Accessible.GetRole")) == "table"
            if not is_table and (found := await self._focused_in(child)):
                return found
        return None

    async def _focused_in(self, ref: Ref) -> Ref | None:
        rule = [[State.FOCUSED, 0], _ALL, {}, _ALL, [], _ALL, [], _ALL, False]
        signature = "(aiia{ss}iaiiasib)uib"
        found = await self._bus.call(
            ref, "Collection.GetMatches", signature, rule, _IN_ORDER, _MOST_FOCUSED, True
        )
        # For a moment after the caret has left a paragraph, that one may still have the focus.
        for each in (Ref(*match) for match in found or ()):
            if await self._bus.get(each, "Text.CaretOffset") != -1:
                return each
        return None

    async def _caret(self) -> Caret | None:
        bus = self._bus
        if not (ref := await self._holder()):
            return None
        if (length := await bus.get(ref, "Text.CharacterCount")) is None:
            return None
        # GTK 4 doesn't take -1 for the end. A page's text may change between two calls.
        last = -1 if self._node.in_page else length
        text = (last and await bus.call(ref, "Text.GetText", "ii", 0, last)) or ""
        start = end = max(0, await bus.get(ref, "Text.CaretOffset") or 0)
        if await bus.call(ref, "Text.GetNSelections"):
            start, end = sorted(await bus.call(ref, "Text.GetSelection", "i", 0) or (start, end))
        return Caret(text, start, end, "" if ref == self._node.ref else await self._cell(ref), ref)

    async def _cell(self, paragraph: Ref) -> str:
        parent = await self._bus.get(paragraph, "Accessible.Parent")
        if not parent or Ref(*parent) == self._node.ref:
            return ""
        words = (await self._bus.get(Ref(*parent), "Accessible.Name") or "").split()
        return next((word for word in words if ADDRESS.fullmatch(word)), "")
