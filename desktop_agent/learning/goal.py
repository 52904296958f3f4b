"""What code can tell from a goal's wording: the exact values in it, and its separate parts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from desktop_agent.errors import BadInput

LONGEST = 4000
_LITERAL = re.compile(
    r"""
    "(?P<double>[^"]+)" | “(?P<curly>[^”]+)” | `(?P<tick>[^`]+)`
    | (?<!\w)['‘](?P<single>.+?)['’](?!\w)
    | (?P<bare>
        (?:[a-z][a-z0-9+]+://|(?<![\w/])~?/\w)\S*[^\s.,;:!?)]   # an address or a path
        | [#@][\w.-]+:[\w.-]*\w                                  # a chat room or a user
        | [\w.+-]+@[\w.-]*\w                                     # an e-mail address
        | \w(?:[\w./-]*\w)?\.[A-Za-z]\w{1,4}\b | \w\w+\.[ch]\b    # a file's name
      )
    """,
    re.VERBOSE,
)
_QUESTION = re.compile(
    r"^\s*(what|which|who|when|where|how|is|are|does|read)\b|\b(tell me|find out)\b", re.I
)
_LOOKING_UP = re.compile(r"\s*(find|get|give) (me )?the (\w+ ){1,2}(for|of) ", re.I)
_POLITE = re.compile(
    r"\b(can|could|would|will) you (?!count|see|check wh)[^.?!]*\?", re.I
)  # a request, for all its "?"
_JOINT = re.compile(r"(?:[,;.]\s+|\s+)(?:and then|then|and|after that)\b,?\s+|[;.]\s+", re.I)


_PROPER = re.compile(
    r"(?:(?<=named )|(?<=called )|(?<=titled ))(?![A-Z])[\w-]+"  # said to be a name
    r"|(?<![\w.,:/-])-?\d+(?:[.,:/-]\d+)*(?![\w-]| [A-ZÀ-Þ]|[.,:/]\d)"  # a number or a date
    r"|(?<=\s)@\w+|(?<![\w-])[a-z]+\d\w*"  # an account
    r"|(?<=: )[A-Z][a-z]* [a-z][\w ]*(?=\.?$)"  # what a colon announces
    r"|(?<=[\w,:\0]\s)(?![A-Z]\b)[A-ZÀ-Þ\d][\w-]*(?: [A-ZÀ-Þ\d][\w-]*)*"  # capitals or digits
)


_NO_VALUE = re.compile(r"\d+(st|nd|rd|th)")


def is_file_name(value: str) -> bool:
    return "://" not in value and bool(re.fullmatch(r"[^@]*\w\.[A-Za-z]\w{0,4}", value))


@dataclass(frozen=True)
class Goal:
    text: str

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise BadInput("The goal is empty.", hint='Say what to do: desktop-agent run "…"')
        if len(self.text) > LONGEST:
            raise BadInput(f"The goal is longer than {LONGEST} characters.", hint="Split it up.")

    @cached_property
    def values(self) -> list[str]:
        """Quoted text, addresses and file names: what has to be copied exactly."""
        return list(dict.fromkeys(value for _, _, value in self.spans))

    @cached_property
    def spans(self) -> list[tuple[int, int, str]]:
        """Where each value stands, without its quotes."""
        found = _LITERAL.finditer(self.text)
        return [(*each.span(str(each.lastgroup)), each[str(each.lastgroup)]) for each in found]

    @cached_property
    def quoted(self) -> list[str]:
        found = (each for each in _LITERAL.finditer(self.text) if each.lastgroup != "bare")
        return list(dict.fromkeys(each[str(each.lastgroup)] for each in found))

    def with_quoted(self, replace: Callable[[str], str]) -> str:
        """The text with something else in the place of each quoted value and its quotes."""
        return _LITERAL.sub(
            lambda each: each["bare"] or replace(each[str(each.lastgroup)]), self.text
        )

    @cached_property
    def names(self) -> list[str]:
        """Unquoted names and numbers. They are likely values, but where one ends is a guess."""
        found = dict.fromkeys(_PROPER.findall(self.masked))
        return [
            name
            for name in found
            if not _NO_VALUE.fullmatch(name) and f"{name} format" not in self.masked
        ]

    @cached_property
    def masked(self) -> str:
        """The text with a NUL in the place of each character of its values."""
        return _LITERAL.sub(lambda found: "\0" * len(found[0]), self.text)

    @cached_property
    def wording(self) -> str:
        """The goal without its values, whose words say nothing about which control to use."""
        return re.sub("\0+", " ", self.masked)

    @cached_property
    def is_question(self) -> bool:
        looks_up = len(self.parts) == 1 and _LOOKING_UP.match(self.wording)
        asks = _QUESTION.search(self.masked) or "?" in _POLITE.sub("", self.wording)
        return bool(asks or looks_up)

    @cached_property
    def phrases(self) -> list[list[str]]:
        """The runs of words between the values. An unquoted value is a stretch of one of them."""
        return [words for run in self.masked.split("\0") if (words := run.split())]

    @cached_property
    def cuts(self) -> list[tuple[str, str, str]]:
        """Each way to cut it in two: what stands before a joint, the joint, and what follows."""
        spans = (joint.span() for joint in _JOINT.finditer(self.masked))
        found = ((self.text[:a], self.text[a:b], self.text[b:]) for a, b in spans)
        return [cut for cut in found if cut[0].strip() and cut[2].strip()]

    @cached_property
    def parts(self) -> list[str]:
        cuts = [0, *(at for joint in _JOINT.finditer(self.masked) for at in joint.span()), None]
        found = (
            self.text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)
        )
        return [part for part in found if part]
