"""KDE's windows. KWin tells them only to its own scripts, so a script reports back over D-Bus."""

import contextlib
import json
import secrets
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from desktop_agent.desktop.wayland.parts import OTHER_WAYS, Compositor
from desktop_agent.desktop.wayland.session import ConsentRefused, SessionBus
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps.keys import Chord

_KWIN, _SCRIPTING = "org.kde.KWin", "org.kde.kwin.Scripting"
_QT_KEYS = {"super": "meta", "pageup": "pgup", "pagedown": "pgdown", "printscreen": "print"}
_STOP_KEY = """
const tell = (what) => callDBus(request.service, request.path, "org.desktop_agent.KWin", what);
const name = `Stop desktop-agent (${request.keys})`;
registerShortcut(name, name, request.keys, () => tell("Pressed"));
tell("Bound");
"""


class KWin(Compositor):
    name, guesses_dialogs = "KDE Plasma", True  # few toolkits tell KWin which dialog is modal
    binding = ""

    def __init__(self, bus: SessionBus) -> None:
        self._bus = bus
        self._ids: list[str] = []
        self._popups: list[Box] = []
        self._script = Path(__file__).with_name("kwin.js").read_text("utf-8")

    @contextlib.contextmanager
    def _loaded(self, script: str, **request: str) -> Iterator[tuple[str, Callable[[], object]]]:
        """Gives the path that the script reports to, and the way to start it."""
        name, scripting = f"desktop_agent_{secrets.token_hex(8)}", (_KWIN, "/Scripting")
        request |= {"service": self._bus.name, "path": f"/{name}"}
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".js") as file:
            file.write(f"const request = {json.dumps(request)};\n{script}")
            file.flush()
            try:
                self._bus.call(scripting, f"{_SCRIPTING}.loadScript", "ss", file.name, name)
                yield f"/{name}", lambda: self._bus.call(scripting, f"{_SCRIPTING}.start")
            except ConsentRefused as error:
                message = f"KWin does not run the agent's script: {error}."
                raise NotReady(message, hint=OTHER_WAYS) from None
            finally:
                with contextlib.suppress(ConsentRefused):
                    unload = f"{_SCRIPTING}.unloadScript"
                    self._bus.call(scripting, unload, "s", name, stoppable=False)

    def _report(self, activate: str = "") -> Any:
        with self._loaded(self._script, activate=activate) as (path, start):
            return json.loads(self._bus.await_message(path, "Report", start, 10)[0])

    @contextlib.contextmanager
    def running(self, hotkey: Chord, pressed: Callable[[], None]) -> Iterator[None]:
        """The shortcut lasts as long as its script. Its line in the settings stays."""
        keys = "+".join(_QT_KEYS.get(key, key) for key in (*hotkey.modifiers, hotkey.key))
        with (
            self._loaded(_STOP_KEY, keys=keys) as (path, start),
            self._bus.hearing(path, "Pressed", lambda _: pressed()),
        ):
            self._bus.await_message(path, "Bound", start, 10)
            yield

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
