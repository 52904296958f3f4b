"""The first start: the machine is checked, and a model is chosen. /model is the second half."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING

import psutil
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import Screen
from textual.widgets import ProgressBar, Static

from desktop_agent import config
from desktop_agent.checkup import machine, small_models
from desktop_agent.errors import AgentError, Stopped
from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import pull
from desktop_agent.models.local import builds
from desktop_agent.models.remote import endpoint, keys
from desktop_agent.tui import background, narration, text
from desktop_agent.tui.guard import Guard
from desktop_agent.tui.screens.browser import STYLES
from desktop_agent.tui.screens.form import Form, FormEntry, Values
from desktop_agent.tui.widgets.choices import Choices, Option
from desktop_agent.tui.widgets.lines import Lines
from desktop_agent.tui.widgets.status import Activity

if TYPE_CHECKING:
    from desktop_agent.tui.base_app import BaseApp

_REMOTE = {
    "openai": ("OpenAI or alike", "what is on your screen is sent there"),
    "anthropic": ("Anthropic", "what is on your screen is sent there"),
    "ollama": ("Ollama", "a server of your own"),
}
_SPARE = 0.7  # the share of the memory that a model may take


def _local(entry: catalogue.CatalogueEntry, memory_gb: float) -> tuple[Option, bool]:
    """Its option, and whether it fits."""
    fits = entry.memory_gb <= _SPARE * memory_gb
    size = "downloaded" if entry.path.exists() else f"{entry.download_gb} GB to get"
    fit = f"{entry.memory_gb} GB memory: {'fits' if fits else 'too big'}"
    return Option(entry.name, entry.name, note=f"local · {size} · {fit}"), fits


class Setup(Screen[bool]):
    """Its result says whether the settings now name another model."""

    app: BaseApp
    CSS_PATH = STYLES
    BINDINGS = [Binding("escape", "back")]  # noqa: RUF012

    def __init__(self, *, first: bool) -> None:
        super().__init__()
        self._first, self._ready = first, not first and bool(self.app.facts.model)
        self._lines, self._activity = Lines(follow=True), Activity()
        self.guard = Guard()
        self._offer = VerticalGroup(id="offer")
        self._pulling: threading.Event | None = None  # it is set to cancel the download

    def compose(self) -> ComposeResult:
        heading = "Welcome to desktop-agent" if self._first else "Choose a model"
        yield Static(Content.styled(heading, f"bold {text.ACCENT}"))
        yield self._lines
        yield self._offer
        yield self._activity

    def on_mount(self) -> None:
        if self._first:
            self._offer.display = False
            self._activity.show("Checking this machine", "esc skips")
            background.run(self, self._check, lambda _: self._choose(), self._choose)
        else:
            self._choose()

    def _check(self) -> None:
        for check in machine.checks():
            self._ready = check.ok if check.name == "model" else self._ready
            if check.ok or check.name != "model":  # a missing one is what the offer is about
                self.call_later(self._lines.write, *narration.check(check))

    def _choose(self, problem: AgentError | None = None) -> None:
        memory_gb = psutil.virtual_memory().total / 1e9
        planners = [entry for entry in catalogue.entries().values() if entry.planner]
        local = [_local(entry, memory_gb) for entry in planners]
        given = self._ready or bool(self.app.agent_thread.options.get("model"))
        keep = ("No change", "go on with the model that is set up")
        label, note = keep if given else ("No model", "go on with skills and steps only")
        options = [
            *(option for option, _ in local),
            *(
                Option(name, title, note=f"remote · {about}")
                for name, (title, about) in _REMOTE.items()
            ),
            Option("none", label, "esc", note),
        ]
        best = next((option.value for option, fits in local if fits and not given), "none")
        if problem:
            self._lines.write(*narration.problem(problem))
        self._pulling = None
        self._activity.show("")
        choices = Choices(options, best)
        self._fill("Which model should plan for you?", "enter chooses", choices)
        self.set_focus(choices)
        self.guard.shut()
        self.call_after_refresh(self.guard.shown)

    def _fill(self, title: str, keys: str, *widgets: Choices | Static | ProgressBar) -> None:
        self._offer.border_title, self._offer.border_subtitle = title, keys
        self._offer.remove_children()
        self._offer.mount(*widgets)
        self._offer.display = True

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        if chosen.value == "none":
            self.dismiss(False)
        elif chosen.value in _REMOTE:
            self._ask_for_remote(chosen.value)
        else:
            self._pull(catalogue.entry(chosen.value))

    def _pull(self, entry: catalogue.CatalogueEntry) -> None:
        stage, bar = Static("Starting"), ProgressBar(show_eta=False)
        self._fill(f"Getting {entry.name}", "esc cancels", stage, bar)
        self._pulling = cancelled = threading.Event()

        def show(what: str, done: float, total: float | None) -> None:
            stage.update(text.said(what))
            bar.update(progress=done, total=total)

        def progress(what: str, done: float, total: float | None) -> None:
            if cancelled.is_set():
                raise Stopped("Cancelled.")
            self.call_later(show, what, done, total)

        def work() -> None:
            if not catalogue.has_engine():
                builds.install(self.app.notify, lambda: progress("Installing llama.cpp", 0, None))
            pull.pull(entry, progress)
            if not cancelled.is_set():
                config.choose_model(entry.name)
                small_models.pull_all(self.app.notify, progress)

        def ended(problem: AgentError | None) -> None:
            if cancelled.is_set():
                return
            if problem:
                self._choose(problem)
            else:
                self.dismiss(True)

        background.run(self, work, ended, ended)

    def _ask_for_remote(self, provider: str) -> None:
        known = endpoint.PROVIDERS[provider]
        blanks = [
            FormEntry("model", "its name on the server"),
            FormEntry("address", "of the server", os.environ.get(known.url_variable) or known.url),
            FormEntry(
                "key",
                "it goes to your keyring",
                "leave empty if it is set already, or not needed",
                hidden=True,
            ),
        ]

        def save(values: Values) -> None:
            endpoint.Endpoint.of(provider, values.get("address"))
            endpoint.split(spec := f"{provider}:{values['model'].strip()}")
            if "key" in values:
                keys.save(provider, values["key"], values.get("address"))
            config.choose_model(spec, values.get("address"))

        about = "The text of the working window, and at times its picture, goes to this model."
        form = Form(_REMOTE[provider][0], about, blanks, check=save)
        self.app.push_screen(form, self._remote_given)

    def _remote_given(self, values: Values | None) -> None:
        if values:
            self.dismiss(True)
        else:
            self._choose()

    def action_back(self) -> None:
        if self._pulling:
            self._pulling.set()
            self._choose()
        else:
            self.dismiss(False)
