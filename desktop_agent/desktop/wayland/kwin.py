"""KDE's windows. KWin tells them only to its own scripts, so a script reports back over D-Bus."""

import contextlib
import json
import secrets
import tempfile
from pathlib import Path
from typing import Any

from desktop_agent.desktop.wayland.parts import OTHER_WAYS, Compositor
from desktop_agent.desktop.wayland.session import Declined, SessionBus
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window

_KWIN, _SCRIPTING = "org.kde.KWin", "org.kde.kwin.Scripting"


class KWin(Compositor):
    name, guesses_dialogs = "KDE Plasma", True  # few toolkits tell KWin which dialog is modal
    binding = "In System Settings > Shortcuts, add a command for {hotkey}: {command}"

    def __init__(self, bus: SessionBus) -> None:
        self._bus = bus
        self._ids: list[str] = []
        self._popups: list[Box] = []
        self._script = Path(__file__).with_name("kwin.js").read_text("utf-8")

    def _report(self, activate: str = "") -> Any:
        name = f"desktop_agent_{secrets.token_hex(8)}"
        request = {"service": self._bus.name, "path": f"/{name}", "activate": activate}
        scripting = _KWIN, "/Scripting"
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".js") as file:
            file.write(f"const request = {json.dumps(request)};\n{self._script}")
            file.flush()

            def run() -> None:
                self._bus.call(scripting, f"{_SCRIPTING}.loadScript", "ss", file.name, name)
                self._bus.call(scripting, f"{_SCRIPTING}.start")

            try:
                return json.loads(self._bus.await_message(f"/{name}", "Report", run, 10)[0])
            except Declined as error:
                message = f"KWin does not tell where its windows are: {error}."
                raise NotReady(message, hint=OTHER_WAYS) from None
            finally:
                with contextlib.suppress(Declined):
                    unload = f"{_SCRIPTING}.unloadScript"
                    self._bus.call(scripting, unload, "s", name, stoppable=False)

    def _number(self, uuid: str) -> int:
        if uuid not in self._ids:
            self._ids.append(uuid)
        return self._ids.index(uuid) + 1

    def screen(self) -> Box:
        return Box(*self._report()["screen"])

    def popups(self) -> list[Box]:
        return self._popups

    def windows(self) -> list[Window]:
        report = self._report()
        self._popups = [Box(*box) for box in report["popups"]]
        return [
            Window(
                **found
                | {
                    "id": self._number(found["id"]),
                    "box": Box(*found["box"]),
                    "owner": found["owner"] and self._number(found["owner"]),
                }
            )
            for found in report["windows"]
        ]

    def activate(self, window: Window) -> None:
        self._report(activate=self._ids[window.id - 1])
