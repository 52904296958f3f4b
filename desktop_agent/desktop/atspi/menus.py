"""Reads the items of closed menus."""

import asyncio
import contextlib
import re
from collections.abc import Iterator

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import Node, Role, State
from desktop_agent.errors import BadInput
from desktop_agent.screen.element import Snapshot
from desktop_agent.screen.menu_path import MenuPath
from desktop_agent.steps import keys

Entry = tuple[Ref, tuple[str, ...]]  # a menu or an item, and the names that lead to it
_DEEPEST = 10  # a menu could name itself as its child
_TICKED_ROLES = (8, 45)  # items with a check box, and with a radio button
_KEY_NAMES = {"primary": "ctrl", "page_up": "pageup", "page_down": "pagedown", "meta": "super"}
_KEY_NAMES |= {"comma": ",", "period": ".", "slash": "/", "equal": "=", "ins": "insert"}


async def enabled_paths(bus: Bus, snapshot: Snapshot, bar: list[Entry]) -> list[tuple[str, ...]]:
    """LibreOffice brings the menus that it draws up to date only as they open. Its second menu
    bar, which is never drawn, is always right."""
    windows = (root.handle for root in snapshot.roots if isinstance(root.handle, Node))
    last = {menu.name.strip(): menu.ref for window in windows for menu in _bar_menus(window)}
    if len({path for _, path in bar}) == len(bar):
        bar = [(last.get(path[0], ref), path) for ref, path in bar]
    return [path for _, path in await _items(bus, bar, enabled_only=True)]


def _bar_menus(node: Node) -> Iterator[Node]:
    """Those of a bar with no height come last."""
    bars = sorted(_bars(node), key=lambda bar: not any(menu.box.area for menu in bar.children))
    return (menu for bar in bars for menu in bar.children if menu.role)


def _bars(node: Node) -> Iterator[Node]:
    if node.role == Role.MENU_BAR:
        yield node
    elif not node.in_page:
        for child in node.children:
            yield from _bars(child)


async def shortcuts(bus: Bus, bar: list[Entry]) -> list[tuple[keys.Chord, tuple[str, ...]]]:
    """Of disabled items too: a closed menu may be out of date about that."""
    items = await _items(bus, bar, enabled_only=False)
    bindings = (bus.call(ref, "Action.GetKeyBinding", "i", 0) for ref, _ in items)
    found = []
    for (_, path), binding in zip(items, await asyncio.gather(*bindings), strict=True):
        # GTK gives "s;<Alt>f:s;<Primary>s", with the shortcut last. Qt gives "Ctrl+S".
        words = re.findall(r"[^<>+]+|\+$", (binding or "").split(";")[-1].lower())
        with contextlib.suppress(BadInput):  # it has none, or one that no step can press
            found.append((keys.chord("+".join(_KEY_NAMES.get(w, w) for w in words)), path))
    return found


async def _items(bus: Bus, menus: list[Entry], *, enabled_only: bool) -> list[Entry]:
    async def within(menu: Ref, path: tuple[str, ...]) -> list[Entry]:
        children = await bus.children(menu) if len(path) < _DEEPEST else []
        found = await asyncio.gather(*(below(child, path) for child in children))
        return [entry for entries in found for entry in entries] if children else [(menu, path)]

    async def below(item: Ref, path: tuple[str, ...]) -> list[Entry]:
        name = (await bus.get(item, "Accessible.Name") or "").strip()
        low, high = await bus.call(item, "Accessible.GetState") or (0, 0)
        states = low | high << 32
        if (role := await bus.call(item, "Accessible.GetRole")) == Role.POPUP_MENU:
            return await within(item, path)
        if not name or (enabled_only and not states & (State.ENABLED | State.SENSITIVE)):
            return []
        checked = bool(states & State.CHECKED)
        takes_tick = checked or role in _TICKED_ROLES or states & State.CHECKABLE
        return await within(item, MenuPath((*path, name), checked if takes_tick else None))

    found = await asyncio.gather(*(within(*menu) for menu in menus))
    return [entry for entries in found for entry in entries]
