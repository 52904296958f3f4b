"""Has a capable model write a skill file. What is wrong with it goes back to the model."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from desktop_agent.errors import BadInput, TaskFailed
from desktop_agent.events import Planned, Thinking
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Message, Request, without_thought
from desktop_agent.planner import prompts
from desktop_agent.planner.short_question import Asker
from desktop_agent.steps import printer

T = TypeVar("T")
TRIES = 4
DOING = "writing a skill"
_LONGEST_REPLY, _LONGEST_ACCOUNT = 4096, 30_000  # tokens
_FILE = re.compile(r"^```ya?ml[ \t]*\n(.*?)^```", re.MULTILINE | re.DOTALL)


class NoSkill(Exception):
    """Its one line says why."""


@dataclass(frozen=True)
class Written:
    name: str
    constants: str  # the lines in which the model declares them
    source: bytes


def room_for_a_run(asker: Asker) -> int:
    """Tokens. The rest of the context is for the instructions and the tries."""
    return min(_LONGEST_ACCOUNT, abilities.of(asker.model()).context // 3)


def converse(asker: Asker, opening: str, check: Callable[[Written], T]) -> T:
    """`check` raises TaskFailed or BadInput for a skill that is not right yet."""
    prefix = prompts.conversation("write-skill.txt")
    messages, problem = [*prefix, Message("user", asker.redact(opening))], ""
    for _ in range(TRIES):
        text = _reply(asker, messages, len(prefix))
        try:
            return check(_written(text))
        except (TaskFailed, BadInput) as error:
            problem = " ".join(error.message.split())
            advice = f"{error}\n\nWrite the whole reply again, or say why there can be no skill."
            messages += [Message("assistant", text or "…"), Message("user", asker.redact(advice))]
    raise NoSkill(f"it was not right after {TRIES} tries. {printer.cut(problem, 240)}")


def _reply(asker: Asker, messages: list[Message], fixed: int) -> str:
    model, start = asker.model(), time.monotonic()
    asker.emit(Thinking(model.name, asker.doing))
    most = min(_LONGEST_REPLY, abilities.of(model).context // 8)
    try:
        reply = model.complete(Request(tuple(messages), fixed, "", most))
    except ContextFull:
        raise NoSkill("the run does not fit the model's context") from None
    seconds = round(time.monotonic() - start, 2)
    asker.emit(Planned([], reply.tokens_read, reply.tokens_written, seconds))
    return "" if reply.cut_off else without_thought(reply.text).replace("\r\n", "\n")


def _written(text: str) -> Written:
    files, prose = _FILE.findall(text), _FILE.sub("", text)

    def lines(label: str) -> list[str]:
        return re.findall(rf"(?mi)^[-* ]*{label}:[* ]*(.+)", prose)

    if not files and (reasons := lines("No skill")):
        raise NoSkill(printer.cut(reasons[0].strip(), 240))
    if len(files) != 1:
        raise TaskFailed("Your reply needs exactly one whole ```yaml block.")
    name = "".join(lines("Name")[:1]).strip("`* ")
    return Written(name, "\n".join(lines("Constant")), files[0].encode(errors="replace"))
