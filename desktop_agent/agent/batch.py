"""Runs a skill once for each row of a table."""

import dataclasses
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from desktop_agent.agent.ledger import Entry, Ledger
from desktop_agent.agent.script import Frame, Script, expand
from desktop_agent.errors import AgentError, BadInput, Problems, Refused, TaskFailed
from desktop_agent.events import RowEnded
from desktop_agent.runner import sheets
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import rows, variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import keys
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.store import Store

_MOST_ERRORS = 20


@dataclasses.dataclass(frozen=True)
class Each:
    """The rows to run a skill on, and how. Each field is an option of `skill run`."""

    rows: str | Path
    map: Mapping[str, str] = dataclasses.field(default_factory=dict)  # input: column
    out: str | Path | None = None
    key: str | None = None
    resume: bool = False
    restart: bool = False
    retry: Sequence[str] = ()
    keep_going: bool = False


class Batch:
    def __init__(
        self, program: Program, given: Mapping[str, Text], each: Each, store: Store, home: Path
    ) -> None:
        """Checks every row. Nothing is written until `run`."""
        self._program, self._given, self._each, self._home = program, given, each, home
        self.table = rows.read(Path(each.rows).expanduser(), program.skill, each.map)
        self._out = Path(each.out).expanduser().absolute() if each.out else None
        if self._out:
            sheets.check_format(self._out)
            if self._out.resolve() == self.table.path.resolve():
                raise BadInput(
                    "--out would replace the file of rows.", hint="Give it another name."
                )
        if (each.resume and each.restart) or (each.retry and not each.resume):
            raise BadInput("--retry goes with --resume, and --restart with neither.")
        self._ledger = Ledger(store, str(program.skill.path), self.table, each.key)
        if each.resume:
            self._ledger.resume()
            self._ledger.release(each.retry)
        elif not each.restart:
            self._ledger.refuse_to_repeat()
        self.due = [e for e in self._ledger.entries if e.status != "done" and not e.held]
        self._check_rows()

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(entry.status for entry in self._ledger.entries)
        return {status: counted[status] for status in ("done", "failed", "uncertain", "pending")}

    def frame(self, entry: Entry) -> Frame:
        cells = {name: Text.of(value) for name, value in self.table.inputs(entry.row).items()}
        return Frame(
            self._program,
            variables.for_skill(self._program.skill, {**self._given, **cells}, self._home),
        )

    def _check_rows(self) -> None:
        skill = self._program.skill
        for name, spec in skill.inputs.items():
            if spec.default is None and name not in (*self.table.columns, *self._given):
                raise BadInput(
                    f"{self.table.path.name} has no column for the input {name}.",
                    hint=f"Its columns are: {', '.join(self.table.headers)}\n"
                    f"Add --map {name}=COLUMN, or {name}=VALUE for all rows.",
                )
        errors = []
        for entry in self.due:
            try:
                for step in s.walk(expand(skill.steps, self.frame(entry), self._home)):
                    if isinstance(step, s.Press) and not step.keys.variables:
                        keys.chord(str(step.keys))
            except BadInput as error:
                errors.append(BadInput(f"{self.table.path.name}:{entry.row.line}: {error.message}"))
        if errors:
            more = [BadInput(f"and {len(errors) - _MOST_ERRORS} more")] * (
                len(errors) > _MOST_ERRORS
            )
            raise Problems([*errors[:_MOST_ERRORS], *more])

    def run(self, runner: Runner, script: Script) -> None:
        self._ledger.begin()
        runner.pictures = False
        try:
            if self.due:
                self._rows(runner, script)
        finally:
            if self._out:
                sheets.write(self._out, self._results(runner.secrets.redact))
        if (counts := self.counts)["done"] < len(self._ledger.entries):
            raise TaskFailed(
                "Rows: " + ", ".join(f"{n} {status}" for status, n in counts.items() if n) + ".",
                hint=self._advice(),
            )
        self._ledger.finish()

    def _rows(self, runner: Runner, script: Script) -> None:
        shared = self.frame(self.due[0])
        script.run_guarded(self._program.skill.setup, shared)
        finished = len(self._ledger.entries) - len(self.due)
        for count, entry in enumerate(self.due, finished + 1):
            frame = self.frame(entry)
            frame.variables.values = shared.variables.values | frame.variables.values
            try:
                self._row(runner, script, entry, frame)
            except TaskFailed as error:
                if not self._each.keep_going:
                    error.hint = f"{error.hint}\n{self._advice()}".strip()
                    raise
            finally:
                runner.on_input = lambda: None
                entry.outputs = frame.outputs
                entry.outputs, entry.error = runner.secrets.scrubbed((entry.outputs, entry.error))
                self._ledger.save(entry)
                runner.emit(
                    RowEnded(
                        entry.row.line,
                        entry.status,
                        count,
                        len(self._ledger.entries),
                        entry.outputs,
                        entry.error,
                    )
                )

    def _row(self, runner: Runner, script: Script, entry: Entry, frame: Frame) -> None:
        def before_input() -> None:
            """Written first, so that a row that is cut off after this point is known to be."""
            if entry.status == "pending" and not entry.acted:
                entry.status, entry.acted = "uncertain", True
                self._ledger.save(entry)

        entry.status, entry.error = "pending", None
        runner.on_input = before_input
        runner.conditions.restart()
        try:
            script.run(self._program.skill.steps, frame)
        except AgentError as error:
            entry.error = error.message
            if isinstance(error, TaskFailed | Refused | BadInput):
                entry.status = "failed"
            if isinstance(error, TaskFailed):
                script.recover(frame, error)
            raise
        entry.status = "done"

    def _advice(self) -> str:
        held = [self._ledger.name(entry) for entry in self._ledger.entries if entry.held]
        if not held:
            return "Go on with: --resume"
        retries = " ".join(f"--retry {shlex.quote(name)}" for name in held[:10])
        return (
            "A row that had already acted may have had its effect. "
            f"Check, and to run it again add: --resume {retries}"
        )

    def _results(self, redact: Callable[[str], str]) -> Iterator[list[str]]:
        names = self._program.outputs
        taken = set(map(rows.simplified, self.table.headers))
        yield [
            *self.table.headers,
            *(
                f"run_{n}" if rows.simplified(n) in taken else n
                for n in ("status", *names, "error")
            ),
        ]
        for entry in self._ledger.entries:
            outputs = (entry.outputs.get(name, "") for name in names)
            texts = (o if isinstance(o, str) else "\n".join(o) for o in outputs)
            yield [*map(redact, entry.row.cells), entry.status, *texts, entry.error or ""]
