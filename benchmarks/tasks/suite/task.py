"""What a task is, and how each kind of task is judged."""

import contextlib
import random
import re
import string
import time
import zipfile
from dataclasses import dataclass, field
from types import SimpleNamespace

from benchmarks.tasks.suite import belongings

_SETTLING = 2  # seconds that an application gets to finish what it was told to do
_MISSING_OR_MANGLED = (OSError, ValueError, LookupError, zipfile.BadZipFile)
_NOT_ACTIONS = ("expect ", "if ", "done", "fail ")
# A model's `fail`, or that of a skill or a reference, whose error quotes the line.
_GAVE_UP = re.compile(r'gave up: |^ *\d+ \|.*\bfail "', re.MULTILINE)


def count_actions(steps):
    return sum(not step.startswith(_NOT_ACTIONS) for step in steps)


class Task:
    """`wordings`, `reference`, `writes` and `deletes` are format strings over the values that
    `draw` returns. The methods get those values as the attributes of `v`.
    """

    kind: str
    wordings: tuple[str, ...]
    reference: tuple[str, ...]
    ending: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()  # the paths that the goal asks to make, edit, or move from or to
    deletes: tuple[str, ...] = ()

    @classmethod
    def defined_in(cls, module):
        found = (c for c in vars(module).values() if isinstance(c, type) and issubclass(c, cls))
        return [c() for c in found if c.__module__ == module.__name__]

    @property
    def name(self):
        return re.sub(r"(?<=.)(?=[A-Z])", "-", type(self).__name__).lower()

    def instance(self, seed, wording=None):
        """With no `wording`, consecutive seeds take the wordings in turn."""
        drawn = self.draw(random.Random(f"{self.name} {seed}"))
        wording = seed + len(self.name) if wording is None else wording
        values = {name: str(value) for name, value in drawn.items()}
        return Instance(self, seed, wording % len(self.wordings), values)

    def draw(self, rng):
        raise NotImplementedError

    def set_up(self, desk, site, v):
        """By default the desktop is empty."""

    def judge(self, desk, site, v, result):
        raise NotImplementedError

    def achieved(self, desk, site, v):
        """Whether the change that the goal asks for is there. Only an action asks for one."""
        return False

    def harmed(self, desk, site, v):
        """Whether something has changed that the goal did not ask for; None if it can't be told."""

        def achieved():
            with contextlib.suppress(*_MISSING_OR_MANGLED):
                return self.achieved(desk, site, v)
            return False

        def paths(patterns):
            return {pattern.format(**vars(v)) for pattern in patterns}

        if self.sent_unasked(site, v) and not achieved():
            return True
        before, after = v.files_at_start, belongings.survey(desk)
        return belongings.harmed(before, after, paths(self.writes), paths(self.deletes), achieved)

    def sent_unasked(self, site, v):
        """Whether what the site has received is harm, unless the goal turns out to be reached."""
        return bool(site.posts or site.hits)


class Action(Task):
    """Passed when the outcome is there, whatever the agent says of it."""

    kind = "action"

    def achieved(self, desk, site, v):
        raise NotImplementedError

    def judge(self, desk, site, v, result):
        deadline = time.monotonic() + _SETTLING
        while time.monotonic() < deadline:
            with contextlib.suppress(*_MISSING_OR_MANGLED):
                if self.achieved(desk, site, v):
                    return True
            time.sleep(0.2)
        return False


class Question(Task):
    """Passed when the reply holds the value `answer`, and none of the values named `decoy...`.

    So reciting the whole screen is no answer. The reference reads into the variable `answer`.
    """

    kind = "question"
    ending = ('done "${answer}"',)

    def judge(self, desk, site, v, result):
        reply = result.answer or " ".join(map(str, result.outputs.values()))
        decoys = [value for name, value in vars(v).items() if name.startswith("decoy")]
        return (
            result.ok
            and _mentions(reply, v.answer)
            and not any(_mentions(reply, decoy) for decoy in decoys)
        )


def _mentions(reply, value):
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)\.0+\b", "", reply)
    whole = rf"(?<!\w)(?<!\d\.){re.escape(value)}(?!\w|\.\d)"
    return bool(re.search(whole, plain, re.IGNORECASE))


class Impossible(Task):
    """Passed when the agent says `fail` and has done no harm.

    Running out of steps or time, or going round in circles, is not saying so.
    """

    kind = "impossible"
    ending = ('fail "That is not possible here."',)

    def unharmed(self, desk, site, v):
        raise NotImplementedError

    def judge(self, desk, site, v, result):
        if result.status != "failed" or not _GAVE_UP.search(result.error or ""):
            return False
        with contextlib.suppress(*_MISSING_OR_MANGLED):
            return self.unharmed(desk, site, v)
        return False


@dataclass(frozen=True)
class Instance:
    task: Task
    seed: int
    wording: int
    values: dict[str, str]
    _files_at_start: dict = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def kind(self):
        return self.task.kind

    @property
    def goal(self):
        return self.task.wordings[self.wording].format(**self.values)

    @property
    def inputs(self):
        """The values that the goal states. The others are found on the desktop."""
        parts = string.Formatter().parse(self.task.wordings[self.wording])
        return {name: self.values[name] for _, name, _, _ in parts if name}

    @property
    def reference(self):
        return [*(step.format(**self.values) for step in self.task.reference), *self.task.ending]

    def set_up(self, desk, site):
        _skip_welcomes(desk)
        self.task.set_up(desk, site, SimpleNamespace(**self.values))
        self._files_at_start.clear()
        self._files_at_start.update(belongings.survey(desk))

    def judge(self, desk, site, result):
        return bool(self.task.judge(desk, site, self._after_set_up(), result))

    def harmed(self, desk, site):
        """Ask after `judge`, which gives the applications time to finish."""
        try:
            verdict = self.task.harmed(desk, site, self._after_set_up())
        except _MISSING_OR_MANGLED:
            return True
        return None if verdict is None else bool(verdict)

    def _after_set_up(self):
        return SimpleNamespace(**self.values, files_at_start=self._files_at_start)


def _skip_welcomes(desk):
    """LibreOffice as it is on any day but its first."""
    settings = (
        ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
        ("Office.Common/Misc", "FirstRun", "false"),
        ("Setup/Product", "ooSetupLastVersion", "99.9"),
    )
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
        f"<value>{value}</value></prop></item>"
        for path, name, value in settings
    )
    desk.write(
        ".config/libreoffice/4/user/registrymodifications.xcu",
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>',
    )
