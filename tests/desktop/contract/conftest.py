"""Every kind of desktop, each as a `Stage` with a text editor on it.

On macOS and Windows the stage is the real desktop, so there the tests need --this-desktop.
"""

import contextlib
import dataclasses
import sys
from pathlib import Path

import psutil
import pytest

from desktop_agent import Agent
from desktop_agent.agent import session
from tests.support.desk import until
from tests.support.memory import MemoryDesktop

PORTALS = ("gnome", "gnome-x2", "kde")
HERE = sys.platform != "linux"


def on(*kinds, slow=()):
    """Runs a test on these kinds of desktop, and on some more with --all."""
    more = [pytest.param(kind, marks=pytest.mark.slow) for kind in slow]
    return pytest.mark.parametrize("stage", [*kinds, *more], indirect=True)


_REAL, _SLOW = ((sys.platform,), ()) if HERE else (("x11", "sway", "xa11y"), PORTALS)
everywhere = on(*_REAL, slow=_SLOW)
everywhere_and_in_memory = on(*_REAL, "memory", slow=_SLOW)


@dataclasses.dataclass
class Stage:
    kind: str
    folder: Path
    session: object
    editor: str = {"darwin": "TextEdit", "win32": "Notepad"}.get(sys.platform, "mousepad")

    def __post_init__(self):
        self.agent = Agent(yes=True)
        self.desktop = self.agent._session.desktop

    def do(self, *steps):
        result = self.agent.do(*steps)
        assert result.ok, f"{result.error}\n{self._scene()}"
        return result

    def _scene(self):
        """What a failure left on the screen, with a picture in the test's folder."""
        self.desktop.screenshot().save(picture := self.folder / "failure.png")
        return "\n".join(map(str, [*self.desktop.windows(), picture]))

    def file(self, name, text=""):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def edit(self, name, text=""):
        self.do(f"launch \"{self.editor}\" with '{self.file(name, text)}'")
        return self.window(name)

    def window(self, name):
        return next(w for w in self.desktop.windows() if Path(name).stem in w.title)

    def area(self, window):
        """The editor's text area, as it is now."""
        fields = (e for e in self.desktop.read(window).elements if e.role == "textbox")
        return max(fields, key=lambda field: field.box.area)


@pytest.fixture(scope="session")
def sessions():
    """One of each kind for all tests: they are slow to start, and xa11y keeps to its first."""
    from tests.support import sessions

    started = {}
    classes = {
        "x11": sessions.X11,
        "sway": sessions.Sway,
        "gnome": sessions.Gnome,
        "gnome-x2": sessions.ScaledGnome,
        "kde": sessions.Kde,
    }

    def get(kind):
        kind = "x11" if kind == "xa11y" else kind
        if kind not in started:
            started[kind] = classes[kind]()
        return started[kind]

    yield get
    for opened in started.values():
        opened.close()


@pytest.fixture
def stage(request, tmp_path, monkeypatch):
    kind, opened = request.param, None
    if kind == "memory":
        with MemoryDesktop(tmp_path).in_use():
            stage = Stage(kind, tmp_path, None, editor="editor")
            with stage.agent:
                yield stage
        return
    with contextlib.ExitStack() as cleanup:
        if HERE:
            assert request.config.getoption("--this-desktop"), __doc__
        else:
            opened = request.getfixturevalue("sessions")(kind)
            cleanup.enter_context(opened.attended())
            own = {f"XDG_{what}_HOME": str(tmp_path / what) for what in ("DATA", "CONFIG")}
            for name, value in (opened.environ | own | {"GSETTINGS_BACKEND": "keyfile"}).items():
                monkeypatch.setenv(name, value)
        if kind == "xa11y":
            from tests.support import xa11y_host

            monkeypatch.setattr(session, "open_desktop", xa11y_host.open_desktop)
        stage = Stage(kind, tmp_path, opened)
        cleanup.enter_context(stage.agent)
        before = {window.pid for window in stage.desktop.windows()}
        cleanup.callback(_end_programs, stage, before)
        yield stage


def _end_programs(stage, spared):
    """Those that a test has started."""
    stage.agent._session.cancel.reset()
    ours = [w for w in stage.desktop.windows() if "portal" not in w.app]
    if sys.platform != "linux":  # somebody's own desktop, where other programs open windows too
        ours = [w for w in ours if w.app.casefold() in ("textedit", "notepad")]
    for pid in (started := {w.pid for w in ours} - spared - {None}):
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(pid).kill()
    until(lambda: not {w.pid for w in stage.desktop.windows()} & started)
