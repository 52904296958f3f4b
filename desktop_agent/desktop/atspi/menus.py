"""Reads the items of closed menus."""

import asyncio
import contextlib
import re

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import Role, State
from desktop_agent.errors import BadInput
from desktop_agent.steps import keys

Entry = tuple[Ref, tuple[str, ...]]  # a menu or an item, and the names that lead to it
_DEEPEST, _MOST_ITEMS = 5, 200
_KEY_NAMES = {"primary": "ctrl", "page_up": "pageup", "page_down": "pagedown", "meta": "super"}
_KEY_NAMES |= {"comma": ",", "period": ".", "slash": "/", "equal": "=", "ins": "insert"}


async def enabled_paths(bus: Bus, bar: list[Entry]) -> list[tuple[str, ...]]:
    return [path for _, path in await _items(bus, bar, enabled_only=True)]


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
        found = await asyncio.gather(*(below(child, path) for child in children[:_MOST_ITEMS]))
        return [entry for entries in found for entry in entries] if children else [(menu, path)]

    async def below(item: Ref, path: tuple[str, ...]) -> list[Entry]:
        name = (await bus.get(item, "Accessible.Name") or "").strip()
        states = (await bus.call(item, "Accessible.GetState") or [0])[0]
        if await bus.call(item, "Accessible.GetRole") == Role.POPUP_MENU:
            return await within(item, path)
        if not name or (enabled_only and not states & (State.ENABLED | State.SENSITIVE)):
            return []
        return await within(item, (*path, name))

    found = await asyncio.gather(*(within(*menu) for menu in menus))
    return [entry for entries in found for entry in entries]
