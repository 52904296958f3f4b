"""The moves that a map adds: the model names a control, and code walks to it."""

from collections.abc import Sequence

from desktop_agent.planner.brief import PlaceOffer
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.steps import printer

_WORTH = 1.8  # puts a search's scores on the scale of the other moves
_KINDS = {"link": "page", "button": "button", "item": "command"}


def places(offers: Sequence[PlaceOffer], rank: Ranking) -> list[Move]:
    """The likeliest first."""
    found = {move.name: move for move in (_move(offer, rank) for offer in reversed(offers))}
    return sorted(found.values(), key=lambda move: move.worth, reverse=True)


def _move(offer: PlaceOffer, rank: Ranking) -> Move:
    where = " > ".join(dict.fromkeys([*offer.trail[-2:], *offer.labels]))
    worth = _WORTH * offer.score + 2 * rank.spells(offer.name)
    name = f"Go to the {_KINDS.get(offer.role, 'setting')} {printer.brief(offer.name, 70)}"
    if offer.role != "link":
        name += f" in {printer.brief(where, 70)}"
    return Move(
        (name,), lambda: offer.steps, worth=worth, purpose=Purpose.LOOKS, leads_to=offer.target
    )
