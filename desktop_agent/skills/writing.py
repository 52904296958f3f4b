"""Writes skill files, and changes one place in a file while the rest keeps its every byte."""

import difflib
import json
import re
from collections.abc import Mapping, Sequence

import yaml

from desktop_agent.errors import BadInput
from desktop_agent.skills.file import FORMAT, Input, Skill
from desktop_agent.steps import parser, printer
from desktop_agent.steps.syntax import Step
from desktop_agent.steps.text import Text


def _scalar(text: str) -> str:
    """On one line. It is dumped as a list's item, which has no mark for the document's end."""
    style = None if text.isprintable() else '"'
    return yaml.dump([text], allow_unicode=True, width=1e9, default_style=style)[2:-1]


def _template(text: Text) -> str:
    parts = (p.replace("${", "$${") if isinstance(p, str) else Text.of(p) for p in text.parts)
    return _scalar("".join(map(str, parts)))


def source(
    description: str,
    app: str,
    goals: Sequence[Text],
    inputs: Mapping[str, Input],
    steps: Sequence[Step],
) -> bytes:
    lines = [f"format: {FORMAT}", f"description: {_scalar(description)}"]
    lines += [f"app: {_scalar(app)}"] if app else []
    lines += (["goals:"] if goals else []) + [f"  - {_template(goal)}" for goal in goals]
    lines += ["inputs:"] if inputs else []
    for name, spec in inputs.items():
        keys = {
            "description": spec.description and _scalar(spec.description),
            "type": spec.type != "text" and spec.type,
            "options": spec.options and json.dumps(spec.options, ensure_ascii=False),
            "written": spec.written and _scalar(spec.written),
            "example": spec.example and _scalar(spec.example),
            "default": spec.default and _template(spec.default),
        }
        lines += [f"  {name}:", *(f"    {key}: {value}" for key, value in keys.items() if value)]
    lines += ["steps: |", *(f"  {line}" for line in printer.lines(steps))]
    return "".join(f"{line}\n" for line in lines).encode()


def diff(old: bytes, new: bytes, label: str) -> str:
    before, after = (each.decode("utf-8-sig").splitlines() for each in (old, new))
    return "\n".join(difflib.unified_diff(before, after, label, label, n=2, lineterm=""))


def _lines(content: bytes) -> tuple[list[str], str]:
    """With their ends, and the end that new ones get."""
    text = content.decode()
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text), "\r\n" if "\r\n" in text else "\n"


def with_goal(skill: Skill, goal: Text) -> bytes:
    """The caller checks the result: a list of goals that is written on one line is not extended."""
    lines, end = _lines(skill.source)
    if skill.goals:
        at = skill.goals[-1][1].line
        lead = re.match(r"\s*", lines[at - 1])
        new = f"{lead and lead[0]}- {_template(goal)}{end}"
    else:
        at, new = len(lines), f"goals:{end}  - {_template(goal)}{end}"
    lines[at - 1] = lines[at - 1].rstrip("\r\n") + end
    return "".join([*lines[:at], new, *lines[at:]]).encode()


def with_steps(content: bytes, changes: Sequence[tuple[Step, Sequence[Step]]]) -> bytes:
    """Puts other steps in the place of some, and keeps the comment at the end of each line."""
    lines, end = _lines(content)
    for old, new in changes:
        assert old.place
        whole = lines[old.place.line - 1].rstrip("\r\n")
        head, rest = whole[: old.place.column - 1], whole[old.place.column - 1 :]
        printed, between = printer.lines(new), end + head
        if head.strip(" -") and len(printed) > 1:  # the step shares its line with an `if`
            between = end + " " * (len(head) - len(head.lstrip(" -")) + 2)
            head = head.rstrip() + between
        lines[old.place.line - 1] = head + between.join(printed) + _comment(rest, old) + end
    return "".join(lines).encode()


def _comment(text: str, step: Step) -> str:
    for mark in re.finditer(r"\s*#", text):
        try:
            if parser.parse(text[: mark.start()]) == (step,):
                return text[mark.start() :]
        except BadInput:
            continue  # the mark is inside a string
    return ""
