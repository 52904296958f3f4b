"""Check boxes, radio buttons and drop-downs."""

import re
from collections.abc import Iterator

from desktop_agent.planner import lexicon
from desktop_agent.planner.leads import mentions, submitting
from desktop_agent.planner.leads.mentions import Mention, Strength
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up
from desktop_agent.screen import match, view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_MOST_OPTIONS = 12


def named(scene: Scene) -> dict[str, str]:
    """The goal's words for each choice, with the step that sets it. The step is empty for one
    that is as it should be."""
    if scene.in_main_window:
        return {}
    boxes = [(e, e.name) for e in scene.having("checkbox", "radio")]
    boxes += [(e, e.name) for e in scene.having("button") if "checked" in e.states and scene.page]
    listed = [(e, option) for e in scene.having("combobox") for option in e.options]
    whole = mentions.grouped(scene, boxes + listed, lambda pair: pair[1])
    found = {}
    for mention, meant in (*whole, *_by_one_word(scene, boxes + listed, whole)):
        exact = [pair for pair in meant if pair[1] in scene.goal.text] or meant
        (element, name), on = exact[0], scene.goal.switches_on(mention.start, mention.end)
        target, said = scene.target(element), scene.goal.text[mention.start : mention.end]
        if len(exact) > 1 or (not on and element.role in ("radio", "combobox")):
            continue
        if element.role != "combobox":
            is_so = ("checked" in element.states) == on
            found[said] = f"{'check' if on else 'uncheck'} {target}" * (not is_so)
        elif scene.page or mention.is_plain or mentions.of(scene, element.name):
            found[said] = _select(scene, name, element) * (element.value != name)
    return found


def boxes(scene: Scene, steps: list[str]) -> list[Element]:
    """The controls that some steps set."""
    found = scene.having("checkbox", "radio", "combobox")
    return [e for e in found if any(step.endswith(scene.target(e)) for step in steps)]


Choice = tuple[Element, str]


def _by_one_word(
    scene: Scene, choices: list[Choice], whole: list[tuple[Mention, list[Choice]]]
) -> Iterator[tuple[Mention, list[Choice]]]:
    """A long label, by a word of the goal that nothing else on the page has."""
    settled = {element for _, meant in whole for element, _ in meant}
    labels = {name.strip() for _, name in choices}
    others = (e for e in scene.elements if "aside" not in e.states and e.name.strip() not in labels)
    others = (e for e in others if not any(e.name in label for label in labels))
    taken = view.stems(" ".join(e.name for e in others)) | mentions.HOW
    said = view.stems(scene.wording) - taken
    most = max((len(view.stems(name) & said) for _, name in choices), default=0)
    choices = [(e, name) for e, name in choices if len(view.stems(name) & said) >= min(most, 2)]
    for word in re.finditer(r"[^\W\d_]{3,}", scene.wording) if scene.page else ():
        stem = view.stems(word[0]) - taken
        fits = [(e, name) for e, name in choices if stem & view.stems(name)]
        is_free = not any(m.start <= word.start() < m.end for m, _ in whole)
        is_new = len(fits) == 1 and match.loose(fits[0][1]) not in scene.acted_on
        if is_new and is_free and fits[0][0] not in settled and not _is_verb(word[0]):
            settled.add(fits[0][0])
            yield Mention(*word.span(), Strength.WORDS), fits


def _is_verb(word: str) -> bool:
    return any(map(lexicon.is_verb, lexicon.words(word)))


def _select(scene: Scene, option: str, box: Element) -> str:
    return f"select {printer.quote(option, '*')} in {scene.target(box)}"


def spare_words(scene: Scene) -> list[str]:
    """Words of the goal that nothing on the screen accounts for. A value may be among them."""
    known = " ".join(" ".join([e.name, *e.options]) for e in scene.elements if e.role != "text")
    known = f"{known} {scene.now.snapshot.window.title if scene.now.snapshot else ''}"
    words = re.findall(r"[^\W\d_]{2,}", scene.wording)
    accounted = view.stems(" ".join([known, *scene.goal.names])) | mentions.HOW
    return [
        w for w in words if view.stems(w) - accounted and lexicon.telling(w) and not _is_verb(w)
    ]


def unnamed(scene: Scene) -> Iterator[Lead]:
    """The goal names no option of the page's one drop-down. The model may say which it means, or
    ask for one in the goal's own word, rather than be held to a wrong one."""
    boxes = [box for box in scene.having("combobox") if box.options]
    if not scene.page or len(boxes) != 1 or scene.progress.worked or scene.goal.is_question:
        return
    box, spare = boxes[0], spare_words(scene)
    submit = submitting.button(scene, box) or any(map(scene.is_rash, scene.having("button")))
    if spare and submit and not named(scene) and len(box.options) <= _MOST_OPTIONS:
        stated = [word for word in spare if _is_given_as(scene, word, box)]
        offered = stated or [*box.options, *spare]
        yield Lead([_select(scene, x, box) for x in offered], [scene.line(box)])


def _is_given_as(scene: Scene, word: str, box: Element) -> bool:
    """As in "oak for the finish" or "finish: oak". Another option would then be the wrong one."""
    label = re.escape(box.name.rstrip(": "))
    ways = rf"{word} (as|for) (the |its |my )?{label}|{label}(:| is| to| should be) {word}"
    return bool(label) and scene.says(ways)


def missing(scene: Scene) -> Iterator[Lead]:
    """It was asked for in the goal's own word, and the drop-down does not have it."""
    step, snapshot = scene.progress.stumbled, scene.now.snapshot
    if isinstance(step, s.Select) and snapshot and scene.goal.wants(word := str(step.option[0])):
        for box in match.find(step.target, snapshot):
            if box.options and not view.overlap(word, " ".join(box.options)):
                yield giving_up(f"{box.name.rstrip(': ') or 'The list'} offers no {word}.")
