"""What a schedule runs, when, and who is told."""

import dataclasses
import json
from dataclasses import dataclass, field
from typing import Any

from desktop_agent.agent.batches import Each
from desktop_agent.desktop.sandbox import is_available


@dataclass(frozen=True)
class Job:
    skill: str  # its file
    folder: str  # that relative paths start from
    inputs: dict[str, str] = field(default_factory=dict)
    at: str | None = None  # with none, it runs when its rows change
    rows: dict[str, Any] | None = None  # the fields of an `Each`
    late: float | None = None  # minutes after which a missed time is skipped
    sandbox: bool = False
    own_desktop: bool = False  # the user has asked for that
    sandbox_home: str | None = None
    idle: float = 120  # seconds for which the user must have left their own desktop alone
    model: str | None = None
    base_url: str | None = None
    notify: list[str] = field(default_factory=list)  # the secrets that hold the addresses
    quiet: bool = False  # only what goes wrong is reported

    @property
    def each(self) -> Each | None:
        return Each(**self.rows) if self.rows else None

    @property
    def trigger(self) -> str:
        if self.at or not self.rows:
            return self.at or ""
        rows = self.rows["rows"]
        return f"new files in {rows}" if "*" in rows else f"new rows in {rows}"

    def placed(self, *, needs_screen: bool) -> "Job":
        """In a sandbox if it needs a screen, unless there is none or the user wants none."""
        wanted = needs_screen and is_available() and not self.own_desktop
        return dataclasses.replace(self, sandbox=self.sandbox or wanted)

    def as_json(self) -> str:
        return json.dumps(dataclasses.asdict(self))
