"""What code can tell from a goal's wording: the exact values in it, and where it might be cut."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from desktop_agent.errors import BadInput

LONGEST = 4000
_LITERAL = re.compile(
    r"""
    "(?P<double>[^"]+)" | “(?P<curly>[^”]+)” | `(?P<tick>[^`]+)`
    | „(?P<low>[^“”"]+)[“”"] | «\s*(?P<angled>[^»]*[^»\s])\s*»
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
_JOINT = re.compile(r"(?:[,;.]\s+|\s+)(?:and then|then|and|after that)\b,?\s+|[;.]\s+", re.I)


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
    def masked(self) -> str:
        """The text with a NUL in the place of each character of its values."""
        return _LITERAL.sub(lambda found: "\0" * len(found[0]), self.text)

    @cached_property
    def wording(self) -> str:
        """The goal without its values, whose words say nothing about which control to use."""
        return re.sub("\0+", " ", self.masked)

    @cached_property
    def cuts(self) -> list[tuple[str, str]]:
        """Each way to cut it in two at a joint. A cut counts only where both sides are wordings."""
        spans = (joint.span() for joint in _JOINT.finditer(self.masked))
        found = ((self.text[:start], self.text[end:]) for start, end in spans)
        return [(head, rest) for head, rest in found if head.strip() and rest.strip()]
