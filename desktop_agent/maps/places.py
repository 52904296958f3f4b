"""The maps in use: the places that fit some words, and what runs add to them."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from desktop_agent.errors import BadInput
from desktop_agent.maps import growing, screens, stored
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.search import MapHit, MapIndex
from desktop_agent.runner.trace import Moment
from desktop_agent.screen.element import Snapshot
from desktop_agent.store import Store


@dataclass(frozen=True)
class Place:
    """`steps` bring the control into view, or run it if it is a menu's command. `target` is empty
    for a command and for a page."""

    app: str
    name: str
    trail: list[str]
    target: str
    steps: list[str]
    about: str
    score: float

    @property
    def heading(self) -> str:
        names = [*self.trail, self.target or self.name]
        return f"{self.app}: {' > '.join(dict.fromkeys(names))}"


class Places:
    def __init__(
        self, store: Store, redact: Callable[[str], str], owner: Callable[[Snapshot], Owner | None]
    ) -> None:
        """`owner` tells whose map a screen belongs in."""
        self._store, self._redact, self.owner = store, redact, owner
        self._indexes: dict[Owner, MapIndex] = {}

    def close(self) -> None:
        for index in self._indexes.values():
            index.close()

    def index(self, owner: Owner) -> MapIndex:
        if owner not in self._indexes:
            self._indexes[owner] = MapIndex(stored.Map(self._store, owner))
        return self._indexes[owner]

    def find(self, words: str, name: str | None, count: int) -> list[Place]:
        """In the map of this name, or else in all. Of an application's, the newest version's."""
        if not words.strip():
            raise BadInput("There is nothing to find.", hint='For example: --find "autosave"')
        newest = {
            (each.owner.name, each.owner.language): each.owner
            for each in stored.summaries(self._store)
        }
        wanted = [owner for owner in newest.values() if name in (None, owner.name)]
        if not wanted:
            problem = f"There is no map of {name}." if name else "There is no map yet."
            raise BadInput(problem, hint=f"Run: desktop-agent explore {name or 'APP'}")
        found = [
            _found(owner, place)
            for owner in wanted
            for place in itertools.islice(self.index(owner).ranked(words), count)
        ]
        return sorted(found, key=lambda each: -each.score)[:count]

    def grow(self, moments: Sequence[Moment]) -> None:
        """Nothing is kept of a screen whose words hold a secret."""
        for snapshot, screen in growing.passed(moments):
            is_clean = self._redact(repr(screen)) == repr(screen)
            if is_clean and (owner := self.owner(snapshot)):
                with contextlib.suppress(BadInput):
                    for line in screen.way:
                        screens.hop(line)
                    stored.Map(self._store, owner).passed_through(screen)


def _found(owner: Owner, place: MapHit) -> Place:
    control = place.control
    target = "" if place.is_a_command else control.target
    return Place(
        owner.name,
        control.name,
        place.trail,
        target,
        place.steps,
        control.tip,
        round(place.score, 3),
    )
