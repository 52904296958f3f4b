"""The changes that could mend a step which no longer fits the screen.

A small model will pick something, so this offers only what is safe to be wrong about, or likely to
be right. The strongest sign of a renamed control is that it was not there when the skill last
worked.
"""

import dataclasses
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from desktop_agent.embedding import SEARCH
from desktop_agent.safety import risk
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.words import DECLINING, RISKS
from desktop_agent.screen import match, messages, view
from desktop_agent.screen.element import Element, Snapshot, Window
from desktop_agent.screen.menu_path import menu_step
from desktop_agent.screen.naming import Namer
from desktop_agent.skills import track_record
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

SURE = 1.0
_LIKE_IF_NEW, _LIKE_IF_UNKNOWN = 0.3, 0.6
_KIN = (("button", "link", "tab"), ("textbox", "combobox"), ("checkbox", "radio"))
_HOLDERS = ("combobox", "list", "group")


@dataclass(frozen=True)
class Fix:
    step: s.Step
    likeness: float
    clears_the_way: bool = False  # the old step follows it
    only_if: s.Condition | None = None
    renames: tuple[str, str] | None = None  # it takes the second name for the first


@dataclass(frozen=True)
class FailedStep:
    snapshot: Snapshot
    menus: Sequence[tuple[str, ...]]
    windows: Sequence[Window]
    others: Sequence[s.Step]  # the skill's other steps, with their values
    previous: s.Step | None
    known: set[int]  # the controls that were there when the skill last worked


def possible(written: s.Step, step: s.Step, scene: FailedStep) -> list[Fix]:
    """The likeliest first. `step` has its values put in, and `written` has not."""
    target = getattr(step, "target", None)
    found = match.find(target, scene.snapshot) if isinstance(target, s.Target) else []
    if isinstance(step, s.Focus) and isinstance(written, s.Focus):
        offered = list(_other_windows(written, scene))
    elif isinstance(step, s.Expect) or (len(found) == 1 and _dialog(scene, found[0])):
        offered = list(_answers(step, scene, found[0] if found else None))
    elif isinstance(written, s.Menu):
        offered = [*_other_paths(written, scene), *_answers(step, scene, None)]
    elif not isinstance(target, s.Target):
        offered = []
    elif len(found) > 1:
        offered = list(_narrowed(written, found, scene))
    elif found:
        offered = list(_other_options(written, found[0]))
    else:
        offered = [*_other_targets(written, target, scene), *_answers(step, scene, None)]
        offered = offered or list(_openings(scene))
    return sorted(offered, key=lambda fix: -fix.likeness)[:5]


def _likeness(old: str, new: str) -> float:
    if match.loose(old) == match.loose(new):
        return SURE
    if bool(DECLINING.match(old)) != bool(DECLINING.match(new)):
        return 0
    ours, theirs = view.stems(old), view.stems(new)
    spelt = difflib.SequenceMatcher(None, match.loose(old), match.loose(new)).ratio()
    scores = [
        spelt * (spelt > 0.8),
        0.7 * bool(ours and theirs and (ours <= theirs or theirs <= ours)),
    ]
    if embed := SEARCH.load():
        first, second = embed([old, new])
        scores.append(float(first @ second))
    return min(max(scores), 0.9) + 0.09 * _shared_words(old, new)


def _shared_words(old: str, new: str) -> float:
    ours, theirs = view.stems(old), view.stems(new)
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _offer(step: s.Step, old: str, role: str, new: str, scene: FailedStep) -> Iterator[Fix]:
    likeness = _likeness(old, new)
    if likeness < SURE and track_record.control(role, new) in scene.known:
        return
    if likeness >= (_LIKE_IF_NEW if scene.known else _LIKE_IF_UNKNOWN):
        yield Fix(step, likeness, renames=(old, new) if likeness < SURE else None)


def _grave(step: s.Step | None, element: Element | None = None) -> set[str]:
    """What can't be undone. Sending is left out: a form's button is often renamed to it."""
    if not step:
        return set()
    target = getattr(step, "target", None)
    if not element and isinstance(target, s.Target):
        element = Element(target.role, " ".join(map(str, target.name)))
    kinds = risk.classify(Intent(step, elements=(element,) if element else ()))
    return {kind for kind in kinds if RISKS[kind].irreversible or kind == "close"} - {"send"}


def _in_work_area(scene: FailedStep) -> list[Element]:
    """In a browser, that is the page."""
    elements = [e for e in scene.snapshot.reachable if e.name and "disabled" not in e.states]
    in_browser = any(e.url for e in elements)
    return [e for e in elements if not in_browser or (e.within("page") and not e.url)]


def _used(scene: FailedStep) -> set[Element]:
    targets = (getattr(step, "target", None) for step in scene.others)
    named = (target for target in targets if isinstance(target, s.Target))
    return {element for target in named for element in match.find(target, scene.snapshot)}


def _other_targets(written: s.Step, target: s.Target, scene: FailedStep) -> Iterator[Fix]:
    """A name that comes from an input is data: if that is missing, nothing was renamed."""
    own: s.Target = written.target  # type: ignore[attr-defined]
    if not own.name or any(name.variables for name in own.name) or target.role in ("row", "cell"):
        return
    roles = next((kin for kin in _KIN if target.role in kin), (target.role,))
    roles = _HOLDERS if isinstance(written, s.Select) else roles
    # Outside its row or group, a control of the same name would act on another record.
    scoped = bool(own.containing or own.index or (own.inside and own.inside.role != "dialog"))
    keeps_scope = scoped or bool(own.inside and _grave(written))
    old, used, namer = str(own.name[0]), _used(scene), Namer(scene.snapshot)
    for element in _in_work_area(scene):
        if element.role not in roles or element in used or "password" in element.states:
            continue
        name = (Text.of(element.name),)
        new = namer.target(element)
        if keeps_scope:
            new = dataclasses.replace(own, role=element.role, name=name)
            here = dataclasses.replace(target, role=element.role, name=name)
            if match.find(here, scene.snapshot) != [element]:
                continue
        step = dataclasses.replace(written, target=new)  # type: ignore[call-arg]
        if isinstance(new, s.Target) and _grave(step, element) <= _grave(written):
            yield from _offer(step, old, element.role, element.name, scene)
    if isinstance(written, s.Click) and not keeps_scope and not _grave(written):
        moved = (path for path in scene.menus if _likeness(old, path[-1]) == SURE and path[1:])
        yield from (Fix(menu_step(path), 0.9) for path in moved)


def _other_paths(written: s.Menu, scene: FailedStep) -> Iterator[Fix]:
    if s.variables(written):
        return
    *way, old = (match.loose(str(level[0])) for level in written.path)
    leaf = str(written.path[-1][0])
    for path in scene.menus:
        beside = [match.loose(level) for level in path[:-1]] == way
        step = menu_step(path)
        moved = match.loose(path[-1]) == old and not _grave(written)
        near = path[1:] and (beside or moved)
        if near and step not in (written, *scene.others) and _grave(step) <= _grave(written):
            yield from _offer(step, leaf, "item", path[-1], scene)
    namer = Namer(scene.snapshot)
    for element in _in_work_area(scene):
        if element.role == "button" and match.loose(element.name) == old and not _grave(written):
            yield Fix(s.Click(namer.target(element)), 0.9)


def _other_options(written: s.Step, holder: Element) -> Iterator[Fix]:
    """Options are alike by nature, so the old name must stand in the new one."""
    if isinstance(written, s.Select) and not written.option[0].variables:
        old = view.stems(str(written.option[0]))
        longer = [option for option in holder.options if old and old < view.stems(option)]
        if len(longer) == 1:
            yield Fix(dataclasses.replace(written, option=(Text.of(longer[0]),)), 0.9)


def _narrowed(written: s.Step, twins: Sequence[Element], scene: FailedStep) -> Iterator[Fix]:
    """Of several matches, the one in the same group as the control of the step before."""
    before = getattr(scene.previous, "target", None)
    last = match.find(before, scene.snapshot) if isinstance(before, s.Target) else []
    own: s.Target = written.target  # type: ignore[attr-defined]
    for outer in last[0].ancestors() if len(last) == 1 else ():
        inside = [twin for twin in twins if outer in twin.ancestors()]
        if len(inside) == 1 and outer.name and outer.role != "row" and not own.inside:
            target = dataclasses.replace(own, inside=s.Target.named(outer.role, outer.name))
            yield Fix(dataclasses.replace(written, target=target), SURE)  # type: ignore[call-arg]
            return


def _other_windows(written: s.Focus, scene: FailedStep) -> Iterator[Fix]:
    if written.target.role == "window" and written.target.name and not s.variables(written):
        old = str(written.target.name[0])
        for window in scene.windows:
            *own, app = old.split(" - ")
            likeness = _likeness(" ".join(own), window.title.removesuffix(f" - {app}"))
            if own and window.title.endswith(app) and likeness >= _LIKE_IF_UNKNOWN:
                yield Fix(s.Focus(s.Target.named("window", window.title)), min(likeness, 0.9))


def _dialog(scene: FailedStep, wanted: Element | None) -> Element | None:
    """The front dialog, unless the skill works in it."""
    dialogs = [e for e in scene.snapshot.reachable if e.role == "dialog"]
    in_browser = any(e.url for e in scene.snapshot.elements)
    front = next(
        (
            d
            for d in reversed(dialogs)
            if not in_browser or d.within("page") or "popup" not in d.states
        ),
        None,
    )
    inner = set(front.walk()) if front else set()
    own = {element for element in _used(scene) if element.role != "button"}
    return None if wanted in inner or inner & own else front


def _answers(step: s.Step, scene: FailedStep, wanted: Element | None) -> Iterator[Fix]:
    """Buttons of a dialog that is in the way. An error, or a request for data, is for the user."""
    if not (dialog := _dialog(scene, wanted)):
        return
    said = " ".join([dialog.name, *(e.name for e in dialog.walk() if e.role == "text")])
    if messages.TROUBLE.search(said) or any(e.role == "textbox" for e in dialog.walk()):
        return
    buttons = {track_record.control(e.role, e.name) for e in dialog.walk() if e.role == "button"}
    if buttons <= scene.known and not wanted:  # it is no new dialog, but the one to work in
        return
    where = s.Target.named("dialog", dialog.name)
    for button in dialog.walk():
        if button.role == "button" and button.name and "disabled" not in button.states:
            click = s.Click(s.Target("button", (Text.of(button.name),), inside=where))
            backs_out = isinstance(step, s.Expect) and DECLINING.match(button.name)
            if not backs_out and _grave(click, button) <= _grave(scene.previous):
                yield Fix(click, 0.5 + 0.1 * ("default" in button.states), True, s.Present(where))


def _openings(scene: FailedStep) -> Iterator[Fix]:
    """A new tab or folded section may now hold the control."""
    namer = Namer(scene.snapshot)
    for element in _in_work_area(scene):
        closed = "collapsed" in element.states and element.role not in ("combobox", "menu", "row")
        if closed or (element.role == "tab" and "selected" not in element.states):
            click = s.Click(namer.target(element))
            is_new = track_record.control(element.role, element.name) not in scene.known
            if is_new and not _grave(click, element):
                yield Fix(click, 0.5, clears_the_way=True)
