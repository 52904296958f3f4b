"""Reads the run log for the screens, through a connection of its own."""

from collections.abc import Sequence
from contextlib import closing
from sqlite3 import Row

from desktop_agent.memory.runlog import RunLog
from desktop_agent.store import Store

_NEWEST = 1000


def runs() -> Sequence[Row]:
    with closing(Store()) as store:
        return RunLog(store).runs(_NEWEST)


def steps(run: str) -> Sequence[Row]:
    with closing(Store()) as store:
        return RunLog(store).steps(run)
