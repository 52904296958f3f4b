"""The main screen: the conversation, the working window beside it, and the input below."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.screen import Screen
from textual.widgets import Static

from desktop_agent.errors import AgentError
from desktop_agent.tui import alerts, commands, narration, text
from desktop_agent.tui.agent_thread import Asked, Happened, Opened
from desktop_agent.tui.guard import Guard
from desktop_agent.tui.narration import Narration
from desktop_agent.tui.terminal import Terminal
from desktop_agent.tui.widgets.composer import CompletionMenu, Composer
from desktop_agent.tui.widgets.lines import GAP, Entry, Lines
from desktop_agent.tui.widgets.picture import Sight
from desktop_agent.tui.widgets.status import MODES, Activity, Facts, StatusLine

if TYPE_CHECKING:
    from desktop_agent.agent.api import Agent
    from desktop_agent.tui.base_app import BaseApp
    from desktop_agent.tui.widgets.prompts import Prompt

_WIDE = 100  # columns from which the picture is shown unasked
_UNNOTICED = 3  # seconds after which a question is announced, if the terminal may be covered


class QueuedWork(NamedTuple):
    title: str
    work: Callable[[Agent], object]
    recording: bool


class Conversation(Screen[None]):
    app: BaseApp
    AUTO_FOCUS = "Composer"
    BINDINGS = [  # noqa: RUF012
        Binding("escape", "interrupt"),
        Binding("shift+tab", "next_mode", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        *(
            Binding(command.key, f"app.command({name!r})", priority=True)
            for name, command in commands.COMMANDS.items()
            if command.key
        ),
    ]

    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self._terminal = terminal
        self.facts, self.guard = Facts(), Guard()
        self.prompt: Prompt | None = None
        self._job: QueuedWork | None = None
        self._waiting: deque[QueuedWork] = deque()
        self._story = Narration()
        self._picture_wanted: bool | None = None

    def compose(self) -> ComposeResult:
        self.transcript = Lines(narration.welcome(), follow=True, id="transcript")
        self.sight, self._activity = Sight(self._terminal), Activity()
        self._status, menu = StatusLine(self.facts), CompletionMenu()
        self.composer = Composer(menu, self.app.controls.complete)
        yield Horizontal(self.transcript, self.sight)
        yield self._activity
        yield HorizontalGroup(Static(">", classes="mark"), self.composer, id="input")
        yield menu
        yield self._status

    def on_mount(self) -> None:
        self.composer.put(self._terminal.typed)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def say(self, *entries: Entry) -> None:
        waiting = [narration.note(f"Next: {job.title}", text.MUTED) for job in self._waiting]
        moving = [] if self.prompt and self.prompt.lists_steps else self._story.tail
        self.transcript.write(*entries, tail=[*moving, *waiting, *([GAP] if self.busy else [])])

    def fail(self, error: AgentError) -> None:
        self.say(GAP, *narration.problem(error))

    def hint(self, words: str) -> None:
        if self.busy:
            self.app.tell(words)
        else:
            self._activity.show("", words)

    def clear(self) -> None:
        self.facts.start_over()
        self.transcript.replace(narration.welcome())
        self.transcript.to_end()
        self.show_facts()

    def on_field_submitted(self, submitted: Composer.Submitted) -> None:
        self.transcript.to_end()
        self.app.controls.obey(submitted.value)

    def begin(self, title: str, work: Callable[[Agent], object], recording: bool = False) -> None:
        """At once, or when the jobs before it have gone well."""
        self.app.to_conversation()
        self._waiting.append(QueuedWork(title, work, recording))
        if self.busy:
            self.say()
        else:
            self._next()

    def _next(self) -> None:
        if self.prompt:
            self.prompt.reply.cancel()
        self._job, self._story = (job := self._waiting.popleft()), Narration()
        self.say(*narration.request(job.title))
        self._show_activity()
        self.app.agent_thread.submit(self, job.work, self._ended, self._ended, visible=True)

    def _ended(self, outcome: object) -> None:
        story, self._story, self._job = self._story, Narration(), None
        failed = isinstance(outcome, AgentError) or not getattr(outcome, "ok", True)
        if failed and self._waiting:
            self.composer.remember([job.title for job in self._waiting], newest=True)
            self._waiting.clear()
            self.app.tell("What was to come next was not run. Up recalls it.")
        self.say(*story.close(outcome))
        self._show_activity()
        if self._waiting:
            self._next()

    def on_happened(self, happened: Happened) -> None:
        event = happened.event
        self.say(*self._story.hear(event))
        self._show_activity()
        self.facts.count(event)
        self._status.refresh()
        if self.sight.hear(event):
            self.on_resize()

    def _show_activity(self) -> None:
        if not self._job:
            self._activity.show("")
        elif self._job.recording:
            self._activity.show("Recording: do the task by hand", "esc here ends it")
        else:
            notes = filter(None, (self._story.progress, "esc interrupts"))
            self._activity.show(self._story.doing, " · ".join(notes))

    def on_opened(self, opened: Opened) -> None:
        self.facts.known, self.facts.when_stuck, self.facts.stronger = True, opened.when_stuck, None
        self.facts.model, self.facts.destination = opened.model or (None, None)
        self.show_facts()
        if opened.problem and not self.busy:
            self.say(GAP, *narration.no_model(opened.problem))

    def show_facts(self) -> None:
        agent_thread = self.app.agent_thread
        self.facts.mode, self.facts.sandbox = agent_thread.mode, agent_thread.options["sandbox"]
        self._status.refresh()

    def on_asked(self, asked: Asked) -> None:
        from desktop_agent.tui.widgets.prompts import prompt_for

        if asked.kind == "approve" and not self._story.running:
            self._story.expect([step.line for step in asked.subject.steps])
        self.put_question(prompt_for(asked))
        self.app.bell()
        if not self.is_active:
            self.app.tell("The agent is waiting for your answer. Esc goes back to it.")
        alert = asyncio.create_task(self._alert())
        asked.reply.add_done_callback(lambda _: self.call_later(alert.cancel))

    async def _alert(self) -> None:
        if self.app.app_focus:
            await asyncio.sleep(_UNNOTICED)
        if not (self.app.app_focus and self.app.reports_focus):
            await alerts.waiting(self.app.write_to_terminal)

    def put_question(self, prompt: Prompt) -> None:
        self._use_prompt(prompt)
        self.mount(prompt, before=self._status)
        self.call_after_refresh(self._question_shown)
        prompt.reply.add_done_callback(lambda _: self.call_later(self._answered, prompt))

    def _answered(self, prompt: Prompt) -> None:
        if edited := prompt.edited:
            self._story.expect(edited)
        if self.prompt is prompt:
            self._use_prompt(None)
        self.say(*prompt.record)
        prompt.remove()

    def _use_prompt(self, prompt: Prompt | None) -> None:
        self.prompt = prompt
        if prompt:
            self.guard.shut()
        else:
            self.guard.lift()
        self.set_class(bool(prompt), "asking")
        self.composer.can_focus = not prompt
        self.set_focus(None if prompt else self.composer)
        self.say()

    def _question_shown(self) -> None:
        if self.app.screen is self:
            self.guard.shown()

    def on_screen_suspend(self) -> None:
        if self.prompt:
            self.guard.shut()

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._question_shown)

    def action_interrupt(self) -> None:
        if self.busy:
            self.app.agent_thread.stop()
            self._story.doing = "Stopping"
            self._show_activity()

    def action_next_mode(self) -> None:
        if (mode := self.app.agent_thread.mode) and not self.prompt:
            modes = list(MODES)
            self.app.controls.mode(modes[(modes.index(mode) + 1) % len(modes)])

    def action_page(self, direction: int) -> None:
        lines = self.transcript
        if self.prompt:
            lines = next((each for each in self.prompt.query(Lines) if each.max_scroll_y), lines)
        distance = direction * max(1, lines.size.height - 1)
        lines.scroll_to(y=lines.scroll_y + distance, animate=False)

    def toggle_picture(self) -> None:
        self._picture_wanted = not self.sight.display
        self.on_resize()

    def on_resize(self) -> None:
        if self.prompt:
            self.prompt.fit()
        automatic = self.sight.seen and self.app.size.width >= _WIDE
        self.sight.display = automatic if self._picture_wanted is None else self._picture_wanted
