"""Numbers as screens and documents show them, read exactly, and written in a format."""

import decimal
import re
import unicodedata
from decimal import Decimal

from desktop_agent.errors import BadInput

MAX_DIGITS = 40
EXACT = decimal.Context(prec=4 * MAX_DIGITS, rounding=decimal.ROUND_HALF_UP)
# Digits with their marks. A space is part of them only before a group of three.
DIGITS = r"(?:\d{1,3}(?:[ \xa0\u202f\u2009]\d{3}(?!\d))+(?:[.,]\d+)?|[.,]?\d+(?:[.,'’]\d+)*)"

_SHOWN = re.compile(rf"(?P<before>\D*?)(?P<digits>{DIGITS})(?P<after>\D*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3}")  # the second is Indian
_MINUS = str.maketrans("−–", "--")
_CURRENCY_WORDS = ("kr", "zł", "fr", "sfr", "kč", "ft", "lei", "rs", "r", "euro", "円", "元")
_EXAMPLE = re.compile(r"1(?P<group>[.,' ]?)234(?:(?!(?P=group)\d)(?P<point>[.,])(?P<places>\d+))?")
_SPEC = re.compile(r"\+?(0?[1-9]\d?)?,?(d|(\.(?P<places>\d\d?))?(?P<kind>[f%]))")


def read(text: str, written: str = "") -> Decimal:
    """`written` is an example such as 1.234,56. It says which mark is the decimal one."""
    if any(unicodedata.category(c) == "No" for c in text[: 2 * MAX_DIGITS]):  # as in 10² and 1½
        raise BadInput("is not a number")
    shown = unicodedata.normalize("NFKC", text).translate(_MINUS).strip()
    match = _SHOWN.fullmatch(shown) if len(shown) <= 2 * MAX_DIGITS else None
    negative = _is_negative(match["before"], match["after"]) if match else None
    if not match or negative is None:
        raise BadInput("is not a number")
    digits = re.sub("[ '’]", "_", match["digits"])
    points = _EXAMPLE.findall(written)[0][1] if written else ".,"
    readings = sorted({n for point in points if (n := _with_point(digits, point)) is not None})
    if not readings:
        raise BadInput(f"is not a number like {written}" if written else "is not a number")
    if len(readings) > 1:
        raise BadInput(
            f"is ambiguous: it may be {plain(readings[0])} or {plain(readings[1])}",
            hint='On the input or in `set`, say how it is `written`: "1,234.56" or "1.234,56".',
        )
    return readings[0].copy_negate() if negative else readings[0]


def _is_negative(before: str, after: str) -> bool | None:
    """None if anything but one sign and a currency stands around the digits."""
    after = re.sub(r"^[.,]-+", "", after)  # 50,- is fifty
    signs = re.sub(r"[^-+()]", "", before), re.sub(r"[^-+()]", "", after)
    units = re.sub(r"[-+()]", " ", f"{before} {after}").split()
    if len(units) > 2 or not all(map(_is_currency, units)):
        return None
    meanings = {("", ""): False, ("+", ""): False, ("-", ""): True, ("", "-"): True}
    return True if signs == ("(", ")") else meanings.get(signs)


def _is_currency(unit: str) -> bool:
    if unicodedata.category(unit[-1]) == "Sc":
        return re.fullmatch("[A-Z]{0,2}", unit[:-1]) is not None  # $ and US$, but not 5 k€
    from babel.numbers import is_currency

    return unit.rstrip(".").casefold() in _CURRENCY_WORDS or is_currency(unit)


def _with_point(digits: str, point: str) -> Decimal | None:
    whole, _, fraction = digits.partition(point)
    other = "," if point == "." else "."
    if "_" not in whole:
        whole = whole.replace(other, "_")
    if not re.fullmatch(r"\d*", fraction):
        return None
    if not re.fullmatch(r"\d*", whole) and not _GROUPED.fullmatch(whole):
        return None
    return Decimal(f"{whole.replace('_', '')}.{fraction}")


def plain(number: Decimal) -> str:
    """With no exponent, no groups and no minus before a zero."""
    return format(number, "zf")


def is_example(written: str) -> bool:
    match = _EXAMPLE.fullmatch(written)
    return bool(match and match["point"])


def is_format(spec: str) -> bool:
    return bool(_SPEC.fullmatch(spec) or _EXAMPLE.fullmatch(spec))


def formatted(number: Decimal, spec: str) -> tuple[str, Decimal | None]:
    """The text, and the number that it stands for unless it is a label, such as 007 or 19%.
    A half is rounded away from zero, as on an invoice."""
    with decimal.localcontext(EXACT):
        if example := _EXAMPLE.fullmatch(spec):
            text = format(number, f"z,.{len(example['places'] or '')}f")
            marks = {ord(","): example["group"], ord("."): example["point"]}
            return text.translate(marks), Decimal(text.replace(",", ""))
        text = format(number, re.sub(r"^\+?", r"\g<0>z", spec.replace("d", ".0f")))
    is_label = spec.endswith("%") or spec.lstrip("+")[0].isdigit()
    return text, None if is_label else Decimal(text.replace(",", ""))
