"""Tests conditions on values. It needs no screen and no disk."""

from desktop_agent.errors import BadInput
from desktop_agent.screen import match
from desktop_agent.steps import patterns, printer, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text, Variable


class Comparisons:
    def __init__(self) -> None:
        self.seen = ""  # what the last false test saw instead
        self.found: dict[str, Text] = {}  # by each `find` that made the last test true

    def holds(self, condition: s.Condition) -> bool:
        self.found = {}
        return self._holds(condition)

    def _holds(self, condition: s.Condition) -> bool:
        match condition:
            case s.Either(options):
                return any(map(self.holds, options))
            case s.Both(parts):
                return all(self._holds(s.bind(part, self._just_found)) for part in parts)
            case s.Not(inner):
                holds, self.seen = not self._holds(inner), ""
                return holds
            case s.Is(subject, value, negated):
                return any(_is(shown, value) != negated for shown in self._values(subject))
            case s.Contains(subject, value):
                anywhere = tuple(Text.of(Mark.WILDCARD, *v.parts, Mark.WILDCARD) for v in value)
                return any(_is(shown, anywhere) for shown in self._values(subject))
            case s.Compare(subject, sign, other):
                return any(values.compare(shown, sign, other) for shown in self._values(subject))
            case s.Found(alternatives, text):
                found = patterns.search(alternatives, str(self._values(text)[0]))
                self.found |= found or {}
                return found is not None
        return self._is_so(condition)

    def _just_found(self, variable: Variable) -> Text:
        """After `find … and`, the rest of a condition may use the blanks."""
        name, spec = values.split_format(variable.name)
        return values.formatted(self.found[name], spec) if name in self.found else Text.of(variable)

    def _values(self, subject: s.Target | Text) -> list[Text]:
        """One value, or none if the target is not there."""
        shown = [subject] if isinstance(subject, Text) else self._shown(subject)
        if shown:
            self.seen = f"It is {printer.brief(str(shown[0]))}."
        return shown

    def _shown(self, target: s.Target) -> list[Text]:
        raise BadInput(f"{printer.target(target)} is no value, and only values can be tested here")

    def _is_so(self, condition: s.Condition) -> bool:
        """For the conditions that speak of the screen or the disk."""
        raise BadInput(f"{printer.condition(condition)}: only values can be tested here")


def _is(shown: Text, value: s.Name) -> bool:
    return _equals(value, str(shown)) or any(values.means_the_same(shown, v) for v in value)


def _equals(value: s.Name, text: str) -> bool:
    """Values are data: unlike names, they must match in case and spacing, but for their ends."""
    options = [match.pieces(option) for option in value]
    return any(
        match.captures(runs, t) is not None for runs in options for t in (text, text.strip())
    )
