"""Offers to explore the application in which a model is stuck."""

from desktop_agent.agent.explore.command import Exploration
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput, NotReady, TaskFailed
from desktop_agent.events import Notice
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import ShownStep
from desktop_agent.screen.element import Snapshot

_MINUTES = 5


def has_mapped(
    session: Session, runner: Runner, screen: Snapshot | None, stuck: TaskFailed
) -> bool:
    """True if there is a new map to go on with. Else `stuck` is given the command for one.
    Nobody is asked where a stronger model can take over."""
    owner = session.places.owner(screen) if screen and not screen.address else None
    if not owner or session.places.index(owner).map.explored != "no":
        return False
    try:
        exploration = Exploration(session, owner.name, _MINUTES, confined=True)
    except (BadInput, NotReady):  # it can't be explored here
        return False
    if runner.gate.attended and not session.yes and not session.config.escalation.name:
        what = f"explore {owner.name} for up to {_MINUTES} minutes, on a desktop of its own"
        question = f"The model is stuck. Make a map of {owner.name}, and try again?"
        if runner.gate.question(question, [ShownStep(what)]).agrees:
            try:
                exploration.explore()
            except (TaskFailed, NotReady) as error:
                runner.emit(Notice(f"No map was made: {error.message}"))
                return False
            return True
    stuck.hint = (
        f"{stuck.hint}\nA map of its menus and dialogs may help: desktop-agent explore {owner.name}"
    )
    return False
