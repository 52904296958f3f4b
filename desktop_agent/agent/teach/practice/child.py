"""The confined process that practises. The model stays outside, with `command.py`."""

from typing import Any

from desktop_agent import paths
from desktop_agent.agent.confined import inside
from desktop_agent.agent.teach.practice.fresh_desktop import FreshDesktop
from desktop_agent.agent.teach.practice.short_tasks import Practiser
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import ContextFull, Reply, Request
from desktop_agent.skills import library


class _Outside:
    """A `Model` on the other side of the pipe."""

    destination: str | None = None

    def __init__(self, tell: inside.Tell, name: str, abilities: Abilities) -> None:
        self._tell, self.name, self.abilities = tell, name, abilities

    def complete(self, request: Request) -> Reply:
        turns = [(message.role, message.content) for message in request.messages]
        options = ("fixed", "grammar", "max_tokens", "openings")
        self._tell(request=[turns, {name: getattr(request, name) for name in options}])
        if not (reply := inside.receive()):
            raise ContextFull
        return Reply(**reply)

    def close(self) -> None:
        pass


def main(orders: dict[str, Any], tell: inside.Tell) -> None:
    model = _Outside(tell, orders["model"], Abilities(orders["capable"], orders["context"]))
    for name, source in orders["skills"].items():
        (paths.private(library.own_folder()) / f"{name}.yaml").write_text(source, "utf-8")
    practiser = Practiser(FreshDesktop(orders["app"], model, orders["confined"]))
    for event, linked, controls in practiser.lessons(orders["seconds"]):
        skill = linked and [linked.skill.name, linked.skill.source.decode(), sorted(controls)]
        tell(attempt=[event.task, event.attempt, event.verdict], skill=skill)


if __name__ == "__main__":
    inside.serve(main)
