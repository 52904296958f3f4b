"""Has the model pick a skill for a goal that fits no wording, and checks what it picked.

The model says the request again in a skill's words, which a small one does better than it fills
in named inputs.
"""

import re

from desktop_agent.learning import actions, wording
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.shortlist import Candidate, Usable, shortlist
from desktop_agent.planner import grammar
from desktop_agent.planner.goal import Goal
from desktop_agent.skills.cards import Card
from desktop_agent.skills.search import Index

_LONGEST_VALUE = 8  # words, without quotes


def pick(
    goal: Goal, index: Index, asker: Asker, usable: Usable
) -> tuple[Card, dict[str, str]] | None:
    offered = [each for each in shortlist(goal, index, usable) if all(_choices(each))]
    if not offered:
        return None
    chosen = offered[0]
    values: dict[str, str] = {}
    if len(offered) > 1 or chosen.form[1:]:
        forms = [
            _written(each, {n: f"[{n.replace('_', ' ')}]" for n in each.form[1::2]})
            for each in offered
        ]
        question = "\n".join([*forms, f"Request: {chosen.request.text}"])
        reply = asker.line("recall.txt", question, _grammar(offered))
        read = ((each, _read(each, reply)) for each in offered)
        if not (found := next(((each, got) for each, got in read if got is not None), None)):
            return None
        chosen, values = found
    fits = wording.complete(chosen.card, values, goal) and usable(chosen.card, values)
    return (chosen.card, values) if fits and _means(chosen, values, asker) else None


def _written(candidate: Candidate, values: dict[str, str]) -> str:
    return "".join(values[piece] if n % 2 else piece for n, piece in enumerate(candidate.form))


def _stretches(candidate: Candidate) -> list[str]:
    """What could be a value: it has clear ends, and none of the skill's own words at them."""
    request, own = candidate.request, set(actions.words(candidate.said))

    def is_edge(word: str) -> bool:
        return not word.islower() or bool(set(actions.words(word)) - own and actions.telling(word))

    found = list(request.values)
    for phrase in request.phrases:
        for start, first in enumerate(phrase):
            for end in range(start + 1, min(len(phrase), start + _LONGEST_VALUE) + 1):
                text = " ".join(phrase[start:end]).rstrip(",.;:!?")
                if is_edge(first) and is_edge(phrase[end - 1]) and not re.search("[,;:] ", text):
                    found.append(text)
    return [text for text in dict.fromkeys(found) if text and text in request.text]


def _choices(candidate: Candidate) -> list[list[str]]:
    """For each input in the form."""
    stretches, slots = _stretches(candidate), candidate.card.inputs
    exact = candidate.request.values
    if len(exact) == len(candidate.form[1::2]):
        stretches = exact
    return [
        [text for text in stretches if wording.suits(name, slots[name], text, candidate.request)]
        for name in candidate.form[1::2]
    ]


def _grammar(offered: list[Candidate]) -> str:
    forms = []
    for each in offered:
        choices = (
            f"( {grammar.any_of(f'[{value}]' for value in values)} )" for values in _choices(each)
        )
        pieces = (next(choices) if n % 2 else grammar.literal(p) for n, p in enumerate(each.form))
        forms.append(" ".join(pieces))
    return f'root ::= {" | ".join(forms)} | "none"'


def _read(candidate: Candidate, reply: str) -> dict[str, str] | None:
    choices = (rf"\[({'|'.join(map(re.escape, values))})\]" for values in _choices(candidate))
    pattern = "".join(
        next(choices) if n % 2 else re.escape(p) for n, p in enumerate(candidate.form)
    )
    if not (found := re.fullmatch(pattern, reply)):
        return None
    pairs = set(zip(candidate.form[1::2], found.groups(), strict=True))
    values = dict(pairs)
    overlap = any(
        a != b and re.search(rf"(?<!\S){re.escape(values[a])}(?!\S)", values[b])
        for a in values
        for b in values
    )
    return None if overlap or len(values) < len(pairs) else values


def _means(candidate: Candidate, values: dict[str, str], asker: Asker) -> bool:
    """Where each says all that the other does, that settles it. Otherwise the model is asked."""
    rest, said = candidate.request.text, candidate.said
    for value in sorted(values.values(), key=len, reverse=True):
        rest = re.sub(rf"[\"“'‘`]?(?<!\w){re.escape(value)}(?!\w)[\"”'’`]?", " ", rest)
    card, left = candidate.card, Goal(f"{rest} .")
    known = " ".join([said, *card.texts, *card.inputs, card.name])
    stray = [v for v in (*left.values, *left.names) if actions.unmatched(actions.telling(v), known)]
    if stray or actions.opposed(rest, said):
        return False
    extra = actions.unmatched(actions.telling(rest), known)
    lacking = actions.unmatched(actions.telling(said), rest)
    if not extra and not lacking:
        return True
    shown = _written(candidate, values)
    question = f'Does "{shown}" mean the same as "{candidate.request.with_quoted(str)}"?'
    return asker.line("same.txt", question, grammar.one_of(["Yes", "No"]), 8).startswith("Yes")
