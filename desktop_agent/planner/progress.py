"""What has been done for a goal so far. Code keeps this account, because small models can't."""

import re
from collections import Counter, defaultdict

from desktop_agent.planner import lexicon
from desktop_agent.planner.goal import Goal, is_file_name
from desktop_agent.planner.grammar import Values
from desktop_agent.planner.options import Options
from desktop_agent.safety.words import DECLINING
from desktop_agent.screen import view
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_FRUITLESS = 3  # plans in a row that failed or changed nothing
_OPENING = view.stems("open start launch run show go switch bring up window app application page")
# Such a part says only how to get to what the next one asks.
_MEANS = re.compile(r"(?i:navigate|browse|look|scroll|go) [a-z ]*|.* (nothing|none)")
_RETURNS = 4  # visits to one and the same screen


def _state(snapshot: Snapshot | None) -> int:
    return view.fingerprint(snapshot) if snapshot else 0


def is_dialog(element: Element) -> bool:
    """A browser's own bubbles, such as "Save password?", are none of the goal's business. What a
    page asks through the browser is."""
    if element.role != "dialog":
        return False
    asks = any(e.role == "button" and e.name == "OK" for e in element.walk())
    return bool(not element.parent or element.within("page") or asks)


def _is_word_of(text: str, value: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", text))


def _said(step: s.Step) -> str:
    """A field's name is left out: a short value may be in it by chance."""
    texts = [step.value] if isinstance(step, s.Fill) else s.texts(step)
    is_cell = isinstance(step, s.Fill) and step.role == "cell"
    return "\n".join(map(str, s.texts(step) if is_cell else texts))


class Progress:
    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.steps: list[s.Step] = []
        self._tried: dict[int, set[str]] = defaultdict(set)  # by the screen that they were tried on
        self._visits: Counter[int] = Counter()
        self._fruitless = self._reconsidered = 0
        self._present: set[str] = set()
        self._dialogs: list[int] = []  # how many were open at each look
        self._dialog_from = 0  # the index of the step that opened the last one
        self._menu_open = False
        self._owed = False  # the goal names a command that is on offer, and no step has used it
        self._labels: set[str] = set()
        self._there: set[str] = set()
        self._held: set[s.Step] = set()
        self._cancellable = False
        self.stumbled: s.Step | None = None  # the last step that was tried, if it failed
        self.corrected = False  # by the user
        self._offered: list[str] = []  # values in their words
        self._phrases = list(goal.phrases)  # with those of their words
        self._withdrawn: set[str] = set()  # values of the goal that are no longer due
        self.copied: list[str] = []  # values that code took from the screen, or worked out
        self.worked_out = False  # a step rests on the screen in a way that it does not say
        self.explained: list[str] = []  # words that picked what a step acted on

    @property
    def lines(self) -> list[str]:
        return [printer.line(step) for step in self.steps]

    @property
    def unused(self) -> list[str]:
        """The goal's values that no step has entered or acted on, and that only name nothing."""
        done = "\n".join(map(_said, self.steps)).casefold()
        due = (value for value in self.goal.values if value not in self._withdrawn)
        names = {v: (v, lexicon.drawn_as(v)) for v in due if v not in self._present}
        return [v for v, forms in names.items() if not any(f.casefold() in done for f in forms)]

    @property
    def unused_names(self) -> list[str]:
        """Those of which no step has a word, leaving out what only names a place or a control."""
        known = view.stems(" ".join([*self.lines, *self.explained])) | self._labels
        due = (name for name in self.goal.names if name not in self._withdrawn)
        return [name for name in due if view.stems(name).isdisjoint(known)]

    @property
    def names_left(self) -> list[str]:
        """Those of them that do not only point to what was on the screen."""
        return [name for name in self.unused_names if not view.stems(name) <= self._there]

    def values(self, secrets: list[str]) -> Values:
        """While a value of the goal is still to be entered, the model can copy but not invent."""
        goal, unused = self.goal, [self.goal.as_asked(value) for value in self.unused]
        hidden = [printer.quote(Text.of(Variable(f"secret:{name}"))) for name in secrets]
        exact = [*map(printer.quote, (*self._offered, *(unused or goal.values))), *hidden]
        prose = [printer.quote(value) for value in unused if not is_file_name(value)]
        return Values(exact, prose, self._phrases, free=not (unused or self.unused_names))

    def saw(self, snapshot: Snapshot | None) -> None:
        """A value that names a field, a window or an open file says where, not what to enter."""
        echo = view.echoes(snapshot, self.goal.text) if snapshot else set()
        for element in snapshot.elements if snapshot else ():
            if element.role in (
                "textbox",
                "combobox",
                "slider",
                "window",
                "dialog",
                "group",
                "table",
            ):
                place = (
                    f"{element.name} {element.url}" if element.role in ("window", "group") else ""
                )
                self._present |= {
                    v
                    for v in self.goal.values
                    if v == element.name or (not self.steps and _is_word_of(place, v))
                }
                self._labels |= view.stems(element.name)
            if element.role in ("cell", "tab") or (element.role == "text" and not self.entered):
                self._there |= view.stems(element.words[:200]) if element not in echo else set()
        self._visits[_state(snapshot)] += 1
        elements = snapshot.elements if snapshot else []
        dialogs = sum(map(is_dialog, elements))
        if self._dialogs and dialogs > self._dialogs[-1]:
            self._dialog_from = max(0, len(self.steps) - 1)
        self._dialogs.append(dialogs)
        self._cancellable = any(e.role == "button" and DECLINING.match(e.name) for e in elements)
        self._menu_open = any("popup" in element.states for element in elements)

    def tried(self, step: s.Step, snapshot: Snapshot | None) -> None:
        self._tried[_state(snapshot)].add(printer.line(step))
        self.stumbled = step

    def tried_on(self, snapshot: Snapshot | None) -> set[str]:
        return self._tried[_state(snapshot)]

    def round_ended(self, *, fruitful: bool) -> None:
        self._fruitless = 0 if fruitful else self._fruitless + 1

    @property
    def all_failed(self) -> bool:
        return not self.steps and self._fruitless > 0

    @property
    def stuck(self) -> bool:
        return self._fruitless >= _FRUITLESS or max(self._visits.values(), default=0) > _RETURNS

    def prune(self, options: Options, snapshot: Snapshot | None) -> None:
        """Takes away what was already tried on this very screen, and fields that need no
        second filling."""
        tried = self._tried[_state(snapshot)]
        asked = view.stems(self.goal.wording) - _OPENING - view.stems(" ".join(self.lines))
        self._owed = any(
            view.stems(name) and view.stems(name) <= asked for name in options.commands
        )
        for steps in (options.settings, options.keypad, options.last):
            steps[:] = [step for step in steps if step not in tried]
        options.fill_first = bool(options.fields) and self._form_awaits_value(options, snapshot)
        if options.fields and options.confirming and self._dialog_awaits_value(snapshot):
            options.keypad, options.last = [], []
        options.asked = [x for x in options.asked if x in options.settings and not self._fruitless]
        settled = not self.unused and not self.names_left
        if settled and self.entered and not self.corrected and not self._dialogs[-1]:
            # With nothing left to enter, a small model would put its last value everywhere.
            options.fields = [f for f in options.fields if f in options.empty_fields]
        for step in reversed(self.steps[self._reconsidered :]):
            if isinstance(step, s.Fill):
                options.fields = [f for f in options.fields if f != printer.target(step.target)]
            elif not settled and not isinstance(step, s.Check | s.Select):
                break

    def _dialog_awaits_value(self, snapshot: Snapshot | None) -> bool:
        """A dialog has opened with the caret in an empty field, and the goal has a value left."""
        focus = snapshot.focused if snapshot else None
        waiting = focus and focus.role == "textbox" and focus.value == ""
        return bool(waiting and self.unused and self._dialogs[-1] and not self._fruitless)

    def _form_awaits_value(self, options: Options, snapshot: Snapshot | None) -> bool:
        """Nothing has been done yet on a page with an empty field, and no control bears the
        goal's value or leads to another page or window that it names."""
        elements = [e for e in snapshot.reachable if e.within("page")] if snapshot else []
        moves = "\n".join([*options.keypad, *options.last]).casefold()
        leads_on = any(e.role in ("link", "tab") and self.goal.wants(e.name) for e in elements)
        leads_on |= any(step.startswith(("launch ", "focus ")) for step in options.last)
        waiting = [value for value in self.unused if value.casefold() not in moves]
        empty = any(e.role == "textbox" and not (e.value or e.length) for e in elements)
        return bool(waiting and empty and not (leads_on or self.entered or self._fruitless))

    def reconsider(self) -> None:
        """The user has corrected the run, so any field may be filled anew."""
        self._reconsidered, self.corrected = len(self.steps), True

    def correct(self, words: str, declined: str) -> None:
        """A new value in the user's words may replace any value of what they have declined."""
        self.reconsider()
        said, goal = Goal(words), self.goal
        self._phrases += said.phrases
        if new := [value for value in (*said.values, *said.names) if value not in declined]:
            self._offered += new
            self._withdrawn |= {v for v in (*goal.values, *goal.names) if v in declined}

    @property
    def wide(self) -> bool:
        return bool(self._fruitless or self.entered)

    def endings(self) -> list[str]:
        """The model may not declare an end before it has tried, or with values left over."""
        if self.goal.is_question:
            return ["answer", "fail"] if self._fruitless else ["answer"]
        if self._fruitless >= _FRUITLESS - 1:
            return ["done", "fail"]
        left = self.unused or self.dialog_left_open or (self.unused_names and not self.entered)
        return ["done"] * (self.worked and not left and not (self._owed and not self._fruitless))

    @property
    def entered(self) -> bool:
        return any(isinstance(step, s.Fill | s.Type | s.Select | s.Check) for step in self.steps)

    def premature(self, step: s.Step, snapshot: Snapshot | None) -> bool:
        """A button after a form that was filled only in part, with values of the goal left over.

        It is held back once for each form, since not every value is meant for this one.
        """
        just_filled = bool(self.steps) and isinstance(self.steps[-1], s.Fill)
        if not snapshot or not isinstance(step, s.Click) or not just_filled or step in self._held:
            return False
        in_page = any(e.url for e in snapshot.elements)
        fields = (
            e
            for e in snapshot.reachable
            if e.role == "textbox" and bool(e.within("page")) == in_page
        )
        if (self.unused or self.unused_names) and any(e.value == "" for e in fields):
            self._held.add(step)
        return step in self._held

    @property
    def worked(self) -> bool:
        """Something was done beyond opening a window, unless that is all the goal asks."""
        doing = view.stems(self.goal.wording) - _OPENING - view.stems(" ".join(self.lines))
        opening = all(isinstance(step, s.Launch | s.Focus | s.Scroll) for step in self.steps)
        return bool(self.steps) and not (opening and doing) and not self._menu_open

    @property
    def dialog_left_open(self) -> bool:
        """One that the run opened has not taken effect yet, unless opening it was the goal."""
        only_opening = not self.entered and view.stems(self.goal.parts[-1]) & _OPENING
        return not only_opening and self._dialogs[-1] > self._dialogs[0]

    @property
    def open_parts(self) -> list[str]:
        """The parts of the goal that ask for something of which no step speaks."""
        done = " ".join([*self.lines, *self.explained])
        done += " type add update fix" * self.entered + " paste" * bool(self.copied)
        done += " submit save" * (self.entered and "click button" in done)
        done += " clear" * any(isinstance(step, s.Fill) for step in self.steps)

        def is_open(part: str) -> bool:
            wording = Goal(part).wording
            if lexicon.must_show(wording, done):
                return True
            telling = lexicon.telling(part)
            asks = lexicon.starts_with_one(wording) and not lexicon.is_light(wording)
            if part != self.goal.parts[-1] and _MEANS.fullmatch(part):
                return False
            return asks and lexicon.unmatched(telling, done) == telling

        return [part for part in self.goal.parts if view.stems(part) and is_open(part)]

    def ran(self, step: s.Step) -> None:
        """Cancelling a dialog takes back what was entered in it."""
        self.steps.append(step)
        self.stumbled = None
        target = step.target if isinstance(step, s.Click) else None
        names = target.name if isinstance(target, s.Target) else ()
        escape = isinstance(step, s.Press) and str(step.keys) == "escape"
        unasked = (str(name) for name in names if not self.goal.wants(str(name)))
        if (
            self._dialogs[-1]
            and self._cancellable
            and (escape or any(map(DECLINING.match, unasked)))
        ):
            del self.steps[self._dialog_from :]
