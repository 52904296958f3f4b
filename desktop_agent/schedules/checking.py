"""All that can be known of a job before it is left to itself, and the steps to be approved."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.agent.batches import Batch, Each, source
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.agent.session import Session
from desktop_agent.desktop import sandbox
from desktop_agent.errors import BadInput, NotReady, require_utf8
from desktop_agent.runner import preview
from desktop_agent.safety.approver import Approval
from desktop_agent.safety.secrets import variable_for
from desktop_agent.safety.words import RISKS
from desktop_agent.schedules import idleness, reports, times
from desktop_agent.schedules.job import Job
from desktop_agent.skills import program, variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_WITHOUT_A_KEY = (
    "With no --key, a row that changes runs again, even if a spreadsheet has only turned 10.50 "
    "into 10.5."
)


@dataclass(frozen=True)
class CheckedJob:
    job: Job  # with the desktop that it will run on
    approval: Approval
    digest: str  # of the skill that the approval shows
    notices: list[str]


def checked(job: Job) -> CheckedJob:
    linked = program.load(job.skill)
    job = job.placed(needs_screen=linked.needs_screen)
    if job.at is not None:
        times.check(job.at)
    _check_place(job, linked)
    home = Path(job.sandbox_home) if job.sandbox_home else None
    session = Session(job.model, job.base_url, None, False, job.sandbox, home, None, None, 0)
    with session.opened, contextlib.chdir(job.folder):
        plan, skill = _plan(job, linked, session), linked.skill
        secrets = [v.secret for step in s.walk(plan) for v in s.variables(step) if v.secret]
        for name in secrets:
            session.secrets.value(name)
        for name in job.notify:
            reports.check_address(name, session.secrets)
        if any(isinstance(step, s.Delegate | s.Infer) for step in s.walk(plan)):
            session.model()
        runner = session.runner(session.tell, screen=False)
        _, intents = preview.intents(runner.workspace, runner.finder, "", plan, by_model=False)
        shown = runner.gate.preview(intents)
        notices = [f"It runs in a sandbox, where ~ is {session.home}"] if job.sandbox else []
    if asked := next((step for step in shown if RISKS["rule"].why in step.risks), None):
        hint = "Change that rule, or the skill."
        raise BadInput(f"A rule wants somebody asked before: {asked.line.strip()}", hint=hint)
    notices += [
        f"The secret {name} comes from {variable_for(name)}, which `serve` must have too."
        for name in dict.fromkeys((*secrets, *job.notify))
        if os.environ.get(variable_for(name))
    ]
    if (each := job.each) and each.only_new and not (each.key or source.is_pattern(each)):
        notices.append(_WITHOUT_A_KEY)
    title = f"{skill.name} will run with nobody to ask: {job.trigger}"
    return CheckedJob(job, Approval(title, shown, is_a_plan=False), linked.digest, notices)


def _check_place(job: Job, linked: Program) -> None:
    if question := next((step for step in linked.walk() if isinstance(step, s.Ask)), None):
        raise BadInput(
            "This asks a question, and a schedule has nobody to answer it.",
            hint="Make the answer an input, or a secret.",
            place=question.place,
        )
    if job.sandbox and linked.needs_screen:
        sandbox.require()
    elif linked.needs_screen and not idleness.can_be_told():
        raise NotReady(
            "On Wayland nothing tells whether you are at work, so a schedule needs a sandbox.",
            hint="Add: --sandbox",
        )


def _plan(job: Job, linked: Program, session: Session) -> tuple[s.Step, ...]:
    """An input that the rows will bring stands for itself."""
    skill = linked.skill
    for name, value in job.inputs.items():
        require_utf8(value, f"The input {name}")
    given = {name: Text.of(value) for name, value in job.inputs.items()}
    variables.check_names(skill, given)
    later = _from_rows(job.each, linked, given, session) if job.each else []
    given |= {name: Text.of(Variable(name)) for name in later}
    frame = Frame(linked, variables.for_skill(skill, given, session.home))
    return expand((*skill.setup, *skill.steps, *skill.on_failure), frame, session.home)


def _from_rows(each: Each, linked: Program, given: dict[str, Text], session: Session) -> list[str]:
    """A file of rows need not be there yet, but its folder must."""
    rows = Path(each.rows)
    if not source.is_pattern(each) and not rows.exists() and rows.parent.is_dir():
        inputs = linked.skill.inputs.items()
        return [name for name, spec in inputs if name not in given and spec.default is None]
    batch = Batch(linked, given, each, session.store, session.home)
    if each.out and source.is_pattern(each) and Path(each.out).match(str(rows)):
        raise BadInput("--out would itself be taken for a new file.", hint="Put it elsewhere.")
    return list(batch.table.columns)
