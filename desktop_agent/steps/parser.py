"""Parses lines into steps and blocks, and reports every mistake in them at once."""

import dataclasses
import re
from collections import deque
from collections.abc import Iterable

from desktop_agent.errors import BadInput, Location, Problems
from desktop_agent.steps.line import BLOCK_VERBS, LineParser
from desktop_agent.steps.syntax import Block, If, Step

MAX_DEPTH = 20

# A line's text, and where its first character stands.
Line = tuple[str, Location]


def parse(source: str, file: str = "steps") -> tuple[Step, ...]:
    lines = re.split(r"\r?\n", source)
    return parse_lines((text, Location(file, n, 1, text)) for n, text in enumerate(lines, 1))


def parse_lines(lines: Iterable[Line]) -> tuple[Step, ...]:
    blocks = _Blocks(lines)
    steps: tuple[Step, ...] = ()
    while blocks.lines:
        steps += blocks.block(depth=0)
    if blocks.errors:
        raise Problems(blocks.errors)
    return steps


def _indent(line: Line) -> int:
    return len(line[0]) - len(line[0].lstrip())


class _Blocks:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = deque(line for line in lines if line[0].strip()[:1] not in ("", "#"))
        self.errors: list[BadInput] = []

    def block(self, depth: int) -> tuple[Step, ...]:
        indent = _indent(self.lines[0])
        if depth > MAX_DEPTH:
            raise BadInput(f"blocks nest at most {MAX_DEPTH} deep", place=self.lines[0][1])
        steps: list[Step] = []
        broken = False
        while self.lines and _indent(self.lines[0]) >= indent:
            line = self.lines.popleft()
            deeper = self.lines and _indent(self.lines[0]) > _indent(line)
            under = self.lines[0][1].shifted(_indent(self.lines[0])) if deeper else None
            body = self.block(depth + 1) if deeper else ()
            try:
                if _indent(line) != indent:
                    place = line[1].shifted(_indent(line))
                    raise BadInput("this line's indent matches no block above it", place=place)
                _add(steps, line, body, under, after_error=broken)
                broken = False
            except BadInput as error:
                self.errors.append(error)
                broken = True
        return tuple(steps)


def _add(
    steps: list[Step],
    line: Line,
    body: tuple[Step, ...],
    under: Location | None,
    *,
    after_error: bool,
) -> None:
    """Adds a line to a block. `body` is what is indented below it, starting at `under`."""
    parser = LineParser(*line)
    place = parser.next.place

    def one_of(inline: tuple[Step, ...]) -> tuple[Step, ...]:
        if inline and under:
            raise BadInput("unexpected indent: the line above is complete", place=under)
        if not inline and not under:
            raise BadInput("expected a step after the colon, or an indented block", place=place)
        return inline or body

    if parser.take("else"):
        parser.need(":")
        if parser.next.source in BLOCK_VERBS:
            raise BadInput("put this block on the next line, indented", place=parser.next.place)
        otherwise = one_of(parser.rest())
        if steps and isinstance(last := steps[-1], If) and not last.otherwise:
            steps[-1] = dataclasses.replace(last, otherwise=otherwise)
        elif not after_error:
            raise BadInput("`else` has no `if` before it", place=place)
        return
    (step,) = parser.rest()
    if isinstance(step, Block):
        steps.append(dataclasses.replace(step, body=one_of(step.body)))
    else:
        steps += one_of((step,))
