"""The process inside the jail. It speaks JSON lines with `warden.py`, which holds the model."""

import json
import os
import sys
from typing import Any, TextIO

from desktop_agent import paths
from desktop_agent.agent.practice.fresh_desktop import FreshDesktop
from desktop_agent.agent.practice.pupil import Pupil
from desktop_agent.errors import AgentError
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import ContextFull, Reply, Request
from desktop_agent.skills import library


class _Outside:
    """A `Model` on the other side of the pipe."""

    destination: str | None = None

    def __init__(self, out: TextIO, name: str, abilities: Abilities) -> None:
        self._out, self.name, self.abilities = out, name, abilities

    def send(self, **fields: object) -> None:
        print(json.dumps(fields), file=self._out, flush=True)

    def complete(self, request: Request) -> Reply:
        turns = [(message.role, message.content) for message in request.messages]
        options = ("fixed", "grammar", "max_tokens", "openings")
        self.send(request=[turns, {name: getattr(request, name) for name in options}])
        if not (reply := json.loads(sys.stdin.readline())):
            raise ContextFull
        return Reply(**reply)

    def close(self) -> None:
        pass


def main(orders: dict[str, Any]) -> None:
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    model = _Outside(out, orders["model"], Abilities(orders["capable"], orders["context"]))
    for name, source in orders["skills"].items():
        (paths.private(library.own_folder()) / f"{name}.yaml").write_text(source, "utf-8")
    pupil = Pupil(FreshDesktop(orders["app"], model, orders["confined"]))
    try:
        for event, linked, controls in pupil.lessons(orders["seconds"]):
            skill = linked and [linked.skill.name, linked.skill.source.decode(), sorted(controls)]
            model.send(attempt=[event.task, event.attempt, event.verdict], skill=skill)
    except AgentError as error:
        model.send(error=[error.exit_status, error.message, error.hint])


if __name__ == "__main__":
    main(json.loads(sys.stdin.readline()))
