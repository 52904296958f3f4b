"""Text that is read and changed in place, without keys."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol


class Caret(NamedTuple):
    text: str  # of the field, or of the paragraph in a document
    start: int  # of the selection
    end: int
    cell: str = ""  # the address of the cell that the paragraph is in, if it is in one
    paragraph: Hashable = None  # its identity

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def after(self) -> str:
        return self.text[self.end :]


class Paragraph(NamedTuple):
    identity: Hashable
    text: str


class TextEditor(Protocol):
    """Works on a field, or on whichever paragraph of a document or a sheet has the caret."""

    corrects: bool  # it is a word processor's, which changes what is typed

    def caret(self) -> Caret | None:
        """None if there is none, as in a sheet while no cell is being edited."""

    def is_writable(self) -> bool:
        """Whether the toolkit takes text in this way. Browsers don't."""

    def insert(self, at: int, text: str) -> None:
        """Leaves the caret behind the text. A line break starts a new paragraph."""

    def delete(self, start: int, end: int) -> None: ...

    def paragraphs(self) -> list[Paragraph]:
        """Of a document, those in view. A plain field is one, however many lines it has."""

    def select(self, paragraph: Paragraph, start: int, end: int) -> None: ...

    def selected(self, paragraph: Paragraph) -> str: ...
