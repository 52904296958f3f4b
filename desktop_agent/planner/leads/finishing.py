"""When a run is over. Asked whether it is done, a small model says yes; left to go on, it does
harm. So the steps must account for the goal, and a run that they don't account for gives up."""

import re
from collections.abc import Iterator

from desktop_agent.planner import lexicon
from desktop_agent.planner.leads import commands, comparing, mentions
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only
from desktop_agent.screen import view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LOOKING = "open|go|show|view|visit|navigate|see|take me|click|press|select|switch|launch|start"
_LOOKED_AT = ("link", "tab", "item", "row", "text")
_MOST_OPEN_ROUNDS = 4  # in which the model planned from the whole view


def lacking(scene: Scene) -> str | None:
    """What of the goal no step accounts for."""
    progress = scene.progress
    if left := [*progress.unused, *progress.names_left, *progress.open_parts]:
        return f"No step took care of {printer.quote(left[0])}."
    if scene.carrying or progress.dialog_left_open or commands.is_unsaved(scene):
        return "The work was begun, but not finished."
    if comparing.is_asked(scene) and not (progress.worked_out or scene.in_main_window):
        return "It is not clear what to compare here."
    if not progress.worked or not any(_serves(scene, step) for step in scene.steps):
        return "Nothing here seems to do what the goal asks."
    return None


def _serves(scene: Scene, step: s.Step) -> bool:
    """It has a word of the goal, and is more than a look around, unless that is all it asks."""
    said = " ".join(map(str, s.texts(step)))
    target = getattr(step, "target", None)
    role = target.role if isinstance(target, s.Target) else ""
    if role in ("textbox", "button") and re.match(r"(.*\b)?search\b", said, re.I):
        return scene.says("search|look|find")
    is_copy = isinstance(step, s.Fill) and str(step.value) in scene.progress.copied
    if is_copy or (printer.line(step) in scene.memory.led and role not in ("link", "tab")):
        return True
    if isinstance(step, s.Launch | s.Focus | s.Scroll) or role in _LOOKED_AT:
        verbs = " ".join(part.split()[0] for part in scene.goal.parts)
        return scene.says(_LOOKING) or bool(view.overlap(said, verbs))
    own = lexicon.telling(said)
    opens_a_menu = isinstance(step, s.Menu) and (said,) in scene.now.menus
    return not opens_a_menu and len(lexicon.unmatched(own, scene.goal.text)) < len(own)


def leads(scene: Scene) -> Iterator[Lead]:
    memory, reason = scene.memory, lacking(scene)
    done = " ".join([*scene.progress.lines, *(window.title for window in memory.windows)])
    is_all_said = view.stems(scene.wording) <= view.stems(done) | mentions.HOW
    if not reason and (memory.final or is_all_said):
        yield only("done")
    elif reason and scene.steps:
        is_astray = memory.open_rounds and not _serves(scene, scene.steps[-1])
        is_sent = memory.final and scene.progress.entered
        if is_sent or is_astray or memory.open_rounds >= _MOST_OPEN_ROUNDS:
            yield giving_up(reason)
