"""Scrolls a page in search of a target that it makes, or tells of, only once that is in view."""

from desktop_agent.desktop.base import Reach
from desktop_agent.runner.input import scrolling
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.verbs import tables
from desktop_agent.runner.verbs.browsing import page_of
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.steps import syntax as s

_MOST_FRAMES = 5
_FRAME_SHOWS = 1.0  # seconds that a frame may take to tell of its content


def scroll_to(hands: Hands, target: s.Target) -> None:
    """Leaves the page where the target is, if it is anywhere."""
    snapshot = hands.workspace.look()
    if not (page := page_of(snapshot)) or _is_in_a_frame(hands, target, page):
        return
    named = {part.role for part in match.parts(target) if part.name or part.containing}
    if named & {"row", "cell"}:
        _search_rows(hands, target, "table")
    elif "item" in named:
        _search_rows(hands, target, "list")


def _is_in_a_frame(hands: Hands, target: s.Target, page: Element) -> bool:
    for frame in hands.desktop.unread_frames(page)[:_MOST_FRAMES]:
        scrolling.reveal(hands, frame)
        if any(hands.finder.matches(target)[1] for _ in hands.cancel.attempts(_FRAME_SHOWS)):
            return True
    return False


def _search_rows(hands: Hands, target: s.Target, role: str) -> None:
    snapshot = hands.finder.look(Reach(everything=True))
    for number, holder in enumerate(hands.finder.find(s.Target(role), snapshot), 1):
        if not _may_have_more(holder):
            continue
        rows = s.Target(role, index=number)
        for upwards in (False, True):
            for seen, _ in tables.scrolling(hands, rows, upwards=upwards, leaping=True):
                if hands.finder.find(target, seen):
                    return


def _may_have_more(holder: Element) -> bool:
    """Most lists are a page's plain text, so one counts only if it scrolls by itself."""
    page, hidden = holder.within("page"), [e for e in holder.walk() if "offscreen" in e.states]
    if not page or not hidden or holder.role == "table":
        return bool(page and hidden)
    return holder not in hidden and page.box.y < holder.box.y < holder.box.bottom < page.box.bottom
