"""Hyprland's windows, through hyprctl."""

import contextlib
import json
import subprocess
from collections.abc import Mapping
from typing import Any

from desktop_agent.desktop.wayland.parts import Compositor, require
from desktop_agent.desktop.wayland.wire import lost
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window


class Hyprland(Compositor):
    name, guesses_dialogs = "Hyprland", True
    binding = "In Hyprland's configuration, bind {hotkey} to the command: {command}"

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._program, self._environ = require("hyprctl", "hyprland", environ), dict(environ)

    def _run(self, *arguments: str) -> bytes:
        command = [self._program, *arguments]
        try:
            return subprocess.check_output(command, env=self._environ, timeout=10)
        except subprocess.SubprocessError:
            raise lost() from None

    def _ask(self, what: str) -> Any:
        return json.loads(self._run("-j", what))

    def screen(self) -> Box:
        return Box.around(map(_logical_box, self._ask("monitors")))

    def focus(self) -> object:
        return self._ask("activewindow").get("address")

    def windows(self) -> list[Window]:
        monitors, active = self._ask("monitors"), self.focus()
        shown = {
            m[kind]["id"] for m in monitors for kind in ("activeWorkspace", "specialWorkspace")
        }
        clients = [client for client in self._ask("clients") if client["mapped"]]
        clients.sort(key=lambda client: (not client["floating"], client["focusHistoryID"]))
        return [
            Window(
                id=int(client["address"], 16),
                title=client["title"],
                app=client["class"],
                box=Box(*client["at"], *client["size"]),
                pid=client["pid"],
                dialog=client["floating"],
                active=client["address"] == active,
                hidden=client["hidden"] or client["workspace"]["id"] not in shown,
            )
            for client in clients
        ]

    def _dispatch(self, classic: str, lua: str, window: Window) -> None:
        """With a configuration in Lua, which came with 0.55, the classic form is an error."""
        address = f"address:{window.id:#x}"
        with contextlib.suppress(NotReady):
            if self._run("dispatch", classic, address).strip() == b"ok":
                return
        self._run("dispatch", f'hl.dsp.{lua}({{ window = "{address}" }})')

    def activate(self, window: Window) -> None:
        self._dispatch("focuswindow", "focus", window)

    def close_window(self, window: Window) -> bool:
        self._dispatch("closewindow", "window.close", window)
        return True


def _logical_box(monitor: dict[str, Any]) -> Box:
    size = [round(monitor[side] / monitor["scale"]) for side in ("width", "height")]
    return Box(monitor["x"], monitor["y"], *(reversed(size) if monitor["transform"] % 2 else size))
