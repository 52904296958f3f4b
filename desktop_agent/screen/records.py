"""Finds the entries of an inbox or a shop on a page that doesn't mark them as such."""

import itertools
from collections import Counter

from desktop_agent.screen.element import Box, Element

Part = list[Element]  # what one child of a box has become
_SAME_GAP = 4  # pixels by which two gaps may differ and look alike


def records(parts: list[Part], plain: list[bool]) -> list[Part]:
    """Keeps together each of those `plain` sibling parts that repeat a button beside words of
    their own. It is named after its first words."""
    counts = Counter(name for part in parts for name in _buttons(part))
    repeated = {name for name, count in counts.items() if count > 1}
    holding = [n for n, part in enumerate(parts) if _buttons(part) & repeated]
    if holding and not any(_title(parts[n]) for n in holding):
        return _cut(parts, holding)
    if holding:  # an entry whose buttons differ from the others' is one all the same
        holding = [n for n, part in enumerate(parts) if _is_like(part, parts[holding[0]])] + holding
    return [_record(part) if n in holding and plain[n] else part for n, part in enumerate(parts)]


def labels_from_behind(button: Element, text: Element) -> bool:
    """The words follow the button on its line, so those before it are another's."""
    box = button.box
    return text.role == "text" and box.y <= text.box.centre[1] < box.bottom


def _is_like(part: Part, entry: Part) -> bool:
    def start(elements: Part) -> list[tuple[str, int]]:
        return [(element.role, element.box.x) for element in elements[:3]]

    return bool(_buttons(part)) and start(part) == start(entry)


def _cut(parts: list[Part], holding: list[int]) -> list[Part]:
    """A browser leaves bare boxes out, so that all the entries' parts are siblings. Then each run
    of repeated buttons is in an entry of its own, and the boxes tell where that ends."""
    starts = [n for n in holding if n - 1 not in holding]
    ends = [n + 1 for n in holding if n + 1 not in holding]
    if len(ends) < 2:
        return parts
    between = [range(end, start + 1) for end, start in zip(ends, starts[1:], strict=False)]
    gaps = [_gaps(parts, *each) for each in zip(starts, between, ends[1:], strict=False)]
    if not all(gaps):
        return parts
    widest = list(map(_widest, gaps))
    latest = [max(each) for each in gaps]
    # Where most entries begin with the line of their buttons, all do.
    beginning = sum(len(gaps[n]) > 1 and widest[n] == [last] for n, last in enumerate(latest))
    if beginning * 2 > len(gaps):
        cuts = latest
    else:
        late = _has_words_after_its_buttons(parts, starts, ends)
        cuts = [places[-1] if late else places[0] for places in widest]
    first = _line_start(parts, max(0, starts[0] - (starts[1] - cuts[0])))
    last = min(len(parts), ends[-1] + cuts[-1] - ends[-2])
    entries = (_joined(parts[a:b]) for a, b in itertools.pairwise([first, *cuts, last]))
    return [*parts[:first], *map(_record, entries), *parts[last:]]


def _gaps(parts: list[Part], start: int, places: range, end: int) -> dict[int, int]:
    """The places between two entries' buttons at which one may end, and the gap at each."""
    buttons, earlier = _box(parts[places[0] - 1]), parts[max(0, places[0] - 5) : places[-1]]
    words = (e.box for e in _joined(earlier) if e.role != "button")
    if not any(box.y < buttons.bottom and buttons.y < box.bottom for box in words):
        return {places[0]: 0}  # a button on a line of its own ends a card
    gaps = {}
    for place in places:
        above, below = _box(_joined(parts[start:place])), _box(_joined(parts[place:end]))
        if below.y - above.bottom >= -2:
            gaps[place] = below.y - above.bottom
        elif below.x >= above.right and _box(parts[place]).bottom <= buttons.y:
            gaps[place] = below.x - above.right  # the next card of a grid
    inner = _joined(parts[places[0] : places[-1]])
    if gaps or (inner and labels_from_behind(parts[places[0] - 1][-1], inner[0])):
        return gaps
    return {places[0]: 0}


def _widest(gaps: dict[int, int]) -> list[int]:
    return [place for place, gap in gaps.items() if gap >= max(gaps.values()) - _SAME_GAP]


def _line_start(parts: list[Part], place: int) -> int:
    """The first entry may have more on its first line than the second, such as a badge."""
    while place:
        earlier, box = _box(parts[place - 1]), _box(parts[place])
        if not (box.y <= earlier.centre[1] <= box.bottom and 0 <= box.x - earlier.right <= 40):
            break
        place -= 1
    return place


def _has_words_after_its_buttons(parts: list[Part], starts: list[int], ends: list[int]) -> bool:
    """Where gaps don't tell: what follows the first entry's buttons is also found after the last
    one's, and not before the first entry."""

    def is_alike(place: int) -> bool:
        if not 0 <= place < len(parts):
            return False
        one, other = parts[ends[0]][0], parts[place][0]
        return (one.role, one.box.x, one.box.height) == (other.role, other.box.x, other.box.height)

    return is_alike(ends[-1]) and not is_alike(starts[0] - (starts[1] - ends[0]))


def _joined(parts: list[Part]) -> Part:
    return [element for part in parts for element in part]


def _box(part: Part) -> Box:
    return Box.around(element.box for element in part)


def _buttons(part: Part) -> set[str]:
    return {e.name for e in part if e.role == "button" and e.name}


def _title(part: Part) -> str:
    return next((e.name for e in part if e.role in ("text", "link") and e.name), "")


def _record(part: Part) -> Part:
    if not (title := _title(part)):
        return part
    shown = [e for e in part if "offscreen" not in e.states]
    states = set() if shown else {"offscreen"}
    record = Element("group", title, _box(shown or part), states=states, children=part)
    if better := next(filter(_is_telling, itertools.islice(record.walk(), 8)), None):
        record.name, record.alias = better.name, title
    return [record]


def _is_telling(element: Element) -> bool:
    """Unlike an avatar's initials, or a text that is run together with a count beside it."""
    return element.role in ("text", "link") and len(element.name) > 2 and not element.in_pieces
