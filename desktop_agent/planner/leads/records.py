"""One entry among many like it, with controls of its own: a row, a card or a message."""

import re
from collections import Counter
from collections.abc import Iterator

from desktop_agent.planner import lexicon
from desktop_agent.planner.leads import comparing, counting, facts, mentions
from desktop_agent.planner.leads.scene import NUMBER, Lead, Scene, giving_up, only
from desktop_agent.screen import match, view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_OPENER = re.compile(r"\b(more|expand\w*|options|actions)\b|^[…⋮⋯▸▶]$", re.I)
_MOST_PAGES = 10


def _controls(record: Element) -> list[Element]:
    roles = ("button", "link", "checkbox", "textbox")
    return [e for e in record.walk() if e.role in roles]


def _all(scene: Scene) -> list[Element]:
    """Those that have siblings of their kind. A list of bare links is no list of records."""
    holders = (e for e in scene.having("row", "group", "item") if "aside" not in e.states)
    found = [e for e in holders if e.parent and "page" not in e.states and scene.page]
    found = [e for e in found if not any("header" in cell.states for cell in e.children[1:])]
    acting = [e for e in found if any(c.role != "link" or c.name != e.name for c in _controls(e))]
    kinds = Counter((e.parent, e.role) for e in acting)
    buttons = {e.parent for e in acting if any(c.role != "textbox" for c in _controls(e))}
    return [e for e in found if kinds[e.parent, e.role] > 1 and e.parent in buttons]


def leads(scene: Scene) -> Iterator[Lead]:
    if scene.goal.is_question or scene.dialog or not (records := _all(scene)):
        return
    extreme = comparing.extreme(scene, records, facts.table(scene)[0])
    named = mentions.records(scene, records) if not comparing.is_asked(scene) else []
    named = [pair for pair in named if not _is_a_namesake(scene, pair[0])]
    chosen: list[tuple[Element, Element | None]] = [(extreme[0], None)] if extreme else [*named]
    is_new = any(text.words in scene.typed for _, text in named) and not scene.says("search")
    if scene.memory.record_done or is_new:
        return
    if chosen and not _is_new_entry(scene):
        yield from _acting(scene, records, chosen)
    elif not chosen and _related(scene, [c for r in records for c in _controls(r)]):
        yield from _elsewhere(scene)


def _is_a_namesake(scene: Scene, record: Element) -> bool:
    """It has only a part of a name: Ana Berg is not Ana Ruiz."""
    own = view.stems(" ".join(e.words for e in record.walk()))
    names = (view.stems(name) for name in scene.goal.names)
    return any(name & own and not name <= own for name in names)


def _is_new_entry(scene: Scene) -> bool:
    fields = (e for e in scene.having("textbox") if not e.value and "aside" not in e.states)
    return scene.says("add|create|new|enter|type") and any(not scene.is_search(e) for e in fields)


def _related(scene: Scene, controls: list[Element]) -> list[Element]:
    """Those with the most words that the goal has, or has another word for."""
    wish = " ".join([scene.wording, *scene.goal.quoted])

    def shared(control: Element) -> float:
        own = lexicon.telling(control.name)
        exact = len(view.stems(control.name) & view.stems(wish) - mentions.HOW)
        exact += any(view.stems(f"un{word}") & view.stems(control.name) for word in wish.split())
        return exact + (len(own) - len(lexicon.unmatched(own, wish))) / 2

    scores = {c: shared(c) for c in controls if c.role in ("button", "link")}
    quoted = [c for c in scores if c.name.casefold() in map(str.casefold, scene.goal.quoted)]
    return quoted or [c for c, score in scores.items() if score == max(scores.values()) > 0]


def _acting(
    scene: Scene, records: list[Element], chosen: list[tuple[Element, Element | None]]
) -> Iterator[Lead]:
    record, key = chosen[0]
    counts = Counter(c.name for r in records for c in _controls(r))
    usual = _related(scene, [c for r in records for c in _controls(r) if counts[c.name] > 1])
    own = [c for c in _controls(record) if "disabled" not in c.states]
    own = [c for c in own if c.name in {e.name for e in usual} or not scene.is_rash(c)]
    hidden = [v for v in scene.progress.unused if not key or v not in key.words]
    numbers = [name for name in scene.progress.names_left if NUMBER.fullmatch(name)]
    fitting = [c for c in own if c.name in {control.name for control in usual}]
    boxes = [(c, r, k) for r, k in chosen for c in _controls(r) if c.role == "checkbox"]
    usual_buttons = [c for r in records for c in _controls(r) if c.role == "button"]
    usual_buttons = [c for c in usual_buttons if counts[c.name] > 1 and not scene.is_rash(c)]
    fields = [c for c in own if c.role == "textbox"]
    if key and not (usual or hidden) and scene.says("click|press"):
        return  # it is the record's own name that is to be clicked
    if hidden and not any(c.name.casefold() == hidden[0].casefold() for c in fitting):
        openers = (_target(scene, c, record, key) for c in own if _OPENER.search(c.name))
        plans = [f"hover {t}\nclick {t}" for t in openers]  # such icons change under the pointer
    elif len(fields) == len(numbers) == 1:
        plans = [f'fill {_target(scene, fields[0], record, key)} with "{numbers[0]}"']
    elif usual and not fitting:
        yield giving_up(f'"{record.name}" offers no {usual[0].name}.')
        return
    elif (
        boxes
        and not fitting
        and (len(boxes) == 1 or scene.says("all|every(thing)?|each|both|those|them"))
    ):
        verb = "uncheck" if scene.says("untick|uncheck|deselect") else "check"
        plans = ["\n".join(f"{verb} {_target(scene, *box)}" for box in boxes)]
    else:
        opens = [c for c in own if c.role == "link" and scene.says("open|read|view|show|go")]
        names = {c.name for c in fitting or opens or own if c.role in ("button", "link")}
        if not (fitting or opens) and len(names) < len({c.name for c in usual_buttons}):
            return  # it lacks a button that the others have, which may be the one that is meant
        pairs = ((c, r, k) for r, k in chosen[:4] for c in _controls(r) if c.name in names)
        plans = [f"click {_target(scene, *pair)}" for pair in pairs]
    if plans:
        scene.memory.record_done = True
        is_last = not hidden and not _OPENER.search(plans[0].partition(" in ")[0])
        scene.progress.explained += [text.words for _, text in chosen if text]
        # The next time, another record is the cheapest, or the third.
        scene.progress.worked_out |= not key or key.words not in plans[0]
        yield Lead(plans, [plan.rpartition("click ")[2] for plan in plans], final=is_last)


def _target(scene: Scene, control: Element, record: Element, key: Element | None) -> str:
    """By the goal's own word for the record, so that a skill can take another."""
    inside = s.Target(record.role, containing=s.Target.named("text", key.words)) if key else None
    target = s.Target(control.role, s.Target.named(control.role, control.name).name, inside=inside)
    if key and control.name == key.words:
        target = s.Target.named(control.role, control.name)
    is_exact = scene.now.snapshot and match.find(target, scene.now.snapshot) == [control]
    return printer.target(target) if is_exact else scene.target(control)


def _elsewhere(scene: Scene) -> Iterator[Lead]:
    """The records have the control that the goal asks for, but none is the one that it names."""
    progress = scene.progress
    wanted = [*progress.unused, *progress.names_left]
    fields = [e for e in scene.having("textbox") if "aside" not in e.states]
    if not wanted or progress.entered or any(not scene.is_search(e) for e in fields):
        return
    if (onward := counting.onward(scene)) and len(scene.steps) < _MOST_PAGES:
        yield only(scene.click(onward))
    elif not (fields or scene.having("tab") or (scene.now.snapshot and scene.now.snapshot.clipped)):
        yield giving_up(f"The list has no {wanted[0]}.")
