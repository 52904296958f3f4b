"""Running text: writing it, replacing words in it, and choosing the part that a command is for."""

import re
from collections.abc import Iterator

from desktop_agent.planner import grammar
from desktop_agent.planner.goal import Goal, is_file_name
from desktop_agent.planner.leads import commands, forms, keypads, mentions
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text

_WRITING = "write|type|enter|add|append|insert|jot|put|sign|says?"
_SWAPPING = "replace|substitute|swap|change|fix|correct"
REMOVING = r"delete|remove|erase|drop|rid|(take|cross|strike)( \w+){1,3} (off|out)"
_BESIDE = "after|before|below|above|under|next to|beside"
_TOP = "top|beginning|first line|at the start"
_SETTING = re.compile(r"(\s*([\w .-]+?)\s*[:=]\s*)\S.*")
_PAIR = re.compile(r"(?=\b(\w+),? (?:with|to|by|for|instead of|not) (\w+))")
# All between the verb and the saving is the text, unless a word of it may say where or what kind.
_DICTATED = re.compile(r"\b(?:write|type):? (\w[^\0]*?),? (?:and then|and|then) save\b", re.I)
_PLACING = re.compile(r"^(an?|the|some|down|out|up|that)\b|\b(in|into|to|on|at|as)\b|  ", re.I)
_PARTS = view.stems("line sentence paragraph word any more off not")
_ON_ALL_TEXT = view.stems("sort uppercase lowercase case")


def is_added_to(field: Element, goal: Goal) -> bool:
    """Unless the goal says to replace it, a document's text stays."""
    if "multiline" not in field.states or not (field.value or "").strip():
        return False
    return goal.adds or not (goal.rewrites or field.within("page"))


def appending(document: Element, step: s.Fill) -> list[s.Step]:
    assert isinstance(step.target, s.Target)
    new_line = [] if document.words.endswith("\n") else [s.Type(Text.of("\n"))]
    return [s.Focus(step.target), s.Press(Text.of("mod+end")), *new_line, s.Type(step.value)]


def _document(scene: Scene) -> Element | None:
    """The one in the working window, even while a dialog is over it."""
    elements = scene.now.snapshot.roots[0].walk() if scene.now.snapshot and not scene.page else ()
    found = [e for e in elements if "multiline" in e.states and "readonly" not in e.states]
    is_text = len(found) == 1 and not keypads.is_there(scene)
    return found[0] if is_text and not scene.goal.is_question else None


def _count(text: str, document: Element) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(text)}(?!\w)", document.words))


def _own_text(scene: Scene) -> list[str]:
    left = [*scene.progress.unused, *scene.progress.unused_names]
    return [text for text in left if not is_file_name(text) and text in scene.goal.text]


def _swap(scene: Scene, document: Element) -> tuple[str, str] | None:
    """A text that the document has, and the one that is to take its place."""
    own = _own_text(scene)
    old, new = [t for t in own if _count(t, document)], [t for t in own if not _count(t, document)]
    if scene.says("add|append") or scene.says(_BESIDE):
        return None
    if len(old) == len(new) == 1:
        is_reversed = re.search(r"\b(with|to|by)$", scene.before(old[0]))  # it is there already
        is_asked = scene.says(f"{_SWAPPING}|where it says|instead|in place")
        return (old[0], new[0]) if is_asked and not is_reversed else None
    if len(own) == 1 and scene.says(_SWAPPING) and (line := _by_place(scene, document)):
        return line[0], own[0]
    settings = (_SETTING.fullmatch(line) for line in document.words.split("\n"))
    named = [found for found in settings if found and mentions.of(scene, found[2])]
    if len(named) == len(new) == 1 and scene.says(f"{_SWAPPING}|set|update|make"):
        return named[0][0], named[0][1] + new[0]
    for found in _PAIR.finditer(scene.wording) if not own and scene.says(_SWAPPING) else ():
        one, other = sorted(found.groups(), key=lambda word: not _count(word, document))
        if _count(one, document) and not _count(other, document) and view.stems(one):
            return one, other
    return None


def replacing(scene: Scene) -> Iterator[Lead]:
    if not (document := _document(scene)):
        return
    fields = [e for e in scene.having("textbox", "combobox") if "readonly" not in e.states]
    with_ = [e for e in fields if re.match("replace", e.name, re.I)]
    swap = None if scene.progress.entered else _swap(scene, document)
    if swap and len(with_) == 1 and fields.index(with_[0]):
        pairs = zip(fields[fields.index(with_[0]) - 1 :], swap, strict=False)
        fills = [f"fill {scene.target(e)} with {printer.quote(text)}" for e, text in pairs]
        yield only(*fills, *(f"check {scene.target(e)}" for e in _for_all(scene, "checkbox")))
    elif swap and scene.in_main_window and _is_unique(swap[0], document):
        yield only(
            *_selecting(scene, document, swap[0]), f"type {printer.quote(swap[1])}", final=True
        )
    elif swap and scene.in_main_window:
        found = (p for p in commands.paths(scene) if re.search(r"\breplace$", p[-1], re.I))
        yield from (only(commands.line(path)) for path in found)
    elif with_ and scene.progress.entered and not any("replaceall" in x for x in _clicked(scene)):
        yield from (only(scene.click(button), final=True) for button in _for_all(scene, "button"))


def _for_all(scene: Scene, role: str) -> list[Element]:
    return [e for e in scene.having(role) if re.match("replace all", e.name, re.I)]


def _clicked(scene: Scene) -> list[str]:
    return [x.casefold().replace(" ", "") for x in scene.progress.lines if x.startswith("click")]


def commanding(scene: Scene) -> Iterator[Lead]:
    """A command works on the selection, so that comes first."""
    document = _document(scene)
    if not document or not scene.in_main_window or scene.progress.worked or scene.goal.adds:
        return
    named, part = commands.named(scene), _part(scene, document)
    if part and scene.says(REMOVING):
        if part not in scene.goal.quoted and takes_only_a_piece(scene, part):
            return
        whole = [p for p in commands.paths(scene) if p[-1].casefold() == "delete line"]
        named = whole * (part in document.words.split("\n"))
        if not named:
            yield only(*_selecting(scene, document, part), 'press "delete"', final=True)
    if part and named:
        plans = [
            "\n".join([*_selecting(scene, document, part), commands.line(path)])
            for path in named[:1]
        ]
        yield Lead(plans, final=True)
    elif named and (
        view.stems(named[0][-1]) & _ON_ALL_TEXT or scene.says("whole|all the|everything")
    ):
        focus = f"focus {scene.target(document)}"
        yield only(focus, 'press "mod+a"', commands.line(named[0]), final=True)


def takes_only_a_piece(scene: Scene, whole: str) -> bool:
    """As in "remove the comma from the title": what follows "from" is to stay."""
    tail = re.search(r"\b(?:from|in|of|off) (.*)", scene.wording, re.I)
    words = view.stems(f"{whole} title heading line row")
    head = view.stems(scene.wording[: tail.start()]) if tail else words
    return bool(tail and view.stems(tail[1]) & words and not head & view.stems(whole))


def _part(scene: Scene, document: Element) -> str | None:
    """A quoted stretch, or else the one line that the goal speaks of."""
    if quoted := [text for text in scene.goal.quoted if _count(text, document)]:
        return quoted[0] if len(quoted) == 1 and _is_unique(quoted[0], document) else None
    every = [line for line in document.words.split("\n") if line.strip()]
    said = view.stems(scene.wording) - mentions.HOW - view.stems(" ".join(scene.verbs)) - _PARTS
    shared = {line: len(view.stems(line) & said) for line in every}
    lines = [line for line in every if mentions.of(scene, line)]
    lines = lines or _by_place(scene, document)
    lines = lines or [line for line in every if shared[line] == max(shared.values()) > 0]
    return lines[0] if len(lines) == 1 and _is_unique(lines[0], document) else None


def _by_place(scene: Scene, document: Element) -> list[str]:
    every = [line for line in document.words.split("\n") if line.strip()]
    return every[:1] * scene.says("title|heading|first line") or every[-1:] * scene.says(
        "last line"
    )


def _is_unique(text: str, document: Element) -> bool:
    return document.words.casefold().count(text.casefold()) == 1


def _selecting(scene: Scene, document: Element, text: str) -> list[str]:
    """Through Find, which every editor has on the same keys. A replay stops unless the text is
    there, and there once."""
    scene.progress.worked_out |= text not in scene.goal.text
    field, mark = scene.spot(document) or s.Target("textbox"), Mark.WILDCARD
    once, twice = Text.of(mark, text, mark), Text.of(mark, text, mark, text, mark)
    checks = s.Expect(s.Is(field, (once,))), s.Expect(s.Not(s.Is(field, (twice,))))
    typing = f"type {printer.quote(text)}"
    finding = ['press "mod+home"', 'press "mod+f"', typing, 'press "enter"', 'press "escape"']
    return [*map(printer.line, checks), *finding]


def writing(scene: Scene, *, surely: bool) -> Iterator[Lead]:
    """With `surely`, only if the goal can't well mean a command instead."""
    document = _document(scene)
    if not document or not scene.in_main_window:
        return
    goal, blank = scene.goal, not document.words.strip()
    prose = [text for text in scene.progress.unused if not is_file_name(text)]
    fill, at_top = f"fill {scene.target(document)} with ", scene.says(_TOP) and not blank
    # Anywhere else in a text, or in place of a part of it, is more than these steps can do.
    is_clear = blank or goal.adds or goal.rewrites or scene.says("end|bottom")
    is_clear = is_clear and (blank or goal.rewrites or not scene.says(_SWAPPING))
    is_clear = is_clear and not (scene.says(_BESIDE) and not blank)
    is_worded = scene.says(_WRITING) and (goal.adds or not surely) and not scene.says("contents?")
    is_worded = is_worded and not commands.is_named_in_full(scene)
    if (carried := scene.carrying) and scene.now.snapshot:
        if carried.window.id != scene.now.snapshot.window.id:
            yield only(fill + carried.written, final=True)
    elif len(prose) == 1 and (scene.says(_WRITING) or not surely or not commands.named(scene)):
        text = goal.as_asked(prose[0])
        if at_top:
            line = f"type {printer.quote(text + chr(10))}"
            yield only(f"focus {scene.target(document)}", 'press "mod+home"', line, final=True)
        elif is_clear or (scene.says("write|type|jot") and not _count(text, document)):
            yield only(fill + printer.quote(text), final=True)
    elif is_clear and is_worded and not (prose or at_top or scene.progress.entered):
        if (dictated := _DICTATED.search(scene.wording)) and not _PLACING.search(dictated[1]):
            yield only(fill + printer.quote(goal.text[slice(*dictated.span(1))]), final=True)
        rules = grammar.value_rules(forms.unused_words(scene, []))
        rules["root"] = f"{grammar.literal(fill)} prose"
        yield Lead(lines=[scene.line(document)], grammar=grammar.source(rules), final=True)
