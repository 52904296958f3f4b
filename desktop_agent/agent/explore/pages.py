"""Goes through what one command opens: its tabs, its side bar and its further dialogs."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent.agent.explore import openers
from desktop_agent.agent.explore.openers import Marks, Opener, mark, marks
from desktop_agent.agent.explore.progress import Progress
from desktop_agent.agent.explore.visit import NotThere, Visit
from desktop_agent.errors import TaskFailed
from desktop_agent.maps import screens
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.runner.verbs.dialogs import is_qt_s
from desktop_agent.screen.element import SETTINGS, Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_DEEPEST = 2  # dialogs, menus or branches within one another
_LONGEST_WAY = 8  # steps
_DEAD_ENTRIES = 2  # that open nothing, after which a list is taken for no side bar
_COLLAPSE = s.Press(Text.of("-"))
_BOOKMARK = "Explored files"


def mark_file_dialogs(home: Path) -> None:
    """GTK lists this bookmark in each of them, whatever its language."""
    (home / _BOOKMARK).mkdir()
    (bookmarks := home / ".config/gtk-3.0/bookmarks").parent.mkdir(parents=True, exist_ok=True)
    bookmarks.write_text((home / _BOOKMARK).as_uri() + "\n")


def _chooses_a_file(dialog: Element) -> bool:
    return is_qt_s(dialog) or any(_BOOKMARK in element.name for element in dialog.walk())


@dataclass
class _Pages:
    """Those of one side bar or row of tabs."""

    shared: Marks
    depth: int
    at_first: int  # how many elements they shared, before a tree was expanded
    seen: set[frozenset[str]] = field(default_factory=set)

    def names(self, now: Snapshot) -> frozenset[str]:
        """Of the controls and tabs on the one that is in view."""
        own = (e for e in screens.front(now).walk() if mark(e) not in self.shared)
        return frozenset(e.name for e in own if screens.is_a_control(e) or e.role == "tab")


class Tour:
    def __init__(self, visit: Visit, progress: Progress) -> None:
        self._visit, self._progress = visit, progress
        self.has_changed_the_window = False

    def through(self, opener: Opener) -> list[Opener]:
        """From the main window and back. If it opens a menu, that menu's items are returned."""
        visit, more = self._visit, []
        with visit.behind(opener):
            before = visit.look()
            if not visit.opens(Opener(opener.way[:1])):
                visit.back_to(0, 1)
                raise NotThere(opener.way)
            for line in opener.way[1:]:
                visit.do(screens.hop(line))
            now = visit.look_at_rest()
            if now.popups:
                is_of_the_bar = isinstance(screens.hop(opener.way[0]), s.Menu)  # so it is known
                more = [] if is_of_the_bar else self._menu(opener, now)
            elif len(now.dialogs) > len(before.dialogs) or now.window.id != before.window.id:
                self._dialog(opener, 1)
            elif screens.structure(now.roots[0]) != screens.structure(before.roots[0]):
                self.has_changed_the_window = True
                self._part_of_the_window(opener, marks(before.roots[0]), now)
            visit.back_to(0, 1)
        return more

    def _part_of_the_window(self, opener: Opener, old: Marks, now: Snapshot) -> None:
        """Only one with pages, such as a tab of settings. A bar or a message may as well have come
        from a command that changes the document."""
        holder = screens.front(now)
        new = [element for element in holder.walk() if mark(element) not in old]
        if max(len(openers.side_bar(new, holder)), len(openers.tabs(new))) > _DEAD_ENTRIES:
            self._view(opener, old, 1)

    def _menu(self, opener: Opener, now: Snapshot) -> list[Opener]:
        shown = (e for e in now.elements if e.in_popup and "offscreen" not in e.states)
        items = list(openers.clicks(openers.buttons(shown), now, opener).values())
        if not self._progress.is_first(opener.way, "\n".join(item.trail[-1] for item in items)):
            return []
        controls = [
            MappedControl("item", i.trail[-1], i.way[-1].removeprefix("click ")) for i in items
        ]
        if controls:
            self._progress.found(MappedScreen(opener.way, opener.trail, "", controls))
        return items if len(opener.way) <= _DEEPEST else []

    def _dialog(self, opener: Opener, depth: int) -> None:
        """One that several commands open is gone through once. A question or a message is left out,
        and so is a file dialog."""
        holder = screens.front(self._visit.look())
        has_content = any(e.role in (*SETTINGS, "tab", "row") for e in holder.walk())
        tree = [e.name for e in openers.side_bar(holder.walk(), holder) if openers.is_a_branch(e)]
        known_by = tree or [holder.name, screens.structure(holder)]  # whatever page it opens on
        is_first = self._progress.is_first(opener.way, "\n".join(known_by))
        if has_content and is_first and not _chooses_a_file(holder):
            self._view(opener, set(), depth)

    def _view(self, opener: Opener, outer: Marks, depth: int) -> None:
        """`outer` is what was there before, or belongs to the views around this one. What all of
        this view's pages share is its own."""
        now = self._collapsed(outer)
        own = [e for e in screens.front(now).walk() if mark(e) not in outer]
        if len(opener.way) < _LONGEST_WAY and (shared := self._pages(opener, own, now, depth)):
            now = self._visit.look()
            own = [e for e in screens.front(now).walk() if mark(e) in shared - outer]
        if controls := screens.described(own, now, self._visit.runner.desktop.tool_tip):
            structure = screens.structure(screens.front(now))
            self._progress.found(MappedScreen(opener.way, opener.trail, structure, controls))
        promising = [e for e in openers.buttons(own) if openers.promises_a_dialog(e.name)]
        for inner in openers.clicks(promising if depth < _DEEPEST else [], now, opener).values():
            self._further_dialog(inner, depth + 1)

    def _collapsed(self, outer: Marks) -> Snapshot:
        """The screen, once the tree at its side shows only its topmost rows."""
        holder = screens.front(now := self._visit.look())
        entries = openers.side_bar((e for e in holder.walk() if mark(e) not in outer), holder)
        expanded = openers.clicks((e for e in entries if "expanded" in e.states), now, Opener())
        for row in reversed(expanded.values()):
            if self._visit.opens(row):
                self._visit.do(_COLLAPSE)
        return self._visit.look() if expanded else now

    def _further_dialog(self, opener: Opener, depth: int) -> None:
        if opener.way in self._progress.done:
            return
        visit = self._visit
        with visit.behind(opener):
            dialogs, windows = len(visit.look().dialogs), len(visit.runner.workspace.windows())
            if visit.opens(opener) and len(visit.look().dialogs) > dialogs:
                self._dialog(opener, depth)
            visit.back_to(dialogs, windows)
        self._progress.finish(opener.way)

    def _pages(self, opener: Opener, own: list[Element], now: Snapshot, depth: int) -> Marks:
        """Goes through its side bar, or else its tabs. Returns what those pages share."""
        holder = screens.front(now)
        for entries in (openers.side_bar(own, holder), openers.tabs(own)):
            pages = openers.clicks(entries, now, opener)
            if shared := self._shared(pages, holder):
                self._each_page(pages, _Pages(shared, depth, len(shared)))
                return shared
        return set()

    def _shared(self, pages: dict[Element, Opener], holder: Element) -> Marks:
        """What stays when another page opens. Nothing if these entries open no pages."""
        if branch := next(filter(openers.is_a_branch, pages), None):
            tree = next(outer for outer in branch.ancestors() if outer.role in ("list", "table"))
            return marks(tree) | {mark(e) for e in holder.walk() if e.box.y >= tree.box.bottom}
        others = [page for entry, page in pages.items() if "selected" not in entry.states]
        for page in others[:_DEAD_ENTRIES]:
            with contextlib.suppress(TaskFailed):
                self._visit.do(screens.hop(page.way[-1]))
            other = screens.front(self._visit.look())
            if _controls(holder) != _controls(other):
                return marks(holder) & marks(other)
        return set()

    def _each_page(self, pages: dict[Element, Opener], among: _Pages) -> bool:
        """False if none has shown anything new. Several such in a row are a list of records."""
        are_new: list[bool] = []
        for entry, opener in pages.items():
            if len(are_new) > _DEAD_ENTRIES and not any(are_new[-_DEAD_ENTRIES - 1 :]):
                break
            if opener.way not in self._progress.done:
                with self._visit.behind(opener):
                    are_new.append(self._page(opener, entry, among))
                self._progress.finish(opener.way)
        return any(are_new) or not are_new

    def _page(self, opener: Opener, entry: Element, among: _Pages) -> bool:
        """A branch may have a page of its own, or leave the last one in view."""
        before = among.names(self._visit.look()) if openers.is_a_branch(entry) else None
        if not self._visit.opens(opener):
            still_there = among.shared & marks(screens.front(self._visit.look()))
            if 2 * len(still_there) < among.at_first:
                raise TaskFailed("Another dialog or page is in front.")
            return False
        names = among.names(self._visit.look())
        if is_new := names != before and names not in among.seen:
            among.seen.add(names)
            self._view(opener, among.shared, among.depth)
        if openers.is_a_branch(entry) and opener.way.count(printer.line(screens.EXPAND)) < _DEEPEST:
            return self._branch(opener, entry, among) or is_new
        return is_new

    def _branch(self, opener: Opener, row: Element, among: _Pages) -> bool:
        """A tree's rows tell no level, so a branch's own are those that come as it is expanded.
        They are named as following it, since other branches may have rows of the same names."""
        visit, anchor = self._visit, s.Target.named(row.role, row.name)
        visit.do(_COLLAPSE)
        before = marks(screens.front(visit.look()))
        visit.do(screens.EXPAND)
        holder = screens.front(visit.look())
        rows = [e for e in openers.side_bar(holder.walk(), holder) if mark(e) not in before]
        among.shared.update(*map(marks, rows))
        pages = {}
        for inner in rows:
            step = s.Click(s.Target(inner.role, (Text.of(inner.name),), after=anchor))
            pages[inner] = opener.then(screens.EXPAND).then(step, inner.name)
        has_news = self._each_page(pages, among)
        if visit.opens(opener):
            visit.do(_COLLAPSE)
        return has_news


def _controls(holder: Element) -> Marks:
    return {mark(element) for element in holder.walk() if screens.is_a_control(element)}
