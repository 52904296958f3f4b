"""The button that completes a form or a dialog."""

import re
from collections.abc import Iterator

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import mentions
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.safety.words import AGREEING, DECLINING
from desktop_agent.screen import match, news, view
from desktop_agent.screen.element import Element
from desktop_agent.steps import syntax as s

_NAME = re.compile(
    r"(submit|send|save|search|find|go|log ?in|sign (in|up)|register|next|done|finish)\b", re.I
)
_PAYING = re.compile(r"\b(pay|buy|purchase|checkout|order)\b", re.I)
_REMOVING = re.compile(r"\b(delete|remove)\b", re.I)
_SORTING = re.compile(r"\border\b.*\bby\b", re.I)
_ONWARD = re.compile(r"continue|next|proceed", re.I)
_LOSS = re.compile(r"\b(exists|overwrit\w+|replace it|discard|unsaved|be lost)\b", re.I)
_POLITE = re.compile(r"^((please|just|now|(can|could|would) you),? )+", re.I)
_SETTING = (
    "draft|compose|prepare|type|fill|write|put|select|choose|pick|tick|check|untick|uncheck|set"
)


def is_name(name: str) -> bool:
    return len(name.split()) <= 3 and bool(_NAME.match(name) or AGREEING.match(name))


def is_pending(scene: Scene) -> bool:
    """Something was entered, and no button has followed it."""
    for step in reversed(scene.steps):
        target = getattr(step, "target", None)
        picks = isinstance(target, s.Target) and target.role == "item"
        if isinstance(step, s.Fill | s.Check | s.Select):
            return True
        if isinstance(step, s.Menu | s.Press | s.Launch | s.Click) and not picks:
            return False
    return False


def is_done(scene: Scene) -> bool:
    return scene.progress.entered and not is_pending(scene)


def button(scene: Scene, field: Element | None = None) -> Element | None:
    """For the form that a field is in; with no field, for the one that was last filled."""
    elements, field = scene.elements, field or _last_set(scene)
    start = elements.index(field) if field in elements and not scene.dialog else 0
    after = [e for e in elements[start:] if e.role in ("button", "tab", "link", "text") and e.name]
    after = [e for e in after if ("aside" in e.states) == bool(field and "aside" in field.states)]
    after = [e for e in after if not scene.bans(e.name)]
    buttons = [e for e in after if e.role == "button"]
    buttons = [e for e in buttons if scene.dialog or is_name(e.name) or not is_beyond(scene, e)]
    buttons = buttons[:1] if field and scene.is_search(field) else buttons
    named = {e: mention for e in buttons if (mention := mentions.of(scene, e.name))}
    told = [e for e, mention in named.items() if mentions.is_told(scene, mention)]
    usual = [e for e in buttons or after if is_name(e.name)]
    default = [e for e in buttons if "default" in e.states]
    beside = [e for e in buttons[:1] if elements.index(e) == start + 1 and not _backs_out(e)]
    candidates = (told, [*named], default[:1], usual, beside, buttons * (len(buttons) == 1))
    related = [e for e in buttons if view.overlap(e.name, scene.wording) and not _backs_out(e)]
    if scene.dialog:  # "Cancel the order" does not ask for the Cancel of "Are you sure?"
        candidates = (told, default, usual, related, [], [])
    return next((found[0] for found in candidates if found), None)


def is_beyond(scene: Scene, element: Element) -> bool:
    """A form may end in a payment or a deletion that the goal did not ask for."""
    buys = any(map(_PAYING.fullmatch, scene.verbs)) and not _SORTING.search(scene.wording)
    grave = _REMOVING.search(element.name) or (_PAYING.search(element.name) and not buys)
    return bool(grave) and scene.is_rash(element)


def _backs_out(element: Element) -> bool:
    return bool(
        DECLINING.match(element.name) or re.match("clear|reset|show|hide", element.name, re.I)
    )


def _last_set(scene: Scene) -> Element | None:
    step = next(
        (x for x in reversed(scene.steps) if isinstance(x, s.Fill | s.Check | s.Select)), None
    )
    if not (step and isinstance(step.target, s.Target) and scene.now.snapshot):
        return None
    return next(iter(match.find(step.target, scene.now.snapshot)), None)


def is_asked(scene: Scene, element: Element) -> bool:
    """A goal that only says what to enter may not want the form sent."""
    if scene.dialog or mentions.of(scene, element.name):
        return True
    verbs = (_POLITE.sub("", part).partition(" ")[0] for part in scene.goal.parts)
    words = [verb for verb in verbs if verb.isalpha() and view.stems(verb)]
    return not words or not all(re.fullmatch(_SETTING, word, re.I) for word in words)


def is_banned(scene: Scene, element: Element) -> bool:
    """ "Don't send it" rules out whatever button would, unless the goal asks for that one."""
    return scene.bans("submit save confirm") and not view.overlap(element.name, scene.wording)


def leads(scene: Scene) -> Iterator[Lead]:
    if scene.in_main_window or not is_pending(scene):
        return
    element, left = button(scene), [*scene.progress.unused, *scene.progress.names_left]
    if element and scene.memory.record_done and not mentions.of(scene, element.name):
        return  # a tick in a list is no form
    if not element:
        is_typed = scene.page and isinstance(scene.steps[-1], s.Fill)
        if is_typed and not left and scene.says("search|look up|submit|send|add|enter key"):
            yield only('press "enter"', final=True)
    elif not is_banned(scene, element) and (not left or _may_leave_values(scene, element)):
        click = scene.click(element)
        plans = [click] if is_asked(scene, element) else [click, "done"]
        yield Lead(plans, [scene.line(element)], final=not _ONWARD.match(element.name))


def _may_leave_values(scene: Scene, element: Element) -> bool:
    """They may be for a later page, or be the button's own name."""
    own = [match.loose(value) for value in scene.progress.unused] == [match.loose(element.name)]
    own = own and not scene.progress.names_left
    return bool(scene.dialog or _ONWARD.match(element.name) or own)


def named(scene: Scene, found: list[tuple[mentions.Mention, list[Element]]]) -> Iterator[Lead]:
    """One that the goal names, once what stands before it has had a step."""
    for mention, meant in found[:1] if not scene.goal.is_question else ():
        earlier = [v for v in scene.progress.unused if len(scene.before(v)) < mention.start - 2]
        own = scene.goal.text[mention.start : mention.end]
        alone = not any(head_end <= mention.start for head_end in _ends_of_parts(scene))
        ready = scene.progress.worked or alone or scene.says("nothing|none")
        if ready and not set(earlier) - {own} and (mention.is_plain or scene.progress.worked):
            yield scene.among(meant, final=True)


def _ends_of_parts(scene: Scene) -> list[int]:
    return [len(head) for head, _, _ in scene.goal.cuts]


def confirming(scene: Scene) -> Iterator[Lead]:
    """A dialog that the last step opened only asks whether to go on. One that warns of a loss or
    reports a fault is the model's to answer."""
    left = [value for value in scene.progress.unused if not is_file_name(value)]
    if not scene.dialog or not scene.progress.dialog_left_open or left:
        return
    said = " ".join(e.words for e in scene.elements)
    element = button(scene)
    unasked = lexicon.is_grave(said) and not lexicon.is_grave(scene.goal.wording)
    fault = news.TROUBLE.search(said) and len(scene.having("button")) < 2
    is_new = scene.dialog.name not in scene.memory.previous or not scene.dialog.name
    asks_more = any(e.role == "textbox" and "focused" in e.states for e in scene.elements)
    if element and is_new and not (_LOSS.search(said) or unasked or fault or asks_more):
        yield only(scene.click(element), final=True)


def closing(scene: Scene) -> Iterator[Lead]:
    """A dialog with no Cancel stays open when its work is done."""
    progress, buttons = scene.progress, {e.name: e for e in scene.having("button")}
    asks = any(map(DECLINING.match, buttons))
    if scene.dialog and progress.dialog_left_open and progress.entered and not asks:
        leave = scene.click(buttons["Close"]) if "Close" in buttons else 'press "escape"'
        yield only('press "tab"' * isinstance(scene.steps[-1], s.Fill), leave, final=True)
