"""Pages made with widget libraries from npm, served on loopback, that tell their real state."""

import contextlib
import fcntl
import functools
import hashlib
import http.server
import json
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from tests.support.desk import Desk, until

SOURCES = Path(__file__).with_name("library_pages")
# Found on import, since a test may move HOME.
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "desktop-agent/libraries")
_ENVIRON = dict(os.environ)
# A page defines `state()`. It sends the result as each numbered question arrives.
_HEAD = """<!doctype html><html lang=en><meta charset=utf-8><title>Page</title><script>
addEventListener("load", async () => {
  for (let question = 0; ; ) {
    question = await (await fetch(`/question/${question}`)).json();
    while (!window.state) await new Promise(requestAnimationFrame);
    const body = JSON.stringify([location.pathname, question, state()]);
    await fetch("/answer", {method: "POST", body});
  }
})</script>"""


def _digest(files):
    return hashlib.sha256(b"".join(f.name.encode() + f.read_bytes() for f in files)).hexdigest()[
        :16
    ]


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, env=_ENVIRON, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def bundles():
    """The folder with a script for each library. It is made once for each state of the sources."""
    manifest, sources = SOURCES / "package.json", sorted(SOURCES.glob("*.js*"))
    installed = _CACHE / _digest([manifest])
    built = installed / _digest(sources)
    installed.mkdir(parents=True, exist_ok=True)
    with (installed / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (installed / "complete").exists():
            shutil.copy(manifest, installed)
            _run(installed, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
            (installed / "complete").touch()
        if not (built / "complete").exists():
            shutil.copytree(SOURCES, built, dirs_exist_ok=True)
            pages = [source.name for source in sources if source != manifest]
            options = ("--bundle", "--minify", "--jsx=automatic", "--outdir=bundles")
            _run(built, installed / "node_modules/.bin/esbuild", *pages, *options)
            (built / "complete").touch()
    return built / "bundles"


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        pages = self.server.pages
        if self.path.startswith("/question/"):
            self._reply(str(pages.question_after(int(self.path.rpartition("/")[2]))))
        elif self.path in pages.html:
            self._reply(_HEAD + pages.html[self.path])
        else:
            super().do_GET()

    def do_POST(self):
        self.server.pages.answer(*json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._reply("")

    def _reply(self, text):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class _Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *_):
        """A page that is left drops the question that it was waiting for."""


class Pages:
    def __init__(self):
        self.html, self._answers, self._question = {}, {}, 0
        self._news = threading.Condition()
        self._server = _Server(("127.0.0.1", 0), functools.partial(_Handler, directory=bundles()))
        self._server.pages = self
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def of_library(self, name):
        return self.made_of(
            f"<link rel=stylesheet href={name}.css><body><script src={name}.js></script>"
        )

    def made_of(self, html):
        path = f"/{len(self.html) + 1}"
        self.html[path] = html
        return f"http://127.0.0.1:{self._server.server_port}{path}"

    def state(self):
        """That of the newest page, as it is now."""
        with self._news:
            self._question += 1
            self._news.notify_all()
            key = f"/{len(self.html)}", self._question
            assert self._news.wait_for(lambda: key in self._answers, 30), "the page is silent"
            return self._answers.pop(key)

    def question_after(self, last):
        with self._news:
            self._news.wait_for(lambda: self._question > last)
            return self._question

    def answer(self, path, question, state):
        with self._news:
            self._answers[path, question] = state
            self._news.notify_all()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class Browser:
    """One desktop with a browser, which the tests of a module share."""

    def __init__(self, folder):
        self.data, self.pages = folder / "data", Pages()
        self.data.mkdir()
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DESKTOP_AGENT_HOME", str(self.data))
            self.desk = Desk(folder / "home")
            self.desk.browse(self.pages.made_of(""))

    def open(self, page):
        """`page` is a library's name, or HTML."""
        url = self.pages.made_of(page) if "<" in page else self.pages.of_library(page)
        self.desk.do(f'go to "{url}"')
        self._at_first = self.pages.state()

    def changes(self):
        """What differs from the state in which the page was opened."""
        now = self.pages.state()
        return {name: value for name, value in now.items() if value != self._at_first.get(name)}

    def expect(self, changes):
        """A list that has been closed may still be fading out."""
        with contextlib.suppress(AssertionError):
            until(lambda: not self.pages.state().get("open"), 3)
        assert self.changes() == changes

    def close(self):
        self.desk.close()
        self.pages.close()
