"""The agent's questions. Each stands where the input was, and answers through a future."""

import contextlib
from concurrent.futures import Future, InvalidStateError
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from desktop_agent.errors import BadInput
from desktop_agent.safety.approver import Answer, Approval, ShownStep
from desktop_agent.steps import parser
from desktop_agent.tui import text
from desktop_agent.tui.agent_thread import Asked
from desktop_agent.tui.widgets.choices import Choices, Option
from desktop_agent.tui.widgets.field import Field
from desktop_agent.tui.widgets.lines import Entry, Lines

_STOP = Option("stop", "Stop the task", "esc")


class Prompt(VerticalGroup):
    lists_steps = False

    def __init__(self, title: str, reply: Future[Any]) -> None:
        super().__init__()
        self.border_title = Content(text.one_line(title))
        self.reply = reply
        self.record: list[Entry] = []  # what the conversation keeps of the answer
        self.edited: list[str] = []

    def on_mount(self) -> None:
        self.take_focus()
        self.fit()

    def fit(self) -> None:
        """In rows, since a container of automatic height heeds no other kind of limit."""
        for lines in self.query(Lines):
            lines.styles.max_height = max(2, self.app.size.height // 2 - 2)

    def take_focus(self) -> None:
        self.screen.set_focus(self.query("Choices, Field, Input").last())

    def answer(self, value: object) -> None:
        with contextlib.suppress(InvalidStateError):  # the run has been stopped meanwhile
            self.reply.set_result(value)


class Typing(VerticalGroup):
    """A field with its question above, and its keys or what is wrong below."""

    def __init__(self, question: str, field: Widget, keys: str) -> None:
        marked = HorizontalGroup(Static(">", classes="mark"), field)
        super().__init__(_words(question), marked, Static(keys, classes="hint"))


class ApprovalPrompt(Prompt):
    lists_steps = True
    BINDINGS = [Binding("escape", "back")]  # noqa: RUF012

    def __init__(self, approval: Approval, reply: Future[Any]) -> None:
        super().__init__(approval.title or "Run these steps?", reply)
        self._approval, self._editing = approval, False
        self.set_class(any(step.risks for step in approval.steps), "risky")

    def compose(self) -> ComposeResult:
        yield Lines(entry for step in self._approval.steps for entry in _entries(step))
        yield self._choices()

    def on_resize(self) -> None:
        """A risky step may be among those that are out of view."""
        steps = self._approval.steps
        risky = sum(bool(step.risks) for step in steps)
        summary = f"{text.count(len(steps), 'step')}, {risky} risky · PgDn shows the rest"
        self.border_subtitle = summary if self.query_one(Lines).max_scroll_y else ""

    def _choices(self) -> Choices:
        approval = self._approval
        always = Option("always", "Yes, and allow such steps in this application", "a")
        options = [
            Option("yes", "Yes", "y"),
            *([always] if approval.may_be_lasting else []),
            Option("no", "No, and say what to do instead", "n"),
            *([Option("edit", "Edit the steps first", "e")] if approval.editable else []),
            _STOP,
        ]
        return Choices(options, "no" if approval.irreversible else "yes")

    async def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self._editing = chosen.value == "edit"
        if self._editing:
            field = Field("\n".join(step.line for step in self._approval.steps), code=True)
            keys = "enter runs these steps · ctrl+j adds a line · esc goes back"
            await self._show(Typing("Edit the steps:", field, keys))
            field.move_cursor(field.document.end)
        elif chosen.value == "no":
            keys = "enter sends it; with no words, the task ends · esc goes back"
            await self._show(Typing("What should be done instead?", Field(), keys))
        else:
            self.answer(Answer(chosen.value))  # type: ignore[arg-type]

    async def action_back(self) -> None:
        self._editing = False
        await self._show(self._choices())

    async def _show(self, lower: Widget) -> None:
        old = self.query("Choices, Typing")
        self.query_one(Lines).display = not self._editing
        async with self.batch():
            await old.remove()
            await self.mount(lower)
        self.take_focus()

    def on_field_submitted(self, submitted: Field.Submitted) -> None:
        submitted.stop()
        if not self._editing:
            words = submitted.value.strip()
            self.record = [_reply(f"No: {words}")] if words else []
            self.answer(Answer("no", words))
            return
        try:
            if not parser.parse(submitted.value, "step"):
                raise BadInput("No step is left. To run none, go back with esc.")
        except BadInput as error:
            self.query_one(".hint", Static).update(text.said(str(error), text.BAD))
        else:
            self.record, self.edited = (
                [_reply("Edited the steps")],
                submitted.value.split("\n"),
            )
            self.answer(Answer("edit", submitted.value))


def _words(words: str) -> Lines:
    return Lines([Entry(text.said(words))])


def _entries(step: ShownStep) -> list[Entry]:
    why = "; ".join([*step.risks, *(["can't be undone"] if step.irreversible else [])])
    line = text.code(step.line, len(step.line))  # all that is approved can be read
    if not why:
        return [Entry(line, Content("  "))]
    style = text.BAD if step.irreversible else text.WARN
    return [
        Entry(line, Content.styled("! ", f"bold {style}")),
        Entry(text.said(why, style), Content("    ")),
    ]


class QuestionPrompt(Prompt):
    def __init__(self, question: str, reply: Future[Any], *, secret: bool) -> None:
        super().__init__("A question", reply)
        self._question, self._secret = question, secret

    def compose(self) -> ComposeResult:
        field = Input(password=True, compact=True) if self._secret else Field()
        field.cursor_blink = False
        yield Typing(self._question, field, "enter answers · esc stops the task")

    def on_field_submitted(self, submitted: Field.Submitted | Input.Submitted) -> None:
        submitted.stop()
        self.record = [] if self._secret else [_reply(submitted.value)]
        self.answer(submitted.value)

    on_input_submitted = on_field_submitted


class ChoicePrompt(Prompt):
    """Its answer is the value that goes with the option."""

    def __init__(
        self, title: str, words: str, options: dict[Option, object], reply: Future[Any]
    ) -> None:
        super().__init__(title, reply)
        self._why, self._options = words, options

    def compose(self) -> ComposeResult:
        yield _words(self._why)
        yield Choices(list(self._options))

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(next(v for option, v in self._options.items() if option.value == chosen.value))


def prompt_for(asked: Asked) -> Prompt:
    if asked.kind == "approve":
        return ApprovalPrompt(asked.subject, asked.reply)
    if asked.kind == "resume":
        options: dict[Option, object] = {
            Option("yes", "Go on", "y"): True,
            Option("stop", "Stop here, and say what to do next", "esc"): False,
        }
        return ChoicePrompt("Paused", asked.subject, options, asked.reply)
    return QuestionPrompt(asked.subject, asked.reply, secret=asked.kind == "secret")


def sandbox_offer(why: str, reply: Future[Any]) -> Prompt:
    words = f"{why}\nThe agent can work in a sandbox: a private desktop, open until you quit."
    options: dict[Option, object] = {
        Option("yes", "Use the sandbox", "y"): True,
        Option("no", "Not now; /sandbox opens it later", "esc"): False,
    }
    return ChoicePrompt("There is no desktop to work on", words, options, reply)


def _reply(words: str) -> Entry:
    """The user's answer, as it stays in the conversation."""
    return Entry(text.said(words, "bold"), Content.styled("  > ", text.ACCENT))
