"""A few labelled fields over the screen: a skill's inputs, a name, a remote model."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from desktop_agent.errors import AgentError, BadInput
from desktop_agent.skills.file import Skill
from desktop_agent.tui import background, text
from desktop_agent.tui.screens.browser import STYLES

Values = dict[str, str]


class FormEntry(NamedTuple):
    name: str
    about: str = ""
    default: str | None = None  # as it is shown; with none, the blank must be filled
    hidden: bool = False


class Form(ModalScreen[Values]):
    """`check` runs off the app's thread. If it raises, the form stays open with all that was typed.

    Its result is the values of the blanks that were filled.
    """

    CSS_PATH = STYLES
    AUTO_FOCUS = "Input"
    BINDINGS = [  # noqa: RUF012
        Binding("escape", "dismiss"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(
        self,
        heading: str,
        about: str,
        blanks: Sequence[FormEntry],
        check: Callable[[Values], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self._heading, self._about, self._check = heading, about, check
        self._fields = {blank: _field(blank) for blank in blanks}
        self._checking = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False) as box:
            box.border_title = Content(text.one_line(self._heading))
            box.border_subtitle = "enter goes on · esc cancels"
            yield Static(text.said(self._about))
            for blank, field in self._fields.items():
                about = text.said(f"  {text.one_line(blank.about)}", text.MUTED)
                yield Static(text.said(blank.name, "bold") + about, classes="label")
                yield field
            yield Static(id="problem")

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        fields = list(self._fields.values())
        values = {blank.name: field.value for blank, field in self._fields.items() if field.value}
        missing = [b for b in self._fields if b.default is None and b.name not in values]
        if submitted.input is not fields[-1]:
            self.set_focus(fields[fields.index(submitted.input) + 1])
        elif missing:
            self.set_focus(self._fields[missing[0]])
            self._refused(BadInput(f"Fill in {missing[0].name}."))
        elif not self._checking:
            self._checking = True
            background.run(
                self, lambda: self._check(values), lambda _: self._accepted(values), self._refused
            )

    def _accepted(self, values: Values) -> None:
        if self.is_active:
            self.dismiss(values)

    def _refused(self, error: AgentError) -> None:
        self._checking = False
        problem = self.query_one("#problem", Static)
        problem.update(text.said(str(error), text.BAD))
        problem.display = True
        problem.scroll_visible(animate=False)


def _field(blank: FormEntry) -> Input:
    field = Input(
        placeholder=text.one_line(blank.default or ""), password=blank.hidden, compact=True
    )
    field.cursor_blink = False
    return field


def for_skill(skill: Skill) -> Form:
    blanks = [
        FormEntry(
            name,
            f"{spec.description} ({spec.kind})" if spec.kind else spec.description,
            None if spec.default is None else str(spec.default),
        )
        for name, spec in skill.inputs.items()
    ]
    return Form(f"Run {skill.name}", skill.description, blanks)
