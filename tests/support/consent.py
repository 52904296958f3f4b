"""Plays the user who answers a portal's dialog."""

import contextlib
import threading

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.node import State
from desktop_agent.desktop.atspi.tops import Tops

_SWITCH, _BUTTON = 7, 43


async def _find(bus, ref, role, words):
    name = await bus.get(ref, "Accessible.Name") or ""
    if await bus.call(ref, "Accessible.GetRole") == role and words in name:
        return ref
    for child in await bus.children(ref):
        if found := await _find(bus, child, role, words):
            return found
    return None


@contextlib.contextmanager
def answering(environ, *, interaction=True, button="Share"):
    """Within this, each consent dialog is answered. It takes a turn for each control."""
    bus, done, answered = Bus(environ["DBUS_SESSION_BUS_ADDRESS"], Cancel()), threading.Event(), []
    tops = Tops(bus, wayland=True)

    async def answer():
        for top in await tops.without_waiting():
            dialog = top.node.ref
            if "portal" in top.app.name and top.node.name and dialog not in answered:
                switch = await _find(bus, dialog, _SWITCH, "remote interaction")
                choice = await _find(bus, dialog, _BUTTON, button)
                if not switch or not choice:
                    continue
                if not interaction or await is_on(switch):
                    answered.append(dialog)
                    await bus.call(choice, "Action.DoAction", "i", 0)
                elif switch not in answered:
                    answered.append(switch)
                    await bus.call(switch, "Action.DoAction", "i", 0)

    async def is_on(switch):
        return (await bus.call(switch, "Accessible.GetState") or [0])[0] & State.CHECKED

    def watch():
        while not done.wait(0.3):
            bus.run(answer(), 60)

    user = threading.Thread(target=watch)
    user.start()
    try:
        yield
    finally:
        done.set()
        user.join()
        bus.close()
