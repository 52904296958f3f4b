"""Whether what a field or a cell shows is the text that was entered."""

import contextlib
import datetime
import re
from decimal import Decimal
from typing import NamedTuple

from desktop_agent.errors import TaskFailed
from desktop_agent.steps import printer

_LONGEST_NUMBER = 60  # characters
_CURRENCY = r"[A-Z]{0,2}[$¢£¥֏฿₠-₿]|[A-Z]{3}|kr\.?|zł|Kč|Ft"
_UNIT = r"""[%°"″]|°[CF]|p[tcx]|[ckm]?m|in|ft|em|dpi|k?g|lbs?|oz|m?[ls]|sec|min|h|[kKMG]i?B"""
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?P<currency>{_CURRENCY})? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?) ?(?P<unit>[^\d\s.,()+-]\D{0,11})?"
)
_DECIMAL_POINT = re.compile(r"(\d*|\d{1,3}(,\d{2,3})*,\d{3}|\d{1,3}([' ]\d{3})+)(\.\d*)?")
_DECIMAL_COMMA = re.compile(r"(\d*|\d{1,3}([.' ]\d{3})+)(,\d+)?")
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    r"\d{4}([./-])\d\d?\2\d\d?|\d\d?([./-])\d\d?\3(\d\d|\d{4})"
    rf"|\d\d?[ -]{_MONTH}[ -]\d{{4}}|{_MONTH} \d\d?,? \d{{4}}"
)
_DATE = re.compile(rf"({_DAY})([ T]{_TIME})?|{_TIME}", re.I)


class Number(NamedTuple):
    amount: Decimal
    unit: str  # a currency, a percent sign or any short word after the digits


def number(text: str) -> Number | None:
    """Reads 1,234.5 and 1.234,5. Where both would do, as in 1,234, the comma groups thousands."""
    if len(text) > _LONGEST_NUMBER:
        return None
    text = " ".join(text.replace("−", "-").split())
    if owed := re.fullmatch(r"\((.*[.$£€].*)\)", text):  # as accountants write a negative amount
        text = f"-{owed[1]}"
    if not (found := _NUMBER.fullmatch(text)):
        return None
    if _DECIMAL_POINT.fullmatch(digits := found["digits"]):
        plain = re.sub(r"[,' ]", "", digits)
    elif _DECIMAL_COMMA.fullmatch(digits):
        plain = re.sub(r"[.' ]", "", digits).replace(",", ".")
    else:
        return None
    sign = "-" if "-" in (found["sign"], found["late_sign"]) else ""
    return Number(Decimal(sign + plain), (found["currency"] or "") + (found["unit"] or ""))


def is_date(text: str) -> bool:
    """A day with its year, or a time of day. 3/4 is neither."""
    return bool(_DATE.fullmatch(text))


def has_known_unit(found: Number) -> bool:
    return bool(re.fullmatch(f"|{_CURRENCY}|{_UNIT}", found.unit))


def same_number(value: str, text: str, *, any_unit: bool = False) -> bool:
    """The field may add a unit, or leave out a currency's sign. It may not change either."""
    shown, given = number(value), number(text)
    # To many, 12.500 is twelve thousand. Only a spin box may drop its zeros.
    if (
        not any_unit
        and re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)", text)
        and text.startswith(value)
    ):
        return value == text
    if not shown or not given or shown.amount != given.amount:
        return False
    if re.match(r"0\d|\+\d{6}|\+\d+ ", text.strip()):  # a code or a phone number
        return False
    if not given.unit:
        return any_unit or has_known_unit(shown)
    if not shown.unit:
        return len(given.unit) == 1 and bool(re.fullmatch(_CURRENCY, given.unit))
    return shown.unit.casefold() == given.unit.casefold()


def formatted(value: str, text: str) -> bool:
    """Whether a field has only dressed the text up: changed its case, added separators, or written
    the same number another way."""
    if same_number(value, text):
        return True
    if is_date(text):  # a mask that regroups its digits makes it another day
        return _date_parts(value) == _date_parts(text)
    if re.fullmatch(r"[\d\s()+/-]{6,}", text) and not text.startswith("-"):
        return _regrouped(value, text)
    return _spaced_out(value, text)


def same_day(value: str, text: str) -> bool:
    """A date field may show 2027-03-09 in its own way once it has been left."""
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text) or len(re.findall(r"\d+|[A-Z]", value)) < 3:
        return False
    from dateutil import parser

    with contextlib.suppress(ValueError, OverflowError):
        day = datetime.date.fromisoformat(text)
        orders = (False,) if re.match(r"\d{4}", value) else (False, True)
        return any(parser.parse(value, dayfirst=first).date() == day for first in orders)
    return False


def _date_parts(text: str) -> list[str]:
    return [part.lstrip("0") for part in re.findall(r"\d+|[^\W\d_]+", text.casefold())]


def _regrouped(value: str, text: str) -> bool:
    """A phone or card number. One dot would be a decimal point, and a hyphen in front a minus."""
    if not re.fullmatch(r"(?!\s*-)[\d\s()+/._-]+", value) or value.count(".") == 1:
        return False
    same_digits = re.sub(r"\D", "", text) == re.sub(r"\D", "", value)
    return same_digits and ("+" in value or "+" not in text)


def _spaced_out(value: str, text: str) -> bool:
    """A code may also lose its spaces. Words may not run together."""
    is_code = re.search(r"\d", text) and not re.search(r"\b[^\W\d][a-z]+\b", text)
    wanted = ("" if is_code else " ").join(text.casefold().split())
    shown = " ".join(value.casefold().split())
    if not wanted or shown[:1] != wanted[0] or shown[-1:] != wanted[-1]:
        return False
    at = 0
    for character in shown:
        if wanted[at : at + 1] == character or (wanted[at : at + 1], character) == (" ", "-"):
            at += 1
        elif character not in " -":
            return False
    return at == len(wanted)


def mismatch(name: str, value: str, text: str, hint: str = "") -> TaskFailed:
    return TaskFailed(
        f"{name} holds {printer.brief(value)} instead of {printer.brief(text)}", hint=hint
    )
