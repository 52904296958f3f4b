"""The YAML of a skill file as a tree of texts, with the places where YAML may surprise a writer."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator

import yaml

from desktop_agent.errors import BadInput, Location

MAX_BYTES = 256 * 1024
MAX_NESTING = 6
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# YAML ends a line at these, and editors don't. It is given Unicode's noncharacters in their place.
_BREAKS, _STAND_INS = "\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2"
_HIDE, _RESTORE = str.maketrans(_BREAKS, _STAND_INS), str.maketrans(_STAND_INS, _BREAKS)
_ODD_SPACE = re.compile(r" *(?:-|[\w-]+: *)?([^\S \t]|[\u200b\u2060\ufeff])")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_CUT_VALUE = re.compile(r"\s+(#(?:[^\s#]| \d).*)")  # "#12" and "# 12", unlike "# a comment"
_QUOTE_IT = "If it belongs to the text, put the whole text in quotes."


def text_of(node: yaml.Node) -> str:
    return str(node.value).translate(_RESTORE)


def unquoted(line: str) -> str | None:
    """The text of a line that is one YAML string and nothing more."""
    try:
        _, token, last = itertools.islice(yaml.scan(line.translate(_HIDE), _LOADER), 3)
    except (yaml.YAMLError, ValueError):
        return None
    if isinstance(token, yaml.ScalarToken) and isinstance(last, yaml.StreamEndToken):
        return str(token.value).translate(_RESTORE)
    return None


class Source:
    def __init__(self, text: str, label: str) -> None:
        self._label = label
        self.lines = re.split(r"\r\n|\r|\n", text)
        self.warnings: list[BadInput] = []

    def at(self, line: int, column: int) -> Location:
        text = self.lines[line] if line < len(self.lines) else ""
        return Location(self._label, line + 1, column + 1, text)

    def place(self, node: yaml.Node | yaml.Event) -> Location:
        assert node.start_mark
        return self.at(node.start_mark.line, node.start_mark.column)

    def compose(self, lines: Iterable[str]) -> yaml.Node | None:
        """`lines` are the file's own, with those left blank that YAML should not read."""
        text = "\n".join(lines).translate(_HIDE)
        if control := _CONTROL.search(text):
            before = text[: control.start()].split("\n")
            raise BadInput(
                f"not valid YAML: the control character U+{ord(control[0]):04X}",
                place=self.at(len(before) - 1, len(before[-1])),
                hint="Delete it. In double quotes, it can be written as an escape.",
            )
        try:
            self._warn(list(self._within_limits(yaml.parse(text, _LOADER))))
            node: yaml.Node | None = yaml.compose(text, _LOADER)
        except yaml.MarkedYAMLError as error:
            raise self._invalid(error) from None
        return node

    def odd_space(self) -> BadInput | None:
        """Text from a web page or a word processor has spaces that YAML takes for letters."""
        for number, line in enumerate(self.lines):
            if found := _ODD_SPACE.match(line):
                name = unicodedata.name(found[1], "control character").lower()
                return BadInput(
                    f"YAML takes this {name} (U+{ord(found[1]):04X}) for a letter",
                    place=self.at(number, found.start(1)),
                    hint="Replace each one with a plain space.",
                )
        return None

    def _within_limits(self, events: Iterable[yaml.Event]) -> Iterator[yaml.Event]:
        """An alias counts as all that it stands for."""
        size = 0
        sizes: dict[str | None, int] = {}
        opened: list[tuple[str | None, int]] = []
        for event in events:
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, size))
                sizes[event.anchor] = MAX_BYTES  # an alias inside it would never end
                size += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, start = opened.pop()
                sizes[anchor] = size - start
            elif isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = len(event.value) + 1
                size += sizes[event.anchor]
            elif isinstance(event, yaml.AliasEvent):
                size += sizes.get(event.anchor, 0)
                if size > MAX_BYTES:
                    raise BadInput(
                        f"with its aliases written out, this is over {MAX_BYTES // 1024} KiB",
                        place=self.place(event),
                    )
            if len(opened) > MAX_NESTING:
                raise BadInput(
                    f"YAML nests at most {MAX_NESTING} deep here", place=self.place(event)
                )
            yield event

    def _warn(self, events: list[yaml.Event]) -> None:
        """Of the parts of a value that YAML drops without a word."""
        aliased = {event.anchor for event in events if isinstance(event, yaml.AliasEvent)}
        for event in events:
            if not isinstance(event, yaml.ScalarEvent) or not event.end_mark:
                continue
            end = self.at(event.end_mark.line, event.end_mark.column)
            if not event.style and (cut := _CUT_VALUE.match(end.text, end.column - 1)):
                place = end._replace(column=cut.start(1) + 1)
                self._dropped(f"`{cut[1][:40]}` as a comment", place)
            if event.anchor and event.anchor not in aliased:
                self._dropped(f"`&{event.anchor}` as an anchor", self.place(event))
            if event.tag and event.tag.startswith("!"):
                self._dropped(f"`{event.tag}` as a tag", self.place(event))

    def _dropped(self, what: str, place: Location) -> None:
        message = f"warning: YAML reads {what}, and leaves it out"
        self.warnings.append(BadInput(message, place=place, hint=_QUOTE_IT))

    def _invalid(self, error: yaml.MarkedYAMLError) -> BadInput:
        """What was left unfinished is noticed on a later line, but is mended where it starts."""
        unfinished = str(error.problem).startswith(("could not find", "found unexpected end"))
        marks = [error.problem_mark, error.context_mark]
        places = [self.at(mark.line, mark.column) for mark in marks if mark]
        if places and (unfinished or not places[0].text.strip()):
            places.reverse()
        place = next(iter(places), None)
        hint = "Steps go under `steps: |`. Other text with `: ` in it goes in quotes."
        if place and "\t" in place.text[: place.column]:
            hint = "Indent with spaces, not tabs."
        elif place and place.text[place.column - 1 :].startswith(("%", "*", "@", "`")):
            hint = f"Text that starts with {place.text[place.column - 1]} goes in quotes."
        return BadInput(f"not valid YAML: {error.problem}", place=place, hint=hint)
