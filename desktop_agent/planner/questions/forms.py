"""A form as one question: the model is given its fields and values, and writes them out again."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from desktop_agent.planner import grammar
from desktop_agent.planner.questions import controls, moves
from desktop_agent.planner.questions.ranking import Ranking
from desktop_agent.planner.questions.scene import Scene, SceneEntry
from desktop_agent.screen.element import FIELDS, SETTINGS, Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_MOST_FIELDS, _OPTIONS_SHOWN, _LONGEST_VALUE = 12, 10, 80
_MISSING = "not offered"
_NEAR = 3  # entries from one control of a form to the next


@dataclass(frozen=True)
class FormField:
    label: str
    value: str  # as the model reads and writes it
    step: Callable[[str], s.Step]  # that sets it to what the model wrote
    options: Sequence[str] = ()  # all that it can be; with none, any text
    note: str = ""


def _is_field(element: Element) -> bool:
    is_usable = "disabled" not in element.states and controls.can_be_chosen(element)
    return is_usable and (element.role in SETTINGS or "drop-down" in element.states)


def _holder(element: Element) -> object:
    """The same for the controls that are filled in together."""
    dialog = next((outer for outer in element.ancestors() if outer.role == "dialog"), None)
    return element.form or dialog or bool(element.within("aside"))


def around(chosen: SceneEntry, scene: Scene) -> list[SceneEntry]:
    """The fields of the form that a field or a button belongs to, if it does."""
    element, entries = chosen.element, scene.entries
    own = [e for e in entries if _is_field(e.element) and _holder(e.element) == _holder(element)]
    own = [entry for entry in own if entry is chosen or not _is_long(entry.element)]
    place = entries.index(chosen)
    if isinstance(_holder(element), bool):  # no form says what belongs together
        places = [entries.index(entry) for entry in own]
        own = [entries[each] for each in _close_together(places, place, entries)]
    if chosen not in own:
        follows = any(0 < place - entries.index(entry) <= _NEAR for entry in own)
        is_its_own = follows or element.form or "default" in element.states
        has_values = any(entry.role in FIELDS for entry in own) or not scene.dialog
        own = [entry for entry in own if element.form or not controls.Control(entry).is_search]
        control = controls.Control(chosen)
        if control.record and control.has_twins and not element.form:  # one of a list's buttons
            return []
        if element.role != "button" or not (is_its_own and has_values) or scene.is_application:
            return []
    nearest = sorted(own, key=lambda entry: abs(entries.index(entry) - place))[:_MOST_FIELDS]
    return [entry for entry in own if entry in nearest]


def _is_long(element: Element) -> bool:
    """The model would be shown only its beginning, and would make up the rest."""
    return len(element.value or "") > _LONGEST_VALUE


def _close_together(places: list[int], start: int, entries: list[SceneEntry]) -> list[int]:
    """Boxes to tick belong together only with nothing between them."""
    found = {start}
    for place in sorted(places, key=lambda each: abs(each - start)):
        near = _NEAR if entries[place].role in FIELDS else 1
        if any(abs(place - each) <= near for each in found):
            found.add(place)
    return [place for place in places if place in found]


def fields(form: list[SceneEntry], scene: Scene, rank: Ranking) -> list[FormField]:
    found: list[FormField] = []

    for _, members in itertools.groupby(form, lambda entry: scene.radios_with(entry) or entry):
        first, *others = members
        if first.element.role == "radio":
            found.append(_radios([first, *others], _words_before(first, scene)))
        else:
            found.append(_field(first, _label(first, scene), rank))
    return found


def _words_before(entry: SceneEntry, scene: Scene) -> str:
    earlier = reversed(scene.entries[: scene.entries.index(entry)][-4:])
    return next((e.element.name for e in earlier if e.element.role == "text"), "")[:60]


def _label(entry: SceneEntry, scene: Scene) -> str:
    element = entry.element
    label = (element.alias if "placeholder" in element.states else "") or element.name
    label = element.alias if "drop-down" in element.states else label
    target = entry.target
    if not label or target.after or target.inside or target.index:
        before = _words_before(entry, scene)
        label = f"{before} ({label})" if before and label else before or label
    return label[:80] or ("List" if element.options else "Text")


def _radios(group: list[SceneEntry], label: str) -> FormField:
    named = {printer.quote(entry.element.name): entry for entry in group}
    value = next((name for name, e in named.items() if "checked" in e.element.states), '""')
    return FormField(
        label or "Choice",
        value,
        lambda name: s.Check(named[name].target),
        list(named),
        f" (one of {', '.join(named)})",
    )


def _field(entry: SceneEntry, label: str, rank: Ranking) -> FormField:
    element, target = entry.element, entry.target
    if element.role == "checkbox":
        value = "on" if "checked" in element.states else "off"
        return FormField(label, value, lambda new: s.Check(target, new == "on"), ["on", "off"])
    takes_no_text = element.role == "combobox" and "readonly" in element.states
    if "drop-down" in element.states or (takes_no_text and not element.options):
        # It tells its options only while it is open.
        current = element.name if "drop-down" in element.states else element.value
        value = printer.brief(current or "", _LONGEST_VALUE)
        return FormField(label, value, lambda new: s.Select((moves.value(new),), target))
    held = "•••" if element.length else element.value or ""
    value = printer.brief(held, _LONGEST_VALUE)
    if element.role == "textbox" and len(element.children) >= 3:  # it has a part for each number
        value = value if held.strip("0/-.: ") else '""'
        label += " (YYYY-MM-DD)" if ":" not in held else ""
    if not element.options:
        return FormField(label, value, lambda new: s.Fill(target, moves.value(new)))
    named = {printer.quote(option): option for option in element.options[:300] if option}
    best = sorted(named, key=rank)[-_OPTIONS_SHOWN:]
    shown = [name for name in named if name in best] + (["…"] if len(named) > len(best) else [])
    return FormField(
        label,
        value,
        lambda name: s.Select((Text.of(named[name]),), target),
        list(named),
        f" (one of {', '.join(shown)})",
    )


def _start(field: FormField) -> str:
    return f"{printer.quote(field.label)}: "


def lines(form: list[FormField]) -> list[str]:
    return [f"{_start(field)}{field.value}{field.note}" for field in form]


def rule(form: list[FormField], secrets: Sequence[str]) -> str:
    """All but the values is forced, so it is read in batches rather than written."""

    def values(field: FormField) -> str:
        exact = grammar.any_of([field.value, *(field.options or secrets)])
        if field.note:
            return f"{exact} | {grammar.literal(_MISSING)}"
        return exact if field.options else f"{exact} | text"

    return ' "\\n" '.join(f"{grammar.literal(_start(f))} ( {values(f)} )" for f in form)


def not_offered(label: str) -> s.Fail:
    return s.Fail(Text.of(f"What the goal asks is not offered for {label}."))


def changes(form: list[FormField], reply: str) -> Iterator[tuple[s.Step, str]]:
    """The step for each field that the reply changes, with its line. Fields of one label are
    taken in their order."""
    written = [line.strip() for line in reply.split("\n")]
    for field in form:
        pattern = rf"{re.escape(_start(field))}({moves.STRING}|on|off|{_MISSING}),?"
        found = next(filter(None, (re.fullmatch(pattern, line) for line in written)), None)
        if not found:
            continue
        written.remove(found[0])
        if found[1] == _MISSING and field.note:
            yield not_offered(printer.quote(field.label)), found[0]
        is_valid = found[1] in field.options if field.options else found[1][0] in "\"'"
        is_a_copy = field.value.endswith('…"') and found[1].startswith(field.value[:20])
        if is_valid and found[1] != field.value and not is_a_copy:
            yield field.step(found[1]), found[0]
