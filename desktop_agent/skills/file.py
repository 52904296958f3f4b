"""Reads a skill file. YAML gives only its structure: every scalar stays the text that was typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import yaml

from desktop_agent.errors import BadInput, Location, Problems, suggest
from desktop_agent.skills.yaml_source import MAX_BYTES, Source, text_of, unquoted
from desktop_agent.steps import dates, lexer, numbers, parser
from desktop_agent.steps.cursor import NAME
from desktop_agent.steps.syntax import Step
from desktop_agent.steps.text import Text

T = TypeVar("T")
FORMAT = 1
SECTIONS = ("setup", "steps", "on_failure")
KEYS = ("format", "description", "app", "goals", "inputs", *SECTIONS)
INPUT_KEYS = ("description", "type", "example", "default", "options", "written")
TYPES = ("text", "path", "secret", "number", "date", "boolean", "choice")


@dataclass(frozen=True)
class Input:
    name: str
    description: str = ""
    type: str = "text"
    default: Text | None = None
    place: Location | None = None
    example: str = ""
    options: tuple[str, ...] = ()  # of a choice
    written: str = ""  # the pattern of a date, or an example of a number

    @property
    def kind(self) -> str:
        """What a value has to be, for somebody who is asked for one."""
        return {
            "path": "a path",
            "secret": "the name of a stored secret, never its value",
            "number": f"a number like {self.written}" if self.written else "a number",
            "date": f"a date, as {self.written or 'year-month-day'}",
            "boolean": "yes or no",
            "choice": f"one of: {', '.join(self.options)}",
        }.get(self.type, "")


@dataclass(frozen=True)
class Skill:
    path: Path
    source: bytes
    description: str = ""
    app: str = ""
    goals: tuple[tuple[Text, Location], ...] = ()
    inputs: dict[str, Input] = field(default_factory=dict)
    setup: tuple[Step, ...] = ()
    steps: tuple[Step, ...] = ()
    on_failure: tuple[Step, ...] = ()
    errors: tuple[BadInput, ...] = ()  # when there are any, the rest is what could still be read
    warnings: tuple[BadInput, ...] = ()

    @property
    def name(self) -> str:
        return self.path.stem


def read(path: Path) -> Skill:
    try:
        with path.open("rb") as file:
            return parse(file.read(MAX_BYTES + 1), path)
    except OSError as error:
        return Skill(path, b"", errors=(BadInput(f"{path} can't be read: {error.strerror}"),))


def parse(source: bytes, path: Path) -> Skill:
    try:
        if len(source) > MAX_BYTES:
            raise BadInput(f"{path} is larger than {MAX_BYTES // 1024} KiB, the limit for a skill.")
        return _Reader(source.decode("utf-8-sig"), path).skill(source)
    except UnicodeDecodeError:
        return Skill(
            path, source, errors=(BadInput(f"{path} is not UTF-8 text.", hint="Save it as UTF-8."),)
        )
    except BadInput as error:
        return Skill(path, source, errors=(error,))


class _Reader:
    def __init__(self, text: str, path: Path) -> None:
        self._path = path
        label = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
        self._source = Source(text, label)
        self._lines, self._at, self._place = self._source.lines, self._source.at, self._source.place
        self._errors: list[BadInput] = []
        self._listed: dict[str, list[parser.Line]] = {}

    def skill(self, source: bytes) -> Skill:
        try:
            skill = self._skill(source)
        except BadInput as error:
            skill = Skill(self._path, source, errors=(error,))
        if skill.errors and (cause := self._source.odd_space()):
            return Skill(self._path, source, errors=(cause,))
        return skill

    def _skill(self, source: bytes) -> Skill:
        root = self._source.compose(self._without_step_lists())
        if not isinstance(root, yaml.MappingNode):
            raise BadInput(
                "a skill is a YAML mapping with at least `steps: |`", place=self._at(0, 0)
            )
        keys = self._mapping(root, KEYS)
        if (version := self._scalar(keys.get("format")) or str(FORMAT)) != str(FORMAT):
            hint = f"This version reads format {FORMAT}. Upgrade desktop-agent for newer ones."
            raise BadInput(
                f"unknown format {version}", place=self._place(keys["format"]), hint=hint
            )
        description, app = self._scalar(keys.get("description")), self._scalar(keys.get("app"))
        goals, inputs = self._goals(keys.get("goals")), self._inputs(keys.get("inputs"))
        known = len(self._errors)
        setup, steps, on_failure = (self._steps(name, keys.get(name)) for name in SECTIONS)
        if not steps and len(self._errors) == known:
            self._fault(
                keys.get("steps", root), "the skill has no steps", "Put them under `steps: |`."
            )
        return Skill(
            self._path,
            source,
            description.strip(),
            app,
            goals,
            inputs,
            setup,
            steps,
            on_failure,
            tuple(self._errors),
            tuple(self._source.warnings),
        )

    def _without_step_lists(self) -> Iterable[str]:
        """Lists of steps are read here: YAML would cut a step at ` #`, and split it at `: `."""
        section = None
        for number, line in enumerate(self._lines):
            if re.match(r"[^\s#-]", line):
                opening = re.fullmatch(rf"({'|'.join(SECTIONS)}):\s*(#.*)?", line)
                section = opening and opening[1]
            elif section and line.strip()[:1] not in ("", "#"):
                self._listed.setdefault(section, []).append(self._list_item(number, line))
                line = ""
            yield line

    def _list_item(self, number: int, line: str) -> parser.Line:
        bare = re.sub(r"^(\s*)- ", r"\1  ", line)
        if bare.lstrip()[:1] in ("'", '"') and (text := unquoted(bare)) is not None:
            bare = " " * (len(bare) - len(bare.lstrip())) + text
        return bare, self._at(number, 0)

    def _steps(self, name: str, node: yaml.Node | None) -> tuple[Step, ...]:
        lines = self._listed.get(name, [])
        if isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"):
            first = node.start_mark.line + 1
            last = node.end_mark.line + bool(node.end_mark.column)
            lines = [
                (self._lines[n], self._at(n, 0)) for n in range(first, min(last, len(self._lines)))
            ]
        elif node and not lines:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            lines = [
                (text, self._place(item))
                for item in items
                for text in self._scalar(item).split("\n")
            ]
        return self._collecting(lambda: parser.parse_lines(lines)) or ()

    def _goals(self, node: yaml.Node | None) -> tuple[tuple[Text, Location], ...]:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []
        found = ((self._template(item), self._place(item)) for item in items)
        return tuple((text, place) for text, place in found if text.parts)

    def _inputs(self, node: yaml.Node | None) -> dict[str, Input]:
        inputs = {}
        for name, value in self._mapping(node, None).items():
            keys = self._mapping(value, INPUT_KEYS)
            kind = self._scalar(keys.get("type")) or "text"
            if kind not in TYPES:
                self._fault(
                    keys["type"],
                    f"unknown type `{kind}`",
                    suggest(kind, TYPES) or f"The types are: {', '.join(TYPES)}",
                )
            default = self._template(keys["default"]) if "default" in keys else None
            place = self._place(keys.get("default", value))
            about, example = (self._scalar(keys.get(key)) for key in ("description", "example"))
            options, written = self._options(kind, keys), self._written(kind, keys.get("written"))
            inputs[name] = Input(name, about, kind, default, place, example, options, written)
        return inputs

    def _options(self, kind: str, keys: dict[str, yaml.Node]) -> tuple[str, ...]:
        node = keys.get("options")
        options = (
            tuple(map(self._scalar, node.value)) if isinstance(node, yaml.SequenceNode) else ()
        )
        if kind == "choice" and not options:
            self._fault(
                node or keys["type"], "a choice needs a list of options", "options: [S, M, L]"
            )
        elif node and kind != "choice":
            self._fault(node, "only a choice has options", "Add: type: choice")
        return options

    def _written(self, kind: str, node: yaml.Node | None) -> str:
        written = self._scalar(node)
        fits = {"number": numbers.is_example, "date": dates.is_pattern}.get(kind)
        if node and not (fits and fits(written)):
            hint = 'For a number: "1,234.56" or "1.234,56". For a date, such as: "%d.%m.%Y"'
            self._fault(node, f"this does not say how a value of the type {kind} is written", hint)
        return written

    def _mapping(
        self, node: yaml.Node | None, known: tuple[str, ...] | None
    ) -> dict[str, yaml.Node]:
        """With no `known` keys, any name of a variable is one."""
        if node is None or not node.value:
            return {}
        if not isinstance(node, yaml.MappingNode):
            self._fault(
                node,
                "expected keys here, each on its own line",
                f"The keys are: {', '.join(known)}" if known else "",
            )
            return {}
        found: dict[str, yaml.Node] = {}
        for key, value in node.value:
            name = self._scalar(key)
            if name in found:
                self._fault(key, f"`{name}` is given twice")
            elif known and name not in known:
                self._fault(
                    key,
                    f"unknown key `{name}`",
                    suggest(name, known) or f"The keys are: {', '.join(known)}",
                )
            elif not NAME.fullmatch(name):
                self._fault(key, "an input's name has only letters, digits, _ and -")
            found[name] = value
        return found

    def _scalar(self, node: yaml.Node | None) -> str:
        if node and not isinstance(node, yaml.ScalarNode):
            self._fault(
                node,
                "expected text here",
                "Text with `: ` in it, or that starts with [ or {, goes in quotes.",
            )
            return ""
        return text_of(node) if node else ""

    def _template(self, node: yaml.Node) -> Text:
        return (
            self._collecting(lambda: lexer.template(self._scalar(node), self._place(node)))
            or Text()
        )

    def _collecting(self, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except BadInput as error:
            self._errors += Problems([error]).errors
            return None

    def _fault(self, node: yaml.Node, message: str, hint: str = "") -> None:
        self._errors.append(BadInput(message, place=self._place(node), hint=hint))
