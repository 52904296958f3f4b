"""Plays the user who answers a portal's dialog."""

import contextlib
import threading

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.tops import Tops

_SWITCH, _BUTTON = 7, 43


async def _press(bus, ref, wanted):
    role, name = await bus.call(ref, "Accessible.GetRole"), await bus.get(ref, "Accessible.Name")
    if role == wanted[0] and wanted[1] in (name or ""):
        return await bus.call(ref, "Action.DoAction", "i", 0)
    for child in await bus.children(ref):
        if await _press(bus, child, wanted):
            return True
    return False


@contextlib.contextmanager
def answering(environ, *, interaction=True, button="Share"):
    """Within this, each consent dialog is answered. Gives the list of those that were."""
    bus, done, answered = Bus(environ["DBUS_SESSION_BUS_ADDRESS"], Cancel()), threading.Event(), []
    tops = Tops(bus, wayland=True)

    async def answer():
        for top in await tops.without_waiting():
            dialog = top.node.ref
            if "portal" in top.app.name and top.node.name and dialog not in answered:
                answered.append(dialog)
                if interaction:
                    await _press(bus, dialog, (_SWITCH, "remote interaction"))
                await _press(bus, dialog, (_BUTTON, button))

    def watch():
        while not done.wait(0.3):
            bus.run(answer(), 60)

    user = threading.Thread(target=watch)
    user.start()
    try:
        yield answered
    finally:
        done.set()
        user.join()
        bus.close()
