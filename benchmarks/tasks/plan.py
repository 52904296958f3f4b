"""Which episodes a run is made of."""

from dataclasses import dataclass

from benchmarks.tasks import miniwob, suite, web
from benchmarks.tasks.stage import OWN_SUITES

WEB_SUITES = {"web": web.TASKS, "web-kept": web.KEPT}
SUITES = {
    "miniwob": miniwob.TASKS,
    **{name: list(tasks) for name, tasks in OWN_SUITES.items()},
    **WEB_SUITES,
}
_TUNED_ON = ("miniwob", "desktop", "unseen", "web")
PASSES = ("plain", "no-skills", "mapped", "bundled", "library")
_ONLY_ON = {
    "plain": ["miniwob"],
    "mapped": ["buried", "buried-tuning", "buried-german"],
    "bundled": ["desktop"],
    "library": ["desktop"],
}
LEARNING = "learning"  # fills the library, before the pass that uses it
FINAL = 1_000_000  # seeds from here up are for published figures, and those below for tuning
# Seeds for each task in a final run. The other suites take one.
_REPEATS = {"miniwob": 3, "desktop": 2, "unseen": 2, "fresh": 2}
# Every kind of control and every application once, from easy to hard.
SUBSET = (
    "click-link", "click-checkboxes", "login-user", "click-dialog-2", "multi-orderings",
    "choose-list", "click-tab-2", "click-menu", "enter-date", "copy-paste", "read-table",
    "search-engine", "use-spinner", "email-inbox-delete",
    "add-to-list", "rewrite-note", "rename-file", "rename-missing-file", "update-price",
    "export-pdf", "multiply", "change-newsletters", "read-order-total", "redeem-voucher",
)  # fmt: skip


@dataclass(frozen=True)
class Episode:
    suite: str
    mode: str  # the pass
    task: str
    seed: int

    @property
    def wording(self):
        """A skill is learnt from the first wording, and tried on the others."""
        if self.suite != "desktop" or self.mode not in (LEARNING, "library"):
            return None
        others = len(suite.TASKS[self.task].wordings) - 1
        return 0 if self.mode == LEARNING else 1 + (self.seed + len(self.task)) % others


def default_suites(final, with_web):
    """Only a final run plays the held-out and translated suites without being asked to."""
    usual = [name for name in SUITES if name != "buried-german"]  # which needs another LANG
    return [name for name in (usual if final else _TUNED_ON) if with_web or name not in WEB_SUITES]


def episodes(tasks, passes, first_seed, repeats, final, learn):
    """`tasks` has the names for each suite. A pass's episodes stay together, for the caches."""
    first = first_seed + FINAL * final
    for name, chosen in tasks.items():
        count = repeats or (_REPEATS.get(name, 1) if final else 1)
        for mode in (mode for mode in PASSES if mode in passes):
            if name not in _ONLY_ON.get(mode, [name]):
                continue
            if mode == "library" and learn:
                yield from (Episode(name, LEARNING, task, -1 - FINAL * final) for task in chosen)
            for seed in range(first, first + count):
                yield from (Episode(name, mode, task, seed) for task in chosen)
