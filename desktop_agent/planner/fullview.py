"""The desktop as a capable model reads it: all that fits, and after that what has changed."""

from desktop_agent.planner.menu_list import MenuList
from desktop_agent.planner.situation import Situation
from desktop_agent.screen import rows, view
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.naming import Namer
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

# Beyond those in an entry's own line.
_STATES = ("disabled", "focused", "readonly", "offscreen", "unsure")
_MOST_WINDOWS, _MOST_TABLES = 20, 8
_LONGEST_MENUS = 3000  # tokens


class FullView:
    """Belongs to one conversation, whose model remembers what it was shown."""

    def __init__(self, goal: str, budget: int) -> None:
        self._goal, self._budget = goal, budget
        self._place: list[str] = []
        self._shown: dict[str, str] = {}  # each line, by its target
        self._tables: list[str] = []
        self._menus = MenuList(goal, min(budget, _LONGEST_MENUS))

    def lines(self, now: Situation) -> list[str]:
        others = [f"Also open: {_titled('window', w.title)}" for w in now.windows[:_MOST_WINDOWS]]
        if not (snapshot := now.snapshot):
            self._place = []
            return ["There is no working window.", *others]
        place = [_titled(root.role, root.name) for root in snapshot.roots if root.role != "group"]
        shown, left_out = self._elements(snapshot)
        changed = [line for target, line in shown.items() if self._shown.get(target) != line]
        gone = [f"Gone: {target}" for target in self._shown if target not in shown]
        where = f"{', with '.join(place)} ({snapshot.window.app})"
        if place == self._place and len(changed) + len(gone) <= len(shown) // 3:
            lines = [f"Still in {where}{', with these changes:' if changed or gone else '.'}"]
            lines += [*changed, *gone]
        else:
            lines = [f"In {where}:", *shown.values()]
        if (tables := _tables(snapshot)) != self._tables or place != self._place:
            lines += tables
        self._place, self._shown, self._tables = place, shown, tables
        more = [
            *(f"Address: {printer.cut(e.url, 300)}" for e in snapshot.elements if e.url),
            f"{left_out} more elements are not listed." if left_out else "",
            *view.what_is_missing(snapshot),
        ]
        return [*lines, *self._menus.lines(snapshot, now.menus), *filter(None, more), *others]

    def _elements(self, snapshot: Snapshot) -> tuple[dict[str, str], int]:
        """What is in view stands first. If they don't all fit, those that bear on the goal are
        kept, then those in view. One value may take a sixth of the room."""
        entries = view.entries(snapshot, points=True, room=self._budget // 2)
        entries.sort(key=lambda entry: "offscreen" in entry.element.states)
        lines = {entry.target: _line(entry) for entry in entries}
        if sum(map(view.tokens, lines.values())) <= self._budget:
            return lines, 0
        best, _ = view.select(snapshot, self._goal, self._budget * 2 // 3)
        kept = _within(self._budget, {e.target: lines[e.target] for e in (*best, *entries)})
        return {t: line for t, line in lines.items() if t in kept}, len(lines) - len(kept)


def _tables(snapshot: Snapshot) -> list[str]:
    """What a loop can go through, and the names that it has for the columns."""
    tables = [e for e in snapshot.reachable if e.role == "table" and e.children][:_MOST_TABLES]
    namer = Namer(snapshot)

    def about(table: Element) -> str:
        if table.within("sheet"):
            return "is a sheet, and a loop takes its first row for the headers"
        return f"has the columns: {printer.cut(' | '.join(rows.rows_of(table)[0]), 300)}"

    return [f"{namer.line(table)} {about(table)}" for table in tables]


def _within(budget: int, lines: dict[str, str]) -> set[str]:
    """The keys of the first lines that fit."""
    kept = set()
    for key, line in lines.items():
        if (budget := budget - view.tokens(line)) < 0:
            break
        kept.add(key)
    return kept


def _line(entry: view.ViewEntry) -> str:
    states = [state for state in _STATES if state in entry.element.states]
    return entry.line + (f" ({', '.join(states)})" if states else "")


def _titled(role: str, title: str) -> str:
    return printer.target(s.Target.named(role, printer.cut(title, 200)))
