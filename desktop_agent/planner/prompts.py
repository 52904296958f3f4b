"""Reads the files in `prompts/`."""

import re
from functools import cache
from typing import TYPE_CHECKING

from desktop_agent import paths
from desktop_agent.models.base import Message

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(paths.bundled("prompts")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values).strip()


def conversation(name: str) -> list[Message]:
    """A file in which a line such as `=== user` starts each message."""
    pieces = re.split(r"^=== (\w+)\n", render(name), flags=re.MULTILINE)
    return [
        Message(role, text.strip()) for role, text in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
