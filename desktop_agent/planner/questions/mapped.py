"""The moves that a map adds: the model names a control, and code walks to it."""

from collections.abc import Sequence

from desktop_agent.planner.brief import PlaceOffer
from desktop_agent.planner.questions.moves import Move, Purpose
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.steps import printer

_KINDS = {"link": "page", "button": "button", "item": "command"}


def places(offers: Sequence[PlaceOffer], rank: Ranking) -> list[Move]:
    """One for each screen, named after its best control. The likeliest first."""
    best: dict[tuple[str, ...], Move] = {}
    for move, offer in sorted(((_move(o, rank), o) for o in offers), key=lambda m: -m[0].worth):
        best.setdefault(tuple(offer.trail), move)
    return list(best.values())


def _move(offer: PlaceOffer, rank: Ranking) -> Move:
    where = " > ".join([*offer.trail[-2:], *offer.labels])
    worth = offer.score + 0.3 * (rank(offer.name) + rank(f"{where} {offer.name}"))
    worth += 2 * rank.spells(offer.name) + 0.3 * rank.as_control(offer.name)
    name = f"Go to the {_KINDS.get(offer.role, 'setting')} {printer.brief(offer.name, 70)}"
    if offer.role != "link":
        name += f" in {printer.brief(where, 70)}"
    return Move((name,), lambda: offer.steps, worth=worth, purpose=Purpose.LOOKS)
