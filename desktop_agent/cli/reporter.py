"""Shows a run's events as plain lines, or as JSON."""

import contextlib
import sys
from typing import TYPE_CHECKING, Never

from desktop_agent import events
from desktop_agent.cli import output
from desktop_agent.cli.output import out, say
from desktop_agent.steps.printer import quote

if TYPE_CHECKING:
    from tqdm import tqdm


def show_learned(event: events.Learned) -> None:
    say(f"{'Improved' if event.improved else 'Learned'} the skill {event.skill}: {event.path}")
    for remark in event.remarks:
        say(f"  {remark}", output.YELLOW)
    if event.diff:
        say(event.diff, output.DIM)


class Reporter:
    def __init__(self, as_json: bool, *, batch: bool = False) -> None:
        self._as_json, self._batch = as_json, batch
        self._bar: tqdm[Never] | None = None
        self._has_answered = False  # before the result
        self._is_an_edit = False  # which has no steps to sum up
        self._rows_done = 0  # by this run
        self.result: events.Result | None = None

    def __call__(self, event: events.Event) -> None:
        if event.live:
            return
        if isinstance(event, events.Result):
            self.result = event
            if self._bar:
                self._bar.close()
        if self._as_json:
            output.out_json(event.as_json())
        else:
            self._show(event)

    def paused(self) -> contextlib.AbstractContextManager[object]:
        """Takes the progress bar off the terminal while something else is written."""
        return self._bar.external_write_mode(sys.stderr) if self._bar else contextlib.nullcontext()

    def _show(self, event: events.Event) -> None:
        match event:
            case events.Started(_, command):
                self._is_an_edit = command == "edit"
            case events.Notice(text):
                with self.paused():
                    say(text, output.YELLOW)
            case events.Thinking(model, doing) if not self._batch:
                say(f"  {model} is {doing}…", output.DIM)
            case events.StepEnded(step, status, seconds) if not self._batch:
                mark, colour = ("✓", "") if status == "done" else ("✗", output.RED)
                say(f"{mark} {step}  ({seconds:.1f} s)", colour)
            case events.Outlined(done, left):
                marked = [*(f"  [x] {goal}" for goal in done), *(f"  [ ] {goal}" for goal in left)]
                say("\n".join(marked), output.DIM)
            case events.Practised(task, attempt, verdict):
                say((f"{task}\n" if attempt == 1 else "") + f"  try {attempt}: {verdict}")
            case events.Explored(trail, controls, left):
                where = " > ".join(trail) or "The main window"
                say(f"{where}  ({controls} controls so far, {left} commands to go)", output.DIM)
            case events.Recalled(skill, inputs):
                given = "".join(f" {name}={quote(value)}" for name, value in inputs.items())
                say(f"Using the skill {skill}{given}", output.DIM)
            case events.Reached(answer) if answer is not None:
                out(answer)
                sys.stdout.flush()
                self._has_answered = True
            case events.Reached():
                say("The goal is reached.", output.GREEN)
            case events.Learned():
                show_learned(event)
            case events.Repaired(skill, diff, version):
                saved = f", saved as version {version}" if version else ""
                say(f"Repaired {skill}{saved}:\n{diff}", output.YELLOW)
            case events.Paused(file, line, step, error):
                with self.paused():
                    say(f"\n{file}:{line}: {step}", output.BOLD)
                    if error:
                        say(error, output.RED)
            case events.DryRun(steps, row):
                out("\n".join([f"# row on line {row}", *steps] if row else steps))
            case events.RowEnded():
                self._row(event)
            case events.Result():
                self._result(event)

    def _row(self, event: events.RowEnded) -> None:
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                total=event.total, initial=event.finished - 1, unit="row", disable=None
            )
        self._bar.update()
        self._rows_done += event.status == "done"
        if event.status != "done":
            with self.paused():
                say(
                    f"{event.file or f'line {event.row}'}: {event.status}: {event.error}",
                    output.RED,
                )

    def _result(self, result: events.Result) -> None:
        if self._has_answered:
            self._has_answered = False
        elif result.answer is not None:
            out(result.answer)
        else:
            for name, value in result.outputs.items():
                out(f"{name}: {value if isinstance(value, str) else ', '.join(value)}")
        if result.tokens:
            counts = ", ".join(f"{count:,} {kind}" for kind, count in result.tokens.items())
            say(f"Tokens: {counts}.", output.DIM)
        if result.error:
            say(result.error, output.RED)
            for heading, lines in result.loose_ends.items():
                say("\n  ".join([heading, *lines]))
        elif result.run and not self._is_an_edit:
            number, unit = (self._rows_done, "row") if result.rows else (result.steps, "step")
            count = f"{number} {unit}{'s' if number != 1 else ''}"
            if result.rows and (others := result.rows["done"] - number):
                count += f" (besides {others} in other runs)"
            verified = "verified" if result.verified else "outcome not verified"
            say(f"Done: {count} in {result.seconds:.1f} s, {verified}.", output.GREEN)
            for check in result.evidence:
                say(f"  Seen: {check}", output.DIM)
