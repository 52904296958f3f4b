"""Dates as screens and documents show them, and the patterns that read and write them."""

import contextlib
import datetime
import re
from functools import cache

from desktop_agent.errors import BadInput

_ISO = r"(\d{4})-(\d\d)-(\d\d)(?:[T ]00:00(?::00)?)?"
_YEAR_FIRST = r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?"
_YEAR_LAST = r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4})"
_DAY, _MONTH = r"(\d\d?)(?:st|nd|rd|th|er|\.)?", r"([^\W\d_]{3,10})\.?"
_DAY_MONTH = rf"{_DAY}[ -]?(?:of |de )?{_MONTH},?[ -]?(?:de )?(\d{{4}})"
_MONTH_DAY = rf"{_MONTH} ?{_DAY}(?:, ?| )(\d{{4}})"
SHAPES = "|".join((_YEAR_FIRST, _YEAR_LAST, _DAY_MONTH, _MONTH_DAY))

_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
_LETTERS = {"YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "DD": "%d"}
_FORMAT = re.compile(r"([^%]*%(-?[dm]|[aAbBjuwyYUWGV%]))+[^%]*")
_SAY_HOW = "Write it as {}, or say how dates are `written`, on the input or in `set`: {}"


def is_iso(text: str) -> bool:
    return bool(re.fullmatch(_ISO, text.strip()))


def has_shape(text: str) -> bool:
    return bool(re.fullmatch(SHAPES, " ".join(text.split()))) or is_iso(text)


def read(text: str, written: str = "") -> datetime.date:
    """An ISO date, or one in the pattern `written`. With no pattern, any that has one reading."""
    text = " ".join(text.split())
    if written:
        with contextlib.suppress(ValueError):
            return datetime.datetime.strptime(text, _directives(written)).date()
        if not is_iso(text):
            raise BadInput(f"is not a date written {written}")
    readings = _readings(text)
    if len(readings) > 1:
        first, second = (f"{day.day} {day:%B %Y} ({day})" for day in readings)
        mark = re.sub(r"\d", "", text)[0]
        patterns = f'"%d{mark}%m{mark}%Y" or "%m{mark}%d{mark}%Y"'
        raise BadInput(
            f"is ambiguous: it may be {first} or {second}",
            hint=_SAY_HOW.format("year-month-day", patterns),
        )
    if not readings:
        raise BadInput("is not a date", hint=_SAY_HOW.format("2027-01-31", '"%d.%m.%y"'))
    return readings[0]


def read_input(text: str, written: str = "") -> datetime.date:
    """Stricter than `read`: one row's 25/01/2027 must not pass where the next row's 03/01 can't."""
    day = read(text, written)
    if not written and not is_iso(text):
        raise BadInput("is not an ISO date", hint=_SAY_HOW.format(day, '"%d.%m.%Y"'))
    return day


def _readings(text: str) -> list[datetime.date]:
    candidates: list[tuple[str, str | int, str]] = []
    if match := re.fullmatch(_ISO, text) or re.fullmatch(_YEAR_FIRST, text):
        candidates = [(match[1], match[2], match[3])]
    elif match := re.fullmatch(_YEAR_LAST, text):
        candidates = [(match[4], match[3], match[1]), (match[4], match[1], match[3])]
    elif match := re.fullmatch(_DAY_MONTH, text):
        candidates = [(match[3], _months().get(match[2].casefold(), 0), match[1])]
    elif match := re.fullmatch(_MONTH_DAY, text):
        candidates = [(match[3], _months().get(match[1].casefold(), 0), match[2])]
    found = []
    for year, month, day in candidates:
        with contextlib.suppress(ValueError):
            found.append(datetime.date(int(year), int(month), int(day)))
    return list(dict.fromkeys(found))


def month_in(text: str) -> tuple[int, int] | None:
    """The year and the month that a calendar's heading names."""
    if found := re.search(r"(?<!\d)(\d{4}) ?[-/.年] ?(0?[1-9]|1[0-2])(?!\d)", text):
        return int(found[1]), int(found[2])
    if not (year := re.search(r"(?<!\d)\d{4}(?!\d)", text)):
        return None
    named = (_months().get(word.casefold()) for word in re.findall(r"[^\W\d_]{3,}", text))
    month = next(filter(None, named), None)
    return (int(year[0]), month) if month else None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.rstrip(".").casefold(): number
        for language in _LANGUAGES
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, context, language).items()
    }


def _directives(written: str) -> str:
    """DD.MM.YYYY means the same as %d.%m.%Y."""
    if "%" in written:
        return written.replace("%-", "%")
    return re.sub("|".join(_LETTERS), lambda m: _LETTERS[m[0].upper()], written, flags=re.I)


def is_pattern(written: str) -> bool:
    """Whether it holds a whole date, so that a date written in it can be read back."""
    sample, pattern = datetime.datetime(2027, 11, 25), _directives(written)
    try:
        return datetime.datetime.strptime(sample.strftime(pattern), pattern) == sample
    except (ValueError, re.error):
        return False


def is_format(spec: str) -> bool:
    return bool(_FORMAT.fullmatch(spec))


def formatted(day: datetime.date, spec: str) -> str:
    """%-d and %-m have no leading zero. Windows lacks them, so they are put in here."""
    unpadded = {"%-d": str(day.day), "%-m": str(day.month), "%%": "%%"}
    return day.strftime(re.sub("%%|%-[dm]", lambda match: unpadded[match[0]], spec))
