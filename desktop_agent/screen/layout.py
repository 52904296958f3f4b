"""What the places of elements say: their order, and which label names which field."""

import itertools

from desktop_agent.screen.element import CONTAINERS, FIELDS, Box, Element

_LONGEST_LABEL = 60
_NEAR = 250  # pixels within which a text on the left is a label, wherever it stands in the tree
_WORD_GAP = 3  # pixels; a space is part of a text's box
_TICKED = ("checkbox", "radio")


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


def stand_apart(texts: list[Box]) -> bool:
    """They are set side by side or one above the other, and don't flow as a sentence does."""
    for one, other in itertools.pairwise(texts):
        line = min(one.height, other.height)
        is_level = one.y < other.bottom and other.y < one.bottom
        if (is_level and other.x - one.right > _WORD_GAP) or other.y - one.bottom > line * 0.8:
            return True
    return False


def join_labels(root: Element) -> None:
    """Names each unnamed field after the text beside or above it. For a field that shows only a
    placeholder or its choice, that text is a second name."""
    elements = [e for e in root.walk() if e.role not in CONTAINERS]
    in_pages = {e for page in root.walk() if "page" in page.states for e in page.walk()}
    texts = [e for e in elements if _may_be_a_label(e)]
    wanting = [(place, e) for place, e in enumerate(elements) if _wants_a_label(e)]
    # The unnamed choose first, and a label names one field.
    for place, field in sorted(wanting, key=lambda pair: bool(pair[1].name)):
        before, after = elements[max(0, place - 4) : place], elements[place + 1 : place + 5]
        if field.name:
            label = _on_a_page(field, [t for t in before if t in texts], before, [])
            if label and any(map(str.isalpha, label.words)):
                field.alias = label.words.rstrip(": ")
            continue
        free = [t for t in texts if ("covered" in t.states) == ("covered" in field.states)]
        label = _on_a_page(field, free, before, after) if field in in_pages else None
        if label := label or _nearest(field, free):
            texts.remove(label)
            field.name = label.words.rstrip(": ")
            field.states.add("labelled")


def _wants_a_label(element: Element) -> bool:
    is_unnamed = element.role in (*FIELDS, *_TICKED) and not element.name
    return is_unnamed or bool(element.states & {"placeholder", "drop-down"})


def _may_be_a_label(element: Element) -> bool:
    is_short = 0 < len(element.words) <= _LONGEST_LABEL
    is_plain = not element.children and "drop-down" not in element.states
    return element.role in ("text", "cell") and is_short and is_plain


def _nearest(field: Element, texts: list[Element]) -> Element | None:
    gaps = [(gap, text) for text in texts if (gap := _gap(text.box, field)) is not None]
    return min(gaps, key=lambda pair: pair[0])[1] if gaps else None


def _on_a_page(
    field: Element, texts: list[Element], before: list[Element], after: list[Element]
) -> Element | None:
    """Its neighbours in the tree come first, since a text of another pane may be near by chance."""
    last = before[-1] if before and before[-1] in texts else None
    neighbours = [last] if field.name else [t for t in (*before, *after) if t in texts]
    near = _nearest(field, list(filter(None, neighbours)))
    if near and near.box.bottom > field.box.y + 4:  # beside it
        return near
    if (far := _across_the_line(field, before, after)) and far in texts:
        return far
    if near or not last or field.role in _TICKED:
        return near
    is_above = 0 <= field.box.x - last.box.x <= 50 and 0 <= field.box.y - last.box.bottom <= 24
    return last if is_above else None


def _gap(label: Box, field: Element) -> int | None:
    """How far a text is from the places where this field's label would stand."""
    box = field.box
    level = box.y <= label.centre[1] <= box.bottom and label.height * 5 >= box.height
    if field.role in _TICKED:
        return label.x - box.x if level and box.x < label.x <= box.right + 30 else None
    if level and -4 <= box.x - label.right <= _NEAR:
        return box.x - label.right
    if abs(label.x - box.x) <= 20 and -4 <= box.y - label.bottom <= 24 and box.height <= 200:
        return _NEAR + 5 + box.y - label.bottom
    return None


def _across_the_line(field: Element, before: list[Element], after: list[Element]) -> Element | None:
    """A page's settings have the label at one end of a line and the control at the other, often
    with a description under the label. It is the top one of the texts that, taken together, are
    level with the field."""
    box = field.uncut or field.box
    left: list[Element] = []
    for text in reversed(before):
        if text.role != "text" or text.box.x >= box.x or "drop-down" in text.states:
            break
        left.insert(0, text)
    right: list[Element] = []
    for text in after if field.role in _TICKED else ():
        if text.role == "text" and box.x < text.box.x < box.right + _NEAR // 2:
            right.append(text)
        elif right or not box.y <= text.box.centre[1] <= box.bottom:
            break  # what stands between a row's checkbox and its words is passed over
    blocks = [left[n:] for n in range(len(left))] + [right[: n + 1] for n in range(len(right))]

    def offset(block: list[Element]) -> int:
        return abs(Box.around(text.uncut or text.box for text in block).centre[1] - box.centre[1])

    level = [block for block in blocks if offset(block) <= min(box.height, 40) // 2]
    if not level:
        return None
    least = min(map(offset, level))
    return next(block for block in level if offset(block) <= least + 2)[0]
