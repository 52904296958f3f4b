"""The patterns of `find`: words, wildcards and `{blanks}`."""

import difflib
import re
from dataclasses import dataclass

from desktop_agent.errors import BadInput, Location, suggest
from desktop_agent.steps import dates, numbers
from desktop_agent.steps.text import Mark, Part, Text
from desktop_agent.steps.typed import typed

_ON_THE_LINE = r"[^\S\n]"
_ANY = r"[^\n]{0,1000}?"
_SIGN = r"[-−–+]?(?:[$€£¥₹] ?)?[-−–]?"
_DIGITS = r"(?>[.,]?\d+(?:[.,'’]\d+|[\xa0\u202f\u2009]\d{3}(?!\d))*)"
# Digits that run into a letter and on, as in 1,2O4.50, were misread: no part of them is the number.
_NOT_MISREAD = r"(?![^\W\d_]{1,2}[.,]?\d|[.,]?[OIl](?![^\W\d_])|[.,] \d{3}[.,]\d)"
_KINDS = {
    "": rf"\S{_ANY}",
    "word": r"\S{1,200}?",
    "number": "",  # it depends on what stands around the blank
    "date": rf"(?<!\d)(?:{dates.SHAPES})(?!\d)",
}
_BRACES = re.compile(r"\{\{|\}\}|\{([^\W\d][\w-]*)(?::(\w+))?\}|[{}]")


@dataclass(frozen=True)
class Blank:
    name: str
    kind: str = ""


Pattern = tuple[Text | Blank, ...]


def parse(text: Text, place: Location) -> Pattern:
    """Blanks are found before any value is put in, so that no value can add one."""
    pieces: list[Text | Blank] = []
    words: list[Part] = []
    for part in text.parts:
        if not isinstance(part, str):
            words.append(part)
            continue
        at = 0
        for match in _BRACES.finditer(part):
            words.append(part[at : match.start()])
            at = match.end()
            if match[0] in ("{{", "}}"):
                words.append(match[0][0])
            else:
                pieces += [Text.of(*words), _blank(match, pieces, place)]
                words = []
        words.append(part[at:])
    pattern = tuple(piece for piece in (*pieces, Text.of(*words)) if piece != Text())
    if not pattern:
        raise BadInput("the pattern is empty", place=place)
    return pattern


def _blank(match: re.Match[str], earlier: list[Text | Blank], place: Location) -> Blank:
    written = place.text.find(match[0], place.column - 1)
    place = place._replace(column=written + 1) if written >= 0 else place
    if not match[1]:
        hint = "A blank is one name in braces, as {due_date}. For a brace itself, write two."
        raise BadInput("this is not a blank", place=place, hint=hint)
    blank = Blank(match[1], match[2] or "")
    if blank.kind not in _KINDS:
        hint = suggest(blank.kind, _KINDS) or "The kinds are: word, number, date"
        raise BadInput(f"unknown kind of blank `{blank.kind}`", place=place, hint=hint)
    if blank.name in names(tuple(earlier)):
        raise BadInput(f"{{{blank.name}}} is given twice", place=place)
    return blank


def names(pattern: Pattern) -> list[str]:
    return [piece.name for piece in pattern if isinstance(piece, Blank)]


def as_text(pattern: Pattern) -> Text:
    """The inverse of `parse`."""
    parts: list[Part] = []
    for piece in pattern:
        if isinstance(piece, Blank):
            parts.append("{" + piece.name + (piece.kind and f":{piece.kind}") + "}")
        else:
            doubled = (
                re.sub("[{}]", r"\g<0>\g<0>", p) if isinstance(p, str) else p for p in piece.parts
            )
            parts += doubled
    return Text.of(*parts)


def search(options: tuple[Pattern, ...], text: str) -> dict[str, Text] | None:
    """What stands in the blanks, where the first pattern that fits does so first."""
    text = re.sub("\r\n?", "\n", text)
    for pattern in options:
        if match := re.search(_expression(pattern), text, re.MULTILINE):
            blanks = (piece for piece in pattern if isinstance(piece, Blank))
            return {b.name: _value(b, match[f"b{n}"].strip()) for n, b in enumerate(blanks)}
    return None


def nearest_line(options: tuple[Pattern, ...], text: str) -> str:
    """The line that is most like a pattern's own words, if there is one."""
    words = " ".join(str(piece) for piece in options[0] if isinstance(piece, Text))
    lines = [line.strip() for line in text.split("\n")[:2000] if len(line) < 500]
    return next(iter(difflib.get_close_matches(words, lines, 1, 0.3)), "")


def _value(blank: Blank, found: str) -> Text:
    """One that could be read in two ways stays text, for `set … written` to settle."""
    if blank.kind not in ("number", "date"):
        return Text.of(found)
    try:
        return typed(numbers.read(found) if blank.kind == "number" else dates.read(found))
    except BadInput:
        return Text.of(found)


def _expression(pattern: Pattern) -> str:
    """A wildcard, or a blank of no kind, is one atomic group with what follows it. So it takes the
    least that will do and is never tried again, and no text can make the search take for ever."""
    parts = [p for piece in pattern for p in (piece.parts if isinstance(piece, Text) else (piece,))]
    groups, blanks = [""], 0
    for index, part in enumerate(parts):
        first, last = index == 0, index == len(parts) - 1
        if part is Mark.WILDCARD:
            groups.append("" if first else _ANY)
        elif isinstance(part, Blank):
            before = {"": rf"^{_ON_THE_LINE}*", "word": r"(?<!\S)"}.get(part.kind, "") * first
            after = {"": r"(?=\t|$)", "word": r"(?=[.,;:]?(?!\S))"}.get(part.kind, "") * last
            if not part.kind:
                groups.append("")
            kind = _KINDS[part.kind] or _number(
                open_start=first or parts[index - 1] is Mark.WILDCARD,
                open_end=last or parts[index + 1] is Mark.WILDCARD,
            )
            groups[-1] += f"{before}(?P<b{blanks}>{kind}){after}"
            blanks += 1
        else:
            groups[-1] += _words(str(Text.of(part)), first=first, last=last)
    return "".join(f"(?>{group})" for group in groups)


def _number(*, open_start: bool, open_end: bool) -> str:
    """2 150.00 may be one number or two. Words of the pattern on both sides settle that; without
    them, neither reading fits."""
    digits = _DIGITS if open_start or open_end else f"(?:{_DIGITS}|(?>{numbers.DIGITS}))"
    start = r"(?<![\d.,])(?<![\d.,][^\W\d_])(?!(?<=\d )\d{3}(?!\d))" if open_start else ""
    end = r"(?! \d{3}(?!\d))" if open_end else ""
    bare = rf"{start}{_SIGN}{digits}{_NOT_MISREAD}{end}(?:-(?!\S))?"
    return rf"\({_SIGN}{digits}(?: ?[$€£¥₹])?\)|{bare}"


def _words(words: str, *, first: bool, last: bool) -> str:
    """A space between two words also fits a line break, since documents wrap. A space beside a
    blank does not, or an empty field would be filled from the line below."""
    pieces = re.split(r"(\s+)", words)
    expression = r"(?<![0-9A-Za-zÀ-ÿ])" if first and words[:1].isalnum() else ""
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            expression += re.escape(piece)
        elif "\n" in piece:
            expression += rf"{_ON_THE_LINE}*+\n\s*+"
        else:
            left, right = pieces[index - 1][-1:], pieces[index + 1][:1]
            space = r"\s" if left and right else _ON_THE_LINE
            beside_a_sign = any(c and not c.isalnum() for c in (left, right))
            expression += space + ("*+" if beside_a_sign else "++")
    return expression + (r"(?![0-9A-Za-zÀ-ÿ])" if last and words[-1:].isalnum() else "")
