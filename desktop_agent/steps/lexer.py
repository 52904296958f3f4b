"""Cuts one line into words, numbers, strings and signs."""

import json
import re
from dataclasses import dataclass

from desktop_agent.errors import BadInput, Location
from desktop_agent.steps.text import Mark, Part, Text, Variable

DRIVE_PATH = re.compile(r"[A-Za-z]:\\(?!\\)")
_CURLY = "“”„‘’«»"
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\]|\\.)*"|'[^']*')|(?P<word>[\w./~-]+)|(?P<sign>[<>]=|[:|<>=,+*()])"""
)
_NAME = r"[^\W\d][\w-]*(?:[.:][\w-]+)*"
_FORMATTED = rf"(?!secret:){_NAME}:[\w %.,:/+()-]+"
_VARIABLE = rf"(?P<dollar>\$\$\{{)|\$\{{(?P<variable>{_NAME}|{_FORMATTED})\}}|(?P<open>\$\{{)"
_PLAIN_PIECE = re.compile(_VARIABLE)
_QUOTED_PIECE = re.compile(
    _VARIABLE + r"""|(?P<escape>(?:\\u[0-9a-fA-F]{4})+|\\["\\/bfnrt])|(?P<bad>\\)|(?P<mark>[*>])"""
)


@dataclass(frozen=True)
class Token:
    kind: str  # word, string, sign or end
    source: str
    place: Location
    text: Text = Text()  # noqa: RUF009 (frozen)


def tokens(line: str, place: Location) -> list[Token]:
    found: list[Token] = []
    at = end = 0
    while at < len(line) and line[at] != "#":
        if line[at].isspace():
            at += 1
            continue
        here = place.shifted(at)
        match = _TOKEN.match(line, at)
        if not match:
            raise _unexpected(line[at], here)
        kind = str(match.lastgroup)
        text = _string(match[0], here) if kind == "string" else Text()
        found.append(Token(kind, match[0], here, text))
        at = end = match.end()
    return [*found, Token("end", "", place.shifted(end))]


def template(text: str, place: Location) -> Text:
    """Text in which only variables have a meaning, as between single quotes."""
    return _pieces(text, _PLAIN_PIECE, place)


def _unexpected(character: str, place: Location) -> BadInput:
    if character in "\"'":
        return BadInput(f"this string has no closing {character}", place=place)
    if character in _CURLY:
        hint = 'Word processors curl quotes. Retype them as straight ones: "'
        return BadInput(f"curly quote {character}", place=place, hint=hint)
    hint = 'Variables go inside quotes: "${name}"' if character == "$" else ""
    return BadInput(f"unexpected {character!r}", place=place, hint=hint)


def _string(source: str, place: Location) -> Text:
    body = source[1:-1]
    if source[0] == "'":
        return template(body, place.shifted(1))
    if DRIVE_PATH.match(body):
        raise BadInput(
            "a backslash starts an escape in double quotes",
            place=place.shifted(3),
            hint=f"Put the path in single quotes: '{body}'",
        )
    return _pieces(body, _QUOTED_PIECE, place.shifted(1))


def _pieces(body: str, pattern: re.Pattern[str], place: Location) -> Text:
    parts: list[Part] = []
    at = 0
    for match in pattern.finditer(body):
        parts += [body[at : match.start()], _piece(match, place.shifted(match.start()))]
        at = match.end()
    return Text.of(*parts, body[at:])


def _piece(match: re.Match[str], place: Location) -> Part:
    match match.lastgroup:
        case "dollar":
            return "${"
        case "variable":
            return Variable(match["variable"])
        case "mark":
            return Mark(match[0])
        case "escape":
            characters: str = json.loads(f'"{match[0]}"')
            if re.search("[\ud800-\udfff]", characters):
                raise BadInput("this escape is half of a character", place=place)
            return characters
        case "open":
            hint = "Write ${name} for a variable, or $${ for the characters themselves."
            raise BadInput("this is not a variable", place=place, hint=hint)
        case _:
            hint = "Write \\\\ for a backslash, or use single quotes."
            raise BadInput("unknown escape", place=place, hint=hint)
