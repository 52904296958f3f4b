"""MiniWoB++'s pages on loopback, in one Chromium that stays open between episodes."""

import contextlib
import dataclasses
import functools
import http.server
import importlib.metadata
import json
import threading
import time
from pathlib import Path

from benchmarks.tasks.stage import Problem, desktop
from desktop_agent import NotReady

TASKS = Path(__file__).with_name("miniwob.txt").read_text().split()
VERSION = "1.1.0"
_REFEREE = Path(__file__).with_name("referee.js").read_text()
_TREE_DELAY = 1  # seconds: Chromium's accessibility tree lags behind a page that has just loaded
# So that no episode is offered what an earlier one typed.
_FORGETFUL = {
    "credentials_enable_service": False,
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "translate": {"enabled": False},
}


def pages():
    """The package is found but not imported, so its dependencies are not needed."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        if (package := importlib.metadata.distribution("miniwob")).version == VERSION:
            return Path(package.locate_file("miniwob/html"))
    raise NotReady(
        "MiniWoB++'s pages are not installed.",
        hint=f"Run: pip install --no-deps miniwob=={VERSION}",
    )


@dataclasses.dataclass
class Episode:
    id: int
    task: str
    seed: int
    goal: str | None = None
    pristine: bool = False  # the tab has the focus, no zoom and no history
    reward: float | None = None
    ended: float | None = None  # by time.monotonic()

    @property
    def path(self):
        return f"/miniwob/{self.task}.html"


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        referee, episode = self.server, self.server.episode
        path, _, query = self.path.partition("?")
        if path == "/referee/next":
            with referee.changed:
                referee.changed.wait_for(lambda: str(referee.episode.id) != query)
            self._reply(referee.episode.path)
        elif path == episode.path:
            facts = {"id": episode.id, "seed": episode.seed, "over": episode.reward is not None}
            script = f"<script>const EPISODE = {json.dumps(facts)};\n{_REFEREE}</script>"
            self._reply(Path(self.translate_path(path)).read_text() + script)
        elif Path(path).suffix in ("", ".html"):  # other tasks, and lists of them
            self.send_error(404)
        else:
            super().do_GET()

    def do_POST(self):
        facts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.changed:
            episode = self.server.episode
            if facts["id"] == episode.id and episode.reward is None:
                if self.path == "/referee/ready":
                    episode.goal, episode.pristine = facts["goal"], facts["pristine"]
                else:
                    episode.reward, episode.ended = facts["reward"], time.monotonic()
                self.server.changed.notify_all()
        self._reply("")

    def _reply(self, text):
        content = text.encode()
        with contextlib.suppress(ConnectionError):  # the page that asked has gone
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class Referee(http.server.ThreadingHTTPServer):
    """Serves the current episode's page, and keeps the first reward that the page gives."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), functools.partial(_Handler, directory=pages()))
        self.changed = threading.Condition()
        self.episode = Episode(0, "", 0)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}{self.episode.path}"

    def begin(self, task, seed):
        """The page of the episode before goes to this one by itself."""
        with self.changed:
            self.episode = Episode(self.episode.id + 1, task, seed)
            self.changed.notify_all()
        return self.episode

    def wait_for(self, condition, seconds):
        with self.changed:
            return self.changed.wait_for(condition, seconds)

    def close(self):
        self.begin("", 0)  # lets go of the requests that wait
        self.shutdown()
        self.server_close()


class MiniwobStage:
    """Starts a new desktop only when an episode has left its mark on the old one."""

    def __init__(self, data=None):
        self._data, self._referee = data, Referee()
        self._opened, self.desk = contextlib.ExitStack(), None
        self._windows = None

    def close(self):
        self._opened.close()
        self._referee.close()

    @contextlib.contextmanager
    def problem(self, task, seed, wording=None):
        referee = self._referee
        untouched = self._windows and self._layout() == self._windows
        episode = referee.begin(task, seed)
        if not (untouched and referee.wait_for(lambda: episode.goal, 5) and episode.pristine):
            self._opened.close()
            self._windows = None
            episode = referee.begin(task, seed)
            self._open_browser()
            if not referee.wait_for(lambda: episode.goal, 60):
                raise NotReady(f"The page of {task} did not start in Chromium.")
            self._windows = self._layout()
        self.desk.tool("xdotool", "mousemove", 900, 600)  # off the page's controls
        time.sleep(_TREE_DELAY)

        def judge(result):
            referee.wait_for(lambda: episode.reward is not None, 0.5)
            return episode.reward == 1

        yield Problem(episode.goal, judge, ended=lambda: episode.ended)

    def _open_browser(self):
        self.desk, _ = self._opened.enter_context(desktop(self._data))
        self.desk.write(".config/chromium/Default/Preferences", json.dumps(_FORGETFUL))
        self.desk.do(f'launch "chromium" with "{self._referee.url}" within 2m')

    def _layout(self):
        """Differs once an agent has opened, closed or moved a window, or left a pop-up open."""
        search = ("xdotool", "search", "--onlyvisible", "--class", ".", "getwindowgeometry", "%@")
        return self.desk.tool(*search, check=False)
