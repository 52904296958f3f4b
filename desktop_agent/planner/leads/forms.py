"""Fields and choices, on a page or in a dialog."""

import dataclasses
import re
from collections.abc import Iterator

from desktop_agent.planner import grammar, lexicon
from desktop_agent.planner.leads import controls, mentions, pairing, submitting
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_ENTERING = "enter|type|fill|write|search|look up|paste|call|name|named|called"


def open_fields(scene: Scene) -> list[Element]:
    """Those that may be meant and that no step has filled."""
    here = scene.steps[_form_start(scene) :]
    filled = {printer.target(step.target) for step in here if isinstance(step, s.Fill)}
    fields = [
        e
        for e in scene.having("textbox", "combobox", "slider")
        if "readonly" not in e.states and not (e.role == "combobox" and scene.page and e.options)
    ]

    def is_open(field: Element) -> bool:
        named = mentions.of(scene, re.sub(r"\(.*\)", "", field.name))
        if scene.in_main_window:
            return bool(named) and "multiline" not in field.states
        if "optional" in field.name.casefold():
            return bool(named)
        waits = is_empty(field) or (scene.dialog and "focused" in field.states)
        return bool(named or waits or (len(fields) == 1 and "stepped" in field.states))

    return [e for e in fields if is_open(e) and (is_empty(e) or scene.target(e) not in filled)]


def _form_start(scene: Scene) -> int:
    opening = (n for n, step in enumerate(scene.steps) if isinstance(step, s.Menu | s.Launch))
    return max(opening, default=0)


def is_empty(field: Element) -> bool:
    if field.role == "textbox" and field.children:  # a date, whose parts show 0 or a hint
        return not re.search(r"[1-9]", field.value or "")
    return not (field.value or field.length)


def choices(scene: Scene) -> dict[str, str]:
    """Each check box, radio button and option that the goal names, with the step that sets it.
    The step is empty for one that is as it should be."""
    if scene.in_main_window:
        return {}
    boxes = [(e, e.name) for e in scene.having("checkbox", "radio")]
    listed = [(e, option) for e in scene.having("combobox") for option in e.options]
    found = {}
    for mention, meant in mentions.grouped(scene, boxes + listed, lambda pair: pair[1]):
        exact = [pair for pair in meant if pair[1] in scene.goal.text] or meant
        (element, name), on = exact[0], scene.goal.switches_on(mention.start, mention.end)
        target, said = scene.target(element), scene.goal.text[mention.start : mention.end]
        if len(exact) > 1 or (not on and element.role != "checkbox"):
            continue
        if element.role != "combobox":
            is_so = ("checked" in element.states) == on
            found[said] = f"{'check' if on else 'uncheck'} {target}" * (not is_so)
        elif scene.page or mention.is_plain or mentions.of(scene, element.name):
            step = f"select {printer.quote(name, '*')} in {target}"
            found[said] = step * (element.value != name)
    return found


def _to_enter(scene: Scene, chosen: dict[str, str]) -> list[str]:
    """The goal's values and names that are left, and that mean no control."""
    taken = [*chosen, *(scene.goal.text[m.start : m.end] for m, _ in controls.named(scene))]
    left = [*scene.progress.unused, *scene.progress.unused_names]
    return [v for v in left if v in scene.goal.text and not any(_holds(v, t) for t in taken)]


def _holds(value: str, name: str) -> bool:
    return value == name or bool(view.stems(value) and view.stems(value) <= view.stems(name))


def leads(scene: Scene) -> Iterator[Lead]:
    if scene.goal.is_question or (submitting.is_done(scene) and not _goes_on(scene)):
        return
    chosen, fields = choices(scene), open_fields(scene)
    values = _to_enter(scene, chosen)
    if (carried := scene.carrying) and (empty := [f for f in fields if is_empty(f)]):
        plans = [f"fill {scene.target(field)} with {carried.written}" for field in empty]
        yield Lead(plans, [*map(scene.line, empty)])
        return
    paired = pairing.pairs(scene, fields, values)
    known = [step for step in chosen.values() if step] + [
        f"fill {scene.target(field)} with {printer.quote(scene.goal.as_asked(value))}"
        for field, value in paired.items()
    ]
    rest = [field for field in fields if field not in paired]
    left = [value for value in values if value not in paired.values()]
    submit = _submit(scene, [*paired, *rest]) if len(left) <= len(rest) else ""
    wanted = scene.dialog or scene.says(_ENTERING) or any(mentions.of(scene, f.name) for f in rest)
    is_fresh = not known and not submitting.is_pending(scene) and not _is_told_to_click(scene)
    if rest and (left or (wanted and (is_fresh or _has_spare_words(scene, chosen)))):
        least = min(len(rest), len(left)) or int(is_fresh)
        yield _written(scene, known, rest, [*paired.values(), *chosen], least, submit)
    elif known:
        yield only(*known, submit, final=bool(submit))


def _goes_on(scene: Scene) -> bool:
    """A form that follows one that was sent is filled only with what the goal has left."""
    left = scene.progress.unused or scene.progress.unused_names or scene.carrying
    return bool(left or any(choices(scene).values()))


def _is_told_to_click(scene: Scene) -> bool:
    told = any(mention.is_plain for mention, _ in controls.named(scene))
    return told and not scene.says(_ENTERING)


def _has_spare_words(scene: Scene, chosen: dict[str, str]) -> bool:
    """An unquoted value in lower case may be among them."""
    known = " ".join([*chosen, *scene.goal.names, *(e.name for e in scene.elements)])
    spare = view.stems(scene.wording) - view.stems(known) - mentions.HOW
    return not submitting.is_pending(scene) and any(not lexicon.is_verb(w) for w in spare)


def _submit(scene: Scene, fields: list[Element]) -> str:
    """The click that ends the plan, if nothing else that the goal names has to come before it."""
    element = None if scene.in_main_window else submitting.button(scene, next(iter(fields), None))
    if not element or submitting.is_banned(scene, element):
        return ""
    own = mentions.of(scene, element.name)
    others = (m for m, meant in controls.named(scene) if m.is_plain and element not in meant)
    first = not any(not own or mention.start < own.start for mention in others)
    return scene.click(element) * (first and submitting.is_asked(scene, element))


def _written(
    scene: Scene, known: list[str], fields: list[Element], used: list[str], least: int, submit: str
) -> Lead:
    """The model fills from `least` of the fields to all, after the steps that are known."""
    rules = grammar.value_rules(unused_words(scene, used))
    targets = grammar.any_of(map(scene.target, fields))
    rules["fill"] = f'"fill " ( {targets} ) " with " value'
    first = grammar.literal("\n".join(known)) if known else "fill"
    more = f"{max(0, least - (not known))},{len(fields) - (not known)}"
    rules["root"] = f'{first} ( "\\n" fill ){{{more}}}' if len(fields) > (not known) else first
    rules["root"] += f" {grammar.literal(chr(10) + submit)}" * bool(submit)
    shown = [e for e in scene.elements if e in fields or f" {scene.target(e)}" in "".join(known)]
    lines = [*map(scene.line, (e for e in shown if e.role not in ("text", "group", "list")))]
    lines += [submit.removeprefix("click ")] * bool(submit)
    return Lead(lines=lines, grammar=grammar.source(rules), final=bool(submit))


def unused_words(scene: Scene, used: list[str]) -> grammar.Values:
    """What the model may type, without the values that have their place."""
    values, text = scene.progress.values(scene.now.secrets), scene.wording
    for value in (*used, *scene.typed):
        text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "\0", text) if value.strip() else text
    phrases = [words for run in re.split(r"\0|  +|(?<=[.;!?]) ", text) if (words := run.split())]
    exact = [v for v in values.exact if v not in map(printer.quote, used)]
    return dataclasses.replace(values, exact=exact, phrases=phrases, free=values.free)


def suggestions(scene: Scene) -> Iterator[Lead]:
    """A list has appeared under the field, with entries that hold the rest of the goal's values."""
    if scene.steps and isinstance(scene.steps[-1], s.Fill) and scene.progress.unused:
        parts = [value.casefold() for value in (scene.typed[-1], *scene.progress.unused)]
        new = (e for e in scene.having("item") if e.name not in scene.memory.previous)
        if fitting := [e for e in new if all(part in e.name.casefold() for part in parts)]:
            yield scene.among(fitting)


def missing(scene: Scene) -> Iterator[Lead]:
    """The goal says what to choose in a drop-down, which has no such option."""
    for box in scene.having("combobox") if scene.page and not choices(scene) else ():
        label = re.escape(box.name.rstrip(": "))
        said = re.search(rf"(\w+) (?:as|for) (?:the |its |my )?{label}\b", scene.wording, re.I)
        said = said or re.search(rf"\b{label} (?:to|as|is) (\w+)", scene.wording, re.I)
        if label and box.options and said and not view.overlap(said[1], " ".join(box.options)):
            yield giving_up(f"{box.name.rstrip(': ')} offers no {said[1]}.")
