"""Which of the elements that have appeared are options, and what each is called."""

import re
from collections.abc import Iterable

from desktop_agent.screen import match
from desktop_agent.screen.element import CONTAINERS, FIELDS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_TICKS = "✓✔☑"
_SYMBOLS = rf"[\s{_TICKS}×✕✖\u2190-\u21ff\u25a0-\u25ff\u2304›»\ue000-\uf8ff]+"
_ORNAMENT = re.compile(f"^{_SYMBOLS}|{_SYMBOLS}$")
_ARROW = re.compile(r" (?:(?:arrow|caret|chevron)[ _-]?)?(?:right|down)$")
_OFFER = re.compile(r"""(?:create|add|new)\b[^"“']*["“'](.+)["”']""", re.I)
_CHOOSABLE = ("item", "menu", "button", "link", "checkbox", "radio", "cell", "tab")
_BOXES = ("checkbox", "radio")
_TOUCHING = 3  # pixels
_MOST_LISTED = 30


def plain(words: str) -> str:
    """Without the tick, the arrow or the cross that stands beside them."""
    return _ORNAMENT.sub("", words)


def among(elements: list[Element]) -> list[Element]:
    """The outermost elements with words. Where some are an option by their role, the plain texts
    beside them are headings and announcements."""
    worded = [e for e in elements if e.role not in (*CONTAINERS, *FIELDS) and _has_words(e)]
    holders = set(worded)
    outermost = [e for e in worded if holders.isdisjoint(e.ancestors()) and e.box.area]
    if any(e.role == "item" for e in outermost):
        return [e for e in outermost if e.role in _CHOOSABLE or "clickable" in e.states]
    boxes = {e.name for e in outermost if e.role in ("checkbox", "radio")}
    return [e for e in outermost if e.role != "text" or e.name not in boxes]


def joined(elements: list[Element]) -> list[Element]:
    """A search highlights a part of each option, and the parts may come as texts of their own.
    The first is given the words of all, so that "Bern" does not choose Bernau."""
    found: list[Element] = []
    last = None
    for element in elements:
        is_a_piece = element.role == "text" and not element.children and plain(element.name)
        if is_a_piece and last and last.parent is element.parent and _touch(last, element):
            found[-1].name += element.name
        else:
            found.append(element)
        last = element if is_a_piece else None
    return found


def _has_words(element: Element) -> bool:
    return element.role != "image" and bool(plain(element.words))


def labels(option: Element) -> list[str]:
    """The name of an entry with a submenu may end in that of its arrow."""
    words = plain(option.words)
    has_submenu = option.states & {"collapsed", "expanded"}
    return [
        option.words,
        words,
        option.alias or words,
        _ARROW.sub("", words) if has_submenu else words,
    ]


def _parts(option: Element) -> list[str]:
    """The pieces that stand apart, such as a name above its description. A piece that touches
    another is only the highlighted part of a word or a phrase."""
    pieces = [e for e in option.walk() if e is not option and not e.children and plain(e.words)]
    if option.role == "text" or any(e.parent and e.parent.role == "text" for e in pieces):
        return []
    if match.loose(plain("".join(e.words for e in pieces))) != match.loose(plain(option.words)):
        return []
    apart = (e for e in pieces if not any(_touch(e, other) for other in pieces if other is not e))
    return [plain(piece.words) for piece in apart]


def _touch(one: Element, other: Element) -> bool:
    a, b = one.box, other.box
    is_level = a.y <= b.centre[1] < a.bottom
    return is_level and abs(max(a.x, b.x) - min(a.right, b.right)) < _TOUCHING


def matching(name: s.Name, options: list[Element]) -> list[Element]:
    return match.best(name, options, labels) or match.best(name, options, _parts)


def offers_to_create(name: s.Name, options: list[Element]) -> list[Element]:
    """Those such as: Create "urgent"."""
    offers = ((e, _OFFER.fullmatch(e.words)) for e in options)
    return [e for e, offer in offers if offer and match.fits(name, offer[1])]


def is_ticked(option: Element, around: list[Element]) -> bool:
    """Its tick, or its box, may be an element of its own on the option's line."""
    level = (e for e in around if option.box.y <= e.box.centre[1] < option.box.bottom)
    boxes = [e for e in level if e.role in _BOXES or _has_a_tick(e)]
    nearest = sorted(boxes, key=lambda e: abs(e.box.x - option.box.x))[:1]
    return any(map(_has_a_tick, (*option.walk(), *nearest)))


def have_ticks(elements: list[Element]) -> bool:
    return any(e.role in _BOXES or _has_a_tick(e) for e in elements)


def _has_a_tick(element: Element) -> bool:
    return "checked" in element.states or any(tick in element.words for tick in _TICKS)


def listing(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(map(printer.quote, names[:_MOST_LISTED])) + more
