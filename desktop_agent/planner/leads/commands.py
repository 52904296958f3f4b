"""Menu items that the goal names, and saving."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import mentions
from desktop_agent.planner.leads.scene import Lead, Scene, only
from desktop_agent.screen import match, view
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

Path = tuple[str, ...]
_LEAVING = view.stems("close quit exit print")
_VAGUE = mentions.HOW | view.stems("new document window edit view insert format help find sheet")
_ON_A_SELECTION = view.stems("delete cut copy duplicate move indent")
_SWITCHING = r"(turn|switch)( \w+){0,4} (on|off)|enable|disable|activate"
NAMING = "save|export|store|keep|name it|call|make|create|new|need|turn|write|put"
_READ_FROM = re.compile(
    r"\b(open|load|attach|insert|import|from|read|delete|rename)( \w+){0,3}$", re.I
)
# One word alone names a command only as a verb, or after one of these: "in bold", but not "a line".
_STRESSED = re.compile(
    r"(?:\b(?:(?:on|off|enable|disable|open|show|hide)(?: the)?|in|it|to|into|text)|\0\W)"
    r" (?=(\w+))",
    re.I,
)
_WRITING = re.compile("write|type|enter|put|add|insert|fill", re.I)
_RENAMING = "call (it|this)|name to|name of|wrong name|new name"
_FEW = 30  # among so few items, a likeness is seldom chance
_SYNONYM, _CLOSE_SECOND = 0.6, 0.75
_MOST_CHOICES = 4


def line(path: Path) -> str:
    return printer.line(s.Menu(tuple((Text.of(level),) for level in path)))


def paths(scene: Scene) -> list[Path]:
    return [tuple(level.rstrip(".… ") for level in path) for path in scene.now.menus]


def spelt_out(scene: Scene) -> Iterator[Lead]:
    """The goal gives the way itself, as in "Format > Text > Bold"."""
    found = re.search(r"((?:[^>\n]+>)+)\s*(.+?)(?=[\"”'.,;]| and | then |$)", scene.goal.text)
    if not found or any(isinstance(step, s.Menu) for step in scene.steps):
        return
    lead_in, *levels = (level.strip() for level in found[1].split(">")[:-1])
    tops = (e.name for e in scene.having("menu", "item") if e.name)
    for top in (t for t in tops if re.search(rf"(?<!\w){re.escape(t)}$", lead_in, re.I)):
        start = scene.goal.text.index(">") - len(top) - 1
        waiting = [v for v in scene.progress.unused if len(scene.before(v)) <= start]
        is_text = any(">" in v and mentions.is_entered(scene, v) for v in waiting)
        if not (is_text or scene.bans(top) or any(">" not in v for v in waiting)):
            yield only(line((top, *levels, found[2].strip())), final=True)


def ranked(scene: Scene, candidates: Sequence[Path], *, loosely: bool = False) -> list[Path]:
    """The best of those that have a level all of whose words are in the goal. `loosely` takes
    other words for the same thing as well, and is for when nothing has been done yet."""
    done = view.stems(" ".join(x for x in scene.progress.lines if " > " in x)) | {"sav"}
    wording = " ".join(
        word[0]
        for word in re.finditer(r"[^\W_]+", scene.wording)
        if not scene.goal.bans(word.start()) and not view.stems(word[0]) & done
    )
    verbs = " ".join(w for w in scene.verbs if not _WRITING.fullmatch(w))
    has_value = scene.progress.unused or scene.progress.names_left
    if has_value and scene.says(_RENAMING) and not scene.says("create|make|new"):
        wording, verbs = f"{wording} rename", f"{verbs} rename"
    if scene.says("a to z|alphabetical(ly)?"):
        wording, verbs = f"{wording} sort lines ascending", f"{verbs} sort"
    if scene.goal.case and not scene.goal.quoted:
        wording, verbs = f"{wording} {scene.goal.case}case", f"{verbs} {scene.goal.case}case"
    said = set(lexicon.words(wording))
    made = re.findall(r"\bmake\b.*?(\w+)(?= and |[.,;]|$)", scene.wording, re.I)
    stressed = view.stems(" ".join([verbs, "settings", *made, *_STRESSED.findall(scene.wording)]))

    def share(level: str) -> float:
        words = [word for word in lexicon.words(level) if view.stems(word)]
        exact, own = sum(word in said for word in words), lexicon.telling(level)
        if lexicon.unmatched(own, wording) or not view.stems(level) - _VAGUE:
            return 0
        similar = [word for word in own if word not in said]
        if not similar and exact and (own or exact == len(words) > 1):
            return exact * (exact > 1 or view.stems(level) - _VAGUE <= stressed)
        is_asked = own and (len(candidates) < _FEW or not lexicon.unmatched(own[:1], verbs))
        return (exact + _SYNONYM * len(similar)) * bool(loosely and is_asked)

    def worth(path: Path) -> float:
        *outer, leaf = map(share, path[1:] or path)
        hint = len(set(lexicon.words(" ".join(path[:-1]))) & said)
        if path[-1].isdigit():
            return max(outer, default=0) * 2 * (path[-1] in said)
        between = view.stems(" ".join(path[1:-1]))
        if " " not in path[-1] and between and not between & (view.stems(wording) | _VAGUE):
            return 0  # the Clear of "Recent Files" is not the goal's
        return (leaf or 0.4 * max(outer, default=0)) * (1 + 0.2 * hint)

    scores = {path: worth(path) for path in candidates}
    best = sorted(filter(scores.__getitem__, scores), key=lambda p: (-scores[p], len(p)))
    kept: dict[str, Path] = {}  # one of those that end in the same name
    for path in best:
        if scores[path] > _CLOSE_SECOND * scores[best[0]]:
            kept.setdefault(match.loose(path[-1]), path)
    return list(kept.values())


def named(scene: Scene) -> list[Path]:
    items = [path for path in paths(scene) if path[1:] and not view.stems(path[-1]) & _LEAVING]
    items = [path for path in items if match.loose(path[-1]) not in scene.acted_on]
    if scene.progress.entered:  # the words of what was typed may name a command by chance
        parts = " ".join(scene.progress.open_parts)
        items = [path for path in items if view.stems(path[-1]) <= view.stems(parts)]
    return ranked(scene, items, loosely=not scene.progress.worked)[:_MOST_CHOICES]


def is_named_in_full(scene: Scene) -> bool:
    """A command of several words is in the goal, so they are no text to enter."""
    said = view.stems(scene.wording)
    return any(len(own := view.stems(path[-1])) > 1 and own <= said for path in named(scene))


def needs_selection(path: Path) -> bool:
    is_style = path[0] in ("Format", "Styles") and not {"Page", "Sheet"} & set(path[-1].split())
    return is_style or (path[0] == "Edit" and bool(view.stems(path[-1]) & _ON_A_SELECTION))


def leads(scene: Scene) -> Iterator[Lead]:
    found = named(scene) if scene.in_main_window else []
    if scene.goal.is_question:
        found = [path for path in found if path[0] == "View" and path[-1].startswith("Show")]
    # These work on a selection, and choosing that is for the leads of a text or a sheet.
    found = [path for path in found if not needs_selection(path)]
    if not found:
        return
    if match.loose(found[0][-1]) == "saveas" and (by_kind := next(saving(scene), None)):
        yield by_kind  # "export" is another word for saving, but a PDF takes its own command
    elif len(found) == 1 and scene.says(_SWITCHING):
        *outer, leaf = found[0]
        on = not scene.says("off|disable")
        step = s.Check(s.Target.named("item", leaf), on)  # a click would undo what is already so
        yield only(line(tuple(outer)), printer.line(step), final=True)
    else:
        yield Lead([*map(line, found)], [*map(line, found)], final=True)


def exploring(scene: Scene) -> Iterator[Lead]:
    """Some menus are built only as they open."""
    if scene.in_main_window and not scene.goal.is_question and not scene.progress.entered:
        unopened = [
            p for p in paths(scene) if not p[1:] and match.loose(p[0]) not in scene.acted_on
        ]
        yield from (only(line(path)) for path in unopened[:1] if not scene.progress.worked)


def tidying(scene: Scene) -> Iterator[Lead]:
    """A menu stays open if its item was already as it should be."""
    is_open = any("popup" in e.states for e in scene.reachable)
    if is_open and scene.in_main_window and scene.steps and isinstance(scene.steps[-1], s.Check):
        yield only('press "escape"', final=True)


def saving(scene: Scene) -> Iterator[Lead]:
    known, unused = paths(scene), scene.progress.unused
    save_as = next((path for path in known if match.loose(path[-1]) == "saveas"), None)
    if not save_as or not scene.in_main_window or scene.goal.is_question or scene.carrying:
        return
    if len(unused) == 1 and is_file_name(unused[0]):
        if scene.says(NAMING) and not _READ_FROM.search(scene.before(unused[0])):
            yield only(line(_writing(scene, PurePath(unused[0]).suffix[1:], save_as)))
    elif not unused and scene.says("save") and is_ready(scene) and not _is_saved(scene):
        yield only(line((*save_as[:-1], "Save")), final=True)


def _writing(scene: Scene, kind: str, save_as: Path) -> Path:
    """The command that makes a file of this kind."""
    known = paths(scene)
    exports = [p for p in known if re.search(rf"^export.* {re.escape(kind)}$", p[-1], re.I)]
    if not exports and (kind == "pdf" or scene.says("export")):
        exports = [path for path in known if path[-1].startswith("Export")][:1]
    return max(exports, key=lambda path: len(path[-1]), default=save_as)


def destructive(scene: Scene, steps: Sequence[str]) -> set[str]:
    """The menu steps that remove something, if the goal speaks of no removing."""
    if lexicon.is_grave(scene.wording):
        return set()
    return {step for step in steps if step.startswith("menu ") and lexicon.is_grave(step)}


def is_ready(scene: Scene) -> bool:
    """Half-done work is not saved over the original."""
    progress = scene.progress
    others = [part for part in progress.open_parts if "sav" not in view.stems(part)]
    is_all = len(scene.goal.parts) == 1 and not scene.goal.writes
    is_changed = progress.entered or any(isinstance(x, s.Menu | s.Press) for x in scene.steps)
    return (is_changed or is_all) and not (others or progress.names_left)


def is_unsaved(scene: Scene) -> bool:
    return scene.in_main_window and scene.says("save") and not _is_saved(scene)


def _is_saved(scene: Scene) -> bool:
    return any(
        re.match(r'menu ".*(Save|Export)|click button "Save|press "\w+\+s"', x)
        for x in scene.progress.lines
    )


def leaving(scene: Scene) -> Iterator[Lead]:
    """Closing and printing come after all else."""
    last = view.stems(scene.goal.parts[-1])
    if scene.in_main_window and not scene.progress.unused:
        items = [
            path for path in paths(scene) if path[1:] and view.stems(path[-1]) & _LEAVING & last
        ]
        if found := ranked(scene, items)[:_MOST_CHOICES]:
            yield Lead([*map(line, found)], [*map(line, found)], final=True)
