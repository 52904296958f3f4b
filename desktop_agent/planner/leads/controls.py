"""Buttons, links and tabs that the goal names, and places where they may be hiding."""

import itertools
from collections.abc import Iterator

from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import commands, mentions, submitting
from desktop_agent.planner.leads.mentions import Mention, Strength
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen import match, view
from desktop_agent.screen.element import Element
from desktop_agent.screen.records import labels_from_behind
from desktop_agent.steps import syntax as s

_VAGUE = "create make new add"
_MOST_CHOICES, _MOST_OPENERS, _MOST_HOPS = 6, 8, 4


def _clickable(scene: Scene) -> Iterator[Element]:
    has_menus = scene.in_main_window and scene.now.menus
    for element in scene.having("button", "link", "tab", "item", "text", "image"):
        holder, inner = element.parent, [e.name for e in element.children if e.role == "link"]
        repeats = (holder and holder.role == "tab" and holder.name == element.name) or (
            element.role == "item" and element.name in inner
        )
        drawn = element.role not in ("text", "image") or scene.page or "ocr" in element.states
        if drawn and not repeats and not (has_menus and element.role == "item"):
            yield element


def _acts(element: Element) -> bool:
    return element.role != "text" or "clickable" in element.states


def named(scene: Scene) -> list[tuple[Mention, list[Element]]]:
    """Plain words on a page may be a link that does not say so, but only if the goal insists."""
    goal, found = scene.goal, []
    has_fields = any(e.value == "" for e in scene.having("textbox"))
    toolbar = scene.in_main_window and scene.now.menus  # the menus say the same, and more surely
    for mention, meant in mentions.grouped(scene, _clickable(scene), lambda e: e.name):
        said = goal.text[mention.start : mention.end]
        quoted, controls = mention.strength >= Strength.QUOTED, meant
        if any(e.role not in ("text", "image") for e in meant) or not quoted:
            controls = [e for e in meant if _acts(e) or submitting.is_name(e.name)]
        of_that_role = [e for e in controls if scene.says(e.role) and e.role != "text"]
        is_text = said in goal.values and has_fields and mentions.is_entered(scene, said)
        weak: object = toolbar or (not mention.is_plain and submitting.is_done(scene))
        # "Cancel the order" does not ask for the Cancel of "Are you sure?"
        weak = weak or (scene.dialog and DECLINING.match(meant[0].name) and not quoted)
        weak = weak and not mentions.is_told(scene, mention)
        if not mention.is_plain:  # a site's navigation is for when the page itself has nothing
            controls = [e for e in controls if "aside" not in e.states and not scene.is_rash(e)]
            controls = controls * (not scene.dialog or bool(scene.dialog.within("page")))
            of_that_role = [e for e in of_that_role if e in controls]
        if controls and not (is_text or weak or goal.bans(mention.start)):
            found.append((mention, of_that_role or controls))
    return found


def leading(scene: Scene) -> Iterator[Lead]:
    """A link or a tab that the goal names before any value: the fields here may not be meant."""
    unused = [*scene.progress.unused, *scene.progress.unused_names]
    for mention, meant in named(scene)[:1]:
        said = scene.goal.text[mention.start : mention.end]
        first = all(len(scene.before(v)) >= mention.start - 1 for v in unused if said not in v)
        opens = meant[0].role in ("link", "tab", "text") or mentions.is_told(scene, mention)
        alone = not scene.says("search|look up|enter|type|fill") or mention.is_plain
        if (
            first
            and opens
            and alone
            and not scene.goal.is_question
            and not submitting.is_name(meant[0].name)
        ):
            yield from _clicks(scene, mention, meant)


def others(scene: Scene) -> Iterator[Lead]:
    """Those that submit a form wait for their turn."""
    found = named(scene)
    waiting = [m for m, meant in found if submitting.is_name(meant[0].name)]
    turn = min((m.start for m in waiting if mentions.is_told(scene, m)), default=len(scene.wording))
    found = [(m, meant) for m, meant in found if m not in waiting and m.start < turn]
    if scene.goal.is_question:
        found = [(m, meant) for m, meant in found if meant[0].role == "tab" or m.is_plain]
        found = [(m, meant) for m, meant in found if meant[0].role in ("link", "tab")]
    if plain := [(mention, meant) for mention, meant in found if mention.is_plain]:
        yield from _clicks(scene, *plain[0])
    elif leads := [lead for each in found for lead in _clicks(scene, *each)][:_MOST_CHOICES]:
        plans, lines = ([x for lead in leads for x in getattr(lead, n)] for n in ("plans", "lines"))
        yield Lead(plans, lines, final=all(lead.final for lead in leads))


def _clicks(scene: Scene, mention: Mention, meant: list[Element]) -> Iterator[Lead]:
    final = mention.is_plain or meant[0].role == "button"
    if len(meant) == 1:
        siblings = meant[0].parent.children if meant[0].parent else []
        picked = (e for e in siblings if e.role == "item" and "selected" in e.states)
        adds = any(match.loose(e.name) in scene.acted_on for e in picked)
        step = scene.click(meant[0]) + ' holding "mod"' * adds
        yield Lead([step], [scene.line(meant[0])], final=final)
    elif twin := _after_its_label(scene, meant):
        yield scene.among([twin], final=final)
    elif len(meant) <= _MOST_CHOICES and not scene.progress.unused_names:
        yield scene.among(meant, final=final)


def _after_its_label(scene: Scene, twins: list[Element]) -> Element | None:
    """Of like controls with no rows around them, the first after all the words that the goal
    names: a heading, say, and then a label under it."""
    wanted = view.stems(" ".join(scene.progress.unused_names)) - view.stems(twins[0].name)
    there = wanted & view.stems(" ".join(e.words for e in scene.having("text")))
    pairs = itertools.pairwise(scene.elements)
    if any(e in twins and labels_from_behind(e, text) for e, text in pairs):
        return None
    seen: set[str] = set()
    latest: set[str] = set()  # since the twin before
    for element in scene.elements:
        if element in twins and latest and seen == there:
            scene.progress.explained += sorted(there)
            scene.progress.worked_out = True
            return element
        if element in twins:
            seen, latest = seen - latest.intersection(_labels(scene, twins, there)), set()
        elif element.role == "text":
            latest |= view.stems(element.words) & there
            seen |= latest
    return None


def _labels(scene: Scene, twins: list[Element], words: frozenset[str]) -> set[str]:
    """Those of some words that stand right before a control, and so speak for it alone."""
    pairs = itertools.pairwise(scene.elements)
    return {w for text, e in pairs if e in twins for w in view.stems(text.words) & words}


def partly_named(scene: Scene) -> Iterator[Lead]:
    """What shares a word with the goal may lead to the rest of it."""
    if not scene.progress.entered and not scene.goal.is_question and len(scene.steps) < _MOST_HOPS:
        said = view.stems(scene.wording) - mentions.HOW
        yield from nearest(scene, said, sections=True)
        yield from nearest(scene, said) if not scene.memory.final else ()


def nearest(
    scene: Scene, words: frozenset[str], *, more_than: int = 0, sections: bool = False
) -> Iterator[Lead]:
    """The closed sections, or else the links and buttons, with the most of some words."""
    words -= view.stems(" ".join(x for x in scene.progress.lines if x.startswith("click")))
    roles = ("link",) if scene.goal.is_question else ("link", "button")
    others = [e for e in scene.having(*roles, "text") if scene.page and _acts(e)]
    scores = {
        e: len((view.stems(e.name) & words) - view.stems(_VAGUE * (e.role == "link")))
        - 0.1 * ("aside" in e.states)
        for e in (_closed(scene) if sections else others)
        if not submitting.is_name(e.name) and not scene.bans(e.name)
        if not scene.is_rash(e)
    }
    best = max(scores.values(), default=0)
    found = [element for element, score in scores.items() if score == best]
    if round(best) > max(0, more_than) and len({e.name for e in found}) == len(found):
        yield scene.among(found[:_MOST_CHOICES])
    elif round(best) > max(0, more_than) and (twin := _after_its_label(scene, found)):
        yield scene.among([twin])


def _closed(scene: Scene) -> Iterator[Element]:
    for element in _clickable(scene):
        shut = element.role == "tab" and not element.states & {"selected", "expanded"}
        is_new = match.loose(element.name) not in scene.acted_on
        if (shut or "collapsed" in element.states) and is_new and not scene.in_main_window:
            yield element


def seeking(scene: Scene) -> Iterator[Lead]:
    """Something that the goal quotes is nowhere to be seen: opens what might hold it."""
    progress = scene.progress
    more = [e for e in scene.having("button") if "expand" in e.name.casefold()]
    if not (progress.unused or progress.unused_names) or scene.in_main_window:
        return
    if any(not is_file_name(v) for v in progress.unused) or (scene.dialog and progress.names_left):
        shut = [e for e in _closed(scene) if not submitting.is_name(e.name)]
        openers = [*shut, *more]
        if len(openers) <= _MOST_OPENERS:
            yield from (only(scene.click(opener)) for opener in openers)


def offered(scene: Scene) -> Iterator[Lead]:
    """A click has brought up a few commands, as a row's own menu does."""
    if scene.page and scene.steps and isinstance(scene.steps[-1], s.Click):
        fresh = (e for e in _clickable(scene) if e.name not in scene.memory.previous)
        new = {(e.name,): e for e in fresh if _acts(e) and not scene.is_rash(e)}
        if len(new) <= _MOST_OPENERS and not scene.memory.final:
            yield scene.among(
                new[path[0],] for path in commands.ranked(scene, [*new], loosely=True)
            )


def focusing(scene: Scene) -> Iterator[Lead]:
    if scene.says("focus|cursor|caret") and not scene.goal.values and not scene.progress.worked:
        fields = scene.having("textbox")
        meant = [e for _, found in mentions.grouped(scene, fields, lambda e: e.name) for e in found]
        if fields:
            yield scene.among(meant or fields, final=True)
