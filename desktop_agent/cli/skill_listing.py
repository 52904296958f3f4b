"""The table of `skill list` and `skill search`. It loads without the argument parser."""

import contextlib
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from desktop_agent.cli import output
from desktop_agent.errors import BadInput
from desktop_agent.skills import library
from desktop_agent.skills.file import Skill

if TYPE_CHECKING:
    from desktop_agent.store import Store


def _standing(skill: Skill) -> str | None:
    """Only the user's own skills have one here: opening the store costs a listing time."""
    if skill.errors or skill.path.parent != library.own_folder():
        return None
    from desktop_agent.skills import program, track_record

    with contextlib.suppress(BadInput):
        return track_record.of(_store(), program.link(skill))
    return None


@functools.cache
def _store() -> "Store":
    from desktop_agent.store import Store

    return Store()


def show(skills: Sequence[tuple[Skill, float | None]], as_json: bool) -> None:
    rows = []
    for skill, score in skills:
        installed, standing = library.installed(skill), _standing(skill)
        if as_json:
            output.out_json(
                {
                    "name": skill.name,
                    "description": skill.description,
                    "app": skill.app or None,
                    "installed": installed,
                    "inputs": list(skill.inputs),
                    "path": str(skill.path),
                    "error": str(skill.errors[0]) if skill.errors else None,
                    "standing": standing,
                }
                | ({} if score is None else {"score": round(score, 3)})
            )
            continue
        broken = skill.errors and f"Broken. Run: desktop-agent skill check {skill.name}"
        about = (broken or skill.description).partition("\n")[0]
        where = skill.app + (" (not installed)" if not installed else "")
        ranking = [] if score is None else [f"{score:.2f}"]
        rows.append((skill.name, *ranking, where, f"({standing}) {about}" if standing else about))
    output.table(rows)


def show_all(as_json: bool) -> None:
    show([(skill, None) for skill in library.everything()], as_json)
