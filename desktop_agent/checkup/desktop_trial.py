"""`doctor --try`: works in a page of our own, which tells what really reached it.

Nothing that is on the screen goes into its checks, so they can be pasted into a bug report.
"""

import contextlib
import http.server
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from desktop_agent.agent.api import Agent
from desktop_agent.cancel import Cancel
from desktop_agent.checkup.machine import Finding
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.events import Result
from desktop_agent.screen.element import Box
from desktop_agent.steps import printer

_BROWSERS = (
    "chromium", "chromium-browser", "chrome", "google-chrome", "google-chrome-stable",
    "google chrome", "msedge", "microsoft-edge", "microsoft-edge-stable", "microsoft edge",
    "brave-browser", "brave browser", "firefox", "firefox-esr", "safari",
)  # fmt: skip
_TARGET, _COLOUR = 'button "Trial target"', (220, 0, 220)
_TEXT = "Zoë <a@b.c> / 日本 €"
_KEYS = 3000  # that are begun, and then stopped
_FURTHEST_MISS = 6  # pixels of the page
_REPORT = "Please report this, with these lines."
_NO_TREE = "If the browser was open already, quit it and try again, so that it starts with a tree."


@contextlib.contextmanager
def _page(hear: Callable[[dict[str, Any]], None]) -> Iterator[str]:
    """Gives its address, which no other page can guess."""
    path, page = f"/{secrets.token_hex(8)}", Path(__file__).with_suffix(".html").read_bytes()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path == path else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page if self.path == path else b"")

        def do_POST(self) -> None:
            if self.path == path:
                hear(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{path}"
        finally:
            server.shutdown()


def run(sandbox_home: Path | None) -> Iterator[Finding]:
    """With no `sandbox_home`, on the user's own desktop."""
    with Agent(yes=True, mode="ask", sandbox_home=sandbox_home) as agent:
        trial = _Trial(agent)
        with _page(trial.hear) as address:
            yield (seen := _checked("see", lambda: trial.see(address)))
            if seen.ok:
                for name in ("click", "scale", "type", "stop"):
                    yield _checked(name, getattr(trial, name))
                agent.do('if window "desktop-agent trial*": press "mod+w"')


def _checked(name: str, work: Callable[[], str]) -> Finding:
    try:
        return Finding(name, True, work(), "")
    except AgentError as error:
        return Finding(name, False, error.message, error.hint or _REPORT)


class _Trial:
    def __init__(self, agent: Agent) -> None:
        self._agent, self._told = agent, dict[str, Any]()
        self._stopped_at = self._last_key = 0.0

    def hear(self, fields: dict[str, Any]) -> None:
        if "keys" in fields:
            fields["keys"] = max(fields["keys"], self._told.get("keys", 0))
            self._last_key = time.monotonic()
            if not self._stopped_at:
                self._stopped_at = self._last_key
                self._agent.stop()
        self._told |= fields

    def _do(self, problem: str, *steps: str, hint: str = "") -> Result:
        """A step's own error may quote the screen."""
        if not (result := self._agent.do(*steps)).ok:
            raise TaskFailed(f"{problem} (the step was {result.status}).", hint=hint)
        return result

    def _awaited(self, field: str, problem: str) -> Any:
        if not any(field in self._told for _ in Cancel().attempts(3)):
            raise TaskFailed(problem)
        return self._told[field]

    def see(self, address: str) -> str:
        desktop = self._agent._session.desktop
        names = {
            n.lower(): app.name for app in desktop.applications() for n in (app.title, app.name)
        }
        browser = next((names[name] for name in _BROWSERS if name in names), None)
        if not browser:
            raise TaskFailed("No browser is installed.", hint="Install Chromium or Firefox.")
        launch = f'launch {printer.quote(browser)} with "{address}"'
        self._do(f"{browser} opened no window that can be found", launch)
        self._do("The page's controls can't be read", f"expect {_TARGET} within 15s", hint=_NO_TREE)
        return f"the page's controls, in {browser}, on {desktop.describe()}"

    def click(self) -> str:
        self._do("The button could not be clicked", f"click {_TARGET}")
        if (miss := self._awaited("miss", "No click reached the page.")) > _FURTHEST_MISS:
            raise TaskFailed(f"It landed {miss:.0f} pixels from the button's centre.")
        return f"{miss:.0f} pixels from the centre of a small button"

    def scale(self) -> str:
        boxes = (e.box for e in self._agent.look().elements if e.target.startswith(_TARGET))
        if not (box := next(boxes, None)):
            raise TaskFailed("The button is no longer to be seen.")
        picture = self._agent._session.desktop.screenshot(Box(*box)).convert("RGB")
        ratio, across, down = self._told.get("ratio", "unknown"), *picture.size
        for x, y in ((across // 4, down // 4), (across * 3 // 4, down * 3 // 4)):
            colour = picture.crop((x, y, x + 1, y + 1)).tobytes()
            if sum(abs(seen - drawn) for seen, drawn in zip(colour, _COLOUR, strict=True)) > 120:
                raise TaskFailed(
                    f"At a scale of {ratio}, a picture of the button shows another place."
                )
        return f"{ratio}; pictures and the tree agree"

    def type(self) -> str:
        steps = 'click textbox "Trial text"', f"type {printer.quote(_TEXT)}", 'press "tab"'
        self._do("The text could not be typed", *steps)
        if self._awaited("text", "No key reached the page.") != _TEXT:
            raise TaskFailed(f"{_TEXT} arrived as {self._told['text']}")
        return _TEXT

    def stop(self) -> str:
        result = self._agent.do('click textbox "Trial stop"', f'type "{"a" * _KEYS}"')
        keys = self._awaited("keys", "No key reached the page.")
        if result.status != "stopped" or keys >= _KEYS:
            raise TaskFailed("The typing went on after a stop.")
        return f"typing ended {self._last_key - self._stopped_at:.2f} s after a stop"
