"""A move is one thing that a small model may choose: a line to copy, perhaps with blanks in it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.planner import grammar
from desktop_agent.planner.questions.scene import Entry
from desktop_agent.screen.element import FIELDS
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

# No backslash but \" and \n, and no "${": what matches always parses, and holds no variable.
RULES = r"""
text ::= "\"" ( [^"\\$\x00-\x1f] | "$" [^"\\${\x00-\x1f] | "\\" ["n] ){0,600} "\""
number ::= [1-9] [0-9]{0,3}
thought ::= [^\n]{3,200}"""
_VERB = re.compile("^(click|fill) ")
STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""


@dataclass(frozen=True)
class Blank:
    shown: str  # not in quotes, or the model would copy it
    rule: str = "text"  # GBNF
    pattern: str = STRING


def text(shown: str) -> Blank:
    return Blank(f"<{shown}>")


def number(shown: str = "number") -> Blank:
    return Blank(f"<{shown}>", "number", r"[1-9]\d{0,3}")


def one_of(shown: str, names: Iterable[str]) -> Blank:
    return Blank(f"<{shown}>", f"( {grammar.any_of(map(printer.quote, names))} )")


def value(written: str) -> Text:
    """What a string of the step language stands for."""
    try:
        (step,) = parser.parse(f"type {written}")
    except BadInput as error:
        raise TaskFailed(f"That is not a valid text: {error.message}") from None
    assert isinstance(step, s.Type)
    return step.text


@dataclass(frozen=True)
class Move:
    pieces: tuple[str | Blank, ...]
    steps: Callable[..., Sequence[s.Step]]  # from what was written into the blanks
    note: str = ""  # shown after it
    entry: Entry | None = None  # the control that it names
    most: int = 1  # times in one reply
    only_selects: bool = False
    backs_out: bool = False

    @classmethod
    def of(cls, step: s.Step, note: str = "") -> "Move":
        return cls((printer.line(step),), lambda: [step], note)

    @property
    def name(self) -> str:
        return "".join(p if isinstance(p, str) else p.shown for p in self.pieces)

    @property
    def line(self) -> str:
        return self.name + self.note

    @property
    def rule(self) -> str:
        once = " ".join(grammar.literal(p) if isinstance(p, str) else p.rule for p in self.pieces)
        if self.entry:
            verbs = '"fill " | "click "' if self.entry.element.role in FIELDS else '"click "'
            once = f"( {verbs} )? {once}"
        return once if self.most == 1 else f'{once} ( "\\n" {once} ){{0,{self.most - 1}}}'

    def told(self, written: list[str]) -> str:
        """For the history."""
        return f"click {self.name}" if self.entry else ", ".join(written)

    def blanks(self, written: str) -> list[Text] | None:
        """None if the line is not this move."""
        written = _VERB.sub("", written) if self.entry else written
        parts = (re.escape(p) if isinstance(p, str) else f"({p.pattern})" for p in self.pieces)
        if not (found := re.fullmatch(f"{''.join(parts)}(?:{re.escape(self.note)})?", written)):
            return None
        return [Text.of(each) if each.isdigit() else value(each) for each in found.groups()]
