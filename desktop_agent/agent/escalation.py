"""Offers a stronger model when the first is stuck. Nothing is sent to it before the answer."""

from desktop_agent.agent.session import Session
from desktop_agent.errors import TaskFailed
from desktop_agent.events import Notice
from desktop_agent.models import abilities
from desktop_agent.models.base import Model
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import ShownStep

_SENT = (
    "the goal, earlier goals and their answers, the steps so far, and remembered notes",
    "the skills that may fit, and your home folder's path",
    "the working window's text at each step, other windows' titles, and your applications' names",
)
_PICTURES = "pictures of the working window, with passwords blanked"


def for_writing(session: Session, runner: Runner) -> Model:
    """A model that can write skills: the usual one, or else the stronger one."""
    if abilities.of(model := session.model()).capable:
        return model
    hint = "Name a larger one with --model, or under [escalation] in config.toml."
    too_small = TaskFailed(f"{model.name} is too small to write a skill.", hint=hint)
    return offer(session, runner, too_small, why=too_small.message)


def offer(
    session: Session, runner: Runner, stuck: TaskFailed, why: str = "The model is stuck."
) -> Model:
    """The model to go on with. Raises `stuck` if there is none, or if it may not be used."""
    settings = session.config.escalation
    if not settings.name:
        raise stuck
    model = session.stronger_model()
    if model.name == session.model().name:
        raise stuck
    where = model.destination
    sent = [*_SENT, *([_PICTURES] if settings.vision is not False else [])] if where else []
    if session.yes or not where:
        leaving = f"This goes to {where}: {'; '.join(sent)}." if where else "It runs here."
        runner.emit(Notice(f"{stuck.message} Going on with {model.name}. {leaving}"))
        return model
    if not runner.gate.attended:
        stuck.hint = f"To let {model.name} at {where} take over, use a terminal or add --yes."
        raise stuck
    lines = tuple(ShownStep(f"send {what}", (f"goes to {where}",), True) for what in sent)
    if not runner.gate.question(f"{why} Go on with {model.name}?", lines).agrees:
        raise stuck
    return model
