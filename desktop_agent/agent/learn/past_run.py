"""Makes a skill of a past run, from its record alone."""

import dataclasses

from desktop_agent.agent.learn.distil import distil
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.learn.saving import SkillSaver
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput
from desktop_agent.events import Learned
from desktop_agent.memory.runlog import RunLog
from desktop_agent.runner.trace import Moment, Trace
from desktop_agent.safety.hiding import HIDDEN
from desktop_agent.skills import library
from desktop_agent.skills.cards import Cards
from desktop_agent.steps import parser
from desktop_agent.steps import syntax as s


def learn(session: Session, run_id: str, name: str | None) -> Learned:
    log = RunLog(session.store)
    run = log.find(run_id)
    rows = [row for row in log.steps(run["id"]) if row["status"] == "done"]
    saver = SkillSaver(session.store, Cards(session.store).current(), session.secrets.redact)
    try:
        if run["status"] != "done" or run["command"] not in ("run", "do"):
            raise BadInput("only a goal or steps that ended as done can")
        if any(HIDDEN in row["line"] for row in rows):
            raise BadInput("a password was typed in it, which the record does not hold")
        if any(row["line"].endswith(":") for row in rows):
            raise BadInput("the record does not tell which of its steps were in a loop")
        steps = [parser.parse(row["line"])[0] for row in rows]
        if any(map(s.assigned, steps[:-1])):
            raise BadInput("the record does not tell which of its values were read or asked for")
        app = next((str(step.app) for step in steps if isinstance(step, s.Launch)), "")
        title = next((row["window"] for row in rows if row["window"]), None)
        from_goal = run["command"] == "run"
        goal = run["title"] if from_goal else "steps of a past run"
        trace = Trace([*map(Moment, steps), Moment()])
        draft = distil(RunRecord(goal, trace, session.home, app, title), lambda _: False)
    except BadInput as error:
        raise BadInput(f"That run can't become a skill: {error.message}.") from None
    draft = dataclasses.replace(draft, wordings=draft.wordings if from_goal else [])
    if name:
        library.Versions(session.store).require_free(name)
        return saver.save(dataclasses.replace(draft, name=name), "learned")
    if not (learned := saver.keep(draft, goal)):
        raise BadInput("The library already has a skill that does this.", hint="Give it a name.")
    return learned
