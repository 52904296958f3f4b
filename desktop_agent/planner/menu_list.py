"""An application's menus as a capable model reads them: whole, or with word of what is missing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot
from desktop_agent.screen.menu_path import MenuPath, menu_step
from desktop_agent.steps import printer

Path = tuple[str, ...]
_MOST_SPELT_OUT = 20


class MenuList:
    """Belongs to one conversation, whose model remembers what it was shown."""

    def __init__(self, goal: str, budget: int) -> None:
        self._goal, self._budget = goal, budget
        self._shown: dict[Path, str] = {}  # each item with its tick
        self._said = ""

    def lines(self, snapshot: Snapshot, closed: list[Path]) -> list[str]:
        """The items of an open menu, and those of closed menus that are new or have changed."""
        opened = list(open_items(snapshot))
        lines = list(map(_line, opened))
        self._shown |= {path: tick(path) for path in opened}
        fresh = [path for path in closed if path not in opened and self._is_news(path)]
        listed, left_out = self._fitted(fresh)
        self._shown |= {path: tick(path) for path in fresh}
        lines += listed
        if left_out:
            menus = _names(dict.fromkeys(path[:1] for path in left_out))
            lines.append(f"{len(left_out)} more items are not listed. Open their menus: {menus}")
        empty = [path for path in closed if len(path) == 1]
        said = f"These menus tell their items only while open: {_names(empty)}" if empty else ""
        if said and said != self._said:
            lines.append(said)
        self._said = said
        return lines

    def _is_news(self, path: Path) -> bool:
        return self._shown.get(path) != tick(path)

    def _fitted(self, paths: list[Path]) -> tuple[list[str], list[Path]]:
        """Items are spelt out as steps as far as there is room: all, or those of the outer menus,
        or only those that bear on the goal."""
        if _tokens(map(_line, paths)) <= self._budget // 2:
            return list(map(_line, paths)), []
        telling = (path for path in paths if view.overlap(path[-1], self._goal))
        ranked = sorted(telling, key=lambda path: (-view.overlap(path[-1], self._goal), len(path)))
        best = ranked[:_MOST_SPELT_OUT]
        outer = [path for path in paths if len(path) <= 2 and path not in best]
        lines, left_out = self._laid_out(paths, [*best, *outer])
        fits = not left_out and _tokens(lines) <= self._budget
        return (lines, []) if fits else self._laid_out(paths, best)

    def _laid_out(self, paths: list[Path], spelt_out: list[Path]) -> tuple[list[str], list[Path]]:
        """The other items share a line with their neighbours, the outer menus first."""
        lines = list(map(_line, spelt_out))
        menus: dict[Path, list[Path]] = defaultdict(list)
        for path in paths:
            if path not in spelt_out:
                menus[path[:-1]].append(path)
        room, left_out = self._budget - _tokens(lines), []
        for menu in sorted(menus, key=lambda menu: (len(menu), len(menus[menu]))):
            line = _shared_line(menu, menus[menu])
            if view.tokens(line) <= room:
                lines.append(line)
                room -= view.tokens(line)
            else:
                left_out += menus[menu]
        return lines, left_out


def open_items(snapshot: Snapshot) -> Iterator[Path]:
    for item in snapshot.reachable:
        if item.parent and item.parent.role == "menu" and item.name:
            outer = [e.name for e in item.ancestors() if e.role == "menu" and e.name]
            if "disabled" not in item.states:
                yield MenuPath((*reversed(outer), item.name), "checked" in item.states or None)


def tick(path: Path) -> str:
    checked = path.checked if isinstance(path, MenuPath) else None
    return {True: " (checked)", False: " (not checked)", None: ""}[checked]


def _line(path: Path) -> str:
    return printer.line(menu_step(path)) + tick(path)


def _shared_line(menu: Path, items: list[Path]) -> str:
    names = (printer.quote(item[-1].rstrip(".… ")) + tick(item) for item in items)
    return f"In {printer.line(menu_step(menu)) if menu else 'the menu bar'}: {', '.join(names)}"


def _names(menus: Iterable[Path]) -> str:
    return ", ".join(printer.quote(menu[0]) for menu in menus)


def _tokens(lines: Iterable[str]) -> int:
    return sum(map(view.tokens, lines))
