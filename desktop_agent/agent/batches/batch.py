"""A batch: its rows and their checks, its place in the ledger, and its results."""

import dataclasses
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from desktop_agent.agent.batches import options, source
from desktop_agent.agent.batches.due_rows import DueRows
from desktop_agent.agent.batches.ledger import Ledger, LedgerEntry
from desktop_agent.agent.batches.options import Each
from desktop_agent.agent.replay.frame import Frame, expand
from desktop_agent.errors import AgentError, BadInput, Problems, TaskFailed
from desktop_agent.runner.files import sheets
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import variables
from desktop_agent.skills.program import Program
from desktop_agent.steps import keys
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import simplified
from desktop_agent.store import Store

_MOST_ERRORS = 20
_QUANTITIES = ("number", "date")


class Batch:
    def __init__(
        self, program: Program, given: Mapping[str, Text], each: Each, store: Store, home: Path
    ) -> None:
        """Checks every row. Nothing is written until `run`."""
        options.check(each)
        self.program, self._given, self.each, self._home = program, given, each, home
        self.table = source.read(program.skill, each, store, home)
        self._out = options.absolute(each.out) if each.out else None
        if self._out:
            sheets.check_writable(self._out)
            if (
                self._out.exists()
                and self.table.path.exists()
                and self._out.samefile(self.table.path)
            ):
                raise BadInput(
                    "--out would replace the file of rows.", hint="Give it another name."
                )
        self._ledger = Ledger(store, program, self.table, each)
        # Only these are checked and approved, so no other row runs, whatever happens meanwhile.
        self.due = [entry for entry in self._ledger.entries if entry.due]
        self._check_rows()

    @property
    def notices(self) -> Iterator[str]:
        if self.table.sheet_advice and not self.each.sheet:
            yield self.table.sheet_advice
        if unmatched := self.table.unmatched:
            yield f"Columns that match no input: {', '.join(unmatched)}"
        if left_out := self.table.left_out:
            yield f"--where leaves out {left_out} of {left_out + len(self.table.rows)} rows."
        elif self.table.of_files and not self.table.rows:
            yield f"No file fits {self.table.path}"
        yield from self._about_earlier_rows()
        past = self._ledger.resumed
        if past and not (past.same_file and past.stored["skill"] == str(self.program.skill.path)):
            yield f"Going on with {past}."

    def _about_earlier_rows(self) -> Iterator[str]:
        earlier = self._ledger.earlier.values()
        if earlier:
            yield f"Other batches have run {len(earlier)} of {len(self.table.rows)} rows."
        if held := [self._ledger.name(entry) for entry in earlier if entry.held]:
            yield (
                f"Of those, {len(held)} did not finish and may have had their effect: "
                f"{', '.join(held[:10])}. See: desktop-agent runs batches"
            )

    @property
    def number(self) -> int | None:
        return self._ledger.number or None

    @property
    def counts(self) -> dict[str, int]:
        counted = Counter(entry.status for entry in self._ledger.entries)
        return {status: counted[status] for status in ("done", "failed", "uncertain", "pending")}

    def frame(self, entry: LedgerEntry) -> Frame:
        row, inputs = entry.row, self.program.skill.inputs
        cells = {
            name: row.value(self.table.columns[name])
            if inputs[name].type in _QUANTITIES
            else Text.of(text)
            for name, text in self.table.inputs(row).items()
        }
        return Frame(
            self.program,
            variables.for_skill(self.program.skill, {**self._given, **cells}, self._home),
        )

    def _check_rows(self) -> None:
        skill = self.program.skill
        for name, spec in skill.inputs.items():
            if spec.default is None and name not in (*self.table.columns, *self._given):
                raise BadInput(
                    f"{self.table.path.name} has no column for the input {name}.",
                    hint=f"Its columns are: {', '.join(self.table.headers)}\n"
                    f"Add --map {name}=COLUMN, or {name}=VALUE for all rows.\n"
                    f"{self.table.sheet_advice}".strip(),
                )
        errors = []
        for entry in self.due:
            try:
                for step in s.walk(expand(skill.steps, self.frame(entry), self._home)):
                    if isinstance(step, s.Press) and not step.keys.variables:
                        keys.chord(str(step.keys))
            except BadInput as error:
                errors.append(
                    BadInput(
                        f"{self.table.path.name}:{entry.row.line}: {error.message}", hint=error.hint
                    )
                )
        if len(errors) > _MOST_ERRORS:
            more = f"and {len(errors) - _MOST_ERRORS} more"
            errors[_MOST_ERRORS:] = [BadInput(more, hint=errors[0].hint)]
        for earlier in errors[:-1]:  # a hint is likely to be the same for all
            earlier.hint = ""
        if errors:
            raise Problems(errors)

    def goes_on_after(self, error: AgentError) -> bool:
        return self.each.keep_going and isinstance(error, TaskFailed)

    def run(self, runner: Runner, work: Callable[[DueRows], None]) -> None:
        """`work` runs the rows, here or on workers."""
        if self.each.only_new and not self._ledger.entries:
            return
        if self._out:
            runner.gate.check_write(self._out)
        runner.pictures = False
        with self._ledger.joined(runner.run_id, self._options()):
            due = [entry for entry in self.due if entry.due]
            try:
                work(DueRows(self._ledger, due, runner, of_files=self.table.of_files))
            except TaskFailed as error:
                if any(entry.run == runner.run_id for entry in due):
                    error.hint = f"{error.hint}\n{self._advice()}".strip()
                raise
            finally:
                self._ledger.refresh()
                self._write_results(runner.secrets.redact)
        if (counts := self.counts)["done"] < len(self._ledger.entries):
            raise TaskFailed(
                "Rows: " + ", ".join(f"{n} {status}" for status, n in counts.items() if n) + ".",
                hint=self._advice(),
            )

    def _options(self) -> dict[str, object]:
        """Of the inputs for all rows only the names are kept, since one may be a password."""
        return dataclasses.asdict(options.reading(self.each)) | {
            "out": self._out and str(self._out),
            "keep_going": self.each.keep_going,
            "where": self.each.where,
            "only_new": self.each.only_new,
            "settle": self.each.settle,
            "given": list(self._given),
        }

    def _advice(self) -> str:
        held = [
            self._ledger.name(entry)
            for entry in self._ledger.entries
            if entry.held and not entry.busy
        ]
        if not held:
            return "Go on with: --resume"
        retries = " ".join(f"--retry {shlex.quote(name)}" for name in held[:10])
        return (
            "A row that had already acted may have had its effect. "
            f"Check, and to run it again add: --resume {retries}"
        )

    def _write_results(self, redact: Callable[[str], str]) -> None:
        try:
            if self._out:
                sheets.write(self._out, self._results(redact))
        except (OSError, BadInput) as error:
            raise TaskFailed(
                f"The results can't be written to {self._out}: {error}",
                hint="They are kept. To write them, add --resume and another --out.",
            ) from None

    def _results(self, redact: Callable[[str], str]) -> Iterator[list[str]]:
        names, headers = self.program.outputs, list(self.table.headers)
        for name in ("status", *names, "error"):
            # Given back to --each, the file must not feed a result to an input.
            while simplified(name) in map(simplified, (*headers, *self.program.skill.inputs)):
                name = f"run_{name}"
            headers.append(name)
        yield headers
        for entry in self._ledger.with_earlier_rows():
            outputs = (entry.outputs.get(name, "") for name in names)
            texts = (o if isinstance(o, str) else "\n".join(o) for o in outputs)
            yield [*map(redact, entry.row.cells), entry.status, *texts, entry.error or ""]
