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
    request, own = candidate.request, set(actions.words(" ".join(candidate.form)))

    def is_edge(word: str) -> bool:
        is_name = word.istitle() or not word[0].isalpha()
        return is_name or bool(set(actions.words(word)) - own and actions.telling(word))

    found = list(request.values)
    for phrase in request.phrases:
        for start, first in enumerate(phrase):
            for end in range(start + 1, min(len(phrase), start + _LONGEST_VALUE) + 1):
                text = " ".join(phrase[start:end]).rstrip(",.;:!?")
                is_verb = first.islower() and request.text.startswith(text)
                clear = not is_verb and not re.search(r"[,;:] | (called|named) ", text)
                if clear and is_edge(first) and is_edge(phrase[end - 1]):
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
    """Compares what is left of the request and of the skill once the values are taken out.

    A small model takes "stop streaming" for "stop recording" too often, so it is asked only about
    what code can neither accept nor rule out.
    """
    rest, said, card = candidate.request.text, candidate.said, candidate.card
    for value in sorted(values.values(), key=len, reverse=True):
        rest = re.sub(rf"[\"“'‘`]?(?<!\w){re.escape(value)}(?!\w)[\"”'’`]?", " ", rest)
    left, known = Goal(f"{rest} ."), " ".join([said, *card.texts, *card.inputs, card.name])
    stray = [v for v in (*left.values, *left.names) if actions.unmatched(actions.telling(v), known)]
    # "notebook" in "to the notebook ${name}" only says what the value is.
    labels = re.findall(r"(?<=\w )(\w+) $", "\n".join(candidate.form[:-1:2]), re.M)
    own, extra = actions.telling(said), actions.unmatched(actions.telling(rest), known)
    lacking = actions.unmatched(own, " ".join([rest, *labels]))
    if actions.is_light(rest):
        lacking = [word for word in lacking if not actions.is_verb(word)]
    swapped = len(lacking) == len(extra) == 1 and not actions.is_verb(extra[0])
    if stray or swapped or 2 * len(lacking) > len(own) or actions.opposed(rest, said):
        return False
    if not lacking and len(extra) <= 1 and not any(_narrows(word, rest, own) for word in extra):
        return True
    shown = _written(candidate, values)
    question = f'Does "{shown}" mean the same as "{candidate.request.with_quoted(str)}"?'
    return asker.line("same.txt", question, grammar.one_of(["Yes", "No"]), 8).startswith("Yes")


def _narrows(word: str, request: str, own: list[str]) -> bool:
    """Only a verb, or a noun after "the" or "my", is known to add no condition."""
    words = ["", *actions.words(request), ""]
    before, after = words[words.index(word) - 1], words[words.index(word) + 1]
    is_noun = before in actions.words("the my this these") and after not in own
    return not (is_noun or (actions.is_verb(word) and not before))
