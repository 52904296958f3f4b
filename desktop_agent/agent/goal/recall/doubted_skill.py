"""A skill that may be what a goal means, where the model is not sure: the user can tell."""

import shlex

from desktop_agent.agent.goal.recall.choice import Pick
from desktop_agent.events import Notice
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import ShownStep
from desktop_agent.safety.gate import Declined


def is_meant(pick: Pick, runner: Runner, *, may_ask: bool) -> bool:
    """Where nobody is asked, it is only named. Raises Declined for a no that says what to do."""
    name, redact = pick.card.name, runner.secrets.redact
    given = [redact(f"{key}={value}") for key, value in pick.inputs.items()]
    if not may_ask:
        command = shlex.join(["desktop-agent", "skill", "run", name, *given])
        runner.emit(Notice(f"The model doubts that {name} is meant. If it is, run: {command}"))
        return False
    lines = tuple(map(ShownStep, filter(None, [pick.card.description, *given])))
    answer = runner.gate.question(f"Do you mean the skill {name}?", lines)
    if answer.choice == "no" and answer.words:
        runner.gate.corrections.append(answer.words)
        raise Declined(answer.words)
    return answer.agrees
