"""Values whose field is beyond doubt. A small model would mix them up now and then."""

import itertools
import re

from desktop_agent.planner.leads.scene import NUMBER, Scene
from desktop_agent.screen import view
from desktop_agent.screen.element import Element

_JOINING = r"(?:\W+(?:to|as|of|is|be|should))*\W*$"
_LONGEST_LABEL = 5  # words
_DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}")
_HALVES = "first name|given name|forename", "last name|family name|surname"
AGAIN = re.compile(r"\b(verify|confirm|repeat|again|re-?(enter|type))\b", re.I)


def pairs(scene: Scene, fields: list[Element], values: list[str]) -> dict[Element, str]:
    found: dict[Element, str] = {}
    for fits in (_is_labelled, _is_of_its_kind):
        hits = [(f, v) for f in fields for v in values if fits(scene, f, v)]
        hits = [(f, v) for f, v in hits if f not in found and v not in found.values()]
        for field, value in hits:
            if sum(f is field or v == value for f, v in hits) == 1:
                found[field] = value
    halves = [f for words in _HALVES for f in fields if re.match(words, f.name, re.I)]
    people = [v for v in values if v.istitle() and " " in v and v not in found.values()]
    if len(halves) == 2 and len(people) == 1:
        found |= dict(zip(halves, people[0].split(" ", 1), strict=True))
        values = [value for value in values if value != people[0]]
    rest, left = (
        [f for f in fields if f not in found],
        [v for v in values if v not in found.values()],
    )
    if len(rest) == len(left) == 1:
        is_text = left[0] in scene.goal.values and "stepped" not in rest[0].states
        found |= {rest[0]: left[0]} if is_text or NUMBER.fullmatch(left[0]) else {}
    for earlier, field in itertools.pairwise(fields):
        if earlier in found and field not in found and AGAIN.search(field.name):
            found[field] = found[earlier]
    if len(fields) == 1 and scene.typed and AGAIN.search(fields[0].name):
        found[fields[0]] = scene.typed[-1]
    return {field: found[field] for field in fields if field in found}


def _is_labelled(scene: Scene, field: Element, value: str) -> bool:
    """As in `the city "Oslo"`, `set the width to 6` or `3 nights`."""
    label = view.stems(field.name)
    before = re.sub(_JOINING, "", scene.before(value), flags=re.I).split()
    after = scene.goal.masked[len(scene.before(value)) :].partition(value)[2].split()
    size = len(field.name.split())
    is_unit = NUMBER.fullmatch(value) and view.stems(" ".join(after[:size])) == label
    if not label:  # such as To
        return scene.before(value).casefold().split()[-1:] == [field.name.rstrip(": ").casefold()]
    return bool(
        size <= _LONGEST_LABEL and (is_unit or view.stems(" ".join(before[-size:])) == label)
    )


def _is_of_its_kind(scene: Scene, field: Element, value: str) -> bool:
    if _DATE.fullmatch(value):
        return bool(field.children)
    if re.fullmatch(r"\+?\d[\d -]{5,}\d", value):
        return bool(re.search(r"phone|mobile", field.name, re.I))
    return bool(re.fullmatch(r"\S+@\S+", value) and re.search(r"e-?mail", field.name, re.I))
