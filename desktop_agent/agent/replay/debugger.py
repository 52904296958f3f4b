"""Pauses a skill before a step or at a failure, and takes commands from the person who runs it."""

import dataclasses
from collections.abc import Iterator

from desktop_agent.agent import looking
from desktop_agent.agent.replay.changes import Changes
from desktop_agent.agent.replay.interpreter import Interpreter
from desktop_agent.agent.replay.supervisor import Jump, Next, Position, Supervisor
from desktop_agent.errors import BadInput, Refused, Stopped, TaskFailed, suggest
from desktop_agent.events import Notice, Paused
from desktop_agent.runner.runner import Runner
from desktop_agent.skills import program
from desktop_agent.steps import parser, printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Cells, meaning_of

_HELP = """\
next, or Enter   run this step, and pause before the one after it
retry, continue  run this step, and go on
skip             leave this step out
try STEP         run a step of your own, and stay here
fix STEP         run this step in its place; if it works, it is saved in the skill
from LINE        go on from another line
vars             show the variables
look [WORDS]     list the targets in the window, or those that hold these words
quit             end the run"""
_BEFORE = "next, continue, skip, try STEP, fix STEP, from LINE, vars, look, quit?"
_FAILED = "retry, skip, try STEP, fix STEP, from LINE, vars, look, quit?"
_COMMANDS = ("next", "continue", "retry", "skip", "vars", "look", "quit", "try", "fix", "from")
_SHORT = {"": "next"} | {command[0]: command for command in _COMMANDS[:7]}


@dataclasses.dataclass(frozen=True)
class Debug:
    """Each field is an option of `skill run`."""

    step: bool = False
    pause_on_failure: bool = False
    from_line: int | None = None


class Debugger(Supervisor):
    def __init__(
        self, runner: Runner, interpreter: Interpreter, changes: Changes, *, stepping: bool
    ) -> None:
        self._runner, self._interpreter, self._changes = runner, interpreter, changes
        self._stepping, self._count = stepping, 0

    def instead_of(self, step: s.Step) -> s.Step:
        return next(iter(self._changes.instead_of(step) or ()), step)

    def before(self, at: Position) -> Next:
        if not self._stepping:
            return Next.RUN
        return self._pause(at, None) or Next.RUN

    def failed(self, at: Position, failure: TaskFailed) -> Next | None:
        return self._pause(at, failure)

    def _pause(self, at: Position, failure: TaskFailed | None) -> Next | None:
        runner, step = self._runner, self.instead_of(at.step)
        shown = printer.line(s.bind(step, at.frame.variables.known))
        file, line = at.step.place[:2] if at.step.place else ("", 0)
        error = f"{failure.message}\n{failure.hint}".strip() if failure else None
        runner.emit(Paused(file, line, shown, error))
        while True:
            said = runner.gate.prompt(lambda user: user.ask(_FAILED if failure else _BEFORE, False))
            word, _, rest = said.strip().partition(" ")
            if not word and failure:  # running a step again may repeat its effect: say so in a word
                continue
            if (word := _SHORT.get(word, word)) == "quit":
                if failure:
                    return None
                raise Stopped("Stopped in the debugger.")
            try:
                if what_next := self._obey(word, rest.strip(), at):
                    return what_next
            except (BadInput, TaskFailed, Refused) as problem:
                for each in getattr(problem, "errors", [problem]):
                    self._say(f"{each.message}\n{each.hint}".strip())

    def _obey(self, word: str, rest: str, at: Position) -> Next | None:
        """None if the run stays paused."""
        match word:
            case "next" | "continue":
                self._stepping = word == "next"
                return Next.RUN
            case "retry":
                return Next.RUN
            case "skip":
                return Next.SKIP
            case "try":
                self._grant(step := self._parsed(rest))
                self._interpreter.run_aside([step], at.frame)
            case "fix":
                self._fix(self._parsed(rest), at)
                return Next.SKIP
            case "from":
                raise Jump(_position_of(rest, at))
            case "vars":
                self._say("\n".join(_variables(at)) or "No variable has a value yet.")
            case "look":
                targets = (e.target for e in looking.look(self._runner, None, None).elements)
                fitting = (each for each in targets if rest.casefold() in each.casefold())
                self._say("\n".join(fitting) or "Nothing like that is in the window.")
            case _:
                self._say(suggest(word, _COMMANDS) or _HELP)
        return None

    def _parsed(self, line: str) -> s.Step:
        self._count += 1
        if not (steps := parser.parse(line, f"debugger {self._count}")):
            raise BadInput("Write a step after that word.", hint='Such as: try click button "OK"')
        if any(isinstance(step, s.Use | s.Done) for step in s.walk(steps)):
            raise BadInput("`use` and `done` can't be run from here.")
        return steps[0]

    def _grant(self, step: s.Step) -> None:
        """It was typed by the person who would be asked, so only a risk is asked about."""
        self._runner.gate.grant(list(s.walk((step,))), set())

    def _fix(self, step: s.Step, at: Position) -> None:
        if isinstance(at.step, s.Block) or isinstance(step, s.Block):
            raise BadInput("A block can't be fixed from here.", hint="Edit the skill's file.")
        skill, step = at.frame.program.skill, _with_variables_kept(step, at)
        program.link(self._changes.applied(skill, at.step, [step]))
        self._grant(step)
        self._interpreter.run_instead(step, at)
        self._changes.add(skill, at.step, [step])
        if lost := [each for each in s.variables(at.step) if each not in s.variables(step)]:
            names = ", ".join(str(Text.of(each)) for each in lost)
            self._say(
                f"This step no longer uses {names}, so every run will get the value that you "
                "typed. If that is not meant, edit the skill."
            )

    def _say(self, text: str) -> None:
        self._runner.emit(Notice(text))


def _with_variables_kept(fix: s.Step, at: Position) -> s.Step:
    """A pause shows its step with the values put in. Whoever copies one into a fix means the
    variable, and not this run's value for all runs."""
    typed, used = [str(text) for text in s.texts(fix)], set(s.variables(fix))
    written = {
        str(text.bind(at.frame.variables.known)): text
        for text in s.texts(at.step)
        if text.variables and used.isdisjoint(text.variables)
    }
    return s.with_texts(
        fix, lambda text: written.get(str(text), text) if typed.count(str(text)) == 1 else text
    )


def _variables(at: Position) -> Iterator[str]:
    for name, value in at.frame.variables.values.items():
        if isinstance(row := meaning_of(value), Cells):
            for header, cell in zip(row.headers, row.values, strict=False):
                yield f"{name}, {header}: {printer.brief(str(cell))}"
        else:
            yield f"{name}: {printer.brief(str(value), 500)}"


def _position_of(line: str, at: Position) -> Position:
    """Of a step in the same skill, and in a block that is running."""
    reachable: dict[str, Position] = {}
    outer: Position | None = at
    while outer and outer.frame is at.frame:
        for index, step in enumerate(outer.block):
            if step.place:
                reachable.setdefault(str(step.place.line), dataclasses.replace(outer, index=index))
        outer = outer.outer
    if line not in reachable:
        lines = ", ".join(sorted(reachable, key=int))
        raise BadInput(f"From here, the run can go on from these lines: {lines}")
    return reachable[line]
