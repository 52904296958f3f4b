"""`record`: keeps looking at the screen, so that each click can be named by what it hit."""

import collections
import contextlib
import platform
import time
from typing import NamedTuple

from desktop_agent.agent import escalation
from desktop_agent.agent.goal import applications
from desktop_agent.agent.learn.distil import focusing
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.learn.saving import SkillSaver
from desktop_agent.agent.session import Session
from desktop_agent.agent.teach.generalising import generalise, traced
from desktop_agent.agent.teach.transcript import EXPECT_KEY, READ_KEY, Transcript
from desktop_agent.desktop.touch import Touch
from desktop_agent.errors import NotReady, Refused, Stopped, TaskFailed
from desktop_agent.events import Notice
from desktop_agent.runner.runner import Runner
from desktop_agent.safety import words
from desktop_agent.screen.element import Snapshot, Window, family
from desktop_agent.skills import library, program, track_record
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_PAUSE = 0.03  # seconds between looks
_REDRAW = 0.1  # seconds after a touch in which a look may not show its effect yet
_CHANGEABLE = 3  # how many of the newest steps a later touch may still merge


class _Look(NamedTuple):
    started: float
    ended: float
    snapshot: Snapshot | None  # None in a window that is not recorded


class Recording:
    def __init__(self, session: Session, name: str, goal: str | None) -> None:
        """With a `goal`, which says what the user does, a model makes the skill general."""
        library.Versions(session.store).require_free(name)
        environ = session.environ
        if platform.system() != "Linux" or environ.get("WAYLAND_DISPLAY"):
            hint = "Elsewhere, write the skill with the targets that `desktop-agent look` prints."
            raise NotReady("Recording needs an X11 desktop.", hint=hint)
        self._session, self._name, self._goal = session, name, goal
        self._stop_key = keys.chord(session.config.stop_key)
        self._transcript = Transcript(session.home)
        self._touches: collections.deque[Touch] = collections.deque()
        self._looks: collections.deque[_Look] = collections.deque(maxlen=50)
        self._window: Window | None = None
        self._last_touch, self._told, self._app = 0.0, 0, ""
        self._controls: set[int] = set()
        self._screens: list[Snapshot | None] = []  # before each step
        self._before_press: Snapshot | None = None

    def __call__(self, runner: Runner, result: dict[str, object]) -> None:
        from desktop_agent.desktop.x11.recorder import recording

        self._runner, session = runner, self._session
        writer = escalation.for_writing(session, runner) if self._goal else None
        self._there = {window.id for window in runner.workspace.windows()}
        self._look()
        with recording(self._session.environ, self._touches.append), contextlib.suppress(Stopped):
            ending = f"press {self._stop_key} or run `desktop-agent stop`"
            runner.emit(Notice(f"Recording. Do the task, then {ending}."))
            marks = f"{READ_KEY} reads what is under the pointer, and {EXPECT_KEY} expects it."
            runner.emit(Notice(marks))
            while True:
                self._look()
                self._write(keep_back=_CHANGEABLE)
                runner.cancel.sleep(_PAUSE)
        with runner.cancel.winding_up():  # the stop key may be held down, or pressed twice
            self._look()
            self._transcript.end_dialog()
            self._transcript.flush()
            self._write(keep_back=0)
            self._save(result)
            self._keep_screen(last := self._looks[-1].snapshot)
            recorded = program.load(self._name).skill
            trace = traced(recorded, [*self._screens, last], session.home)
            session.places.grow(trace.moments)
        if writer and self._goal:
            generalise(session, runner, writer, self._goal, recorded, trace)

    def _keep_screen(self, screen: Snapshot | None) -> None:
        """For the steps that are new. A touch may also have merged some."""
        count = len(self._transcript.steps)
        self._screens = [*self._screens, *[screen] * count][:count]

    def _read(self, window: Window | None) -> Snapshot | None:
        """A terminal is left out: a password typed into one can't be told from a command."""
        runner = self._runner
        if not window or words.runs_commands(window):
            return None
        with contextlib.suppress(Refused):
            snapshot = runner.desktop.read(family(window, runner.workspace.windows())[0])
            return runner.gate.readable(snapshot)
        return None

    def _look(self) -> None:
        runner, started = self._runner, time.monotonic()
        active = runner.desktop.active()
        snapshot = self._read(next((w for w in runner.workspace.windows() if w.id == active), None))
        self._looks.append(_Look(started, time.monotonic(), snapshot))
        while self._touches and self._touches[0].time < started:
            self._take(self._touches.popleft(), snapshot)
        if snapshot and not self._touches:
            self._transcript.saw(snapshot)

    def _before(self, touch: Touch) -> Snapshot | None:
        """The last look that ended before the touch, unless it missed what the one before did."""
        begun = [look for look in self._looks if look.started <= touch.time] or [self._looks[0]]
        ended = [look for look in begun if look.ended <= touch.time]
        fresh = ended and ended[-1].started > self._last_touch + _REDRAW
        return (ended if fresh else begun)[-1].snapshot

    def _take(self, touch: Touch, after: Snapshot | None) -> None:
        before, self._last_touch = self._before(touch), touch.time
        if touch.chord == self._stop_key:
            return
        if touch.kind in ("down", "wheel") and not (before and before.at(*touch.at)):
            windows = self._runner.workspace.windows()
            under = next((w for w in windows if not w.hidden and w.box.holds(*touch.at)), None)
            before = (
                self._read(under) if under and under.id == self._runner.desktop.active() else None
            )
        switches = touch.chord.key == "tab" and "alt" in touch.chord.modifiers
        if touch.kind == "up":
            before = before or after
        if not before or switches or "super" in touch.chord.modifiers or (touch.text and not after):
            return
        if touch.kind != "up":
            self._enter(before)
        if touch.kind == "down":
            self._controls |= track_record.controls_in(before)
            self._before_press = before
        self._transcript.touch(touch, before, after or before)
        # A click becomes a step at its release, but a tab has turned its page by then.
        self._keep_screen(self._before_press if touch.kind == "up" else before)

    def _enter(self, snapshot: Snapshot) -> None:
        """A step to get to the window that the user has gone to."""
        window, last, self._window = snapshot.window, self._window, snapshot.window
        if last and last.id == window.id:
            return
        app = applications.app_of(window, self._runner)
        self._app = self._app or app
        installed = app in (each.name for each in self._runner.desktop.applications())
        if window.id in self._there or not installed:
            self._transcript.add(focusing(window.title, app, snapshot))
        elif not last or last.app != window.app:
            self._transcript.add(s.Launch(Text.of(app)))
        self._there.add(window.id)

    def _write(self, keep_back: int) -> None:
        steps, inputs = self._transcript.steps, self._transcript.inputs
        shown = {name: spec.default for name, spec in inputs.items() if spec.type != "secret"}
        keep_back *= time.monotonic() - self._last_touch < 2
        for step in steps[self._told : len(steps) - keep_back]:
            with self._runner.recorded(s.bind(step, lambda v: shown.get(v.name) or Text.of(v))):
                self._told += 1
        self._told = min(self._told, len(steps))

    def _save(self, result: dict[str, object]) -> None:
        runner, steps, inputs = self._runner, self._transcript.steps, self._transcript.inputs
        if all(isinstance(step, s.Focus) for step in steps):
            raise TaskFailed("Nothing was recorded.", hint="Terminals are left out of recordings.")
        about = self._name.replace("-", " ").replace("_", " ").capitalize() + "."
        draft = Draft(self._name, about, self._app, [], inputs, steps, self._controls)
        runner.emit(
            SkillSaver(self._session.store, [], runner.secrets.redact).save(draft, "recorded")
        )
        for name, spec in inputs.items():
            keep = f"Store it with: desktop-agent secret set {name}"
            default = f"It is {printer.quote(spec.default or '')} unless you give {name}=VALUE"
            runner.emit(Notice(f"Input {name}. {keep if spec.type == 'secret' else default}"))
        result["skill"] = self._name
