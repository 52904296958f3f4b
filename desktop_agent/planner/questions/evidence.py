"""The checks that a small model's run may end with. Its own word verifies nothing."""

import contextlib

from desktop_agent.planner.base import Assignment
from desktop_agent.planner.situation import Situation
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


def checks(assignment: Assignment, now: Situation) -> list[s.Step]:
    """Only for a file that the last move wrote, and that holds all that was typed, just as the
    goal has it."""
    typed = [text for step in assignment.steps if (text := s.entered(step).strip())]
    found: list[s.Step] = []
    for path in now.just_written:
        texts = [text for text in typed if text != path.name]
        with contextlib.suppress(OSError):
            held = path.read_text("utf-8", "replace") if path.stat().st_size < 1e6 else ""
            if all(text in held and f'"{text}"' in assignment.goal for text in texts):
                where = f"~/{path.relative_to(now.home)}" if path.is_relative_to(now.home) else path
                found += [s.Expect(s.File(Text.of(str(where)), Text.of(text))) for text in texts]
    return found
