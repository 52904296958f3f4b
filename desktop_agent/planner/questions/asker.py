"""Puts one narrow question to the model. Each has its examples in `prompts/`, under its name."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.models.base import ContextFull, Message, Reply, Request, without_thought
from desktop_agent.planner import asking, grammar, prompts, reply
from desktop_agent.planner.brief import Brief
from desktop_agent.planner.questions import moves
from desktop_agent.screen import view

_REPLY_TOKENS = 400


class Said(NamedTuple):
    match: re.Match[str]
    odds: Mapping[str, float]  # as in `Reply`


class OwnSteps(Exception):
    """A server that does not hold its model to the grammar has answered with steps."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


def ask(
    brief: Brief,
    question: str,
    rule: str,
    form: str,
    openings: Sequence[str] = (),
    **values: object,
) -> Said:
    """`rule` is the grammar of the reply, and `form` the pattern that takes it apart.
    `openings` are as in `Request`."""
    prefix = prompts.conversation(f"{question}.txt")
    known = {"earlier": brief.earlier[-2:], "notes": brief.notes, "goal": brief.goal}
    turn = prompts.render("question.txt", question=question, **known, **values)
    rules = grammar.redacted(f"root ::= {rule}{moves.RULES}", brief.redact)
    messages = [*prefix, Message("user", brief.redact(turn))]
    most = _REPLY_TOKENS + view.tokens(brief.goal)
    openings = [brief.redact(opening) for opening in openings]
    request = Request(messages, len(prefix), rules, most, openings=openings)
    answers: list[Said] = []

    def read(answer: Reply) -> list[str]:
        if found := re.fullmatch(form, without_thought(answer.text).strip()):
            answers.append(Said(found, answer.odds))
            return []
        return reply.step_lines(answer.text)

    try:
        lines = asking.step_lines(brief, request, read)
    except ContextFull:
        raise BadInput(
            "The goal and the screen don't fit the model's context.",
            hint="Shorten the goal, or raise model.context in config.toml.",
        ) from None
    if lines:
        raise OwnSteps(lines)
    if not answers:
        raise TaskFailed("That is no answer to the question.")
    return answers[0]
