"""Offers the planner the places of a map that fit its goal, with the steps that lead there."""

from collections.abc import Sequence

from desktop_agent.maps import screens
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.places import Places
from desktop_agent.maps.search import MapHit
from desktop_agent.planner.base import PlaceOffer
from desktop_agent.planner.situation import Situation
from desktop_agent.screen import match
from desktop_agent.screen.element import Snapshot
from desktop_agent.screen.menu_path import menu_step
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_SEARCHED = 60
# A site's map holds only what runs have passed, so its best place is often no good one.
_LEAST_ON_A_SITE = 0.5


class MapGuide:
    """For one goal. It remembers which ways it has offered, to know when one has not fitted."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._offered: dict[str, tuple[Owner, screens.Way]] = {}  # by the last step of each
        self._missed: set[screens.Way] = set()

    def offers(self, now: Situation, wishes: Sequence[str]) -> list[PlaceOffer]:
        """The best first, by the mean of their scores for the wishes. None is in view already."""
        if not (snapshot := now.snapshot) or not (owner := self._places.owner(snapshot)):
            return []
        hits: dict[tuple[int, int], list[MapHit]] = {}  # of each place, one for each wish
        for wish in wishes:
            for hit in self._places.index(owner).ranked(wish):
                hits.setdefault((id(hit.screen), id(hit.control)), []).append(hit)
        best = sorted(hits.values(), key=_total, reverse=True)[:_SEARCHED]
        if not owner.version:  # a site
            best = [
                each for each in best if _fits_a_wish(each) and not _is_in_view(each[0], snapshot)
            ]
        enabled = {printer.line(menu_step(path)) for path in now.menus}
        return [
            self._offer(owner, each[0], steps, _total(each) / len(wishes))
            for each in best
            if (steps := self._rest_of_the_way(each[0].screen, snapshot, enabled))
        ]

    def _offer(self, owner: Owner, place: MapHit, steps: list[s.Step], score: float) -> PlaceOffer:
        way, control = place.screen.way, place.control
        self._offered |= {way[n]: (owner, way[: n + 1]) for n in range(len(way))}
        return PlaceOffer(
            control.role, control.name, control.target, control.labels, place.trail, steps, score
        )

    def _rest_of_the_way(
        self, screen: screens.MappedScreen, now: Snapshot, enabled: set[str]
    ) -> list[s.Step]:
        """From here. None if the screen is in view, or if its way can't begin here."""
        way, holder = screen.way, screens.front(now)
        has_missed = any(way[: n + 1] in self._missed for n in range(len(way)))
        if not way or has_missed or screens.structure(holder) == screen.structure:
            return []
        steps = list(map(screens.hop, way))
        if now.address and not now.dialogs:  # a click on a panel's opener would close it again
            begun = (n for n in reversed(range(1, len(steps))) if _is_there(steps[n], now))
            if hop := next(begun, 0):
                return steps[hop:]
        if not now.dialogs:
            return steps if way[0] in enabled or _is_there(steps[0], now) else []
        return steps[1:] if len(steps) > 1 and _is_there(steps[1], now) else []

    def failed(self, line: str) -> None:
        """A step has found no target."""
        if line in self._offered:
            owner, way = self._offered.pop(line)
            self._missed.add(way)
            self._places.index(owner).map.missed(way)


def _total(hits: list[MapHit]) -> float:
    return sum(hit.score for hit in hits)


def _fits_a_wish(hits: list[MapHit]) -> bool:
    return any(hit.score >= _LEAST_ON_A_SITE for hit in hits)


def _is_in_view(place: MapHit, now: Snapshot) -> bool:
    """The control itself or, for a page that is one click away, what leads to it."""
    if target := place.control.target:
        return _is_there(screens.hop(f"click {target}"), now)
    return len(place.screen.way) == 1


def _is_there(step: s.Step, now: Snapshot) -> bool:
    return (
        isinstance(step, s.Click)
        and isinstance(step.target, s.Target)
        and bool(match.find(step.target, now))
    )
