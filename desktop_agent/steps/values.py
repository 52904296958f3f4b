"""What steps do with values: read them as numbers or dates, format, compare and add them."""

import contextlib
import datetime
import decimal
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

from desktop_agent.errors import BadInput, TaskFailed, suggest
from desktop_agent.steps import dates, numbers, printer
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Quantity, Typed, meaning_of, typed

T = TypeVar("T")
DAYS = {"date:yesterday": -1, "date:today": 0, "date:tomorrow": 1}
ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
    "is": operator.eq,
    "is not": operator.ne,
}
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_TRUE = ("true", "yes", "y", "on", "1", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "sí")
_FALSE = ("false", "no", "n", "off", "0", "falsch", "nein", "faux", "non", "falso")
_QUOTIENT = decimal.Context(prec=28, rounding=decimal.ROUND_HALF_UP)
_LONGEST_SHOWN = 80


def _read(read: Callable[[str], T], text: Text) -> T:
    """The readers say what is wrong with a text, and this puts the text in front."""
    try:
        return read(str(text))
    except BadInput as error:
        message = f"{printer.brief(str(text), _LONGEST_SHOWN)} {error.message}."
        raise TaskFailed(message, hint=error.hint) from None


def number(text: Text, written: str = "") -> Decimal:
    known = meaning_of(text)
    return known if isinstance(known, Decimal) else _read(lambda t: numbers.read(t, written), text)


def date(text: Text, written: str = "", *, strict: bool = False) -> datetime.date:
    if isinstance(known := meaning_of(text), datetime.date):
        return known
    return _read(lambda t: (dates.read_input if strict else dates.read)(t, written), text)


def boolean(text: Text) -> bool:
    def read(word: str) -> bool:
        if (word := word.strip().casefold()) not in (*_TRUE, *_FALSE):
            raise BadInput("is neither true nor false", hint="Write true, false, yes or no.")
        return word in _TRUE

    return _read(read, text)


def choice(text: Text, options: tuple[str, ...]) -> str:
    """The option as it is listed, whatever the case and the spacing of the text."""

    def loose(words: str) -> str:
        return " ".join(words.split()).casefold()

    def read(words: str) -> str:
        fitting = [words] if words in options else [o for o in options if loose(o) == loose(words)]
        if len(fitting) != 1:
            raise BadInput(f"is not one of: {', '.join(options)}", hint=suggest(words, options))
        return fitting[0]

    return _read(read, text)


def quantity(text: Text) -> Quantity:
    return date(text) if _is_date(text) else number(text)


def _is_date(text: Text) -> bool:
    known = meaning_of(text)
    return isinstance(known, datetime.date) or (known is None and dates.has_shape(str(text)))


def as_written(text: Text, written: str) -> Typed:
    """A number or a date, whichever `written` is a pattern for."""
    if numbers.is_example(written):
        return typed(number(text, written))
    return typed(date(text, written))


def split_format(name: str) -> tuple[str, str]:
    """A variable's own name and its format, from what stands between ${ and }."""
    colons = 2 if name.startswith("secret:") or ":".join(name.split(":")[:2]) in DAYS else 1
    pieces = name.split(":")
    return ":".join(pieces[:colons]), ":".join(pieces[colons:])


def is_format(spec: str) -> bool:
    return numbers.is_format(spec) or dates.is_format(spec)


def formatted(text: Text, spec: str) -> Text:
    if not spec or text.variables or not text.parts:
        return text
    if not numbers.is_format(spec):
        return Text.of(dates.formatted(date(text), spec))
    shown, rounded = numbers.formatted(number(text), spec)
    return Text.of(shown) if rounded is None else Typed((shown,), meaning=rounded)


def compare(left: Text, sign: str, right: Text) -> bool:
    if _is_date(left) or _is_date(right):
        return ORDERS[sign](date(left), date(right))
    return ORDERS[sign](number(left), number(right))


def means_the_same(subject: Text, other: Text) -> bool:
    """A sum of 120.00 is "120", and a boolean that is true is "yes"."""
    known = meaning_of(subject)
    with contextlib.suppress(TaskFailed):
        if isinstance(known, bool):
            return known == boolean(other)
        if isinstance(known, Decimal | datetime.date):
            return known == quantity(other)
    return False


def calculate(left: Quantity, sign: str, right: Quantity) -> Quantity:
    if not isinstance(left, Decimal) or not isinstance(right, Decimal):
        return _with_days(left, sign, right)
    if sign == "/" and not right:
        raise TaskFailed(f"{numbers.plain(left)} can't be divided by zero.")
    with decimal.localcontext(numbers.EXACT):
        result: Decimal = _SUMS[sign](left, right)
    if result.adjusted() >= numbers.MAX_DIGITS or (
        result and result.adjusted() < -numbers.MAX_DIGITS
    ):
        raise TaskFailed(f"The result has more than {numbers.MAX_DIGITS} digits.")
    return result


def _with_days(left: Quantity, sign: str, right: Quantity) -> Quantity:
    if isinstance(left, datetime.date):
        if isinstance(right, datetime.date) and sign == "-":
            return Decimal((left - right).days)
        if isinstance(right, Decimal) and sign in "+-" and right == int(right):
            with contextlib.suppress(OverflowError):
                return left + datetime.timedelta(int(right) if sign == "+" else -int(right))
    raise TaskFailed(
        f"{left} {sign} {right} can't be worked out.",
        hint="A date takes + or - a whole number of days, or - another date.",
    )


def tidied(result: Decimal, places: int) -> Decimal:
    """With no zeros at its end beyond `places`. One that never ends, as 1 / 3, is rounded."""
    if len(result.as_tuple().digits) > 2 * numbers.MAX_DIGITS:
        result = _QUOTIENT.plus(result)
    whole, _, fraction = numbers.plain(result).partition(".")
    return Decimal(f"{whole}.{fraction.rstrip('0').ljust(places, '0')}")
