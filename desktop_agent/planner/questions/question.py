"""Puts one narrow question to the model. Each has its examples in `prompts/`, under its name."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.models.base import ContextFull, Message, Reply, Request, without_thought
from desktop_agent.planner import grammar, model_call, prompts, reply
from desktop_agent.planner.base import Assignment
from desktop_agent.planner.questions import moves
from desktop_agent.screen import view

_REPLY_TOKENS = 400


class ParsedAnswer(NamedTuple):
    match: re.Match[str]
    odds: Mapping[str, float]  # as in `Reply`


class OwnSteps(Exception):
    """A server that does not hold its model to the grammar has answered with steps."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


def ask(
    assignment: Assignment,
    question: str,
    rule: str,
    form: str,
    openings: Sequence[str] = (),
    **values: object,
) -> ParsedAnswer:
    """`rule` is the grammar of the reply, and `form` the pattern that takes it apart.
    `openings` are as in `Request`."""
    prefix = prompts.conversation(f"{question}.txt")
    known = {"earlier": assignment.earlier[-2:], "notes": assignment.notes, "goal": assignment.goal}
    turn = prompts.render("question.txt", question=question, **known, **values)
    rules = grammar.redacted(f"root ::= {rule}{moves.RULES}", assignment.redact)
    messages = [*prefix, Message("user", assignment.redact(turn))]
    most = _REPLY_TOKENS + view.tokens(assignment.goal)
    openings = [assignment.redact(opening) for opening in openings]
    request = Request(messages, len(prefix), rules, most, openings=openings)
    answers: list[ParsedAnswer] = []

    def read(answer: Reply) -> list[str]:
        if found := re.fullmatch(form, without_thought(answer.text).strip()):
            answers.append(ParsedAnswer(found, answer.odds))
            return []
        return reply.step_lines(answer.text)

    try:
        lines = model_call.step_lines(assignment, request, read, asks_for_a_plan=False)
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
