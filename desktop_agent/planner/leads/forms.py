"""Fills a form, on a page or in a dialog."""

import dataclasses
import re
from collections.abc import Iterator

from desktop_agent.planner import grammar, lexicon
from desktop_agent.planner.leads import choices, controls, mentions, pairing, submitting
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_CODE = re.compile(r"[A-Z].*\d{3}")
_NEXT_ORDER = re.compile(r",? (and then|and|then) (\w+)( it| this| them)?( as)?\b", re.I)
_SEARCHING = "search|look (up|for)"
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
        if scene.is_search(field) and len(fields) > 1:
            return scene.says(_SEARCHING) and not scene.progress.entered
        if scene.is_search(field):
            return scene.says(f"{_SEARCHING}|find|enter|type") and not scene.progress.entered
        if "optional" in field.name.casefold():
            return bool(named)
        waits = is_empty(field) or (scene.dialog and "focused" in field.states)
        return bool(
            named or waits or (scene.page and len(fields) == 1 and "stepped" in field.states)
        )

    fields = [e for e in fields if is_empty(e) or scene.target(e) not in filled]
    found = [*filter(is_open, fields)]
    if searches := [e for e in found if scene.is_search(e)]:
        return searches
    # A form that is filled in already is there to be changed.
    has_value = scene.page and not scene.progress.entered and _to_enter(scene, choices.named(scene))
    return found or [e for e in fields if has_value and not scene.is_search(e)]


def _form_start(scene: Scene) -> int:
    opening = (n for n, step in enumerate(scene.steps) if isinstance(step, s.Menu | s.Launch))
    return max(opening, default=0)


def is_empty(field: Element) -> bool:
    if field.role == "textbox" and field.children:  # a date, whose parts show 0 or a hint
        return not re.search(r"[1-9]", field.value or "")
    return not (field.value or field.length)


def _to_enter(scene: Scene, chosen: dict[str, str]) -> list[str]:
    """The goal's values and names that are left, and that mean no control."""
    taken = [*chosen, *(scene.goal.text[m.start : m.end] for m, _ in controls.named(scene))]
    left = [*scene.progress.unused, *scene.progress.unused_names]
    return [v for v in left if v in scene.goal.text and not any(_holds(v, t) for t in taken)]


def _holds(value: str, name: str) -> bool:
    return value == name or bool(view.stems(value) and view.stems(value) <= view.stems(name))


def leads(scene: Scene) -> Iterator[Lead]:
    has_key = not scene.steps and (
        scene.progress.unused or any(map(_CODE.search, scene.goal.names))
    )
    only_asks = scene.goal.is_question and not (scene.says(_SEARCHING) or has_key)
    if only_asks or (submitting.is_done(scene) and not _goes_on(scene)):
        return
    chosen, fields = choices.named(scene), open_fields(scene)
    if any(map(scene.is_search, fields)) and len(fields) == 1 and scene.goal.is_question:
        chosen = {}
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
    left = [v for v in values if v not in paired.values() and v not in " ".join(paired.values())]
    again = [field for field in rest if pairing.AGAIN.search(field.name)]
    rest = [field for field in rest if field not in again]
    is_whole = len(left) <= len(rest) and not again
    submit = _submit(scene, [*paired, *rest] or choices.boxes(scene, known)) * is_whole
    if lists := [field for field in paired if field.role == "combobox" and scene.page]:
        start = f"fill {scene.target(lists[0])} "
        yield only(next(step for step in known if step.startswith(start)))  # then a suggestion
    wanted = (
        paired
        or scene.dialog
        or scene.says(_ENTERING)
        or any(mentions.of(scene, f.name) for f in rest)
    )
    is_fresh = not known and not submitting.is_pending(scene) and not _is_told_to_click(scene)
    # Who quotes one value quotes them all.
    has_spare_words = choices.spare_words(scene) and not scene.goal.quoted
    has_spare_words = has_spare_words and not submitting.is_pending(scene)
    if rest and (left or (wanted and (is_fresh or has_spare_words))):
        least = min(len(rest), len(left)) or int(is_fresh)
        most = min(len(rest), max(least, len(left) + bool(has_spare_words)))
        yield _written(scene, known, rest, [*paired.values(), *chosen], (least, most), submit)
    elif known:
        yield only(*known, submit, final=bool(submit))


def _goes_on(scene: Scene) -> bool:
    """A form that follows one that was sent is filled only with what the goal has left."""
    left = scene.progress.unused or scene.progress.names_left or scene.carrying
    return bool(left or any(choices.named(scene).values()))


def _is_told_to_click(scene: Scene) -> bool:
    told = any(mention.is_plain for mention, _ in controls.named(scene))
    return told and not scene.says(_ENTERING)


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
    scene: Scene,
    known: list[str],
    fields: list[Element],
    used: list[str],
    counts: tuple[int, int],
    submit: str,
) -> Lead:
    """The model fills between two counts of the fields, after the steps that are known."""
    rules = grammar.value_rules(unused_words(scene, used))
    targets = grammar.any_of(map(scene.target, fields))
    rules["fill"] = f'"fill " ( {targets} ) " with " value'
    first = grammar.literal("\n".join(known)) if known else "fill"
    least, most = (max(0, count - (not known)) for count in counts)
    rules["root"] = f'{first} ( "\\n" fill ){{{least},{most}}}' if most else first
    if counts[0] < counts[1] == len(fields) and all(map(is_empty, fields)):
        # It overlooks a field, unless it is asked about each.
        starts = [grammar.literal(f"fill {scene.target(e)} with ") for e in fields]
        may_skip = (len(fields) > 1 or bool(known)) and not scene.says(_SEARCHING)
        blank = grammar.literal('""')
        ways = (
            ' "\\n" '.join(f"{start} {blank if start == left else 'value'}" for start in starts)
            for left in (None, *starts * may_skip)
        )
        rules["root"] = f'{first} "\\n" ' * bool(known) + f"( {' | '.join(ways)} )"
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
    text = _NEXT_ORDER.sub(lambda m: "\0" if lexicon.is_command(m[2]) else m[0], text)
    phrases = [words for run in re.split(r"\0|  +|(?<=[.;!?]) ", text) if (words := run.split())]
    free = values.free and scene.says("(write|compose|draft|make up) (an?|some)")
    verbs = [part.split()[0] for part in scene.goal.parts]
    verbs += [w for w in re.findall(r", (\w+)", scene.wording) if lexicon.starts_with_one(w)]
    shunned = view.stems(" ".join(verbs)) | mentions.HOW
    shunned -= view.stems(" ".join(scene.goal.names))
    exact = [v for v in values.exact if v not in map(printer.quote, used)]
    return dataclasses.replace(values, exact=exact, phrases=phrases, free=free, shunned=shunned)


def suggestions(scene: Scene) -> Iterator[Lead]:
    """A list has appeared under the field, with entries that hold what the goal says."""
    last = scene.steps[-1] if scene.steps else None
    if isinstance(last, s.Fill) and (scene.progress.unused or last.role == "combobox"):
        rest = scene.progress.unused * (last.role != "combobox")
        parts = [value.casefold() for value in (scene.typed[-1], *rest)]
        new = (e for e in scene.having("item") if e.name not in scene.memory.previous)
        if fitting := [e for e in new if all(part in e.name.casefold() for part in parts)]:
            yield scene.among([e for e in fitting if e.name == scene.typed[-1]] or fitting)
