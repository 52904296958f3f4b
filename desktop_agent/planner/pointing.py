"""Lets a small model that sees point at what a window draws but does not name."""

from desktop_agent.errors import TaskFailed
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.planner import model_call, prompts, reply, sight
from desktop_agent.planner.base import Assignment, Planner
from desktop_agent.planner.outcomes import Outcome, Remark, setbacks
from desktop_agent.planner.sight import Camera, SentPicture
from desktop_agent.planner.situation import Situation
from desktop_agent.screen import view
from desktop_agent.steps import syntax as s

_GRAMMAR = """root ::= ("click" | "double-click" | "right-click") " point " at {more} | "none"
at ::= number " " number
number ::= [0-9] | [1-9] [0-9] [0-9]? | "1" [0-2] [0-9] [0-9]"""
_WIDER = '| "drag point " at " to point " at | "zoom " at " " at'
_REPLY_TOKENS = 40


class Pointing:
    """Text comes first, since a picture takes a local model far longer to read."""

    def __init__(
        self, text: Planner, assignment: Assignment, able: Abilities, camera: Camera
    ) -> None:
        self._text, self._assignment, self._able, self._camera = text, assignment, able, camera
        self._pointed_from: int | None = None  # how many steps there were when it began to point
        self._calls = 0
        self._points = sight.Points(able.coordinates)

    def left(self) -> list[str]:
        return self._text.left()

    def plan(self, now: Situation, outcomes: list[Outcome]) -> tuple[s.Step, ...]:
        feedback = setbacks(outcomes)
        assignment, since = self._assignment, self._pointed_from
        if now.snapshot and sight.holes(now.snapshot):
            # It goes on with whichever of the two is getting somewhere.
            wanted = bool(feedback) == (since is None) or not view.entries(now.snapshot)
            if wanted and (steps := self._point(now, feedback)):
                self._pointed_from = len(assignment.steps) if since is None else since
                return steps
        self._pointed_from = None
        unseen = [] if since is None else [f"Ran: {line}" for line in assignment.lines[since:]]
        told = [Remark(line) for line in self._points.for_the_model([*unseen, *feedback])]
        return self._text.plan(now, outcomes if since is None else list(told))

    def _point(self, now: Situation, feedback: list[str]) -> tuple[s.Step, ...]:
        assert now.snapshot
        screen = self._camera(now.snapshot)
        self._points.screen = screen.area
        picture = SentPicture.of(screen, self._able.coordinates)
        line = self._ask(picture, feedback)
        if line.startswith("zoom"):
            picture = SentPicture.of(screen, self._able.coordinates, picture.zoom_region(line))
            line = self._ask(picture, feedback)
        if line == "none":
            return ()
        (step,) = reply.steps([line], f"point {self._calls}")
        if not isinstance(step, s.Click | s.Drag):
            raise TaskFailed("Reply with one click.")
        return (self._points.aimed(step, picture, now.snapshot),)

    def _ask(self, picture: SentPicture, feedback: list[str]) -> str:
        assignment, self._calls = self._assignment, self._calls + 1
        text = prompts.render(
            "pointing.txt",
            caption=picture.caption,
            ran=self._points.for_the_model(assignment.lines[-8:]),
            feedback=self._points.for_the_model(feedback),
            goal=assignment.goal,
        )
        grammar = _GRAMMAR.format(more="" if picture.zoomed else _WIDER)
        asked = Message("user", assignment.redact(text), picture.png)
        request = Request([asked], 0, grammar, _REPLY_TOKENS)
        try:
            lines = model_call.step_lines(
                assignment, request, lambda r: reply.step_lines(r.text) or ["none"]
            )
        except ContextFull:
            return "none"
        return lines[0]
