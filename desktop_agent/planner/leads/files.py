"""Entries of a list, such as files: choosing one, and then the command for it."""

import re
from collections.abc import Iterator

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import commands, comparing, mentions
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_MAKING = "create|make|new|blank|empty|save|download"
_KEEPING = "copy|duplicate|as well|too|also|original"
_MOST_CHOICES = 8


def _entries(scene: Scene) -> list[Element]:
    listed = (e for e in scene.elements if e.role == "row" or "ocr" in e.states)
    return [e for e in listed if not e.within("sheet") and not e.within("popup") and e.name]


def _item(entry: Element) -> str:
    return printer.target(s.Target.named("item", entry.name))


def leads(scene: Scene) -> Iterator[Lead]:
    if not scene.in_main_window:
        return
    entries = _entries(scene)
    found = mentions.grouped(scene, entries, lambda e: e.name)
    found = [
        (m, meant) for m, meant in found if not scene.goal.bans(m.start) or _is_unwanted(scene)
    ]
    named = [meant[0] for mention, meant in found if len(meant) == 1 and mention.strength > 1]
    named = [e for e in named if not re.search(r"\b(keep|leave)$", scene.before(e.name), re.I)]
    named.sort(key=lambda entry: not is_file_name(entry.name))
    last, many = scene.steps[-1] if scene.steps else None, _all_of_a_kind(scene, entries)
    if isinstance(last, s.Click) and last.kind == "right-click":
        is_sent = not scene.goal.removes_a_file and not scene.says("rename|name")
        yield from _command(scene, going_to=bool(named) and is_sent)
    elif sum(is_file_name(entry.name) for entry in named) > 1 and not scene.progress.worked:
        yield giving_up("The goal names several files here. Give one goal for each.")
    elif {"cut", "copy"} & set(scene.acted_on):
        yield from _delivery(scene, named)
    elif named and (scene.goal.is_question or _only_opens(scene) or _holds_it(scene, named)):
        yield only(f"click {_item(named[0])}", 'press "enter"', final=True)
    elif many and (named or scene.goal.removes_a_file) and _is_first_choice(scene):
        scene.progress.explained.append(many[0].name.rpartition(".")[2])
        picks = [f"click {_item(e)}" + ' holding "mod"' * bool(n) for n, e in enumerate(many)]
        yield only(*picks, f"right-click {_item(many[0])}")
    elif (
        named
        and _is_first_choice(scene)
        and not scene.progress.entered
        and _is_plain(scene, named[0])
    ):
        yield only(f"right-click {_item(named[0])}")
    elif not named and not scene.progress.worked:
        yield from _missing(scene, entries)


def _all_of_a_kind(scene: Scene, entries: list[Element]) -> list[Element]:
    """As in "all the PDFs". Only if the whole folder is in view."""
    if scene.goal.is_question or not scene.now.snapshot or scene.now.snapshot.clipped:
        return []
    is_narrowed = scene.says("but(?! don)|that|which|than|keep|from (?!here)|starting|ending")
    if is_narrowed or scene.goal.values or comparing.is_asked(scene):
        return []
    files = (e for e in entries if is_file_name(e.name) and "ocr" not in e.states)
    kind = (
        r"(all|every|each|the|those|these|my)( of)?( the| my)? \W*{}(s| files)|(every|each) \W*{}"
    )
    return [e for e in files if scene.says(kind.format(*[e.name.rpartition(".")[2]] * 2))]


def _is_first_choice(scene: Scene) -> bool:
    return not any(line.startswith("right-click") for line in scene.progress.lines)


def _is_unwanted(scene: Scene) -> bool:
    """ "I don't need a.txt" is no order to leave it alone."""
    return bool(re.search(r"n(['’]|o)t (need|want)", scene.wording, re.I))


def _holds_it(scene: Scene, named: list[Element]) -> bool:
    """The file is not in view, but the folder that it is said to be in is."""
    is_source = re.search(r"\b(in|from|out of)( the)?$", scene.before(named[0].name), re.I)
    is_hidden = any(map(is_file_name, scene.progress.unused)) and not is_file_name(named[0].name)
    return bool(is_source and is_hidden)


def _only_opens(scene: Scene) -> bool:
    return len(scene.goal.parts) == 1 and scene.says("open|go (in)?to|enter")


def _is_plain(scene: Scene, entry: Element) -> bool:
    """Not a name for something new, which an entry happens to have already."""
    is_value = entry.name in (*scene.goal.values, *scene.goal.names)
    return is_value and not (scene.says("create|make|new") and not scene.says("copy|name"))


def _command(scene: Scene, *, going_to: bool) -> Iterator[Lead]:
    """From the entry's own menu. With a second entry named, it is to go there."""
    popup = next((e for e in reversed(scene.elements) if "popup" in e.states), None)
    inner = popup.walk() if popup else ()
    items: list[commands.Path] = [
        (e.name.rstrip(".… "),) for e in inner if e.role == "item" and "disabled" not in e.states
    ]
    found: list[commands.Path]
    if going_to:
        found = [path for path in items if path == ("Copy" if scene.says(_KEEPING) else "Cut",)]
    elif scene.goal.removes_a_file:
        found = [path for path in items if lexicon.is_grave(path[0])]
        found = found[-1:] if scene.says("permanently|for good|for ever") else found[:1]
    else:
        others = [path for path in items if not lexicon.is_grave(path[0])]
        found = commands.ranked(scene, others, loosely=True)
        if not found or found == [("Copy",)]:  # a copy with nowhere to go
            yield giving_up("None of the commands for it does what the goal asks.")
    lines = [*map(commands.line, found[:_MOST_CHOICES])]
    yield Lead(lines, lines, final=found != [("Cut",)] and not going_to)


def _delivery(scene: Scene, named: list[Element]) -> Iterator[Lead]:
    lines = scene.progress.lines
    if 'press "mod+v"' in lines:
        return
    if lines[-1] == 'press "enter"':
        yield only('press "mod+v"', final=True)
    elif named:
        yield only(f"click {_item(named[0])}", 'press "enter"')


def _missing(scene: Scene, entries: list[Element]) -> Iterator[Lead]:
    """The whole folder is in view, and the file that the goal is about is not in it."""
    wanted = [value for value in scene.progress.unused if is_file_name(value) and "/" not in value]
    is_folder = any(is_file_name(e.name) and "ocr" not in e.states for e in entries)
    has_text = any("multiline" in e.states for e in scene.elements)
    clipped = scene.now.snapshot and scene.now.snapshot.clipped
    shown = view.stems(" ".join(entry.name for entry in entries))
    is_absent = wanted and not view.stems(wanted[0]) <= shown
    if is_absent and is_folder and not (has_text or clipped or scene.says(_MAKING)):
        yield giving_up(f"There is no {wanted[0]} in this folder.")
