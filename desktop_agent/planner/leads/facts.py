"""Values on the screen that the goal asks for. Code copies them, and does the sums."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.leads import mentions
from desktop_agent.planner.leads.scene import NUMBER, Carried, Lead, Scene, only
from desktop_agent.screen import view
from desktop_agent.screen.element import Element
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Mark, Text

_LABELLED = re.compile(r"\s*(([^:=\n]{2,60})[:=]\s+)(\S.{0,200}?)\s*")
_OPERAND = r"(-?\d{1,12}(?:\.\d{1,12})?)"
_SUM = re.compile(rf"(?:what is )?{_OPERAND} ?([-+−x×*/÷]) ?{_OPERAND} ?[=?][ ?]*", re.I)
_OPERATORS = {"+": operator.add, "-−": operator.sub, "xX×*": operator.mul, "/÷": operator.truediv}
_MOVING = "copy|paste|enter|type|write|put|save|note|update|fill|submit|redeem|use|solve|answer"
_VARIABLE = "copied"


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    reading: s.Read | None = None  # finds it again, when it has another value


def found(scene: Scene) -> list[Fact]:
    """Several if the goal does not say which."""
    return _in_a_table(scene) or _after_a_label(scene)


def table(scene: Scene) -> tuple[dict[int, str], list[Element]]:
    """The headers by their position, and the rows below them."""
    rows = [e for e in scene.having("row") if any(cell.value for cell in e.children)]
    first = rows[0].children if rows else []
    if first and (rows[0].within("sheet") or all("header" in cell.states for cell in first)):
        return {n: cell.value for n, cell in enumerate(first) if cell.value}, rows[1:]
    return {}, rows


def named_columns(scene: Scene, headers: dict[int, str]) -> list[int]:
    named = [n for _, meant in mentions.grouped(scene, headers, headers.__getitem__) for n in meant]
    own = {n: lexicon.telling(header) for n, header in headers.items()}
    return named or [n for n in own if own[n] and not lexicon.unmatched(own[n], scene.wording)]


def _in_a_table(scene: Scene) -> list[Fact]:
    headers, rows = table(scene)
    is_listing = scene.in_main_window and not headers  # of files, say: its rows are things to open
    if len(named := mentions.records(scene, rows)) != 1 or is_listing:
        return []
    row, key = named[0]
    cells = {n: c for n, c in enumerate(row.children) if c.value and key not in c.walk()}
    cells = {n: c for n, c in cells.items() if all(e.role != "button" for e in c.walk())}
    wanted = [n for n in named_columns(scene, headers) if n in cells] or list(cells)

    def reading(place: int) -> s.Read | None:
        inside = s.Target("row", containing=s.Target.named("text", key.words))
        cell = row.children[place]
        target = s.Target("cell", (Text.of(cell.name),), inside=inside)
        unnamed = s.Target("cell", index=place + 1, inside=inside)
        return None if row.within("sheet") else s.Read(target if cell.name else unnamed, _VARIABLE)

    return [Fact(f"{key.words} {headers.get(n, '')}", cells[n].shown, reading(n)) for n in wanted]


def _after_a_label(scene: Scene) -> list[Fact]:
    scored, said = [], view.stems(scene.goal.wording) - mentions.HOW
    for element in scene.having("text", "textbox"):
        if scene.in_main_window and "multiline" not in element.states:
            continue  # a status bar
        lines = element.words.strip().split("\n")
        for pair in filter(None, map(_LABELLED.fullmatch, lines)):
            label, pattern = view.stems(pair[2]), Text.of(pair[1], Mark.WILDCARD)
            target = s.Target("text", (pattern,))
            reading = s.Read(target, _VARIABLE, pattern) if pair[0] == element.words else None
            if label & said:
                score = label <= said, len(label & said)
                scored.append((score, Fact(pair[2], pair[3], reading)))
    best = max((score for score, _ in scored), default=None)
    return [fact for score, fact in scored if score == best]


def worked_out(scene: Scene) -> list[Fact]:
    """The result of each sum that stands open on the screen."""
    results = []
    for text in scene.having("text"):
        if (sum_ := _SUM.fullmatch(text.name)) and (sum_[2] not in "/÷" or Decimal(sum_[3])):
            work = next(work for signs, work in _OPERATORS.items() if sum_[2] in signs)
            result = work(Decimal(sum_[1]), Decimal(sum_[3])) + 0
            results.append(Fact(text.name, f"{result.normalize():f}"))
    return results


def _in_a_field(scene: Scene) -> list[Fact]:
    fields = [e for e in scene.having("textbox") if e.value and not e.children]
    named = [e for e in fields if mentions.of(scene, e.name)]
    if not scene.page or not scene.says("copy") or len(sources := named or fields) != 1:
        return []
    target = scene.spot(sources[0])
    return [Fact(sources[0].name, sources[0].shown, s.Read(target, _VARIABLE) if target else None)]


def taking(scene: Scene) -> Iterator[Lead]:
    """A goal that wants something entered, but has no value of its own, means one on the screen."""
    progress, snapshot = scene.progress, scene.now.snapshot
    own = [v for v in progress.unused if not is_file_name(v)]
    own += [name for name in progress.unused_names if NUMBER.fullmatch(name)]
    is_late = scene.memory.carried or progress.entered or scene.dialog or scene.memory.final
    if not snapshot or own or scene.goal.is_question or is_late:
        return
    candidates = scene.says(_MOVING) and (worked_out(scene) or found(scene) or _in_a_field(scene))
    if candidates and len(candidates) == 1 and _has_somewhere_to_go(scene):
        fact = candidates[0]
        written = f'"${{{_VARIABLE}}}"' if fact.reading else printer.quote(fact.value)
        scene.memory.carried = Carried(fact.value, written, snapshot.window)
        if fact.reading:
            yield only(printer.line(fact.reading))
        else:
            progress.copied.append(fact.value)
            progress.worked_out = True


def _has_somewhere_to_go(scene: Scene) -> bool:
    empty = scene.page and any(e.value == "" for e in scene.having("textbox"))
    elsewhere = scene.progress.unused or len(scene.memory.windows) > 1 or scene.says("copy")
    return bool(empty or elsewhere)
