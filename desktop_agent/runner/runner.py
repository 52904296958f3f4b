"""Resolve, classify, approve, resolve again, act, wait until the screen is still, record."""

import contextlib
import dataclasses
import functools
import io
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from types import UnionType

from PIL.Image import Image

from desktop_agent.desktop.base import VISIBLE, Reach
from desktop_agent.desktop.sandbox.takeover import Takeover
from desktop_agent.errors import AgentError, BadInput, Refused, Stopped, TaskFailed
from desktop_agent.events import Aimed, Listener, Notice, Status, StepEnded, StepStarted
from desktop_agent.runner import actions, preview, reading, searching
from desktop_agent.runner.conditions import Conditions
from desktop_agent.runner.files import disk
from desktop_agent.runner.finder import Finder
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.table_loop import TableLoop
from desktop_agent.runner.trace import Trace
from desktop_agent.runner.verbs import browsing, cell_ranges
from desktop_agent.runner.verbs.filled import Filled
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety.gate import LOOKING, Declined, Edited, Gate
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.secrets import Secrets
from desktop_agent.screen import view
from desktop_agent.screen.element import Box, Snapshot
from desktop_agent.steps import keys, parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

WAIT = 5.0  # seconds for a target, unless the step says `within`
_LATE_DIALOG = 0.8  # seconds after a click or shortcut in which a dialog may still open
_PROMISED_DIALOG = 3.0  # the same, after choosing something whose name ends in an ellipsis
_AFTER_PROMPT = 1.0  # seconds in which the user's own input doesn't pause the run again


def status_of(error: BaseException) -> Status:
    if isinstance(error, Stopped | KeyboardInterrupt):
        return "stopped"
    return "refused" if isinstance(error, Refused) else "failed"


class Runner:
    def __init__(
        self,
        workspace: Workspace,
        gate: Gate,
        secrets: Secrets,
        user_input: threading.Event,
        emit: Listener,
    ) -> None:
        self.workspace, self.gate, self.secrets, self.emit = workspace, gate, secrets, emit
        self.desktop, self.cancel = workspace.desktop, workspace.cancel
        self.finder = Finder(workspace, gate.readable, secrets.redact)
        self.finder.search = lambda to: searching.scroll_to(self._eyes(s.Focus(to)), to)
        self._filled = Filled(self.desktop)
        self.conditions = Conditions(self.finder, self.desktop.home, gate.check_file)
        self.run_id = ""  # of the run in the log that these steps belong to
        self.steps = 0
        self.acted_on: Snapshot | None = None  # the screen just before the last input
        self.pictures = True
        self.trace: Trace | None = None  # if the run is to be learned from
        self.changes: list[str] = []  # the steps that may have changed something
        self.last_failure: StepEnded | None = None
        self.missed = False  # the last step failed, and had no effect
        self._sent = False
        self._loop: TableLoop | None = None
        self.on_input: Callable[[], None] = lambda: None  # called before anything is sent
        self.alone_at_files: Callable[[], contextlib.AbstractContextManager[None]] = (
            functools.partial(disk.alone, self.cancel)
        )
        self.takeover: Takeover | None = None  # in a sandbox
        self.finder.wait_for_user = self._wait_for_viewer
        self._user_input, self._prompts, self._calm_until = user_input, 0, 0.0
        self._opening: tuple[float, list[int]] | None = None
        self._record: dict[str, object] = {}
        self._first_view: Snapshot | None = None
        self._pictured = Box()
        self._last_picture: tuple[Image | None, bytes] = None, b""

    def start_afresh(self) -> None:
        """For the next row of a batch: what earlier steps wrote, filled or saw no longer counts."""
        self.conditions.restart()
        self._filled.clear()
        self.changes.clear()
        self.gate.scope = None

    def survey(self) -> Snapshot | None:
        """A planner's look: all of the working window that is not too much to read."""
        screen = self.finder.look(Reach(pixels=True, survey=True))
        if self.trace:
            self.trace.saw(screen, self.finder.readable_titles())
        return screen

    def review(
        self, title: str, steps: Sequence[s.Step], *, by_model: bool, editable: bool = True
    ) -> Sequence[s.Step]:
        """The steps to run: these very ones, unless the user edited them."""
        title, plan = preview.intents(self.workspace, self.finder, title, steps, by_model=by_model)
        if plan and plan[0].snapshot and self.gate.attended:
            self._show(plan[0])
        try:
            self.gate.review(title, plan, editable=editable)
        except Edited as edit:
            return self._edited(edit, s.Action | s.Read | s.Expect)
        return steps

    def _edited(self, edit: Edited, kinds: UnionType) -> Sequence[s.Step]:
        try:
            steps = parser.parse(edit.words, "edited")
        except BadInput as error:
            raise Declined(f"{edit.words} ({error.message})") from None
        if not steps or not all(isinstance(step, kinds) for step in steps):
            raise Declined(edit.words)
        self.gate.grant(steps, edit.risks)
        return steps

    def perform(self, step: s.Step, written: s.Step, *, by_model: bool) -> None:
        """`step` has its variables replaced, and `written` is the same step before that."""
        try:
            self._perform(step, written, by_model)
        except Edited as edit:
            for other in self._edited(edit, s.ScreenAction):
                self.perform(other, other, by_model=by_model)

    def _perform(self, step: s.Step, written: s.Step, by_model: bool) -> None:
        with self.recorded(step):
            hands = self._hands(step, by_model, self._before_input)
            if isinstance(step, s.Type | s.Press):
                self._await_late_dialog()
            self._bring_up_row(step)
            windows = self._window_ids()
            actions.act(hands, self._filled, step, written)
            self.acted_on = hands.intent.snapshot
            self._opening = (time.monotonic(), windows) if _may_open(hands.intent) else None
            if not hands.still:
                hands.settle()
            self._await_promised_dialog(hands.intent)
            if self.trace:
                self.trace.acted(step, (self._first_view, self.acted_on), self.finder.find)

    @contextlib.contextmanager
    def on_files(
        self, step: s.Step, *, by_model: bool, files: Iterable[Path], risks: Iterable[str] = ()
    ) -> Iterator[None]:
        """Within this, a step that needs no window has been approved, and is being recorded."""
        with self.recorded(step):
            intent = Intent(step, by_model, files=tuple(files), file_risks=frozenset(risks))
            try:
                self._record["approved_by"] = self.gate.admit(intent)
            except Edited as edit:
                raise Declined(edit.words) from None
            if isinstance(step, s.Action):
                self.on_input()
                self._sent = True
            yield
            if self.trace and isinstance(step, s.Action):
                self.trace.acted(step)

    def _hands(self, step: s.Step, by_model: bool, before_input: Callable[[], None]) -> Hands:
        return Hands(
            self.workspace,
            self.finder,
            Intent(step, by_model),
            _seconds(step),
            self._admit,
            before_input,
            self.secrets,
            self.gate.guards_controls,
            self.gate.guards_pages,
        )

    def _eyes(self, step: s.Step) -> Hands:
        """For a step that only reads. If it scrolls for that, it has still had no effect."""
        return self._hands(step, False, self.cancel.check)

    @contextlib.contextmanager
    def looping(self, step: s.For, table: s.Target) -> Iterator[TableLoop]:
        """Within this, `this row` is the row that the loop has come to."""
        with self.recorded(step):
            self._bring_up_row(step)
            loop = TableLoop(self._eyes(step), table)
        outer = self._loop, self.finder.this_row
        self._loop, self.finder.this_row = loop, loop.row_in
        try:
            yield loop
        finally:
            self._loop, self.finder.this_row = outer

    def _bring_up_row(self, step: s.Step) -> None:
        if self._loop and any(target.this for target in s.targets(step)):
            self._loop.bring_up(needed=isinstance(step, s.Action | s.Read))

    def read(self, step: s.ScreenReading) -> Text:
        with self.recorded(step):
            if isinstance(step, s.Read):
                return self._read(step)
            if isinstance(step, s.ReadCells):
                return cell_ranges.read(self._eyes(step), step)
            return Text.of(browsing.loaded_address(self._eyes(step)))

    def _read(self, step: s.Read) -> Text:
        self._bring_up_row(step)
        element = self.finder.one(step.target, _seconds(step)).element
        if "unsure" in element.states:
            self.emit(Notice(f"OCR may have misread {printer.brief(element.shown)}."))
        return reading.value_of(element, step, self.secrets.taken_from)

    def expect(self, step: s.Expect) -> None:
        with self.recorded(step):
            if not self._becomes_true(step, _seconds(step)):
                message = f"Expected {printer.condition(step.condition)}"
                raise TaskFailed(message, hint=self.conditions.seen)

    def test(self, step: s.If | s.While) -> bool:
        self._start_waiting(step)
        if s.needs_screen(step):
            self._await_late_dialog()
        return self._becomes_true(step, (step.within_ms or 0) / 1000)

    def _becomes_true(self, step: s.Expect | s.If | s.While, seconds: float) -> bool:
        """Values don't change by waiting."""
        self._bring_up_row(step)
        on_disk = any(isinstance(each, s.File) for each in s.clauses(step.condition))
        attempts = self.finder.attempts(seconds if on_disk or s.needs_screen(step) else 0)
        return any(self.conditions.holds(step.condition) for _ in attempts)

    @contextlib.contextmanager
    def recorded(self, step: s.Step) -> Iterator[None]:
        self.cancel.check()
        self._wait_for_viewer()
        self.steps += 1
        self._start_waiting(step)
        self._record, start = {}, time.monotonic()
        failure: BaseException | None = None
        self._first_view, self._sent, self.missed = None, False, False
        self.emit(StepStarted(printer.line(step)))
        try:
            yield
        except AgentError as error:
            failure, error.place = error, error.place or step.place
            raise
        except BaseException as error:
            failure = error
            raise
        finally:
            seconds = round(time.monotonic() - start, 3)
            status = status_of(failure) if failure else "done"
            message = failure.message if isinstance(failure, AgentError) else None
            ended = StepEnded(printer.line(step), status, seconds, error=message)
            if self._sent and _may_change_data(step):
                self.changes.append(f"{ended.step}  # unfinished" if failure else ended.step)
            if status == "failed":
                self.last_failure = ended
                self.missed = not self._sent or isinstance(step, s.Menu)
            if status == "failed" or (status == "done" and "before" in self._record):
                self._record["after"] = self._picture(always=bool(failure))
            self.emit(dataclasses.replace(ended, **self._record))  # type: ignore[arg-type]

    def _start_waiting(self, step: s.Step) -> None:
        self.finder.loading.start_step(None if step.within_ms is None else _seconds(step))

    def _picture(self, *, always: bool = False) -> bytes | None:
        """Of the working window while it is in front, and never once a secret could be on it."""
        if self.secrets.used or not (self.pictures or always):
            return None
        with contextlib.suppress(AgentError):
            members = self.workspace.family()
            if self.desktop.active() in {member.id for member in members}:
                self.gate.check_reading(Intent(LOOKING, window=members[0]))
                seen = self.finder.look(VISIBLE) if self.gate.guards_pages else None
                if seen and (seen.partial or any("denied" in e.states for e in seen.elements)):
                    return None
                self._pictured = Box.around(member.box for member in members)
                return self._encoded(self.desktop.glimpse(self._pictured))
        return None

    def _encoded(self, picture: Image) -> bytes:
        """One step's last picture is most often the next one's first."""
        last, encoded = self._last_picture
        if picture is not last:
            picture.save(out := io.BytesIO(), "JPEG", quality=60)
            encoded = out.getvalue()
            self._last_picture = picture, encoded
        return encoded

    def _show(self, intent: Intent) -> bytes | None:
        picture, (x, y) = self._picture(), self._pictured[:2]
        boxes = [[e.box.x - x, e.box.y - y, *e.box[2:]] for e in intent.elements if e.box.area]
        self.emit(Aimed(intent.window.title if intent.window else intent.app, picture, boxes))
        return picture

    def _admit(self, intent: Intent) -> bool:
        prompts = self.gate.prompts
        has_paused = self._yield_to_user()
        self._first_view = self._first_view or intent.snapshot
        if not self._record.get("before"):
            self._record["before"] = self._show(intent)
        approver = self.gate.admit(intent)
        self._record |= {"approved_by": approver, "window": intent.window and intent.window.title}
        return has_paused or self.gate.prompts != prompts

    def _before_input(self) -> None:
        if self._yield_to_user():
            self.workspace.bring_forward()
        self.on_input()
        self._sent = True

    def _yield_to_user(self) -> bool:
        """Pauses if the user has touched the mouse or the keyboard, other than to answer."""
        self.cancel.check()
        if self._wait_for_viewer():
            return True
        if self._prompts != self.gate.prompts:
            self._prompts, self._calm_until = self.gate.prompts, time.monotonic() + _AFTER_PROMPT
            self._user_input.clear()
        if not self._user_input.is_set():
            return False
        self._user_input.clear()
        if time.monotonic() < self._calm_until:
            return False
        reason = "You used the mouse or the keyboard."
        if not self.gate.attended or not self.gate.prompt(lambda user: user.resume(reason)):
            raise Stopped("Stopped: you used the mouse or the keyboard.")
        return True

    def _wait_for_viewer(self) -> bool:
        """Pauses for as long as the user has taken the sandbox over. True if they had."""
        if not (self.takeover and self.takeover.is_on()):
            return False
        self.emit(Notice("Paused: you have taken the sandbox over. Close the viewer to go on."))
        while self.takeover.is_on():
            self.cancel.sleep(0.1)
        self._user_input.clear()
        return True

    def _window_ids(self) -> list[int]:
        return sorted(window.id for window in self.workspace.windows())

    def _await_late_dialog(self) -> None:
        """Keys have no target to wait for, so they wait for what the last step may have opened."""
        if self._opening:
            (since, windows), self._opening = self._opening, None
            if self._window_ids() != windows:
                return
            for _ in self.cancel.attempts(since + _LATE_DIALOG - time.monotonic()):
                if self._window_ids() != windows:
                    self.desktop.settle(self.workspace.window())
                    return

    def _await_promised_dialog(self, intent: Intent) -> None:
        if not self._opening or not intent.snapshot:
            return
        if any(element.name.endswith(("...", "…")) for element in intent.elements):
            before = view.controls(intent.snapshot)
            for _ in self.cancel.attempts(_PROMISED_DIALOG):
                now = self.workspace.look(VISIBLE)
                if self._window_ids() != self._opening[1] or not now or view.controls(now) - before:
                    self.desktop.settle(now.window if now else None)
                    return


_EDITING_KEYS = ("a", "c", "x", "z", "home", "end", "left", "right", "up", "down")


def _seconds(step: s.Step) -> float:
    return WAIT if step.within_ms is None else step.within_ms / 1000


def _may_change_data(step: s.Step) -> bool:
    only_looks = isinstance(step, s.Launch | s.OnlySelects)
    return not only_looks and not (isinstance(step, s.Click) and step.kind == "hover")


def _may_open(intent: Intent) -> bool:
    step = intent.step
    if isinstance(step, s.Press):
        chord = keys.chord(str(step.keys))
        if chord.key in _EDITING_KEYS and chord.modifiers in (("ctrl",), ("super",)):
            return False
        return (
            bool(set(chord.modifiers) - {"shift"})
            or chord.key in ("enter", "delete", "space")
            or chord.key[1:].isdigit()
        )
    if isinstance(step, s.Type):
        return bool(intent.activates)
    in_field = any(e.role in ("textbox", "cell") for e in intent.elements)
    return isinstance(step, s.Menu) or (isinstance(step, s.Click) and not in_field)
