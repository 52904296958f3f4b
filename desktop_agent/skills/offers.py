"""The skills that a capable model is told of, and may `use` in its plans."""

import contextlib

from desktop_agent.errors import BadInput
from desktop_agent.skills import library, program, track_record
from desktop_agent.skills.program import Program
from desktop_agent.skills.search import SkillIndex
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.store import Store

_SEARCHED, _OFFERED = 20, 6
_LONGEST = 400  # characters of a description


def for_goal(goal: str, index: SkillIndex, store: Store) -> dict[str, Program]:
    """By name, the likeliest first."""
    offered = {}
    for hit in index.ranked(goal, _SEARCHED):
        with contextlib.suppress(BadInput):
            linked = program.load(str(hit.card.path))
            is_demoted = track_record.of(store, linked) == "demoted"
            if library.installed(linked.skill) and not is_demoted and suits_a_plan(linked):
                offered[hit.card.name] = linked
        if len(offered) == _OFFERED:
            break
    return offered


def suits_a_plan(linked: Program) -> bool:
    """In a plan, a skill's steps are the model's own. So it has no secret, hands no goal over, and
    has no steps for a failure, which no approval of the plan would show."""
    skill = linked.skill
    steps = list(s.walk((*skill.setup, *skill.steps)))
    has_secret = any(variable.secret for step in steps for variable in s.variables(step))
    takes_secret = any(spec.type == "secret" for spec in skill.inputs.values())
    hands_over = any(isinstance(step, s.Delegate) for step in steps)
    if has_secret or takes_secret or hands_over or skill.on_failure:
        return False
    return all(map(suits_a_plan, linked.used.values()))


def described(linked: Program) -> str:
    """In one line."""
    skill = linked.skill
    parts = [f"{skill.name} ({skill.app}):" if skill.app else f"{skill.name}:", skill.description]
    inputs = [
        f"{name}{'' if spec.default is None else ', optional'} ({spec.description or spec.type})"
        for name, spec in skill.inputs.items()
    ]
    if inputs:
        parts.append(f"Inputs: {'; '.join(inputs)}.")
    if linked.outputs:
        parts.append(f"Outputs: {', '.join(linked.outputs)}.")
    return printer.cut(" ".join(" ".join(parts).split()), _LONGEST)
