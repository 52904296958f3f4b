"""Prints steps so that they parse back to the same tree, and are safe to show in a terminal."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from decimal import Decimal

from desktop_agent.steps import numbers, patterns
from desktop_agent.steps import syntax as s
from desktop_agent.steps.lexer import DRIVE_PATH
from desktop_agent.steps.text import Mark, Text
from desktop_agent.steps.typed import meaning_of

_LONGEST_VALUE = 200  # characters of one that a step only looks at

# Takes the secrets out of a text. A run sets it, so that `cut` never leaves a piece of one.
without_secrets: ContextVar[Callable[[str], str]] = ContextVar("without_secrets", default=str)


def _hidden(character: str) -> bool:
    """Control, direction and line-break characters: they could change what a terminal shows."""
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")


def visible(text: str) -> str:
    """Outside text for a terminal: line breaks stay, other hidden characters become escapes."""
    return "".join(json.dumps(c)[1:-1] if c != "\n" and _hidden(c) else c for c in text)


def cut(text: str, limit: int) -> str:
    """The start of a text that may hold a secret."""
    return text if len(text) <= limit else without_secrets.get()(text)[:limit]


def brief(text: str, limit: int = 200) -> str:
    """A value for a message: in quotes, and marked if it had to be cut."""
    return quote(cut(text, limit) + ("…" if len(text) > limit else ""))


def quote(text: Text | str, special: str = "") -> str:
    """`special` holds the characters that would be marks in this position."""
    parts = text.parts if isinstance(text, Text) else (text,)
    plain = "".join(part for part in parts if isinstance(part, str))
    single = (
        any(c in plain for c in special + "\\")
        and not any(c == "'" or _hidden(c) for c in set(plain))
        and not any(isinstance(p, Mark) or (isinstance(p, str) and p[-1:] == "$") for p in parts)
    )
    body = ""
    for part in parts:
        if isinstance(part, str):
            body += (part if single else _escape(part, special)).replace("${", "$${")
        else:
            if body.endswith("$") and not isinstance(part, Mark):
                body = body[:-1] + "\\u0024"
            body += str(Text.of(part))
    if single:
        return f"'{body}'"
    return f'"{body[0]}\\u003a{body[2:]}"' if DRIVE_PATH.match(body) else f'"{body}"'


def _escape(plain: str, special: str) -> str:
    def one(c: str) -> str:
        if c in special:
            return f"\\u{ord(c):04x}"
        return json.dumps(c)[1:-1] if c in '"\\' or _hidden(c) else c

    return plain.translate({ord(c): one(c) for c in set(plain)})


def name(options: s.Name, special: str = "*") -> str:
    return "|".join(quote(option, special) for option in options)


def target(spot: s.Target | s.Point) -> str:
    if isinstance(spot, s.Point):
        return f"point {spot.x} {spot.y}"
    return _join(
        spot.this and "this",
        spot.role,
        name(spot.name),
        spot.index and str(spot.index),
        spot.containing and f"containing {target(spot.containing)}",
        spot.after and f"after {target(spot.after)}",
        spot.inside and f"in {target(spot.inside)}",
    )


def condition(test: s.Condition) -> str:
    match test:
        case s.Present(spot):
            return target(spot)
        case s.Gone(spot):
            return f"{target(spot)} gone"
        case s.Checked(spot):
            return f"{target(spot)} checked"
        case s.Is(subject, value, negated):
            return _join(_subject(subject), "is", negated and "not", name(value))
        case s.Contains(subject, value):
            return f"{_subject(subject)} contains {name(value)}"
        case s.Compare(subject, sign, value):
            left = _operand(subject) if isinstance(subject, Text) else target(subject)
            return f"{left} {sign} {_operand(value)}"
        case s.Found(options, text):
            return f"find {name(tuple(map(patterns.as_text, options)))} in {_subject(text)}"
        case s.File(path, contains, exists):
            return _join(
                "file", quote(path), contains and f"contains {quote(contains)}", exists and "exists"
            )
        case s.Not(inner):
            return f"not {condition(inner)}"
        case s.Either(options):
            return " or ".join(map(condition, options))
        case s.Both(parts):
            return " and ".join(map(condition, parts))


def _subject(subject: s.Target | Text) -> str:
    """A whole document may have been put in for a variable. Its start is enough to know it by."""
    if isinstance(subject, s.Target):
        return target(subject)
    put_in = sum(len(part) for part, given in subject.origins if given and isinstance(part, str))
    return brief(str(subject), 60) if put_in > _LONGEST_VALUE else quote(subject)


def _operand(text: Text) -> str:
    number = meaning_of(text)
    return numbers.plain(number) if isinstance(number, Decimal) else quote(text)


def _expression(value: s.Expression, least: int = 0) -> str:
    """In brackets, if its sign binds less than those at the level `least`."""
    if isinstance(value, Text):
        return _operand(value)
    level = next(n for n, signs in enumerate(s.SIGNS) if value.sign in signs)
    text = f"{_expression(value.left, level)} {value.sign} {_expression(value.right, level + 1)}"
    return f"({text})" if level < least else text


def line(step: s.Step) -> str:
    """One step on one line; of a block, its head."""
    text = _bare(step)
    if step.within_ms is not None:
        unit = next(unit for unit, ms in s.UNITS_MS.items() if step.within_ms % ms == 0)
        text += f" within {step.within_ms // s.UNITS_MS[unit]}{unit if step.within_ms else 's'}"
    return text + ":" if isinstance(step, s.Block) else text


def lines(steps: Iterable[s.Step]) -> list[str]:
    out = []
    for step in steps:
        out.append(line(step))
        if isinstance(step, s.Block):
            out += ["  " + inner for inner in lines(step.body)]
        if isinstance(step, s.If) and step.otherwise:
            out += ["else:", *("  " + inner for inner in lines(step.otherwise))]
    return out


def verb(step: s.Step) -> str:
    return _bare(step).split(" ", 1)[0]


def _bare(step: s.Step) -> str:
    match step:
        case s.Launch(app, argument):
            return _join("launch", quote(app), argument and f"with {quote(argument)}")
        case s.Focus(spot):
            return f"focus {target(spot)}"
        case s.Click(spot, kind, holding):
            return _join(kind, target(spot), holding and f"holding {quote(holding)}")
        case s.Fill(spot, value):
            return f"fill {target(spot)} with {quote(value)}"
        case s.Type(text):
            return f"type {quote(text)}"
        case s.Press(keys):
            return f"press {quote(keys)}"
        case s.Menu(path):
            return f"menu {_menu_path(path)}"
        case s.Select(option, spot):
            return f"select {name(option)} in {target(spot)}"
        case s.Check(spot, on):
            return f"{'check' if on else 'uncheck'} {target(spot)}"
        case s.Scroll(direction, spot):
            return _join("scroll", direction, spot and f"in {target(spot)}")
        case s.Drag(source, to):
            return f"drag {target(source)} to {target(to)}"
        case s.Read(spot, variable, pattern):
            matching = pattern and f"matching {quote(pattern, '*')}"
            return _join("read", target(spot), "as", variable, matching)
        case s.ReadTable(spot, path, append):
            return _join("read", target(spot), "into file", quote(path), append and "append")
        case s.GoTo(address):
            return f"go to {quote(address)}"
        case s.ReadAddress(variable):
            return f"read address as {variable}"
        case s.ChooseFile(path, replacing):
            return _join("choose file", quote(path), replacing and "replacing")
        case s.CloseWindow(discarding):
            return _join("close window", discarding and "discarding")
        case s.Highlight(words, number, field):
            what = "line" if words is None else quote(words)
            return _join("highlight", what, number and str(number), field and f"in {target(field)}")
        case s.ClickCells(cells):
            return f"click cells {quote(cells)}"
        case s.FillCells(cells, value):
            return f"fill cells {quote(cells)} with {quote(value)}"
        case s.ReadCells(cells, variable):
            return f"read cells {quote(cells)} as {variable}"
    return _control(step)


def _control(step: s.Step) -> str:
    match step:
        case s.Expect(test):
            return f"expect {condition(test)}"
        case s.If(test):
            return f"if {condition(test)}"
        case s.While(test, limit):
            return f"while {condition(test)} max {limit}"
        case s.Use(skill, inputs, variable):
            which = skill if re.fullmatch(r"[\w./~-]+", skill) else quote(skill)
            return _join("use", which, _named(inputs), variable and f"as {variable}")
        case s.Ask(question, variable, secret):
            return _join("ask", secret and "secret", quote(question), "as", variable)
        case s.Delegate(goal):
            return f"agent {quote(goal)}"
        case s.Done(answer):
            return _join("done", answer and quote(answer))
        case s.Fail(reason):
            return f"fail {quote(reason)}"
    return _on_values(step)


def _named(values: tuple[tuple[str, Text], ...]) -> str:
    given = " ".join(f"{key}={quote(value)}" for key, value in values)
    return given and f"with {given}"


def _on_values(step: s.Step) -> str:
    match step:
        case s.Set(variable, value, written):
            pattern = written and f"written {quote(written)}"
            return _join("set", variable, "to", _expression(value), pattern)
        case s.For(variable, s.Files(files)):
            return f"for {variable} in files {quote(files, '*')}"
        case s.For(variable, s.Rows(path, options)):
            return _join("for", variable, "in rows", quote(path), _named(options))
        case s.For(variable, s.Items(texts)):
            return f"for {variable} in {', '.join(map(quote, texts))}"
        case s.For(variable, s.Target() as table):
            return f"for {variable} in {target(table)}"
        case s.Find(test):
            return condition(test)
        case s.Infer(question, text, variable, answers):
            one_of = answers and f"one of {'|'.join(map(quote, answers))}"
            return _join("infer", quote(question), "from", _subject(text), "as", variable, one_of)
    return _on_files(step)


def _on_files(step: s.Step) -> str:
    match step:
        case s.ReadFile(path, variable):
            return f"read file {quote(path)} as {variable}"
        case s.Write(text, path, replacing, append):
            how = "append" if append else replacing and "replacing"
            return _join("write", quote(text), "to file", quote(path), how)
        case s.WriteRow(cells, path):
            return f"write row {', '.join(map(_operand, cells))} to file {quote(path)}"
        case s.MakeFolder(path):
            return f"make folder {quote(path)}"
        case s.MoveFile(path, to, replacing) | s.CopyFile(path, to, replacing):
            which = "move" if isinstance(step, s.MoveFile) else "copy"
            return _join(which, "file", quote(path), "to", quote(to), replacing and "replacing")
        case s.TrashFile(path):
            return f"trash file {quote(path)}"
    raise TypeError(step)


def _menu_path(path: tuple[s.Name, ...]) -> str:
    levels = [name(level, "*>") for level in path]
    simple = all(
        len(level) == 1 and text[0] == '"' and str(level[0]) == str(level[0]).strip()
        for level, text in zip(path, levels, strict=True)
    )
    return '"' + " > ".join(text[1:-1] for text in levels) + '"' if simple else " > ".join(levels)


def _join(*words: object) -> str:
    return " ".join(word for word in words if word and isinstance(word, str))
