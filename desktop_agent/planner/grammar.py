"""A GBNF grammar that admits only valid steps on targets that are on the screen."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from desktop_agent.planner.options import Options
from desktop_agent.screen import view
from desktop_agent.steps import printer

MOST_SETTINGS, MOST_CLICKS = 8, 12
# No backslash but \" and \n, and no "${": what matches always parses, and holds no variable.
_FREE = r'"\"" ( [^"\\$\x00-\x1f] | "$" [^"\\${\x00-\x1f] | "\\" ["n] ){0,400} "\""'


@dataclass(frozen=True)
class Values:
    """What may be typed: exact strings, stretches of the goal's own words, or anything."""

    exact: list[str]  # as they stand in a step
    prose: list[str]  # those of them that suit a document: not the names of files
    phrases: list[list[str]]
    free: bool
    shunned: frozenset[str] = frozenset()  # stems with which no stretch starts


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def any_of(texts: Iterable[str]) -> str:
    return " | ".join(map(literal, dict.fromkeys(texts)))


def one_of(replies: Iterable[str]) -> str:
    return f"root ::= {any_of(replies)}"


def stretches(phrases: list[list[str]], shunned: frozenset[str] = frozenset()) -> dict[str, str]:
    """`other` is a run of words from one phrase. It neither starts nor ends with a small word such
    as "the", nor starts with a `shunned` one. No rules if there is no such run."""
    rules: dict[str, str] = {}
    starts = []
    for p, phrase in enumerate(phrases):
        for w, word in reversed(list(enumerate(phrase))):
            inner, ending = (
                printer.quote(t + "'")[1:-2] for t in (word, word.rstrip(".,;:!?") or word)
            )
            is_edge = view.stems(word) or not word.islower()
            # A comma ends a value, but not in "Lyon, France".
            goes_on = f"w{p}-{w + 1}" in rules and not (word[-1] == "," and phrase[w + 1].islower())
            ways = [literal(ending)] * bool(is_edge)
            ways += [f"{literal(inner + ' ')} w{p}-{w + 1}"] * goes_on
            if ways:
                rules[f"w{p}-{w}"] = " | ".join(ways)
            starts += [f"w{p}-{w}"] * bool(is_edge and not view.stems(word) & shunned)
    return rules | {"other": f'"\\"" ( {" | ".join(starts)} ) "\\""'} if starts else {}


def value_rules(values: Values) -> dict[str, str]:
    """`value` is what a field may take, and `prose` what a document may."""
    value = " | ".join(filter(None, [any_of(values.exact), "other"]))
    others = not values.free and stretches(values.phrases, values.shunned)
    return (others or {"other": _FREE}) | {"value": value, "prose": any_of(values.prose) or "other"}


def source(rules: dict[str, str]) -> str:
    return "\n".join(f"{name} ::= {body}" for name, body in rules.items() if body)


def build(options: Options, values: Values, endings: list[str]) -> str:
    """A plan sets fields, then ends with keypad clicks or one step that changes the screen.

    `endings` are the steps that may end the run: done, and fail.
    """
    rules = value_rules(values)
    setting = [any_of(step for step in options.settings if step not in options.asked)]
    for rule, running_text in (("value", False), ("prose", True)):
        if fields := [f for f in options.fields if (f in options.documents) == running_text]:
            setting.append(f'"fill " ( {any_of(fields)} ) " with " {rule}')
    if options.typing:
        setting.append('"type " value')
    rules["setting"] = " | ".join(filter(None, setting))
    rules["click"] = any_of(options.keypad)
    clicks = rules["click"] and f'click ( "\\n" click ){{0,{MOST_CLICKS - 1}}}'
    rules["move"] = " | ".join(filter(None, [clicks, any_of(options.last)]))
    rules["words"] = _FREE
    after = any_of(options.confirming) or (rules["move"] and "move")
    then = after and f' ( "\\n" ( {after} ) )?'
    plans = [
        rules["setting"] and f'setting ( "\\n" setting ){{0,{MOST_SETTINGS - 1}}}{then}',
        rules["move"] and "move",
        *(_ENDINGS[kind] for kind in endings),
    ][: 1 if options.fill_first else None]
    if options.asked:
        asked = literal("\n".join(options.asked))
        more = f' ( "\\n" setting ){{0,{MOST_SETTINGS}}}' * bool(rules["setting"])
        plans = [f"{asked}{more}{then}"]
    rules["root"] = " | ".join(filter(None, plans)) or _ENDINGS["fail"]
    return source(rules)


_ENDINGS = {"done": '"done"', "answer": '"done " words', "fail": '"fail " words'}


def redacted(rules: str, redact: Callable[[str], str]) -> str:
    """A grammar holds names from the screen, and those may hold a secret."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})

    def literal(found: re.Match[str]) -> str:
        """It has its backslashes and quotes escaped once more. A [class] is passed over."""
        if found[0].startswith("["):
            return found[0]
        plain = re.sub(r'\\(["\\n])', lambda m: m[1].replace("n", "\n"), found[0][1:-1])
        clean = redact(plain)
        return found[0] if clean == plain else f'"{clean.translate(escapes)}"'

    return re.sub(r'"(\\.|[^"\\])*"|\[(\\.|[^\]\\])*\]', literal, rules)
