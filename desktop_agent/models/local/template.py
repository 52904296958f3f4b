"""Lays a conversation out with a model's own chat template, with thinking off."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


class ChatTemplate:
    def __init__(self, source: str, bos: str, eos: str) -> None:
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        self._template = jinja.from_string(
            source,
            globals={
                "bos_token": bos,
                "eos_token": eos,
                "enable_thinking": False,
                "raise_exception": _refuse,
                "strftime_now": datetime.now().strftime,
            },
        )

    def frames(self, roles: Sequence[str]) -> list[str]:
        """The template's own text before each message, and after the last one.

        The messages stay apart from it, so that they can be tokenised with special tokens off:
        text from the screen can then never close a turn or open one.
        """
        try:
            return self._frames(roles)
        except TemplateError:
            if roles[0] != "system":
                raise
        first, *rest = self._frames(roles[1:])  # no system role, so it opens the user's first turn
        return [first, "\n\n", *rest]

    def _frames(self, roles: Sequence[str]) -> list[str]:
        messages = [{"role": role, "content": f"\0{n}\0"} for n, role in enumerate(roles)]
        text = self._template.render(messages=messages, add_generation_prompt=True)
        pieces = re.split(r"\0(\d+)\0", text)
        if pieces[1::2] != [str(n) for n in range(len(roles))]:
            raise TemplateError("it drops, repeats or reorders messages")
        return pieces[::2]
