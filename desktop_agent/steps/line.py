"""Parses one line: a step, or the head of a block."""

import dataclasses
import re
from collections.abc import Callable
from itertools import groupby

from desktop_agent.errors import BadInput, Place, suggest
from desktop_agent.steps import keys
from desktop_agent.steps import syntax as s
from desktop_agent.steps.lexer import Token, tokens
from desktop_agent.steps.text import Mark, Text

VERBS = (
    "launch", "focus", *s.CLICKS, "fill", "type", "press", "menu", "select", "check", "uncheck",
    "scroll", "drag", "read", "expect", "if", "while", "use", "ask", "agent", "done", "fail",
)  # fmt: skip
NAME = re.compile(r"[^\W\d][\w-]*")
UNITS_MS = {"h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
MAX_TOKENS = 200


class LineParser:
    def __init__(self, line: str, place: Place) -> None:
        self._tokens = tokens(line, place)
        self._at = 0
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
            raise self._expected(f"`{word}`")

    def rest(self) -> tuple[s.Step, ...]:
        """The step that fills the rest of the line, if there is one."""
        if self.next.kind == "end":
            return ()
        place = self.next.place
        step = self._step(self._one_of(VERBS, "step"))
        step = dataclasses.replace(step, within_ms=self._within(), place=place)
        if isinstance(step, s.If | s.While):
            self.need(":")
            if self.next.source in ("if", "while"):
                raise BadInput(
                    "a block inside a block starts on a line of its own", place=self.next.place
                )
            step = dataclasses.replace(step, body=self.rest())
        if self.next.kind != "end":
            raise self._expected("the end of the line")
        return (step,)

    def _step(self, verb: str) -> s.Step:
        match verb:
            case "launch":
                return s.Launch(self._value(), self._value() if self.take("with") else None)
            case "focus":
                return s.Focus(self._target())
            case "click" | "double-click" | "right-click" | "hover":
                spot = self._spot()
                if self.take("holding"):
                    return s.Click(spot, verb, self._keys(lambda t: keys.modifiers(t.split("+"))))
                return s.Click(spot, verb)
            case "fill":
                target = self._target()
                self.need("with")
                return s.Fill(target, self._value())
            case "type":
                return s.Type(self._value())
            case "press":
                return s.Press(self._keys(keys.chord))
            case "menu":
                return s.Menu(self._menu_path())
            case "select":
                option = self._name()
                self.need("in")
                return s.Select(option, self._target())
            case "check" | "uncheck":
                return s.Check(self._target(), on=verb == "check")
            case "scroll":
                direction = self._one_of(s.DIRECTIONS, "direction")
                return s.Scroll(direction, self._spot() if self.take("in") else None)
            case "drag":
                source = self._spot()
                self.need("to")
                return s.Drag(source, self._spot())
            case "read":
                return self._read()
            case _:
                return self._control(verb)

    def _control(self, verb: str) -> s.Step:
        match verb:
            case "expect":
                return s.Expect(self._condition())
            case "if":
                return s.If(self._condition())
            case "while":
                condition = self._condition()
                if not self.take("max"):
                    raise self._expected("`max`", "A loop needs a limit: while ... max 50:")
                return s.While(condition, self._number(least=1))
            case "use":
                return self._use()
            case "ask":
                secret, question = self.take("secret"), self._value()
                self.need("as")
                return s.Ask(question, self._variable_name(), secret)
            case "agent":
                return s.Delegate(self._value())
            case "done":
                return s.Done(self._value() if self.next.kind == "string" else None)
            case _:
                return s.Fail(self._value())

    def _read(self) -> s.Step:
        target = self._target()
        if target.role in ("table", "list") and self.take("into"):
            self.need("file")
            return s.ReadTable(target, self._value(), self.take("append"))
        self.need("as")
        name = self._variable_name()
        if not self.take("matching"):
            return s.Read(target, name)
        place, pattern = self.next.place, self._string(Mark.WILDCARD)
        if Mark.WILDCARD not in pattern.parts:
            raise BadInput("`matching` needs a * where the wanted part stands", place=place)
        return s.Read(target, name, pattern)

    def _use(self) -> s.Use:
        skill = str(self._value()) if self.next.kind == "string" else self._word("a skill's name")
        inputs: dict[str, Text] = {}
        more = self.take("with")
        while more:
            place, name = self.next.place, self._variable_name()
            if name in inputs:
                raise BadInput(f"{name} is given twice", place=place)
            self.need("=")
            inputs[name] = self._value()
            more = self.take(",") or any(t.source == "=" for t in self._tokens[self._at :])
        name_as = self._variable_name() if self.take("as") else None
        return s.Use(skill, tuple(inputs.items()), name_as)

    def _condition(self) -> s.Condition:
        found = [self._clause()]
        while self.take("or"):
            found.append(self._clause())
        return s.Either(tuple(found)) if len(found) > 1 else found[0]

    def _clause(self) -> s.Condition:
        return s.Not(self._test()) if self.take("not") else self._test()

    def _test(self) -> s.Condition:
        if self.take("file"):
            path = self._value()
            contains = self._value() if self.take("contains") else None
            return s.File(path, contains, self.take("exists"))
        if self.next.kind == "string":
            text = self._value()
            self.need("is")
            return s.Is(text, self._name())
        target = self._target()
        if self.take("is"):
            return s.Is(target, self._name())
        if self.take("checked"):
            return s.Checked(target)
        return s.Gone(target) if self.take("gone") else s.Present(target)

    def _spot(self) -> s.Target | s.Point:
        return s.Point(self._number(), self._number()) if self.take("point") else self._target()

    def _target(self, *, may_be_inside: bool = True) -> s.Target:
        place = self.next.place
        role = self._one_of(s.ROLES, "role")
        name = self._name() if self.next.kind == "string" else ()
        index = self._number(least=1) if self.next.source.isdecimal() else None
        containing = self._target(may_be_inside=False) if self.take("containing") else None
        inside = self._target() if may_be_inside and self.take("in") else None
        return s.Target(role, name, index, containing, inside, place)

    def _menu_path(self) -> tuple[s.Name, ...]:
        path: list[s.Name] = []
        while not path or self.take(">"):
            place = self.next.place
            options = [_levels(text) for text in self._name(Mark.SUBMENU)]
            if len({len(levels) for levels in options}) > 1:
                raise BadInput("these alternatives differ in depth", place=place)
            if not all(level.parts for levels in options for level in levels):
                raise BadInput("a menu level is empty", place=place)
            path += zip(*options, strict=True)
        return tuple(path)

    def _name(self, *marks: Mark) -> s.Name:
        found = [self._string(Mark.WILDCARD, *marks)]
        while self.take("|"):
            found.append(self._string(Mark.WILDCARD, *marks))
        return tuple(found)

    def _value(self) -> Text:
        return self._string()

    def _string(self, *marks: Mark) -> Text:
        if self.next.kind != "string":
            raise self._expected("text in quotes")
        self._at += 1
        return self._tokens[self._at - 1].text.keeping(marks)

    def _keys(self, check: Callable[[str], object]) -> Text:
        place, text = self.next.place, self._value()
        if not text.variables:
            try:
                check(str(text))
            except BadInput as error:
                error.place = place
                raise
        return text

    def _within(self) -> int | None:
        if not self.take("within"):
            return None
        match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)(ms|s|m|h)", self.next.source)
        if not match:
            raise self._expected("a time such as 500ms, 10s or 2m")
        self._at += 1
        return round(float(match[1]) * UNITS_MS[match[2]])

    def _number(self, least: int = -99_999) -> int:
        if not re.fullmatch(r"-?\d{1,9}", self.next.source) or int(self.next.source) < least:
            raise self._expected("a number from 1 up" if least == 1 else "a whole number")
        return int(self._word("a number"))

    def _variable_name(self) -> str:
        if not NAME.fullmatch(self.next.source):
            raise self._expected("a name of letters, digits, _ and -")
        return self._word("a name")

    def _one_of(self, known: tuple[str, ...], what: str) -> str:
        word = self.next.source
        if word in known:
            return self._word(what)
        listing = f"The {what}s are: {', '.join(known)}"
        if self.next.kind != "word":
            raise self._expected(f"a {what}", listing)
        hint = suggest(word, known) or listing
        raise BadInput(f"unknown {what} `{word}`", place=self.next.place, hint=hint)

    def _word(self, what: str) -> str:
        if self.next.kind != "word":
            raise self._expected(what)
        self._at += 1
        return self._tokens[self._at - 1].source

    def _expected(self, what: str, hint: str = "") -> BadInput:
        found = self.next.source[:40] or "the end of the line"
        return BadInput(f"expected {what}, found {found}", place=self.next.place, hint=hint)


def _levels(text: Text) -> list[Text]:
    """Splits "File > Save" at its marks, and drops the spaces beside them."""
    levels: list[Text] = [Text()]
    for is_mark, parts in groupby(text.parts, lambda part: part is Mark.SUBMENU):
        if is_mark:
            levels += [Text() for _ in parts]
        else:
            levels[-1] = Text.of(*parts)
    return levels if len(levels) == 1 else [_trimmed(level) for level in levels]


def _trimmed(text: Text) -> Text:
    parts = list(text.parts)
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    return Text.of(*parts)
