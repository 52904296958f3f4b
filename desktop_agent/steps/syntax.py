"""The syntax tree of the step language."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from desktop_agent.errors import Place
from desktop_agent.steps.text import Text, Variable

ROLES = (
    "window", "dialog", "button", "textbox", "checkbox", "radio", "combobox", "slider", "tab",
    "menu", "item", "link", "list", "table", "row", "cell", "group", "image", "text",
)  # fmt: skip
CLICKS = ("click", "double-click", "right-click", "hover")
DIRECTIONS = ("up", "down", "left", "right")

# The alternatives of one name: "Save"|"Speichern".
Name = tuple[Text, ...]


@dataclass(frozen=True)
class Target:
    role: str
    name: Name = ()
    index: int | None = None
    containing: Target | None = None
    inside: Target | None = None
    place: Place | None = field(default=None, compare=False, repr=False)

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


Condition = Present | Gone | Checked | Is | File | Not | Either


@dataclass(frozen=True, kw_only=True)
class Step:
    within_ms: int | None = None
    place: Place | None = field(default=None, compare=False, repr=False)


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
    target: Target
    value: Text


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


# The steps that move the mouse, press keys, start a program or write a file.
Action = (
    Launch | Focus | Click | Fill | Type | Press | Menu | Select | Check | Scroll | Drag | ReadTable
)

Node = TypeVar("Node")


def bind(node: Node, lookup: Callable[[Variable], Text]) -> Node:
    """Replaces the variables of one step or condition. The steps of its blocks are left alone."""
    return with_texts(node, lambda text: text.bind(lookup))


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


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    """Every step in written order, those of blocks included."""
    for step in steps:
        yield step
        if isinstance(step, If | While):
            yield from walk(step.body)
        if isinstance(step, If):
            yield from walk(step.otherwise)
