"""What a planner may know of the desktop."""

import zlib
from collections.abc import Sequence

from desktop_agent.agent.goal.plan.written_files import WrittenFiles
from desktop_agent.planner import sight
from desktop_agent.planner.situation import Situation
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.rules import Denied
from desktop_agent.safety.scope import Scope
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot, Window
from desktop_agent.steps import syntax as s

_PAGE_DELAY = 3  # seconds


class Observer:
    def __init__(self, runner: Runner, scope: Scope, steps: Sequence[s.Step]) -> None:
        """`steps` are those that have run. It grows."""
        self._runner, self._scope = runner, scope
        self._files = WrittenFiles(runner.desktop.home, steps)
        self._last: Snapshot | None = None

    def situation(self) -> Situation:
        runner = self._runner
        snapshot = self._last = self._look()
        if snapshot:
            self._scope.saw(snapshot)
        family = runner.workspace.family()
        others = [w for w in runner.workspace.windows() if w not in family and not w.dialog]
        pages = tuple(e for e in snapshot.elements if e.url) if snapshot else ()
        here = Intent(s.Done(), True, snapshot.window if snapshot else None, snapshot, pages)
        just_written = self._files.look(snapshot)
        return Situation(
            snapshot,
            runner.desktop.menus(snapshot) if snapshot else [],
            list(filter(self._readable, others)),
            runner.desktop.applications(),
            runner.desktop.home,
            runner.secrets.offered(here, self._scope),
            self._files.written,
            just_written,
        )

    def _look(self) -> Snapshot | None:
        """Between two pages a browser shows none for a moment, and then one that is not whole."""
        snapshot, last = None, self._last
        for _ in self._runner.workspace.cancel.attempts(_PAGE_DELAY, every=0.1):
            try:
                snapshot = self._runner.survey()
            except Denied:
                return None  # the model may still open or focus another window
            if not (snapshot and last and last.address and last.window.id == snapshot.window.id):
                break
            if snapshot.dialogs or (snapshot.address and not snapshot.loading):
                break
        return snapshot

    def state(self, snapshot: Snapshot | None, *, pixels: bool) -> object:
        """Equal for two screens that a model can't tell apart."""
        drawn = sight.holes(snapshot) if pixels else []
        sums = [zlib.crc32(self._runner.desktop.screenshot(box).tobytes()) for box in drawn]
        if not snapshot:
            return None
        return view.fingerprint(snapshot), *sums, *(e.style for e in snapshot.elements)

    def _readable(self, window: Window) -> bool:
        try:
            self._runner.gate.check_reading(Intent(s.Read(s.Target("window"), ""), window=window))
        except Denied:
            return False
        return True
