"""Watches over a model's steps as the interpreter runs them, and notes what to tell the model."""

from desktop_agent.agent.supervisor import Next, Position, Supervisor
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.models.abilities import Abilities
from desktop_agent.planner.progress import Progress
from desktop_agent.runner.runner import Runner
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LONGEST_READ = 8000  # characters of a value that a model is shown
# What follows such a step rests on values or choices that the record of the run does not hold.
_WORKED_OUT = s.Block | s.Set | s.Find | s.Infer | s.ReadFile | s.ReadCells | s.ReadAddress


class OutOfSteps(AgentError):
    """Ends the run, where other failures go back to the model."""


class Halt(Exception):
    """The rest of the plan is dropped, and the model is told this."""

    def __init__(self, *feedback: str) -> None:
        self.feedback = list(feedback)


class PlanWatch(Supervisor):
    """Steps run for as long as the screen is the one that they were planned on. Those in a block
    were written for screens to come, and run whatever it shows."""

    def __init__(
        self,
        runner: Runner,
        progress: Progress,
        able: Abilities,
        planned_on: Snapshot | None,
        last_step: int,
        news: list[str],
    ) -> None:
        self._runner, self._progress, self._able = runner, progress, able
        self._planned_on = self._screen = planned_on
        self._last_step, self._news = last_step, news

    def before(self, at: Position) -> Next:
        runner, step = self._runner, at.step
        if at.index and not at.outer:
            if s.needs_screen(step) and not isinstance(step, s.Expect):
                self._screen = runner.workspace.look()
                if _place(self._screen) != _place(self._planned_on):
                    last = printer.line(at.block[at.index - 1])
                    raise Halt(f"Only the steps up to {last} were run.")
            if not self._able.capable and self._progress.premature(step, self._screen):
                raise Halt
        if runner.steps >= self._last_step:
            raise OutOfSteps(
                "The goal was not reached in the steps allowed.", hint="Raise --max-steps."
            )
        self._progress.tried(step, self._screen)
        if isinstance(step, s.Ask) and (step.secret or not runner.gate.attended):
            raise TaskFailed("You may not ask that. Go on without it, or fail.")
        return Next.RUN

    def after(self, at: Position, step: s.Step) -> None:
        values, redact = at.frame.variables.values, self._runner.secrets.redact
        if isinstance(step, s.Ask):
            self._progress.reconsider()
            raise Halt(f"The user answered: {values[step.name]}")
        for name in () if isinstance(step, s.Block) else s.assigned(step):
            if name in values:
                self._tell(name, redact(str(values[name])))
        self._progress.ran(step)
        self._progress.worked_out |= isinstance(step, _WORKED_OUT)
        self._news.append(f"Ran: {redact(printer.line(at.step))[:300]}")

    def _tell(self, name: str, value: str) -> None:
        self._progress.copied.append(value)
        most = min(_LONGEST_READ, self._able.context // 4)
        rest = f", and {len(value) - most} characters more" if len(value) > most else ""
        self._news.append(f"${{{name}}} is {printer.quote(value[:most])}{rest}")


def _place(snapshot: Snapshot | None) -> object:
    if not snapshot:
        return None
    landmarks = [(e.role, e.url) for e in snapshot.elements if e.role == "dialog" or e.url]
    return snapshot.window.id, landmarks
