"""Parses the steps that work on values and files."""

import re

from desktop_agent.errors import BadInput, TaskFailed, suggest
from desktop_agent.steps import dates, numbers, patterns, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.cursor import Cursor
from desktop_agent.steps.text import Mark, Text
from desktop_agent.steps.typed import typed

VERBS = ("set", "find", "infer", "write", "make", "move", "copy", "trash")
ROW_OPTIONS = ("sheet", "encoding", "hidden", "every-line")


def step(line: Cursor, verb: str) -> s.Step:
    match verb:
        case "set":
            return _set(line)
        case "find":
            return s.Find(finding(line))
        case "infer":
            return _infer(line)
        case "write":
            return _write(line)
        case "make":
            line.need("folder")
            return s.MakeFolder(line.value())
        case "trash":
            line.need("file")
            return s.TrashFile(line.value())
        case _:
            line.need("file")
            path = line.value()
            line.need("to")
            kind = s.MoveFile if verb == "move" else s.CopyFile
            return kind(path, line.value(), line.take("replacing"))


def finding(line: Cursor) -> s.Found:
    options: list[patterns.Pattern] = []
    while not options or line.take("|"):
        place = line.next.place
        options.append(patterns.parse(line.string(Mark.WILDCARD), place))
        if set(patterns.names(options[-1])) != set(patterns.names(options[0])):
            raise BadInput("these alternatives differ in their blanks", place=place)
    line.need("in")
    return s.Found(tuple(options), line.value())


def _set(line: Cursor) -> s.Set:
    name = line.variable_name()
    line.need("to")
    value = _sum(line)
    if not isinstance(value, Text) or not line.take("written"):
        return s.Set(name, value)
    place, written = line.next.place, str(line.value())
    if not numbers.is_example(written) and not dates.is_pattern(written):
        hint = 'For a number: "1,234.56" or "1.234,56". For a date, such as: "%d.%m.%Y"'
        raise BadInput(
            "this says neither how a number is written nor a date", place=place, hint=hint
        )
    return s.Set(name, value, written)


def _sum(line: Cursor, level: int = 0) -> s.Expression:
    """`level` counts through the signs, from those that bind least."""
    if level == len(s.SIGNS):
        return _term(line)
    place, left = line.next.place, _sum(line, level + 1)
    while _next_piece(line) in s.SIGNS[level]:
        sign = line.advance().source
        right_place, right = line.next.place, _sum(line, level + 1)
        for side, at in ((left, place), (right, right_place)):
            if isinstance(side, Text) and not side.variables:
                try:
                    values.quantity(side)
                except TaskFailed as error:
                    hint = 'To join texts, put them in one string: "${first} ${last}"'
                    raise BadInput(
                        error.message,
                        place=at,
                        hint=error.hint or ("" if re.search(r"\d|^$", str(side)) else hint),
                    ) from None
        left = s.Sum(left, sign, right)
    return left


def _term(line: Cursor) -> s.Expression:
    if line.take("("):
        inner = _sum(line)
        line.need(")")
        return inner
    if line.at_number:
        return line.operand()
    if _next_piece(line) == "-":
        line.advance()
        return s.Sum(typed(numbers.read("0")), "-", _term(line))
    return line.operand()


def _next_piece(line: Cursor) -> str:
    """Names and paths may hold - and /, so 1/2 comes as one word, and is cut here."""
    token = line.next
    if token.kind == "word" and re.fullmatch(r"\d+([-/])\d+\1\d+", token.source):
        hint = "Put a date in quotes, and spaces around the signs of a sum."
        raise BadInput("this could be a date or a sum", place=token.place, hint=hint)
    if token.kind == "word" and (piece := re.match(r"[-/]|[^-/]+", token.source)):
        line.cut(piece.end())
    return line.next.source


def source(line: Cursor) -> s.Source:
    if line.next.kind == "string":
        return s.Items(_several(line))
    if line.one_of(("files", "rows", "table", "list"), "source") == "files":
        return s.Files(line.string(Mark.WILDCARD))
    path, place = line.value(), line.next.place
    options = line.named_values()
    for name, _ in options:
        if name not in ROW_OPTIONS:
            hint = suggest(name, ROW_OPTIONS) or f"The options are: {', '.join(ROW_OPTIONS)}"
            raise BadInput(f"unknown option `{name}`", place=place, hint=hint)
    return s.Rows(path, options)


def _several(line: Cursor, between: str = ",") -> tuple[Text, ...]:
    found = [line.value()]
    while line.take(between):
        found.append(line.value())
    return tuple(found)


def _infer(line: Cursor) -> s.Infer:
    question = line.value()
    line.need("from")
    text = line.value()
    line.need("as")
    name = line.variable_name()
    if not line.take("one"):
        return s.Infer(question, text, name)
    line.need("of")
    return s.Infer(question, text, name, _several(line, "|"))


def _write(line: Cursor) -> s.Step:
    is_row = line.take("row")
    cells = [line.operand() if is_row else line.value()]
    while is_row and line.take(","):
        cells.append(line.operand())
    line.need("to")
    line.need("file")
    path = line.value()
    if is_row:
        return s.WriteRow(tuple(cells), path)
    if line.take("append"):
        return s.Write(cells[0], path, append=True)
    return s.Write(cells[0], path, replacing=line.take("replacing"))
