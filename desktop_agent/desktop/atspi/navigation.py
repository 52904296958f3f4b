"""Tells that Chromium is waiting for a site's answer. Until that comes, it shows the last page as
if nothing were going on: only the tool tip of its reload button changes, to offer stopping."""

import asyncio

from desktop_agent.desktop.atspi.bus import Bus, Ref
from desktop_agent.desktop.atspi.node import Node

_FIRST_BUTTONS = 16  # outside the tabs; the reload button is among them


class Navigation:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._buttons: dict[Ref, Ref] = {}  # by window
        self._names_in_tips = {"Reload"}  # the languages' names that the idle tool tip repeats

    async def is_under_way(self, window: Node) -> bool:
        buttons = {node.ref: node for node in _own_buttons(window)[:_FIRST_BUTTONS]}
        if self._buttons.get(window.ref) not in buttons:
            asked = (self._bus.call(ref, "Accessible.GetAttributes") for ref in buttons)
            for ref, attributes in zip(buttons, await asyncio.gather(*asked), strict=True):
                if (attributes or {}).get("class") == "ReloadButton":
                    self._buttons[window.ref] = ref
        if (known := self._buttons.get(window.ref)) not in buttons or not known:
            return False
        name, tip = buttons[known].name, await self._bus.get(known, "Accessible.Description") or ""
        if name.casefold() in tip.casefold():
            self._names_in_tips.add(name)
            return False
        return bool(tip) and name in self._names_in_tips


def _own_buttons(node: Node) -> list[Node]:
    if node.in_page or node.kind == "tab":
        return []
    if node.kind == "button":
        return [node]
    return [button for child in node.children for button in _own_buttons(child)]
