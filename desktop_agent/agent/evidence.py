"""Checks a goal against the screen and the disk. A model's word is no evidence."""

import re
from pathlib import Path

from desktop_agent.agent.disk import Disk, is_misnamed, text_of
from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import is_file_name
from desktop_agent.planner.progress import Progress
from desktop_agent.safety.intent import Intent
from desktop_agent.screen import news, view
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_MANY = re.compile(r"\b(all|every|each|both)\b", re.I)  # one file says nothing of the others
_GOING_ON = re.compile(r",? (?!(into|in|to|as|with|using|then|and (then|save))\b)")
_KEEPING = re.compile(r"\b(copy|duplicate|original)\b", re.I)
_TAKING_OUT = re.compile(r"\b(replace|substitute|swap|change|fix|correct|off|out)\b", re.I)


class Evidence:
    def __init__(self, progress: Progress, home: Path) -> None:
        self._progress, self._goal, self._disk = progress, progress.goal, Disk(progress.goal, home)
        self._earlier: set[str] = set()  # every text that was on screen before the last plan ran
        self._latest: set[str] = set()
        self._document = ""
        self._originals: dict[int, str] = {}  # each window's document as it first was
        self._window = 0
        self._headers: dict[str, str] = {}  # of a sheet, by the column's letters

    def saw(self, snapshot: Snapshot | None) -> None:
        self._earlier |= self._latest
        self._latest = news.texts(snapshot)
        self._disk.saw(snapshot)
        elements = snapshot.elements if snapshot else []
        self._document = "\n".join(e.words for e in elements if "multiline" in e.states)
        self._window = snapshot.window.id if snapshot else 0
        self._originals.setdefault(self._window, self._document)
        for cell in (e for e in elements if e.role == "cell" and e.value and e.within("sheet")):
            self._headers.setdefault(cell.name.rstrip("0123456789"), cell.words)

    def objection(self) -> str | None:
        """Why the goal can't be finished yet, if code can tell."""
        if unused := self._progress.unused:
            return f'"{unused[0]}" has not been entered or chosen.'
        if self._progress.all_failed:
            return "No step has worked."
        if self._progress.dialog_left_open:
            return "A dialog is still open."
        return None

    def verified(self) -> bool:
        """Each part of the goal has a step, and what the steps made is there and is new."""
        progress, said = self._progress, " ".join(self._latest - self._earlier)
        incomplete = self.objection() or progress.names_left or progress.open_parts
        if incomplete or self._goal.is_question or news.TROUBLE.search(said):
            return False
        many = _MANY.search(self._goal.wording)
        only_names = all(map(is_file_name, self._entered()))
        if (fate := self._disk.fate()) and only_names and (fate == "copied" or not self._document):
            keeps = bool(_KEEPING.search(self._goal.wording))
            wanted = self._goal.removes_a_file, keeps
            return not many and (fate == "removed", fate == "copied") == wanted
        if made := [path for path in self.made() if self._disk.is_new(path)]:
            typed = [text for text in self._entered() if text in self._document]
            saved = "\n".join(map(text_of, made))
            once = self._originals[self._window] or self._document.strip() in ("", *typed)
            whole = all(text in saved and self._is_whole(text) for text in typed)
            return bool(once) and not many and whole and not any(map(is_misnamed, made))
        if open_file := self._disk.saved():
            return self._cells_are_meant() or self._is_edited(text_of(open_file[0]))
        return bool(progress.entered and news.SUCCESS.search(said)) and not self._has_guessed()

    def made(self) -> list[Path]:
        """Files and folders written during the run, under a name that the goal gave."""
        names = (*self._entered(), *self._goal.values)
        return self._disk.written([name for name in names if name in self._goal.text])

    def _entered(self) -> list[str]:
        steps = self._progress.steps
        texts = (Intent(step).text for step in steps if isinstance(step, s.Fill | s.Type))
        return [text for each in texts if (text := str(each).strip())]

    def _has_guessed(self) -> bool:
        """A page thanks for the wrong option as it does for the right one."""
        chosen = (str(x.option[0]) for x in self._progress.steps if isinstance(x, s.Select))
        return not all(view.overlap(x, self._goal.text) or self._goal.wants(x) for x in chosen)

    def _cells_are_meant(self) -> bool:
        """The goal names each cell that was filled, or its column, and a save has followed."""
        steps = self._progress.steps
        fills = [step for step in steps if isinstance(step, s.Fill) and step.role == "cell"]

        def is_meant(fill: s.Fill) -> bool:
            assert isinstance(fill.target, s.Target)
            address = str(fill.target.name[0]) if fill.target.name else ""
            header = lexicon.telling(self._headers.get(address.rstrip("0123456789"), ""))
            by_column = header and not lexicon.unmatched(header, self._goal.wording)
            return bool(
                self._goal.wants(address) or (by_column and self._is_exact(str(fill.value)))
            )

        return bool(fills) and all(map(is_meant, fills)) and steps[-1] not in fills

    def _is_edited(self, saved: str) -> bool:
        """Each text that was typed has come into the saved document, or has gone from it."""
        old, goal = self._originals[self._window], self._goal
        takes_out = lexicon.is_grave(goal.wording) or _TAKING_OUT.search(goal.wording)

        def has_changed(text: str) -> bool:
            if text in saved:
                return self._is_exact(text) and self._document.count(text) > old.count(text)
            return bool(takes_out) and text in old and text in goal.text

        typed, now = self._entered(), self._document.split("\n")
        lost = [x for x in old.split("\n") if x.strip() and x not in now]
        kept = goal.rewrites or all(any(text in line for text in typed) for line in lost)
        return bool(self._entered()) and kept and all(map(has_changed, self._entered()))

    def _is_whole(self, text: str) -> bool:
        """It is not the first item of a list, or the first half of a sentence."""
        return self._is_exact(text) or not _GOING_ON.match(self._goal.text.partition(text)[2])

    def _is_exact(self, text: str) -> bool:
        """Where an unquoted value ends is otherwise a guess."""
        return text in (*self._goal.values, *self._goal.names, *self._progress.copied)
