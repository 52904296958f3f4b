"""The one line that a failed or corrected run leaves.

A value may be a password that never reached its field, and so was never known for one. Lessons
outlive the record of their run and go to later models, so they hold no values at all.
"""

import re

from desktop_agent.memory.notes import LONGEST
from desktop_agent.runner.runner import Runner
from desktop_agent.skills.goal_text import Goal
from desktop_agent.steps import printer

_SAID = "the user said: "
_ENTERED = re.compile(r"""\b(with|type|holds|instead of) ("(?:[^"\\]|\\.)*"|'[^']*')""")
_CREDENTIAL = re.compile(r"\b(pass(word|phrase|code)?|pin|secret|token|key)\b.*", re.I | re.S)


def _line(goal: Goal, runner: Runner, lesson: str) -> str:
    redact = runner.secrets.redact
    typed = " ".join(found[2] for found in _ENTERED.finditer(lesson))
    words = _CREDENTIAL.sub(r"\1", redact(goal.wording)).split()
    about = " ".join(word for word in words if word.isalpha() and f'"{word}"' not in typed)
    return f'For "{about[:80]}", ' + _ENTERED.sub(r"\1 …", redact(lesson))[: LONGEST - 100]


def of_failure(goal: Goal, runner: Runner) -> str | None:
    if failed := runner.last_failure:
        return _line(goal, runner, f"{failed.step} failed: {failed.error}")
    if runner.trace and (steps := runner.trace.steps):
        return _line(goal, runner, f"{printer.line(steps[-1])} led nowhere")
    return None


def of_correction(goal: Goal, runner: Runner, words: str) -> str:
    said = _CREDENTIAL.sub(r"\1 …", words)
    return _line(goal, runner, f"{_SAID}{said}")
