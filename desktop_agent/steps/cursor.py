"""Goes through the tokens of one line, and says what it expected where it finds something else."""

import re
from decimal import Decimal

from desktop_agent.errors import BadInput, Location, suggest
from desktop_agent.steps.lexer import Token, tokens
from desktop_agent.steps.text import Mark, Text
from desktop_agent.steps.typed import typed

NAME = re.compile(r"[^\W\d][\w-]*")
MAX_TOKENS = 200
_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,80})?")


class Cursor:
    def __init__(self, line: str, place: Location) -> None:
        self._tokens = tokens(line, place)
        self._at = 0
        self._check_length(place)

    def _check_length(self, place: Location) -> None:
        if len(self._tokens) > MAX_TOKENS:
            raise BadInput(f"a line holds at most {MAX_TOKENS} words and strings", place=place)

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def take(self, word: str) -> bool:
        found = self.next.source == word
        self._at += found
        return found

    def need(self, word: str) -> None:
        if not self.take(word):
            raise self.expected(f"`{word}`")

    def advance(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def cut(self, length: int) -> None:
        """Makes two words of the next one, if it is longer than this."""
        source, place = self.next.source, self.next.place
        if source[length:]:
            rest = Token("word", source[length:], place.shifted(length))
            self._tokens[self._at : self._at + 1] = [Token("word", source[:length], place), rest]
            self._check_length(place)

    def value(self) -> Text:
        return self.string()

    def string(self, *marks: Mark) -> Text:
        if self.next.kind != "string":
            raise self.expected("text in quotes")
        return self.advance().text.keeping(marks)

    @property
    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.next.source))

    def operand(self) -> Text:
        """A string, or a number with no quotes. There, a point is always the decimal one."""
        if self.at_number:
            return typed(Decimal(self.advance().source))
        if self.next.kind != "string":
            is_name = NAME.fullmatch(self.next.source)
            hint = f'A variable is written: "${{{self.next.source}}}"' if is_name else ""
            raise self.expected("a number, or text in quotes", hint)
        return self.value()

    def named_values(self) -> tuple[tuple[str, Text], ...]:
        """Those of `with a="1" b="2"`, if that comes next."""
        found: dict[str, Text] = {}
        more = self.take("with")
        while more:
            place, name = self.next.place, self.variable_name()
            if name in found:
                raise BadInput(f"{name} is given twice", place=place)
            self.need("=")
            found[name] = self.value()
            more = self.take(",") or any(t.source == "=" for t in self._tokens[self._at :][:2])
        return tuple(found.items())

    def whole_number(self, least: int = -99_999) -> int:
        if not re.fullmatch(r"-?\d{1,9}", self.next.source) or int(self.next.source) < least:
            raise self.expected("a number from 1 up" if least == 1 else "a whole number")
        return int(self.word("a number"))

    def variable_name(self) -> str:
        if not NAME.fullmatch(self.next.source):
            raise self.expected("a name of letters, digits, _ and -")
        return self.word("a name")

    def one_of(self, known: tuple[str, ...], what: str) -> str:
        word = self.next.source
        if word in known:
            return self.word(what)
        listing = f"The {what}s are: {', '.join(known)}"
        if self.next.kind != "word":
            raise self.expected(f"a {what}", listing)
        hint = suggest(word, known) or listing
        raise BadInput(f"unknown {what} `{word}`", place=self.next.place, hint=hint)

    def word(self, what: str) -> str:
        if self.next.kind != "word":
            raise self.expected(what)
        return self.advance().source

    def expected(self, what: str, hint: str = "") -> BadInput:
        found = self.next.source[:40] or "the end of the line"
        return BadInput(f"expected {what}, found {found}", place=self.next.place, hint=hint)
