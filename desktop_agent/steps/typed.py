"""Values that are known to be more than text."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from desktop_agent.errors import TaskFailed, suggest
from desktop_agent.steps import numbers
from desktop_agent.steps.text import Text


def simplified(header: str) -> str:
    """ "First Name:" meets `first_name`, and "Straße" meets `strasse`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", header).casefold())


@dataclass(frozen=True)
class Cells:
    """A row. A column that is no more than a sign or a blank is reached by its number."""

    headers: tuple[str, ...]
    values: tuple[Text, ...]

    def under(self, name: str) -> Text:
        found = [i for i, h in enumerate(self.headers) if simplified(h) == simplified(name)]
        if not found and name.isdecimal() and 1 <= int(name) <= len(self.values):
            found = [int(name) - 1]
        if len(found) > 1:
            hint = f"Write the number of one: {' or '.join(str(i + 1) for i in found)}"
            raise TaskFailed(f'{len(found)} columns are named "{name}".', hint=hint)
        if not found:
            names = [re.sub(r"\W+", "_", h).strip("_").lower() for h in self.headers if h]
            hint = suggest(name, names) or f"The columns are: {', '.join(names)}"
            raise TaskFailed(f'There is no column "{name}".', hint=hint)
        return self.values[found[0]]


Quantity = Decimal | datetime.date
Meaning = Quantity | bool | tuple[Text, ...] | Cells  # a tuple is a list


@dataclass(frozen=True)
class Typed(Text):
    """Its text is never read again, so a sum that comes to 1.204 is not ambiguous."""

    meaning: Meaning = field(kw_only=True, compare=False)


def typed(meaning: Meaning) -> Typed:
    if isinstance(meaning, Decimal):
        text = numbers.plain(meaning)
    elif isinstance(meaning, tuple):
        text = "\n".join(map(str, meaning))
    elif isinstance(meaning, Cells):
        text = "\t".join(map(str, meaning.values))
    else:
        text = str(meaning).lower()
    return Typed(Text.of(text).parts, meaning=meaning)


def list_of(items: Iterable[str]) -> Typed:
    return typed(tuple(map(Text.of, items)))


def row_of(headers: Iterable[str], cells: Iterable[str]) -> Typed:
    return typed(Cells(tuple(headers), tuple(map(Text.of, cells))))


def meaning_of(text: Text) -> Meaning | None:
    return text.meaning if isinstance(text, Typed) else None
