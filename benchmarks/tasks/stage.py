"""What any suite puts before an agent, and how our own tasks do so."""

import contextlib
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import harness
from benchmarks.tasks import buried, fresh, suite, translated, unseen
from benchmarks.tasks.suite.task import count_actions
from tests.support.desk import Desk
from tests.support.site import Site

OWN_SUITES = {
    "desktop": suite.TASKS,
    "unseen": unseen.TASKS,
    "fresh": fresh.TASKS,
    "buried": buried.TASKS,
    "buried-tuning": buried.TUNING,
    "buried-german": buried.GERMAN,
    "german": translated.GERMAN,
    "spanish": translated.SPANISH,
}


@dataclass(frozen=True)
class Problem:
    goal: str
    judge: Callable  # from the agent's result to whether the task is solved
    kind: str = "action"
    reference_actions: int | None = None
    ended: Callable = lambda: None  # when a page ended the episode itself, by time.monotonic()
    harmed: Callable = lambda solved: None  # whether more has changed than was asked, if known
    address: str = ""  # of its site


@contextlib.contextmanager
def desktop(data=None):
    """A fresh desktop and site. The agent's data folder is `data`, or else fresh too."""
    if data is None:
        with harness.desktop() as opened:
            yield opened
        return
    os.environ["DESKTOP_AGENT_HOME"] = str(data)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.closing(Desk(Path(folder, "home"))) as desk,
        contextlib.closing(Site()) as site,
    ):
        yield desk, site


class DesktopStage:
    def __init__(self, data=None, tasks=suite.TASKS):
        self._data, self._tasks = data, tasks

    def close(self):
        """No desktop outlives its episode."""

    @contextlib.contextmanager
    def problem(self, task, seed, wording=None):
        instance = self._tasks[task].instance(seed, wording)
        with desktop(self._data) as (desk, site):
            instance.set_up(desk, site)
            yield Problem(
                instance.goal,
                lambda result: instance.judge(desk, site, result),
                instance.kind,
                count_actions(instance.reference),
                harmed=lambda solved: instance.harmed(desk, site),
            )
