"""What the places of elements say: their order, which belong together, and which label names
which field."""

import itertools
from collections import Counter

from desktop_agent.screen.element import FIELDS, Box, Element

_LONGEST_LABEL = 60


def in_reading_order(groups: list[list[Element]]) -> list[Element]:
    """Orders sibling groups by lines from the top, and each line from the left."""
    placed = [(Box.around(e.box for e in group), group) for group in groups if group]
    lines: list[list[tuple[Box, list[Element]]]] = []
    for box, group in sorted(placed, key=lambda pair: pair[0].y):
        if lines and box.y < lines[-1][0][0].centre[1]:
            lines[-1].append((box, group))
        else:
            lines.append([(box, group)])
    return [e for line in lines for _, group in sorted(line, key=lambda p: p[0].x) for e in group]


def records(groups: list[list[Element]], plain: list[bool]) -> list[list[Element]]:
    """Keeps together each of those `plain` sibling groups that repeat a button beside words of
    their own, as the entries of an inbox or a shop do. It is named after its first words."""
    counts = Counter(name for group in groups for name in _buttons(group))
    repeated = {name for name, count in counts.items() if count > 1}
    holding = [n for n, group in enumerate(groups) if _buttons(group) & repeated]
    if holding and not any(_title(groups[n]) for n in holding):
        return _cut_after_buttons(groups, holding)
    return [_record(g) if n in holding and plain[n] else g for n, g in enumerate(groups)]


def _cut_after_buttons(groups: list[list[Element]], holding: list[int]) -> list[list[Element]]:
    """A browser leaves bare boxes out, so that all the entries' parts are siblings."""
    ends = [n + 1 for n in holding if n + 1 not in holding]
    following = ((groups[n - 1][-1], e) for n in ends for group in groups[n:][:1] for e in group)
    if len(ends) < 2 or any(labels_from_behind(*pair) for pair in following):
        return groups
    cuts = [max(0, 2 * ends[0] - ends[1]), *ends]
    entries = ([e for group in groups[a:b] for e in group] for a, b in itertools.pairwise(cuts))
    return [*groups[: cuts[0]], *map(_record, entries), *groups[ends[-1] :]]


def labels_from_behind(button: Element, text: Element) -> bool:
    """The words follow the button on its line, so those before it are another's."""
    box = button.box
    return text.role == "text" and box.y <= text.box.centre[1] < box.bottom


def _buttons(group: list[Element]) -> set[str]:
    return {e.name for e in group if e.role == "button" and e.name}


def _title(group: list[Element]) -> str:
    return next((e.name for e in group if e.role in ("text", "link") and e.name), "")


def _record(group: list[Element]) -> list[Element]:
    if not (title := _title(group)):
        return group
    shown = [e for e in group if "offscreen" not in e.states]
    box, states = Box.around(e.box for e in shown or group), set() if shown else {"offscreen"}
    return [Element("group", title, box, states=states, children=group)]


def join_labels(root: Element) -> None:
    """Names each unnamed field after the text beside or above it."""
    elements = list(root.walk())
    texts = [
        e
        for e in elements
        if e.role in ("text", "cell") and 0 < len(e.words) <= _LONGEST_LABEL and not e.children
    ]
    for field in elements:
        if field.name or field.role not in (*FIELDS, "checkbox", "radio"):
            continue
        gaps = [(gap, t) for t in texts if (gap := _gap(t.box, field)) is not None]
        if gaps:
            label = min(gaps, key=lambda pair: pair[0])[1]
            field.name = label.words.rstrip(": ")
            texts.remove(label)


def _gap(label: Box, field: Element) -> int | None:
    """How far a text is from the places where this field's label would stand."""
    box = field.box
    level = box.y <= label.centre[1] <= box.bottom and label.height * 5 >= box.height
    if field.role in ("checkbox", "radio"):
        return label.x - box.x if level and box.x < label.x <= box.right + 30 else None
    if level and -4 <= box.x - label.right <= 250:
        return box.x - label.right
    if abs(label.x - box.x) <= 20 and -4 <= box.y - label.bottom <= 24 and box.height <= 200:
        return 250 + box.y - label.bottom
    return None
