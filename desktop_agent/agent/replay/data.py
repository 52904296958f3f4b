"""Works out the values of `set`, `find`, `read file` and `for`."""

import datetime
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import cast

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Notice
from desktop_agent.runner import file_steps
from desktop_agent.runner.files import file_text
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import rows
from desktop_agent.steps import patterns, printer, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Quantity, meaning_of, typed


def evaluate(step: s.Set) -> Text:
    if isinstance(step.value, Text):
        return values.as_written(step.value, step.written) if step.written else step.value
    result = _worked_out(step.value)
    if isinstance(result, datetime.date):
        return typed(result)
    return typed(values.tidied(result, max(_places(step.value))))


def _worked_out(expression: s.Expression) -> Quantity:
    if isinstance(expression, Text):
        return values.quantity(expression)
    left, right = _worked_out(expression.left), _worked_out(expression.right)
    return values.calculate(left, expression.sign, right)


def _places(expression: s.Expression) -> Iterator[int]:
    """The decimal places of each term."""
    if isinstance(expression, s.Sum):
        yield from _places(expression.left)
        yield from _places(expression.right)
    else:
        term = values.quantity(expression)
        yield -int(term.as_tuple().exponent) if isinstance(term, Decimal) else 0


def find(step: s.Find) -> dict[str, Text]:
    options, text = step.condition.options, str(step.condition.text)
    if (found := patterns.search(options, text)) is None:
        wanted = printer.name(tuple(map(patterns.as_text, options)))
        near = patterns.nearest_line(options, text)
        seen = f"The nearest line is {printer.brief(near)}." if near else ""
        if re.search(r"\d \d{3}\b", near):
            seen += " Digits with a space between them need words of the pattern on both sides."
        raise TaskFailed(
            f"Nothing fits {wanted}.", hint=seen or f"The text is {printer.brief(text)}."
        )
    return found


def read_file(runner: Runner, step: s.ReadFile, *, by_model: bool) -> file_text.Document:
    with file_steps.reading(runner, step, step.path, by_model=by_model) as path:
        document = file_text.read(path, runner.cancel)
    if runner.gate.scope:
        runner.gate.scope.read(document.text)
    if document.scanned_pages:
        pages = ", ".join(map(str, document.scanned_pages))
        runner.emit(Notice(f"{path.name} is a scan (page {pages}). OCR may have misread it."))
    return document


def items(runner: Runner, step: s.For, *, by_model: bool) -> Sequence[Text]:
    """All that a loop will go through, whatever its steps then change."""
    match step.source:
        case s.Files(pattern):
            return [
                Text.of(str(p)) for p in file_steps.listed(runner, step, pattern, by_model=by_model)
            ]
        case s.Rows():
            return _rows(runner, step, step.source, by_model)
        case s.Items():
            return listed(step.source)
    raise AssertionError("a table on the screen is the runner's to go through")


def listed(source: s.Items) -> list[Text]:
    return [item for text in source.texts for item in _listed(text)]


def _listed(text: Text) -> list[Text]:
    if isinstance(meaning := meaning_of(text), tuple):
        return list(meaning)
    if meaning is not None:
        return [text]
    return [Text.of(line.strip()) for line in str(text).split("\n") if line.strip()]


def _rows(runner: Runner, step: s.For, source: s.Rows, by_model: bool) -> list[Text]:
    options = {name: str(value) for name, value in source.options}
    every_line = values.boolean(dict(source.options).get("every-line", Text.of("no")))
    hidden = cast(rows.Hidden | None, options.get("hidden"))
    how = rows.Reading({}, options.get("sheet"), options.get("encoding"), hidden, every_line)
    with file_steps.reading(runner, step, source.path, by_model=by_model) as path:
        try:
            table = rows.read_columns(path, _columns_used(step), how)
        except BadInput as error:
            if re.search(r"--(sheet|encoding|hidden|every-line)", f"{error}"):
                error.hint += '\nIn a loop, such an option follows the file: with sheet="People"'
            raise
    if table.sheet_advice and not how.sheet:
        runner.emit(Notice(table.sheet_advice.replace("--sheet", 'with sheet="…"')))
    return [table.cells(row) for row in table.rows]


def _columns_used(loop: s.For) -> set[str]:
    used = (v.name for step in s.walk(loop.body) for v in s.variables(step))
    parts = (values.split_format(name)[0].split(".") for name in used)
    return {each[1] for each in parts if len(each) > 1 and each[0] == loop.name}
