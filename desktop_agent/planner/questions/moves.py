"""A move is one thing that a small model may choose: a short command, perhaps with blanks in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.planner import grammar
from desktop_agent.planner.questions.scene import SceneEntry
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

# No backslash but \" and \n, and no "${": what matches always parses, and holds no variable.
RULES = r"""
letter ::= [^"\\$\x00-\x1f] | "$" [^"\\${\x00-\x1f] | "\\" ["n]
text ::= "\"" letter{0,600} "\""
filled ::= "\"" letter{1,600} "\""
number ::= [1-9] [0-9]{0,3}
name ::= "\"" [^"\\$<\x00-\x1f] letter{0,200} "\""
word ::= [^ <"\\$\x00-\x1f]{1,60}
words ::= [^\n]{2,200}"""
STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""


class Purpose(Enum):
    CHANGES = auto()  # or may, as far as code can tell
    RISKS = auto()  # its label is that of a command that deletes, sends or pays
    EDITS = auto()  # a field, whose form the model is then shown and may leave as it is
    LOOKS = auto()  # it only brings something else into view
    GOES_ON = auto()  # it sends the form that was just filled in, or is a dialog's default
    BACKS_OUT = auto()
    ANSWERS = auto()
    ENDS = auto()


@dataclass(frozen=True)
class MoveBlank:
    shown: str  # not in quotes, or the model would copy it
    rule: str = "filled"  # GBNF
    pattern: str = STRING


def text(shown: str, *, may_be_empty: bool = False) -> MoveBlank:
    return MoveBlank(f"<{shown}>", "text" if may_be_empty else "filled")


def number(shown: str = "number") -> MoveBlank:
    return MoveBlank(f"<{shown}>", "number", r"[1-9]\d{0,3}")


def name(shown: str) -> MoveBlank:
    """Any name, since a list in the grammar would force a neighbour in place of a missing one.
    It can't begin as the blank does, which the model would copy."""
    return MoveBlank(f"<{shown}>", "name")


def value(written: str) -> Text:
    """What a string of the step language stands for."""
    try:
        (step,) = parser.parse(f"type {written}")
    except BadInput as error:
        raise TaskFailed(f"That is not a valid text: {error.message}") from None
    assert isinstance(step, s.Type)
    return step.text


@dataclass(frozen=True, eq=False)
class Move:
    pieces: tuple[str | MoveBlank, ...]
    steps: Callable[..., Sequence[s.Step]] = list  # from what was written into the blanks
    note: str = ""  # shown after it
    worth: float = 1.0  # by the ranking: near 0 for what has no bearing, up to about 2
    purpose: Purpose = Purpose.CHANGES
    entry: SceneEntry | None = None  # the control that it names
    most: int = 1  # times in one reply
    acts_on_selection: bool = False
    leads_to: str = ""  # the target of the control that a map's way ends at
    recurs: bool = False  # a look that may be taken again for the same part

    @classmethod
    def of(cls, name: str, step: s.Step, worth: float, purpose: Purpose) -> "Move":
        return cls((name,), lambda: [step], worth=worth, purpose=purpose)

    @property
    def name(self) -> str:
        return "".join(p if isinstance(p, str) else p.shown for p in self.pieces)

    @property
    def form(self) -> object:
        return self.entry and self.entry.element.form

    @property
    def has_blanks(self) -> bool:
        return any(isinstance(piece, MoveBlank) for piece in self.pieces)

    @property
    def rule(self) -> str:
        once = " ".join(grammar.literal(p) if isinstance(p, str) else p.rule for p in self.pieces)
        return once if self.most == 1 else f'{once} ( "\\n" {once} ){{0,{self.most - 1}}}'

    def steps_for(self, lines: Sequence[str]) -> list[s.Step]:
        """`lines` are the move as the model wrote it, with its blanks filled in."""
        return [step for line in lines for step in self.steps(*self._blanks(line))]

    def _blanks(self, written: str) -> list[Text]:
        parts = (re.escape(p) if isinstance(p, str) else f"({p.pattern})" for p in self.pieces)
        if not (found := re.fullmatch(f"{''.join(parts)}(?:{re.escape(self.note)})?", written)):
            raise TaskFailed(f"{printer.brief(written)} is none of the choices.")
        return [Text.of(each) if each.isdigit() else value(each) for each in found.groups()]
