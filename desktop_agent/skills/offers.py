"""The skills that a capable model is told of, and may `use` in its plans."""

import contextlib

from desktop_agent.errors import BadInput
from desktop_agent.skills import library, program, standing
from desktop_agent.skills.program import Program
from desktop_agent.skills.search import Index
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.store import Store

_SEARCHED, _OFFERED = 20, 6
_LONGEST = 400  # characters of a description


def for_goal(goal: str, index: Index, store: Store) -> dict[str, Program]:
    """By name, the likeliest first."""
    offered = {}
    for hit in index.ranked(goal, _SEARCHED):
        with contextlib.suppress(BadInput):
            linked = program.load(str(hit.card.path))
            hands_over = any(isinstance(step, s.Delegate) for step in linked.walk())
            is_demoted = standing.of(store, linked) == "demoted"
            if library.installed(linked.skill) and not is_demoted and not hands_over:
                offered[hit.card.name] = linked
        if len(offered) == _OFFERED:
            break
    return offered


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
