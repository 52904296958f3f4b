"""Strings in steps: plain characters, `${variables}` and wildcards, kept apart."""

from __future__ import annotations

import enum
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby


@dataclass(frozen=True)
class Variable:
    name: str

    @property
    def root(self) -> str:
        """Its name without a part or a format: `file` for `file.stem`."""
        return re.split(r"[.:]", self.name)[0]

    @property
    def secret(self) -> str | None:
        return self.name.removeprefix("secret:") if self.name.startswith("secret:") else None


class Mark(enum.Enum):
    """A character that has a meaning of its own inside double quotes."""

    WILDCARD = "*"
    SUBMENU = ">"


Part = str | Variable | Mark


@dataclass(frozen=True)
class Text:
    parts: tuple[Part, ...] = ()
    _origins: tuple[tuple[Part, bool], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, *parts: Part) -> Text:
        """Builds the one canonical form: no empty part, and no two plain parts in a row."""
        merged: list[Part] = []
        for is_plain, run in groupby((p for p in parts if p != ""), lambda p: isinstance(p, str)):
            alike = list(run)
            merged += ["".join(map(str, alike))] if is_plain else alike
        return cls(tuple(merged))

    @classmethod
    def joined(cls, origins: Iterable[tuple[Part, bool]]) -> Text:
        pieces = tuple(origins)
        return cls(cls.of(*(part for part, _ in pieces)).parts, pieces)

    @property
    def variables(self) -> list[Variable]:
        return [part for part in self.parts if isinstance(part, Variable)]

    @property
    def origins(self) -> tuple[tuple[Part, bool], ...]:
        """The text in pieces, each with whether it came from a variable."""
        return self._origins or tuple((part, isinstance(part, Variable)) for part in self.parts)

    def keeping(self, marks: Iterable[Mark]) -> Text:
        """Turns every other mark into a plain character."""
        return Text.of(
            *(p.value if isinstance(p, Mark) and p not in marks else p for p in self.parts)
        )

    def bind(self, lookup: Callable[[Variable], Text]) -> Text:
        origins: list[tuple[Part, bool]] = []
        for part, given in self.origins:
            if isinstance(part, Variable):
                origins += [(inner, True) for inner in lookup(part).parts]
            else:
                origins.append((part, given))
        return Text.joined(origins)

    def __str__(self) -> str:
        return "".join(map(_plain, self.parts))


def _plain(part: Part) -> str:
    if isinstance(part, Variable):
        return "${" + part.name + "}"
    return part.value if isinstance(part, Mark) else part
