"""The lines that say what the agent is doing, and with what."""

import time
from dataclasses import dataclass

from textual.content import Content
from textual.widget import Widget

from desktop_agent import events
from desktop_agent.tui import text
from desktop_agent.tui.text import ACCENT, GOOD, MUTED, WARN

MODES = {
    "ask": ("asks before each plan", ACCENT),
    "auto": ("asks only before risky steps", WARN),
    "read-only": ("refuses every change", GOOD),
}
_SPINNER = "◐◓◑◒"
_TURN = 0.25  # seconds


class Activity(Widget):
    """Its timer runs only while there is something to wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._doing, self._keys, self._since = "", "", 0.0

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TURN, self.refresh, pause=True)

    def show(self, doing: str, keys: str = "") -> None:
        if doing and not self._doing:
            self._since = time.monotonic()
        self._doing, self._keys = doing, keys
        if doing:
            self._timer.resume()
        else:
            self._timer.pause()
        self.refresh()

    def render(self) -> Content:
        if not self._doing:
            return Content.styled(self._keys, MUTED)
        seconds = self.seconds()
        mark = _SPINNER[int(seconds / _TURN) % len(_SPINNER)]
        notes = " · ".join(filter(None, (f"{int(seconds)} s", self._keys)))
        return Content.assemble((f"{mark} {self._doing}…  ", ACCENT), (notes, MUTED))

    def seconds(self) -> float:
        return time.monotonic() - self._since


@dataclass
class Facts:
    mode: str | None = None
    model: str | None = None
    destination: str | None = None
    when_stuck: str | None = None  # the destination of the model for escalation
    stronger: str | None = None  # that model's name, once it has taken the latest run over
    sandbox: bool = False
    tokens: int = 0
    seconds: float = 0
    known: bool = False  # the agent has been opened
    _settled: tuple[int, float] = (0, 0)  # the tokens and seconds of the runs that have ended

    def count(self, event: events.Event) -> None:
        match event:
            case events.Started():
                self.stronger = None
            case events.Thinking(model) if model != self.model:
                self.stronger = model
            case events.Planned():
                self.tokens += event.tokens_read + event.tokens_written
                self.seconds += event.seconds
            case events.StepEnded():
                self.seconds += event.seconds
            case events.Result(tokens=used):  # it also counts the calls that were not for a plan
                if used:
                    self.tokens = self._settled[0] + used["read"] + used["written"]
                self.seconds = self._settled[1] + event.seconds
                self._settled = self.tokens, self.seconds

    def start_over(self) -> None:
        self.tokens, self.seconds = self._settled = 0, 0


class StatusLine(Widget):
    """When it is short of room, the model's name gives way, and never the destination."""

    def __init__(self, facts: Facts) -> None:
        super().__init__()
        self._facts = facts

    def render(self) -> Content:
        facts = self._facts
        if not facts.known or not facts.mode:
            return Content.styled("? keys".rjust(self.size.width), MUTED)
        mode = Content.styled(f"{facts.mode} mode", f"bold {MODES[facts.mode][1]}")
        destination = (facts.stronger and facts.when_stuck) or facts.destination
        after = [
            Content.styled(f"sends to {text.one_line(destination, 40)}", WARN)
            if destination
            else Content.styled("all local", GOOD),
            *([Content("sandbox")] if facts.sandbox else []),
        ]
        tokens = f"{facts.tokens / 1000:.1f}k" if facts.tokens > 999 else facts.tokens
        right = f"  {tokens} tokens · {text.duration(facts.seconds)}"
        room = self.size.width - len(right) - sum(len(part) + 3 for part in (mode, *after))
        model = Content(text.one_line(facts.stronger or facts.model or "no model"))
        if room - model.cell_length >= len(keys := " · ? keys"):
            right += keys
        model = model.truncate(max(room, 4), ellipsis=True)
        left = Content.styled(" · ", MUTED).join([mode, model, *after])
        left = left.truncate(max(self.size.width - len(right), left.cell_length), pad=True)
        return left + Content.styled(right, MUTED)
