"""Runs the explorer in a confined process, and stores what it finds as it goes."""

import contextlib
import dataclasses
import os
from typing import Any

from desktop_agent.agent.confined import outcome, process
from desktop_agent.agent.session import Session
from desktop_agent.errors import TaskFailed
from desktop_agent.events import Explored, Notice, Result
from desktop_agent.maps import owners, screens, stored
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.maps.search import MapIndex

_GRACE = 60  # seconds past the budget for the step under way


class Exploration:
    def __init__(self, session: Session, app: str, minutes: float, *, confined: bool) -> None:
        program = process.application(app, minutes)
        self._session, self._seconds = session, minutes * 60
        self._bubblewrap = process.command() if confined else []
        self._map = stored.Map(session.store, owners.of_application(program, os.environ))
        self._left = self._controls = 0

    def run(self) -> Result:
        result = outcome.of(self.explore)
        own = [
            each for each in stored.summaries(self._session.store) if each.owner == self._map.owner
        ]
        counts = {
            name: str(sum(getattr(each, name) for each in own)) for name in ("screens", "controls")
        }
        result = dataclasses.replace(result, outputs={**counts, "explored": self._map.explored})
        self._session.tell(result)
        return result

    def explore(self) -> None:
        name, session = self._map.owner.name, self._session
        if self._map.explored == "wholly":
            session.tell(
                Notice(
                    f"{name} is mapped. To map it anew, first run: desktop-agent map forget {name}"
                )
            )
            return
        self._controls = sum(len(each.screen.controls) for each in self._map.screens())
        orders = {
            "app": name,
            "seconds": self._seconds,
            "confined": bool(self._bubblewrap),
            "done": self._map.tries(),
        }
        with process.ConfinedProcess(
            self._bubblewrap, f"{__package__}.child", "explore", session.cancel
        ) as child:
            child.send(orders)
            for said in child.messages(self._seconds + _GRACE):
                self._hear(said)
        with contextlib.closing(MapIndex(self._map)) as index:
            index.load()  # so that the first search need not wait
        if not self._map.ids():
            raise TaskFailed(f"{name} shows no controls that can be read.")
        if self._map.explored == "partly":
            session.tell(
                Notice(f"The time is up. To go on, run again: desktop-agent explore {name}")
            )

    def _hear(self, said: dict[str, Any]) -> None:
        match said:
            case {"screen": [way, trail, structure, controls]}:
                self._keep(
                    MappedScreen(
                        tuple(way), trail, structure, [MappedControl(*c) for c in controls]
                    )
                )
            case {"tried": way}:
                self._map.tried(tuple(way))
            case {"left": left}:
                self._left = left
            case {"is_whole": True}:
                self._map.set_explored("wholly")

    def _keep(self, screen: MappedScreen) -> None:
        for line in screen.way:
            screens.hop(line)
        is_new = bool(screen.way) or self._map.explored == "no"
        self._map.put(screen)
        self._map.set_explored("partly")
        self._controls += len(screen.controls) if is_new else 0
        self._session.tell(Explored(list(screen.trail), self._controls, self._left))
