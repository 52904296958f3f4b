"""What a closed drop-down shows. Its value may lie in it, over it, or in tags before it."""

import re

from desktop_agent.runner.lists.options import plain
from desktop_agent.screen import match, messages
from desktop_agent.screen.element import FIELDS, Box, Element
from desktop_agent.steps import syntax as s

_TAG_GAP = 40  # pixels between two tags, or the last one and the field
_MOST_TAGS = 60
_PROMPT = re.compile(r"^(select|choose|pick|please|search|loading|saving|-)|(…|\.\.\.)$", re.I)


def parts(holder: Element) -> list[Element]:
    """The elements around a drop-down that belong to it, without its label."""
    order = list((holder.within("page") or holder).walk())
    at = order.index(holder)
    neighbours = order[max(0, at - 3) : at] + order[at + 1 : at + 4]
    over = [e for e in neighbours if e.role == "text" and _lies_on(e, holder)]
    tags = _tags(holder, order[max(0, at - _MOST_TAGS) : at]) if holder.role in FIELDS else []
    found = dict.fromkeys((*tags, *over, *list(holder.walk())[1:]))
    return [e for e in found if e.words and not _is_label(e, holder)]


def buttons(holder: Element, elements: list[Element]) -> list[Element]:
    """Those that a field shows on its own line while it is open, such as Clear."""
    on_its_line = (e for e in elements if e.role == "button" and _is_level(holder.box, e.box))
    return list(on_its_line) if holder.role in FIELDS else []


def _lies_on(text: Element, holder: Element) -> bool:
    return bool(text.box.clip(holder.box).area) and _is_level(holder.box, text.box)


def _is_level(one: Box, other: Box) -> bool:
    return one.y <= other.centre[1] < one.bottom or other.y <= one.centre[1] < other.bottom


def _is_label(element: Element, holder: Element) -> bool:
    own = {match.loose(name) for name in (holder.name, holder.alias) if name != holder.value}
    texts = (e for e in (element, *element.ancestors()) if e.role == "text")
    return holder.role in FIELDS and any(match.loose(text.words) in own for text in texts)


def _tags(field: Element, before: list[Element]) -> list[Element]:
    """Those that lead up to the field without a gap, line after line."""
    found: list[Element] = []
    last = field.box
    for element in reversed(before):
        box = element.box
        if element.role in FIELDS or _is_label(element, field):
            break
        if not element.words:
            continue
        is_beside = _is_level(box, last) and last.x - box.right <= _TAG_GAP
        is_above = 0 <= last.y - box.bottom <= box.height and last.x <= box.right
        if not (is_beside or is_above):
            break
        found.append(element)
        last = box
    return found


def words(holder: Element) -> list[str]:
    shown = [holder.words, *(e.words for e in parts(holder))]
    return list(filter(None, dict.fromkeys(map(plain, shown))))


def names(shown: list[str], option: s.Name) -> bool:
    """Whether the option is one of these words, or one in a list with commas."""
    return any(match.fits(option, part) for each in shown for part in (each, *each.split(", ")))


def stands_for(shown: str, label: str, others: set[str]) -> bool:
    """Whether new words, such as "Sort: Newest" or "+49", mean this option and no other."""
    if _has(label, shown):
        return not any(match.loose(other) == match.loose(shown) for other in others)
    longer = (other for other in others if _has(other, label))
    return _has(shown, label) and not any(_has(shown, other) for other in longer)


def may_be_a_code(shown: str, others: set[str]) -> bool:
    """Whether new words may be the value behind an option, as "14" is for "14px" and "none" for
    "No list". They are no prompt and no complaint, and resemble no other option."""
    if _PROMPT.search(shown) or messages.TROUBLE.search(shown):
        return False
    start = re.compile(rf"{re.escape(shown)}(?!\d)", re.I)
    return not any(
        start.match(other) or _has(other, shown) or _has(shown, other) for other in others
    )


def _has(text: str, phrase: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I))
