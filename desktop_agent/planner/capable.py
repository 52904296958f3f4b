"""The planner for a model that needs no grammar: a full view, free thought, and a checklist.

The conversation only grows, so that the model's cache serves. Before it outgrows its budget, it
starts again from a summary that code has kept.
"""

import itertools
from collections.abc import Callable

from desktop_agent.errors import TaskFailed
from desktop_agent.events import Outlined
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import ContextFull, Message, ModelFailed, Reply, Request, estimate
from desktop_agent.planner import model_call, prompts, reply, sight
from desktop_agent.planner.base import Assignment
from desktop_agent.planner.fullview import FullView
from desktop_agent.planner.outcomes import Answered, Corrected, NothingChanged, Outcome, Value
from desktop_agent.planner.sight import Camera, SentPicture
from desktop_agent.planner.situation import Situation
from desktop_agent.runner.model_picture import Shot
from desktop_agent.screen import view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LONGEST_CONVERSATION = 60_000  # tokens; a longer one costs more at each turn than it helps
_LONGEST_REPLY = 4096  # tokens
_MOST_PICTURES = 8  # in one conversation
_MOST_PLACES = 8
_MOST_LOOKS = 4  # before one plan


class CapablePlanner:
    def __init__(
        self,
        assignment: Assignment,
        able: Abilities,
        camera: Camera,
        observe: Callable[[], Situation],
    ) -> None:
        self._assignment, self._able, self._camera, self._observe = (
            assignment,
            able,
            camera,
            observe,
        )
        self._prefix = prompts.conversation("capable.txt")
        self._reply_tokens = min(_LONGEST_REPLY, able.context // 8)
        self._budget = min(_LONGEST_CONVERSATION, able.context * 7 // 8 - self._reply_tokens)
        self._checklist: list[reply.Subgoal] = []
        self._kept: dict[str, None] = {}  # what was read or answered, oldest first
        self._calls = 0
        self._points = sight.Points(able.coordinates)
        self._start_again()

    def _start_again(self) -> None:
        self._turns: list[Message] = []
        self._view = FullView(self._assignment.goal, self._budget // 5)
        self._told: set[str] = set()  # places
        self._last_picture: SentPicture | None = None

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        """Raises TaskFailed for a reply that must not be acted on."""
        feedback = list(map(str, outcomes))
        lasting = [str(o) for o in outcomes if isinstance(o, Value | Answered | Corrected)]
        needed = sight.holes(now.snapshot) or NothingChanged() in outcomes
        shot = self._shot(now)
        picture = SentPicture.of(shot, self._able.coordinates) if shot and needed else None
        for _ in range(_MOST_LOOKS + 1):
            lines = self._converse(now, feedback, picture)
            self._kept |= dict.fromkeys(lasting)
            if not lines or lines[0].partition(" ")[0] not in reply.LOOKS:
                steps = reply.steps(lines, f"plan {self._calls}", self._assignment.skills)
                return tuple(self._points.aimed(step, picture, now.snapshot) for step in steps)
            feedback = ["Only the first line was heeded."] if len(lines) > 1 else []
            zoom = picture.zoom_region(lines[0]) if picture and lines[0] != "look" else None
            if lines[0] == "look":
                shot = self._shot(now := self._observe())
            if not shot:
                feedback.append("No picture can be had. Go by the text.")
            picture = SentPicture.of(shot, self._able.coordinates, zoom) if shot else None
        raise TaskFailed("That is enough looking. Write a step.")

    def left(self) -> list[str]:
        return [subgoal.text for subgoal in self._checklist if not subgoal.done]

    def _shot(self, now: Situation) -> Shot | None:
        """Taken right after a look, while its snapshot still says where the passwords are."""
        if not self._able.sees or not now.snapshot:
            return None
        shot = self._camera(now.snapshot)
        self._points.screen = shot.area
        return shot

    def _converse(
        self, now: Situation, feedback: list[str], picture: SentPicture | None
    ) -> list[str]:
        for _ in range(3):
            asked = self._turn(now, feedback, picture)
            pictures = sum(bool(turn.picture) for turn in (*self._turns, asked))
            size = estimate([*self._prefix, *self._turns, asked])
            if self._turns and (size > self._budget or pictures > _MOST_PICTURES):
                self._start_again()
                asked = self._turn(now, feedback, picture)
            try:
                return self._ask(asked)
            except ContextFull:  # it is smaller than it was said to be
                self._budget = min(self._budget, size) * 2 // 3
                self._reply_tokens = self._reply_tokens * 2 // 3
                self._start_again()
        raise ModelFailed(
            f"The goal and the screen don't fit the context of {self._assignment.model.name}.",
            hint="Shorten the goal, or give the model a larger context.",
        )

    def _turn(self, now: Situation, feedback: list[str], picture: SentPicture | None) -> Message:
        assignment, ran = self._assignment, self._points.for_the_model(self._assignment.lines)
        fresh = picture if picture != self._last_picture else None
        self._last_picture = picture or self._last_picture
        unchanged = "The screen looks as it does in the last picture." if picture else ""
        recent = _last_that_fit([assignment.redact(line)[:300] for line in ran], self._budget // 8)
        skills = [offer.described for offer in assignment.skills.values()]
        text = prompts.render(
            "capable-turn.txt",
            opening=not self._turns,
            earlier=assignment.earlier[-5:],
            notes=assignment.notes,
            apps=self._applications(now),
            skills=_last_that_fit(skills[::-1], self._budget // 12)[::-1],
            home=now.home,
            sees=self._able.sees,
            ran=recent,
            skipped=len(ran) - len(recent),
            kept=_last_that_fit(list(self._kept), self._budget // 4),
            checklist=self._checklist,
            feedback=self._points.for_the_model(feedback),
            screen=self._points.for_the_model(self._view.lines(now)),
            places=self._places(now),
            caption=fresh.caption if fresh else unchanged,
            secrets=now.secrets,
            goal=assignment.goal,
        )
        return Message("user", assignment.redact(text), fresh.png if fresh else None)

    def _places(self, now: Situation) -> list[str]:
        """The best few that it has not been told of."""
        lines = []
        for offer in self._assignment.places(now, [self._assignment.goal])[:_MOST_PLACES]:
            around = "".join(f" under {printer.quote(label)}" for label in offer.labels)
            way = ", then ".join(map(printer.line, offer.steps))
            if (control := f"{offer.role} {printer.quote(offer.name)}{around}") not in self._told:
                lines.append(f"{control}: {way}")
                self._told.add(control)
        return lines

    def _applications(self, now: Situation) -> list[str]:
        """Those that suit the goal come last, where they are kept if there are too many."""
        goal = self._assignment.goal
        apps = sorted(now.apps, key=lambda app: view.overlap(f"{app.title} {app.about}", goal))
        names = [f'"{app.name}" ({app.title})' for app in apps]
        return _last_that_fit(names, self._budget // 16)

    def _ask(self, asked: Message) -> list[str]:
        def read(answer: Reply) -> list[str]:
            self._calls += 1
            self._turns += [asked, Message("assistant", answer.text)]
            if answer.cut_off:
                return []
            self._tick(reply.checklist(answer.text))
            return reply.step_lines(answer.text)

        messages = [*self._prefix, *self._turns, asked]
        request = Request(messages, len(self._prefix), "", self._reply_tokens)
        return model_call.step_lines(self._assignment, request, read)

    def _tick(self, checklist: list[reply.Subgoal]) -> None:
        if checklist and checklist != self._checklist:
            self._checklist = checklist
            done, left = ([g.text for g in checklist if g.done == state] for state in (True, False))
            self._assignment.emit(Outlined(done, left))


def _last_that_fit(lines: list[str], budget: int) -> list[str]:
    count = sum(used <= budget for used in itertools.accumulate(map(view.tokens, reversed(lines))))
    return lines[len(lines) - count :]
