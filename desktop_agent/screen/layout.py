"""What the places of elements say: their order, which belong together, and which label names
which field."""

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

    def buttons(group: list[Element]) -> set[str]:
        return {e.name for e in group if e.role == "button" and e.name}

    counts = Counter(name for group in groups for name in buttons(group))

    def kept(group: list[Element]) -> list[Element]:
        repeated = {name for name in buttons(group) if counts[name] > 1}
        title = next((e.name for e in group if e.role in ("text", "link") and e.name), "")
        if not (repeated and title):
            return group
        shown = [e for e in group if "offscreen" not in e.states]
        box, states = Box.around(e.box for e in shown or group), set() if shown else {"offscreen"}
        return [Element("group", title, box, states=states, children=group)]

    return [kept(group) if own else group for group, own in zip(groups, plain, strict=True)]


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
