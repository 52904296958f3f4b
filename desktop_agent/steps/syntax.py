"""The syntax tree of the step language."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from desktop_agent.errors import Location
from desktop_agent.steps import patterns
from desktop_agent.steps.text import Text, Variable
from desktop_agent.steps.typed import Typed

ROLES = (
    "window", "dialog", "button", "textbox", "checkbox", "radio", "combobox", "slider", "tab",
    "menu", "item", "link", "list", "table", "row", "cell", "group", "image", "text",
)  # fmt: skip
CLICKS = ("click", "double-click", "right-click", "hover")
DIRECTIONS = ("up", "down", "left", "right")
UNITS_MS = {"h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
SIGNS = (("+", "-"), ("*", "/"))  # the later ones bind first

# The alternatives of one name: "Save"|"Speichern".
Name = tuple[Text, ...]


@dataclass(frozen=True)
class Target:
    role: str
    name: Name = ()
    index: int | None = None
    containing: Target | None = None
    inside: Target | None = None
    place: Location | None = field(default=None, compare=False, repr=False)
    after: Target | None = None
    this: bool = False  # `this row`: the one that a loop over a table has come to

    @classmethod
    def named(cls, role: str, name: str) -> Target:
        return cls(role, (Text.of(name),) if name else ())


@dataclass(frozen=True)
class Point:
    x: int
    y: int


@dataclass(frozen=True)
class Present:
    target: Target


@dataclass(frozen=True)
class Gone:
    target: Target


@dataclass(frozen=True)
class Checked:
    target: Target


@dataclass(frozen=True)
class Is:
    subject: Target | Text
    value: Name
    negated: bool = False  # unlike `not`, this needs its target to be there


@dataclass(frozen=True)
class Contains:
    subject: Target | Text
    value: Name


@dataclass(frozen=True)
class Compare:
    """Of two numbers, or of two dates."""

    subject: Target | Text
    sign: str
    value: Text


@dataclass(frozen=True)
class Found:
    options: tuple[patterns.Pattern, ...]
    text: Text


@dataclass(frozen=True)
class File:
    path: Text
    contains: Text | None = None
    exists: bool = False


@dataclass(frozen=True)
class Not:
    condition: Condition


@dataclass(frozen=True)
class Either:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Both:
    conditions: tuple[Condition, ...]


Condition = Present | Gone | Checked | Is | Contains | Compare | Found | File | Not | Either | Both


@dataclass(frozen=True)
class Sum:
    left: Expression
    sign: str
    right: Expression


Expression = Text | Sum


@dataclass(frozen=True)
class Files:
    pattern: Text


@dataclass(frozen=True)
class Rows:
    path: Text
    options: tuple[tuple[str, Text], ...] = ()


@dataclass(frozen=True)
class Items:
    texts: tuple[Text, ...]


Source = Files | Rows | Items | Target  # what a `for` goes through; a target is a table or a list


@dataclass(frozen=True, kw_only=True)
class Step:
    within_ms: int | None = None
    place: Location | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Launch(Step):
    app: Text
    argument: Text | None = None


@dataclass(frozen=True)
class Focus(Step):
    target: Target


@dataclass(frozen=True)
class Click(Step):
    target: Target | Point
    kind: str = "click"
    holding: Text | None = None


@dataclass(frozen=True)
class Fill(Step):
    target: Target | Point
    value: Text

    @property
    def role(self) -> str:
        """That of its target. A point has none."""
        return self.target.role if isinstance(self.target, Target) else ""


@dataclass(frozen=True)
class Type(Step):
    text: Text


@dataclass(frozen=True)
class Press(Step):
    keys: Text


@dataclass(frozen=True)
class Menu(Step):
    path: tuple[Name, ...]


@dataclass(frozen=True)
class Select(Step):
    option: Name
    target: Target


@dataclass(frozen=True)
class Check(Step):
    target: Target
    on: bool = True


@dataclass(frozen=True)
class Scroll(Step):
    direction: str
    target: Target | Point | None = None


@dataclass(frozen=True)
class Drag(Step):
    target: Target | Point
    to: Target | Point


@dataclass(frozen=True)
class Read(Step):
    target: Target
    name: str
    matching: Text | None = None


@dataclass(frozen=True)
class ReadTable(Step):
    target: Target
    path: Text
    append: bool = False


@dataclass(frozen=True)
class GoTo(Step):
    address: Text


@dataclass(frozen=True)
class ReadAddress(Step):
    name: str


@dataclass(frozen=True)
class ChooseFile(Step):
    path: Text
    replacing: bool = False


@dataclass(frozen=True)
class CloseWindow(Step):
    discarding: bool = False


@dataclass(frozen=True)
class Highlight(Step):
    """The `number`th place where the text stands. With no text, the line of that number."""

    text: Text | None
    number: int | None = None
    target: Target | None = None


@dataclass(frozen=True)
class ClickCells(Step):
    cells: Text


@dataclass(frozen=True)
class FillCells(Step):
    cells: Text
    value: Text


@dataclass(frozen=True)
class ReadCells(Step):
    cells: Text
    name: str


@dataclass(frozen=True)
class Expect(Step):
    condition: Condition


@dataclass(frozen=True)
class If(Step):
    condition: Condition
    body: tuple[Step, ...] = ()
    otherwise: tuple[Step, ...] = ()


@dataclass(frozen=True)
class While(Step):
    condition: Condition
    limit: int
    body: tuple[Step, ...] = ()


@dataclass(frozen=True)
class For(Step):
    name: str
    source: Source
    body: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Use(Step):
    skill: str
    inputs: tuple[tuple[str, Text], ...] = ()
    name: str | None = None


@dataclass(frozen=True)
class Ask(Step):
    question: Text
    name: str
    secret: bool = False


@dataclass(frozen=True)
class Delegate(Step):
    goal: Text


@dataclass(frozen=True)
class Done(Step):
    answer: Text | None = None


@dataclass(frozen=True)
class Fail(Step):
    reason: Text


@dataclass(frozen=True)
class Set(Step):
    name: str
    value: Expression
    written: str = ""


@dataclass(frozen=True)
class Find(Step):
    condition: Found


@dataclass(frozen=True)
class Infer(Step):
    question: Text
    text: Text
    name: str
    options: tuple[Text, ...] = ()


@dataclass(frozen=True)
class ReadFile(Step):
    path: Text
    name: str


@dataclass(frozen=True)
class Write(Step):
    text: Text
    path: Text
    replacing: bool = False
    append: bool = False


@dataclass(frozen=True)
class WriteRow(Step):
    cells: tuple[Text, ...]
    path: Text


@dataclass(frozen=True)
class MakeFolder(Step):
    path: Text


@dataclass(frozen=True)
class MoveFile(Step):
    path: Text
    destination: Text
    replacing: bool = False


@dataclass(frozen=True)
class CopyFile(Step):
    path: Text
    destination: Text
    replacing: bool = False


@dataclass(frozen=True)
class TrashFile(Step):
    path: Text


# The steps that change something: by the mouse and the keys, or on the disk alone.
ScreenAction = (
    Launch | Focus | Click | Fill | Type | Press | Menu | Select | Check | Scroll | Drag | ReadTable
    | GoTo | ChooseFile | CloseWindow | Highlight | ClickCells | FillCells
)  # fmt: skip
# What a screen action is like. The runner, the gate and the checks of an outcome go by these.
FieldEdit = Fill  # replaces the content of the field that it names
ByKeys = FieldEdit | FillCells | Type | Press | ChooseFile
ByPointer = Click | Menu | Select | Check | Drag
OnlySelects = Focus | Scroll | Highlight | ClickCells  # changes no data, so it has no risk
ScreenReading = Read | ReadAddress | ReadCells
FileAction = Write | WriteRow | MakeFolder | MoveFile | CopyFile | TrashFile
Action = ScreenAction | FileAction
Block = If | While | For

Node = TypeVar("Node")


def bind(node: Node, lookup: Callable[[Variable], Text]) -> Node:
    """Replaces the variables of one step or condition. The steps of its blocks are left alone."""
    return with_texts(node, lambda text: _bound(text, lookup))


def _bound(text: Text, lookup: Callable[[Variable], Text]) -> Text:
    """A string that is one variable and nothing else keeps that variable's type."""
    if isinstance(text, Typed):
        return text
    if len(text.parts) != 1 or not text.variables:
        return text.bind(lookup)
    value = lookup(text.variables[0])
    bound = text.bind(lambda _: value)
    if isinstance(value, Typed):
        return Typed(bound.parts, bound.origins, meaning=value.meaning)
    return bound


def texts(step: Step) -> list[Text]:
    found: list[Text] = []

    def note(text: Text) -> Text:
        found.append(text)
        return text

    with_texts(step, note)
    return found


def with_texts(node: Node, replace: Callable[[Text], Text]) -> Node:
    def visit(value: Any) -> Any:
        if isinstance(value, Text):
            return replace(value)
        if type(value) is tuple:
            return tuple(item if isinstance(item, Step) else visit(item) for item in value)
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            return dataclasses.replace(value, **{k: visit(v) for k, v in vars(value).items()})
        return value

    bound: Node = visit(node)
    return bound


def variables(step: Step) -> list[Variable]:
    return [variable for text in texts(step) for variable in text.variables]


def targets(step: Step) -> Iterator[Target]:
    """All that one step names, those nested in others included."""

    def visit(value: object) -> Iterator[Target]:
        if isinstance(value, Target):
            yield value
        if type(value) is tuple:
            inner = [item for item in value if not isinstance(item, Step)]
        else:
            is_node = dataclasses.is_dataclass(value) and not isinstance(value, Text)
            inner = list(vars(value).values()) if is_node else []
        for each in inner:
            yield from visit(each)

    return visit(step)


def needs_screen(step: Step) -> bool:
    return isinstance(step, ScreenAction | ScreenReading | Delegate) or any(targets(step))


def clauses(condition: Condition) -> Iterator[Condition]:
    """The single tests of a condition, in written order."""
    if isinstance(condition, Either | Both):
        for each in condition.conditions:
            yield from clauses(each)
    else:
        yield condition.condition if isinstance(condition, Not) else condition


def assigned(step: Step) -> list[str]:
    """The variables that a step may set, apart from those of its blocks and of a `use`."""
    if isinstance(step, ReadFile):
        return [step.name, f"{step.name}.ocr"]
    if isinstance(step, ScreenReading | Ask | Set | Infer | For):
        return [step.name]
    if isinstance(step, Find | Expect | If | While):
        found = (each for each in clauses(step.condition) if isinstance(each, Found))
        return [name for each in found for name in patterns.names(each.options[0])]
    return []


def outputs(step: Step) -> list[str]:
    """Those of its variables that go into the result. A whole document does not."""
    if isinstance(step, ReadFile):
        return [f"{step.name}.ocr"]
    return [] if isinstance(step, Ask | For) else assigned(step)


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    """Every step in written order, those of blocks included."""
    for step in steps:
        yield step
        if isinstance(step, Block):
            yield from walk(step.body)
        if isinstance(step, If):
            yield from walk(step.otherwise)


def entered(step: Step) -> str:
    """The text that a step puts into a field, a document or cells, if it does."""
    match step:
        case Fill(value=text) | FillCells(value=text) | Type(text):
            return str(text)
    return ""
