"""The moves that a map adds: the model names a control, and code walks to it."""

from collections.abc import Sequence

from desktop_agent.planner.base import PlaceOffer
from desktop_agent.planner.questions.controls import Control
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene
from desktop_agent.steps import printer

# The worth of a place goes only a little by its score, since the model tells them apart better.
_LEAST_WORTH, _BY_SCORE, _ARRIVED = 0.4, 0.8, 1.6
_KINDS = {"link": "page", "button": "button", "item": "command"}


def places(offers: Sequence[PlaceOffer]) -> list[Move]:
    """The likeliest first. Several dialogs often share a tab, whose twins would fill the list."""
    found: dict[tuple[str, ...], Move] = {}
    for offer in sorted(offers, key=lambda offer: (-round(offer.score, 2), len(offer.steps))):
        found.setdefault((offer.name, *offer.trail[-1:], *offer.labels), _move(offer))
    return list({move.name: move for move in found.values()}.values())


def arrived_at(target: str, scene: Scene, rank: Ranking) -> list[Move]:
    """The move of the control that the model has named, now that it is in view."""
    named = (entry for entry in scene.entries if entry.written == target)
    return [Control(entry).move(rank, _ARRIVED, just_came=False) for entry in named]


def _move(offer: PlaceOffer) -> Move:
    where = " > ".join(dict.fromkeys([*offer.trail[-2:], *offer.labels]))
    worth = _LEAST_WORTH + _BY_SCORE * offer.score
    name = f"Go to the {_KINDS.get(offer.role, 'setting')} {printer.brief(offer.name, 70)}"
    if offer.role != "link":
        name += f" in {printer.brief(where, 70)}"
    return Move(
        (name,), lambda: offer.steps, worth=worth, purpose=Purpose.LOOKS, leads_to=offer.target
    )
