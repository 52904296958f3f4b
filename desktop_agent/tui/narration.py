"""Turns a run's events into the entries of the conversation."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING

from textual.content import Content

from desktop_agent import events
from desktop_agent.errors import AgentError, Stopped
from desktop_agent.tui import text
from desktop_agent.tui.text import ACCENT, BAD, GOOD, MUTED, WARN, code, duration, said
from desktop_agent.tui.widgets.lines import GAP, Entry

if TYPE_CHECKING:
    from desktop_agent.checkup.machine import Finding
    from desktop_agent.maps.places import Place

_INDENT = Content("  ")
_DEEPEST = 16  # columns of indent
_AHEAD = 30  # how many coming steps are listed
_DRAFT = 4000  # how many of the newest characters are shown while the model writes


def note(words: str, style: str = "", mark: str = "•") -> Entry:
    return Entry(said(words, style), Content.styled(f"{mark} ", style or MUTED))


def request(words: str) -> list[Entry]:
    return [GAP, Entry(said(words, "bold"), Content.styled("> ", f"bold {ACCENT}"))]


def welcome() -> list[Entry]:
    examples = (
        ("A goal", 'Open the editor, write "Back at 3." and save it as door.txt'),
        ("A step", '/do menu "File > Save As"'),
        ("Skills", "/skills"),
        ("Keys", "?"),
    )
    return [
        Entry(
            Content.assemble(
                ("desktop-agent", f"bold {ACCENT}"), " operates your desktop, and asks first."
            )
        ),
        GAP,
        *(Entry(Content(words), Content.styled(f"  {kind:8}", MUTED)) for kind, words in examples),
    ]


def no_model(why: AgentError) -> list[Entry]:
    advice = "Skills and steps work without one. /model sets one up."
    return [note(why.message, WARN), Entry(said(advice, MUTED), _INDENT)]


def check(found: Finding) -> list[Entry]:
    mark = text.status_mark("done" if found.ok else "failed") + Content(f"{found.name:10} ")
    detail = Entry(said(found.detail, MUTED if found.ok else ""), mark)
    if not found.fix:
        return [detail]
    return [detail, Entry(said(found.fix, MUTED), Content(" " * len(mark)))]


def places(found: list[Place]) -> list[Entry]:
    entries = []
    for place in found:
        entries += [note(place.heading), *(Entry(code(line), _INDENT) for line in place.steps)]
    return entries or [note("No place in the maps fits.", MUTED)]


def problem(error: AgentError | str, status: str = "failed") -> list[Entry]:
    first, _, rest = str(error).partition("\n")
    mark, style = text.STATUS_MARKS[status]
    return [note(first, style, mark), *([Entry(said(rest), _INDENT)] if rest else [])]


def step(line: str, status: str | None, seconds: float | None) -> Entry:
    aside = "" if seconds is None else text.duration(seconds)
    return Entry(text.code(line), _INDENT + text.status_mark(status), aside)


def source_line(line: str) -> Entry:
    """When it wraps, it keeps its indent."""
    words = line.lstrip(" ")
    return Entry(text.code(words), Content(" " * min(_DEEPEST, len(line) - len(words))))


def diff(lines: Iterable[str], indent: str = "") -> list[Entry]:
    """Of a unified diff, without its heading."""
    entries: list[Entry] = []
    for line in lines:
        if line.startswith("@@"):
            entries += [Entry(said("…", MUTED), Content(f"{indent}  "))] if entries else []
        elif entries or not line.startswith(("--- ", "+++ ")):
            style, body = {"+": GOOD, "-": BAD}.get(line[:1], MUTED), source_line(line[1:])
            sign = said(f"{indent}{line[:1]} ", style)
            entries.append(Entry(Content.styled(body.text.plain, style), sign + body.mark))
    return entries


def outcome(result: events.Result, *, has_answered: bool = False) -> list[Entry]:
    if result.answer is not None:
        entries = [] if has_answered else [note(result.answer, "bold", "=")]
    else:
        entries = [
            note(f"{name}: {value if isinstance(value, str) else ', '.join(value)}", mark="=")
            for name, value in result.outputs.items()
        ]
    if not result.ok:
        entries += problem(result.error or result.status, result.status)
        for heading, lines in result.loose_ends.items():
            entries.append(Entry(said(heading, MUTED), _INDENT))
            entries += [Entry(said(line), _INDENT + _INDENT) for line in lines]
        return entries
    verdict = ("Done, and verified", GOOD) if result.verified else ("Done, not verified", WARN)
    facts = [
        text.count(result.steps, "step"),
        text.count(result.model_calls, "model call") if result.model_calls else "no model",
        text.duration(result.seconds),
    ]
    summary = Content.assemble(verdict, (f" · {' · '.join(facts)}", MUTED))
    seen = (Entry(said(f"Seen: {each}", MUTED), _INDENT) for each in result.evidence)
    return [*entries, Entry(summary, Content.styled("● ", verdict[1])), *seen]


class Narration:
    """Of one job. `tail` is what is still in motion: the plan being written or carried out."""

    def __init__(self) -> None:
        self.doing, self.progress = "Starting", ""
        self._told: set[type] = set()
        self._draft, self.running = "", ""
        self._coming: deque[str] = deque()
        self._outline: list[Entry] = []

    def expect(self, steps: list[str]) -> None:
        self._draft = ""
        self._coming = deque(line for line in steps if line.split()[:1] not in (["done"], ["fail"]))

    @property
    def tail(self) -> list[Entry]:
        coming = self._draft.splitlines() or islice(self._coming, _AHEAD)
        entries = [
            Entry(said(line, MUTED), Content.styled("  ○ ", MUTED))
            for line in coming
            if line.strip()
        ]
        if self.running:
            entries.insert(0, Entry(text.code(self.running), Content.styled("  ▸ ", ACCENT)))
        return [*entries, *self._outline]

    def hear(self, event: events.Event) -> list[Entry]:
        """The entries that this event adds for good."""
        self._told.add(type(event))
        match event:
            case events.Started():
                self.doing = "Looking"
            case events.Thinking(_, doing):
                self.doing = doing.capitalize()
                self.expect([])
            case events.Writing(piece):
                self._draft = (self._draft + piece)[-_DRAFT:]
            case events.Planned(steps):
                self.doing = "Working"
                self.expect(steps)
            case events.Outlined(done, left):
                self._outline = [GAP, *(_sub_goal(goal, goal in done) for goal in (*done, *left))]
            case events.StepStarted(line):
                self.doing, self.running = "Working", line
                self._reach(line)
            case events.StepEnded(line, status, seconds):
                self.running = ""
                why = [Entry(said(event.error or "", MUTED), Content("    "))]
                return [step(line, status, seconds), *(why if status == "failed" else [])]
            case events.RowEnded(finished=finished, total=total, seconds_left=left):
                self.progress = f"{finished} of {total} rows · {duration(left or 0)} left"
            case events.Explored(trail, controls, left):
                self.doing, self.running = "Exploring", " > ".join(trail)
                self.progress = f"{controls} controls · {left} commands to go"
            case events.Result():
                self.running, self._outline = "", []
                self.expect([])
                return outcome(event, has_answered=events.Reached in self._told)
        return _news(event)

    def close(self, outcome: object) -> list[Entry]:
        """What the job returned or raised, unless its events have said so already."""
        if isinstance(outcome, AgentError) and events.Result not in self._told:
            return problem(outcome, "stopped" if isinstance(outcome, Stopped) else "failed")
        if isinstance(outcome, events.Event) and type(outcome) not in self._told:
            return self.hear(outcome)
        return []

    def _reach(self, line: str) -> None:
        """A step may differ from its line in the plan, by the values of its variables."""
        if line in self._coming:
            while self._coming.popleft() != line:
                pass
        elif self._coming and self._coming[0].split()[:1] == line.split()[:1]:
            self._coming.popleft()


def _news(event: events.Event) -> list[Entry]:
    match event:
        case events.Notice(words):
            return [note(words, WARN)]
        case events.Recalled(skill, inputs):
            given = " ".join(f'{name}="{value}"' for name, value in inputs.items())
            return [_about_skill("Using", skill, given)]
        case events.Reached(answer) if answer is not None:
            return [note(answer, "bold", "=")]
        case events.Learned(skill, _, improved):
            return [
                _about_skill("Improved" if improved else "Learned", skill, "/skills shows it"),
                *(Entry(said(remark, WARN), _INDENT) for remark in event.remarks),
                *diff(event.diff.splitlines(), "  "),
            ]
        case events.Repaired(skill, changes, version):
            lines = diff(changes.splitlines(), "  ")
            return [
                _about_skill("Repaired", skill, f"version {version}" if version else ""),
                *lines,
            ]
        case events.RowEnded(row, status) if status != "done":
            return [note(f"{event.file or f'Line {row}'}: {status}: {event.error}", BAD)]
        case events.Paused(file, line, shown, error):
            where = Entry(
                said(f"{PurePath(file).name}:{line}  ", MUTED) + code(shown),
                Content.styled("‖ ", WARN),
            )
            return [GAP, where, *(note(words, BAD) for words in filter(None, [error]))]
    return []


def _sub_goal(goal: str, done: bool) -> Entry:
    mark = Content.styled("  [x] " if done else "  [ ] ", MUTED)
    return Entry(said(goal, MUTED if done else ""), mark)


def _about_skill(verb: str, skill: str, more: str) -> Entry:
    words = Content.assemble(
        f"{verb} the skill ", said(skill, "bold $secondary"), said(more and f" · {more}", MUTED)
    )
    return Entry(words, Content.styled("◆ ", "$secondary"))
