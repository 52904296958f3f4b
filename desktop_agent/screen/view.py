"""The screen as a model reads it: short lines, the ones that bear on the goal, and what changed."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from PIL import ImageColor

from desktop_agent.screen.element import CONTAINERS, FIELDS, Element, Snapshot
from desktop_agent.screen.naming import LONGEST_NAME, Namer
from desktop_agent.steps import printer
from desktop_agent.steps.syntax import Point

_FILLER = (
    "a", "an", "and", "at", "by", "for", "from", "in", "into", "is", "it", "its", "me", "my", "of",
    "on", "or", "please", "so", "that", "the", "then", "this", "to", "with",
)  # fmt: skip
_WORTH = {
    "textbox": 3.0,
    "combobox": 2.5,
    "checkbox": 2.0,
    "radio": 2.0,
    "slider": 2.0,
    "button": 1.5,
    "tab": 1.2,
    "link": 1.2,
    "item": 1.2,
    "cell": 1.0,
    "row": 1.0,
    "text": 0.8,
    "image": 0.5,
}
# Not "disabled": a model shuns such a button, though filling the form is what enables it.
_STATES = ("checked", "selected", "expanded", "collapsed", "clickable")
_LABELLED = (*FIELDS, "checkbox", "radio")
_COLOURS = (
    "black", "gray", "white", "red", "crimson", "orange", "gold", "green", "limegreen", "teal",
    "turquoise", "blue", "royalblue", "navy", "purple", "violet", "pink", "brown",
)  # fmt: skip
_ROOM = 120
_ROOM_FOR_AN_OPTION = 15


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word)


# People and menus use different words for one thing.
_SYNONYMS = (
    "create make new add", "folder directory directories", "delete remove erase", "find search",
    "settings preferences options", "quit exit", "picture image photo", "submit send",
    "login signin", "sum total", "replace substitute",
)  # fmt: skip
_MEANING = {_stem(word): group for group in _SYNONYMS for word in group.split()}


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The telling words of a text, cut so that "saved" and "saving" meet "save"."""
    words = (word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _FILLER)
    return frozenset(_MEANING.get(stem, stem) for stem in map(_stem, words))


def overlap(text: str, goal: str) -> float:
    """How many of a text's words the goal has, and a little more the fewer it lacks."""
    own = stems(text)
    shared = len(own & stems(goal))
    return shared + shared / len(own) if shared else 0.0


def tokens(text: str) -> int:
    """An estimate, near enough for a budget."""
    return len(text) // 3 + 1


@dataclass(frozen=True)
class ViewEntry:
    element: Element
    target: str
    line: str


def entries(snapshot: Snapshot, *, points: bool = False, room: int = _ROOM) -> list[ViewEntry]:
    """One line for each element that says something its neighbours don't. With `points`, also
    for one that has no target but its place. `room` is as for `details`."""
    namer, found = Namer(snapshot), []
    listed = [e for e in snapshot.reachable if "covered" not in e.states]
    for place, element in enumerate(listed):
        if not _tells(element, listed[max(0, place - 3) : place], listed[place + 1 : place + 4]):
            continue
        printed = printer.target(target := namer.target(element))
        if not isinstance(target, Point):
            line = printed + details(element, room) + _singled_out(element)
            found.append(ViewEntry(element, printed, line))
        elif points and "offscreen" not in element.states:
            what = f"{element.role} {printer.brief(element.name)}"
            found.append(ViewEntry(element, printed, f"{printed}: {what}{details(element, room)}"))
    return found


def what_is_missing(snapshot: Snapshot) -> list[str]:
    notes = {
        snapshot.note: bool(snapshot.note),
        "The page is still loading.": snapshot.loading,
        "More is scrolled out of view; steps reach it by name.": snapshot.clipped,
    }
    return [note for note, holds in notes.items() if holds]


def _singled_out(button: Element) -> str:
    """Of a row of buttons or tabs, a page gives the chosen one a class that the others lack."""
    if button.role not in ("button", "tab", "link") or not button.style or not button.parent:
        return ""
    own, siblings = set(button.style.split()), button.parent.children
    place = siblings.index(button)
    beside = (*siblings[max(0, place - 1) : place], *siblings[place + 1 : place + 2])
    styles = (set(other.style.split()) for other in beside if other.role == button.role)
    extra = next((own - style for style in styles if style and style < own), ())
    return f" (marked {printer.brief(' '.join(sorted(extra)), 30)})" if extra else ""


def _tells(element: Element, before: list[Element], after: list[Element]) -> bool:
    role, parent = element.role, element.parent
    if role == "row":
        return bool(element.name) and not element.within("sheet")
    if role == "cell":
        return bool(element.value and element.within("sheet"))
    if role in CONTAINERS or role == "menu" or (parent and parent.role in ("menu", "textbox")):
        return False
    if role == "text" and element.in_pieces:
        return False
    if role == "text":  # a label is in its field's line
        fields = (e for e in (*before, *after) if e.role in _LABELLED)
        return not any(element.name.rstrip(": ") == e.name.rstrip(": ") for e in fields)
    if role == "image" and not element.name:
        return not (after and _is_a_bullet(element, after[0]))
    return (
        role in _LABELLED or bool(element.name) or bool(element.within("page") and role != "item")
    )


def _is_a_bullet(icon: Element, following: Element) -> bool:
    """An icon right before some words is reached through them."""
    box, words = icon.box, following.box
    return box.x < words.x <= box.right + 24 and words.y <= box.centre[1] <= words.bottom


def details(element: Element, room: int = _ROOM) -> str:
    """`room` is how many characters its value, or its options, may take."""
    value = element.value
    if element.role == "text" and len(element.name) > LONGEST_NAME and room > _ROOM:
        value = element.name  # its target has only the first words
    if element.role == "row":
        value = " | ".join(cell.value or "" for cell in element.children[1:]) or None
    if "drop-down" in element.states and element.alias:
        value = element.name
    if "password" in element.states:
        value = "•" * min(element.length, 3)
    shown = "" if value is None else f" is {printer.quote(_shortened(value, room))}"
    notes = [*_what_it_is(element), *(state for state in _STATES if state in element.states)]
    if value and len(value) > room > _ROOM:
        notes.append(f"the middle of its {len(value)} characters is left out")
    if element.options:
        listed = element.options[: room // _ROOM_FOR_AN_OPTION]
        named = [printer.quote(printer.cut(option, max(40, room // 10))) for option in listed]
        more = len(element.options) - len(named)
        notes.append("options: " + ", ".join(named) + (f" and {more} more" if more else ""))
    return shown + (f" ({', '.join(notes)})" if notes else "")


def _what_it_is(element: Element) -> list[str]:
    """The words that the element's target leaves out, or those for a lone symbol."""
    if "placeholder" in element.states and element.alias:
        return [f"labelled {printer.quote(element.alias)}"]
    if "drop-down" in element.states:
        return [] if element.alias else ["drop-down"]
    if element.role == "text" and element.alias and any(map(str.isalnum, element.name)):
        return [f"tool tip {printer.brief(element.alias)}"]
    if "swatch" in element.states:
        return [_colour_name(element.name)]
    symbol = element.name.rstrip("\ufe0f")
    if len(symbol) > 1 or element.alias or element.role in _LABELLED:
        return []
    if symbol and unicodedata.category(symbol) == "So":
        return [unicodedata.name(symbol, "a symbol").lower()]
    if element.style and (not symbol or unicodedata.category(symbol) == "Co"):  # of an icon font
        return [f"styled as {printer.brief(element.style, 40)}"]
    return []


def _colour_name(code: str) -> str:
    wanted = ImageColor.getrgb(code)
    return min(_COLOURS, key=lambda name: math.dist(ImageColor.getrgb(name), wanted))


def _shortened(value: str, room: int) -> str:
    half = room // 2
    value = printer.without_secrets.get()(value) if len(value) > room else value
    return value if len(value) <= room else f"{value[:half]}…{value[-half:]}"


def select(snapshot: Snapshot, goal: str, budget: int) -> tuple[list[ViewEntry], int]:
    """The best entries that fit a token budget, in reading order, and how many were left out."""
    found = entries(snapshot)
    has_menus = any(element.role == "menu" and element.name for element in snapshot.reachable)
    in_browser = any(entry.element.within("page") for entry in found)
    on_page = {entry.element.name for entry in found if entry.element.within("page")}
    echo = echoes(snapshot, goal)
    in_dialog = {e for e in found if any(a.role == "dialog" for a in e.element.ancestors())}

    def worth(entry: ViewEntry) -> float:
        element = entry.element
        named = overlap(f"{element.name} {element.alias} {element.words[:200]}", goal)
        score = _WORTH.get(element.role, 1) + 2 * named
        score += 2 * (entry in in_dialog) + ("default" in element.states)
        score -= "offscreen" in element.states
        if element in echo or ("aside" in element.states and not named):
            return 0
        if "disabled" in element.states and not named and "default" not in element.states:
            return 0
        if entry in in_dialog or element.within("page"):
            return score
        # A browser's own controls and a toolbar draw a small model away from the work.
        if element.role == "textbox" and "multiline" not in element.states:
            location = in_browser or (has_menus and element.value and not element.name)
            asked_for = re.search(r"://|www\.|\.\w+/", goal) if in_browser else "/" in goal
            return 0 if location and not asked_for else score
        if in_browser:
            around = {outer.role for outer in element.ancestors()} - stems(goal)
            asked = (
                named
                and element.role in stems(goal) | {"button"}
                and stems(element.name) <= stems(goal) - {"you"}
            )
            closes = element.name == "Close" and not stems(goal) & stems("window tab browser")
            return (
                score
                if asked and not closes and element.name not in on_page and "tab" not in around
                else 0
            )
        if has_menus and element.role == "button" and len(element.name) > 2:
            return score - 4 if stems(element.name) <= stems(goal) else 0
        return score

    kept: set[ViewEntry] = set()
    for entry in sorted(found, key=worth, reverse=True):
        if worth(entry) > 0 and tokens(entry.line) <= budget:
            kept.add(entry)
            budget -= tokens(entry.line)
    return [entry for entry in found if entry in kept], len(found) - len(kept)


def echoes(snapshot: Snapshot, goal: str) -> set[Element]:
    """Words on the screen that only say the goal again, or a part of it, tell nothing. Bold and
    the like can cut them into several texts."""
    said, found = "".join(goal.split()), set[Element]()
    run: list[Element] = []
    for element in snapshot.reachable:
        if element.role != "text" or element.parent in found:
            found |= {element} if element.parent in found else set()
            continue
        run.append(element)
        while run and "".join(word for e in run for word in e.name.split()) not in said:
            run = run[-1:] if len(run) > 1 else []
        if sum(len(e.name.split()) for e in run) > 2 or element.name == goal:
            found.update(run)
    return found


def controls(snapshot: Snapshot) -> set[tuple[str, str]]:
    return {(e.role, e.name) for e in snapshot.elements if e.role in (*FIELDS, "button", "dialog")}


def fingerprint(snapshot: Snapshot) -> int:
    """Equal for two looks between which nothing happened, apart from the focus and a clock."""

    def mark(e: Element) -> object:
        name = re.sub(r"\d?\d:\d\d(:\d\d)?", "", e.name)
        return e.role, name, e.value, e.length, frozenset(e.states - {"focused"})

    return hash(tuple(map(mark, snapshot.elements)))
