"""`infer`: a model's answer about a text. It is only ever a value."""

from desktop_agent.errors import TaskFailed
from desktop_agent.models import abilities
from desktop_agent.models.base import Message, estimate
from desktop_agent.planner import grammar, prompts
from desktop_agent.planner.short_question import Asker
from desktop_agent.steps import printer, values
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_PROMPT, _UNKNOWN = "infer.txt", "UNKNOWN"
_ONE_LINE = r"root ::= [^\x00-\x20] [^\x00-\x1f]{0,299}"
_REPLY_TOKENS = 400


def answer(asker: Asker, step: s.Infer) -> str:
    options = tuple(line for option in step.options for line in _lines(option))
    if step.options and not options:
        raise TaskFailed("`one of` has no answer to choose from.")
    offered = {asker.redact(option): option for option in options}  # the grammar is sent too
    lines = [
        "Text:",
        '"""',
        str(step.text).replace('"""', '"'),
        '"""',
        f"Question: {step.question}",
    ]
    if offered:
        lines.append(f"Answers: {' | '.join(offered)}")
    question = "\n".join(lines)
    _check_length(asker, question)
    rules = grammar.one_of(offered) if offered else _ONE_LINE
    reply = asker.line(_PROMPT, question, rules, _REPLY_TOKENS)
    if not reply:
        raise TaskFailed("The model gave no answer.", hint="The text may be too long for it.")
    if offered:
        return offered[_chosen(reply, tuple(offered))]
    if reply.rstrip(".") == _UNKNOWN:
        raise TaskFailed("The model found no answer in the text.")
    return reply


def _lines(option: Text) -> list[str]:
    """A list stands for each of its items."""
    return [line.strip() for line in str(option).split("\n") if line.strip()]


def _check_length(asker: Asker, question: str) -> None:
    """Some servers would drop a part of the text without a word."""
    needed = estimate([*prompts.conversation(_PROMPT), Message("user", question)]) + _REPLY_TOKENS
    if needed > (context := abilities.of(asker.model()).context):
        raise TaskFailed(
            f"The text is too long for the model: about {needed:,} tokens, of {context:,}.",
            hint="Take the part that matters with `find`, or use a model with a larger context.",
        )


def _chosen(reply: str, options: tuple[str, ...]) -> str:
    """Not every server holds a model to the grammar."""
    for form in (reply, reply.strip("\"'*. ")):
        try:
            return values.choice(Text.of(form), options)
        except TaskFailed:
            continue
    raise TaskFailed(
        f"The model answered {printer.brief(reply)}, which is not one of: {', '.join(options)}"
    )
