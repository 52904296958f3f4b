"""Has the model pick a skill for a goal that fits no wording, and checks what it picked.

The model says the request again in a skill's words, which a small one does better than it fills
in named inputs.
"""

import re

from desktop_agent.learning import lexicon, wording
from desktop_agent.learning.asking import Asker
from desktop_agent.learning.goal import Goal
from desktop_agent.learning.shortlist import Candidate, Usable
from desktop_agent.planner import grammar
from desktop_agent.skills.cards import Card

_LONGEST_VALUE = 8  # words, without quotes
# Punctuation inside, a word that says what a name is of ("folder Taxes", but not "next Monday"),
# a second name ("Mila in WhatsApp"), a word that points to the screen, or two numbers.
_MORE_THAN_A_VALUE = re.compile(
    r"[,;:] | (called|named) |^(?!next|last)[a-z]+( [A-Z]\S*)+$| (in|on|for|with|to|from) [A-Z]"
    r"|\b(this|these)\b|\d [a-z ]+ \d"
)


def pick(
    listed: list[Candidate], goal: Goal, asker: Asker, usable: Usable, *, wary: bool
) -> tuple[Card, dict[str, str]] | None:
    """A pick that fails the checks is struck off, and the model picks once more. With `wary`, its
    word that two requests mean the same is not taken."""
    offered = [each for each in listed if all(_choices(each))]
    for _ in range(2):
        if not offered or not (found := _ask(offered, asker)):
            break
        chosen, values = found
        fits = wording.complete(chosen.card, values, goal) and usable(chosen.card, values)
        if fits and _means(chosen, values, None if wary else asker):
            return chosen.card, values
        offered.remove(chosen)
    return None


def _ask(offered: list[Candidate], asker: Asker) -> tuple[Candidate, dict[str, str]] | None:
    if len(offered) == 1 and not offered[0].form[1:]:
        return offered[0], {}
    forms = [
        _written(each, {name: f"[{name.replace('_', ' ')}]" for name in each.form[1::2]})
        for each in offered
    ]
    question = "\n".join([*forms, f"Request: {offered[0].request.text}"])
    reply = asker.line("recall.txt", question, _grammar(offered))
    read = ((each, _read(each, reply)) for each in offered)
    return next(((each, values) for each, values in read if values is not None), None)


def _written(candidate: Candidate, values: dict[str, str]) -> str:
    return "".join(values[piece] if n % 2 else piece for n, piece in enumerate(candidate.form))


def _stretches(candidate: Candidate) -> list[str]:
    """What could be a value: it has clear ends, and none of the skill's own words at them."""
    request, own = candidate.request, set(lexicon.words(" ".join(candidate.form)))

    def is_edge(word: str) -> bool:
        is_name = word.istitle() or not word[0].isalpha()
        return is_name or bool(set(lexicon.words(word)) - own and lexicon.telling(word))

    found = list(request.values)
    for phrase in request.phrases:
        for start, first in enumerate(phrase):
            for end in range(start + 1, min(len(phrase), start + _LONGEST_VALUE) + 1):
                text = " ".join(phrase[start:end]).rstrip(",.;:!?")
                orders = first.islower() or lexicon.starts_with_one(first)
                is_verb = orders and request.text.startswith(text)
                clear = not is_verb and not _MORE_THAN_A_VALUE.search(text)
                clear &= not (request.quoted and text.islower())  # who quotes one, quotes all
                clear &= not own & set(lexicon.telling(" ".join(phrase[start + 1 : end - 1])))
                if clear and is_edge(first) and is_edge(phrase[end - 1]):
                    found.append(text)
    return [text for text in dict.fromkeys(found) if text and text in request.text]


def _choices(candidate: Candidate) -> list[list[str]]:
    """For each input in the form."""
    stretches, slots = _stretches(candidate), candidate.card.inputs
    exact = candidate.request.values
    if len(exact) == len(candidate.form[1::2]):
        stretches = exact
    names = candidate.form[1::2]
    choices = [
        [text for text in stretches if wording.suits(name, slots[name], text, candidate.request)]
        for name in names
    ]
    settled = {name: each[0] for name, each in zip(names, choices, strict=True) if len(each) == 1}
    return [
        [text for text in each if not any(_holds(text, v) for n, v in settled.items() if n != name)]
        for name, each in zip(names, choices, strict=True)
    ]


def _holds(text: str, value: str) -> bool:
    return f" {value} " in f" {text} "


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
    overlap = any(a != b and _holds(values[a], values[b]) for a in values for b in values)
    return None if overlap or len(values) < len(pairs) else values


def _means(candidate: Candidate, values: dict[str, str], asker: Asker | None) -> bool:
    """Compares what is left of the request and of the skill once the values are taken out.

    A small model takes "stop streaming" for "stop recording" too often, so it is asked only about
    what code can neither accept nor rule out.
    """
    rest, said, card = candidate.request.text, candidate.said, candidate.card
    for value in sorted(values.values(), key=len, reverse=True):
        rest = re.sub(rf"[\"“'‘`]?(?<!\w){re.escape(value)}(?!\w)[\"”'’`]?", " ", rest)
    left, known = Goal(f"{rest} ."), " ".join([said, *card.texts, *card.inputs, card.name])
    stray = [v for v in (*left.values, *left.names) if lexicon.unmatched(lexicon.telling(v), known)]
    # "notebook" in "to the notebook ${name}" only says what the value is.
    labels = re.findall(r"(?<=\w )(\w+) $", "\n".join(candidate.form[:-1:2]), re.M)
    own, extra = lexicon.telling(said), lexicon.unmatched(lexicon.telling(rest), known)
    plain = any(value.isalpha() and value.islower() for value in values.values())
    lacking = lexicon.unmatched(own, rest if extra or plain else " ".join([rest, *labels]))
    if lexicon.is_light(rest):
        lacking = [word for word in lacking if not lexicon.is_verb(word)]
    swapped = len(lacking) == len(extra) == 1 and not lexicon.is_verb(extra[0])
    mostly_missing = lacking and 2 * len(lacking) >= len(own) + (not extra)
    if stray or swapped or mostly_missing or lexicon.opposed(rest, said):
        return False
    more, other = (rest, said) if extra else (said, rest)
    if not (extra and lacking) and not any(_narrows(w, more, other) for w in extra or lacking):
        return True
    if not asker:
        return False
    shown = _written(candidate, values)
    question = f'Does "{shown}" mean the same as "{candidate.request.with_quoted(str)}"?'
    return asker.line("same.txt", question, grammar.one_of(["Yes", "No"]), 8).startswith("Yes")


def _narrows(word: str, text: str, other: str) -> bool:
    """Whether a word that only one of two requests has may change what is asked. A noun that says
    what is worked on does not: "the book", "all songs"."""
    words = ["", *lexicon.words(text), ""]
    before, after = words[words.index(word) - 1], words[words.index(word) + 1]
    if not before:
        return not lexicon.is_verb(word) or not lexicon.of(other)
    is_noun = before in lexicon.words("the my this these that a an all")
    return not is_noun or after in lexicon.telling(other)
