"""Parses one line: a step, or the head of a block."""

import dataclasses
import re
from collections.abc import Callable
from itertools import groupby

from desktop_agent.errors import BadInput
from desktop_agent.steps import data_steps, keys, ranges
from desktop_agent.steps import syntax as s
from desktop_agent.steps.cursor import Cursor
from desktop_agent.steps.text import Mark, Text

VERBS = (
    "launch", "focus", *s.CLICKS, "fill", "type", "press", "menu", "select", "check", "uncheck",
    "scroll", "drag", "read", "expect", "if", "while", "for", "use", "ask", "agent", "done",
    "fail", "go", "choose", "close", "highlight", *data_steps.VERBS,
)  # fmt: skip
BLOCK_VERBS = ("if", "while", "for")
_ORDERS = (">", "<", ">=", "<=")


class LineParser(Cursor):
    def rest(self) -> tuple[s.Step, ...]:
        """The step that fills the rest of the line, if there is one."""
        if self.next.kind == "end":
            return ()
        place = self.next.place
        step = self._step(self.one_of(VERBS, "step"))
        step = dataclasses.replace(step, within_ms=self._within(), place=place)
        if isinstance(step, s.Block):
            self.need(":")
            if self.next.source in BLOCK_VERBS:
                raise BadInput(
                    "a block inside a block starts on a line of its own", place=self.next.place
                )
            step = dataclasses.replace(step, body=self.rest())
        if self.next.kind != "end":
            raise self.expected("the end of the line")
        return (step,)

    def _step(self, verb: str) -> s.Step:
        match verb:
            case "launch":
                return s.Launch(self.value(), self.value() if self.take("with") else None)
            case "focus":
                return s.Focus(self._target())
            case "click" if self.take("cells"):
                return s.ClickCells(self._cells())
            case "click" | "double-click" | "right-click" | "hover":
                spot = self._spot()
                if self.take("holding"):
                    return s.Click(
                        spot, verb, self._checked(lambda t: keys.modifiers(t.split("+")))
                    )
                return s.Click(spot, verb)
            case "fill" if self.take("cells"):
                cells = self._cells()
                self.need("with")
                return s.FillCells(cells, self.value())
            case "fill":
                spot = self._spot()
                self.need("with")
                return s.Fill(spot, self.value())
            case "type":
                return s.Type(self.value())
            case "press":
                return s.Press(self._checked(keys.chord))
            case "menu":
                return s.Menu(self._menu_path())
            case "select":
                option = self._name()
                self.need("in")
                return s.Select(option, self._target())
            case "check" | "uncheck":
                return s.Check(self._target(), on=verb == "check")
            case "scroll":
                direction = self.one_of(s.DIRECTIONS, "direction")
                return s.Scroll(direction, self._spot() if self.take("in") else None)
            case "drag":
                source = self._spot()
                self.need("to")
                return s.Drag(source, self._spot())
            case "read":
                return self._read()
            case "go":
                self.need("to")
                return s.GoTo(self.value())
            case "choose":
                self.need("file")
                return s.ChooseFile(self.value(), self.take("replacing"))
            case "close":
                self.need("window")
                return s.CloseWindow(self.take("discarding"))
            case "highlight":
                return self._highlight()
            case _ if verb in data_steps.VERBS:
                return data_steps.step(self, verb)
            case _:
                return self._control(verb)

    def _control(self, verb: str) -> s.Step:
        match verb:
            case "expect":
                return s.Expect(self.condition())
            case "if":
                return s.If(self.condition())
            case "while":
                condition = self.condition()
                if not self.take("max"):
                    raise self.expected("`max`", "A loop needs a limit: while ... max 50:")
                return s.While(condition, self.whole_number(least=1))
            case "for":
                name = self.variable_name()
                self.need("in")
                on_screen = self.next.source in ("table", "list")
                return s.For(name, self._target() if on_screen else data_steps.source(self))
            case "use":
                return self._use()
            case "ask":
                secret, question = self.take("secret"), self.value()
                self.need("as")
                return s.Ask(question, self.variable_name(), secret)
            case "agent":
                return s.Delegate(self.value())
            case "done":
                return s.Done(self.value() if self.next.kind == "string" else None)
            case _:
                return s.Fail(self.value())

    def _read(self) -> s.Step:
        if self.take("file"):
            path = self.value()
            self.need("as")
            return s.ReadFile(path, self.variable_name())
        if self.take("address"):
            self.need("as")
            return s.ReadAddress(self.variable_name())
        if self.take("cells"):
            cells = self._cells()
            self.need("as")
            return s.ReadCells(cells, self.variable_name())
        target = self._target()
        if target.role in ("table", "list") and self.take("into"):
            self.need("file")
            return s.ReadTable(target, self.value(), self.take("append"))
        self.need("as")
        name = self.variable_name()
        if not self.take("matching"):
            return s.Read(target, name)
        place, pattern = self.next.place, self.string(Mark.WILDCARD)
        if Mark.WILDCARD not in pattern.parts:
            raise BadInput("`matching` needs a * where the wanted part stands", place=place)
        return s.Read(target, name, pattern)

    def _highlight(self) -> s.Highlight:
        place, text = self.next.place, None if self.take("line") else self.value()
        if text == Text():
            raise BadInput("there is nothing to highlight in an empty text", place=place)
        counted = text is None or self.next.source.isdecimal()
        number = self.whole_number(least=1) if counted else None
        return s.Highlight(text, number, self._target() if self.take("in") else None)

    def _cells(self) -> Text:
        return self._checked(ranges.parse)

    def _use(self) -> s.Use:
        skill = str(self.value()) if self.next.kind == "string" else self.word("a skill's name")
        inputs = self.named_values()
        name_as = self.variable_name() if self.take("as") else None
        return s.Use(skill, inputs, name_as)

    def condition(self) -> s.Condition:
        found = [self._all_of()]
        while self.take("or"):
            found.append(self._all_of())
        return s.Either(tuple(found)) if len(found) > 1 else found[0]

    def _all_of(self) -> s.Condition:
        found = [self._clause()]
        while self.take("and"):
            found.append(self._clause())
        return s.Both(tuple(found)) if len(found) > 1 else found[0]

    def _clause(self) -> s.Condition:
        return s.Not(self._test()) if self.take("not") else self._test()

    def _test(self) -> s.Condition:
        if self.take("file"):
            path = self.value()
            contains = self.value() if self.take("contains") else None
            return s.File(path, contains, self.take("exists"))
        if self.take("find"):
            return data_steps.finding(self)
        if self.next.kind == "string" or self.at_number:
            if test := self._of_value(self.operand()):
                return test
            raise self.expected("`is`, `is not`, `contains`, >, <, >= or <=")
        target = self._target()
        if test := self._of_value(target):
            return test
        if self.take("checked"):
            return s.Checked(target)
        return s.Gone(target) if self.take("gone") else s.Present(target)

    def _of_value(self, subject: s.Target | Text) -> s.Condition | None:
        if self.next.source in _ORDERS:
            return s.Compare(subject, self.advance().source, self.operand())
        if self.take("contains"):
            return s.Contains(subject, self._name())
        if not self.take("is"):
            return None
        negated = self.take("not")
        if self.at_number:
            return s.Compare(subject, "is not" if negated else "is", self.operand())
        return s.Is(subject, self._name(), negated)

    def _spot(self) -> s.Target | s.Point:
        return (
            s.Point(self.whole_number(), self.whole_number())
            if self.take("point")
            else self._target()
        )

    def _target(self, *, nested: bool = False) -> s.Target:
        place = self.next.place
        if self.take("this"):
            self.need("row")
            return s.Target("row", place=place, this=True)
        role = self.one_of(s.ROLES, "role")
        name = self._name() if self.next.kind == "string" else ()
        index = self.whole_number(least=1) if self.next.source.isdecimal() else None
        containing = self._target(nested=True) if self.take("containing") else None
        after = self._target(nested=True) if not nested and self.take("after") else None
        inside = self._target() if not nested and self.take("in") else None
        return s.Target(role, name, index, containing, inside, place, after)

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
        found = [self.string(Mark.WILDCARD, *marks)]
        while self.take("|"):
            found.append(self.string(Mark.WILDCARD, *marks))
        return tuple(found)

    def _checked(self, check: Callable[[str], object]) -> Text:
        """A string that has a form of its own. With a variable in it, it is checked in its turn."""
        place, text = self.next.place, self.value()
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
            raise self.expected("a time such as 500ms, 10s or 2m")
        self.advance()
        return round(float(match[1]) * s.UNITS_MS[match[2]])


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
