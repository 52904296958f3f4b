"""`skill edit --ask`: a capable model changes a skill as the user says."""

from collections.abc import Iterator
from dataclasses import dataclass

from desktop_agent.agent import escalation
from desktop_agent.agent.learn import conversation, earlier_runs, run_in_words, trial, writer
from desktop_agent.agent.learn.conversation import NoSkill, Written
from desktop_agent.agent.learn.recorded_world import Differs, Outside
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput, Refused, TaskFailed
from desktop_agent.events import Learned, Notice
from desktop_agent.planner import prompts
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.past_screen import NotRecorded
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.approver import ShownStep
from desktop_agent.safety.gate import Declined
from desktop_agent.safety.hiding import HIDDEN
from desktop_agent.skills import file, library, program, writing
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


@dataclass
class Editing:
    session: Session
    old: Program
    words: str

    def __call__(self, runner: Runner, result: dict[str, object]) -> None:
        session, old = self.session, self.old
        if not (session.yes or runner.gate.attended):
            hint = "Run it from a terminal, or add --yes. `skill revert` undoes a change."
            raise Refused("A change needs your approval, and there is nobody to ask.", hint=hint)
        name, versions = library.name_of(old.skill.path), library.Versions(session.store)
        self._path, self._outside = versions.path(name), Outside(runner.cancel.check)
        self._runs = list(earlier_runs.of(session.store, old, self._outside))
        new, effects = self._written(runner)
        if not (diff := writing.diff(old.skill.source, new.skill.source, self._path.name)):
            runner.emit(Notice("Nothing changed."))
            return
        for effect in effects or ["No recorded run could show whether the new steps work."]:
            runner.emit(Notice(effect))
        self._approve(runner, diff)
        if old.skill.path.read_bytes() != old.skill.source:
            raise BadInput(f"{old.skill.path} was changed meanwhile, so nothing was saved.")
        versions.save(name, new.skill.source, "changed in words")
        runner.emit(Learned(old.skill.name, str(self._path), improved=True, diff=diff))
        result["skill"] = old.skill.name

    def _written(self, runner: Runner) -> tuple[Program, list[str]]:
        model = escalation.for_writing(self.session, runner)
        asker = Asker(lambda: model, runner.emit, runner.secrets.redact, conversation.DOING)
        run = self._runs[-1][0] if self._runs else None
        opening = prompts.render(
            "write-skill-turn.txt",
            skills=[],
            improvable={self.old.skill.name: self.old.skill.source.decode("utf-8-sig")},
            failed=None,
            account=run and run_in_words.of(run, conversation.room_for_a_run(asker)),
            run=run,
            change=self.words,
        )
        try:
            return conversation.converse(asker, opening, self._checked)
        except NoSkill as refusal:
            raise TaskFailed(f"The skill was not changed: {refusal}") from None

    def _checked(self, written: Written) -> tuple[Program, list[str]]:
        skill = file.parse(written.source, self._path)
        writer.check_calls(skill, self.old.used)
        new = program.link(skill)
        if HIDDEN.encode() in skill.source and HIDDEN.encode() not in self.old.skill.source:
            raise BadInput(f"{HIDDEN} stands for a password, which can't stand in a skill.")
        if gained := _powers(new) - _powers(self.old):
            raise TaskFailed(f"The new version may not gain this: {', '.join(sorted(gained))}")
        return new, list(self._effects(new))

    def _effects(self, new: Program) -> Iterator[str]:
        """It is meant to act otherwise. A step that can't work on those screens is a mistake."""
        for run, inputs in self._runs:
            where = f"On the screens of “{printer.cut(run.goal, 80)}”"
            given = {
                n: v for n, v in (trial.examples(new) | inputs).items() if n in new.skill.inputs
            }
            try:
                trial.passed(new, given, run, self._outside)
            except Differs as difference:
                yield f"{where}, it now acts otherwise from here on. {difference.message}"
            except NotRecorded:
                yield f"{where}, it can't be tried."
            else:
                yield f"{where}, it acts as before."

    def _approve(self, runner: Runner, diff: str) -> None:
        if self.session.yes:
            return
        lines = tuple(map(ShownStep, diff.split("\n")[2:]))
        answer = runner.gate.question(f"Save this version of {self.old.skill.name}?", lines)
        if not answer.agrees:
            raise Declined(answer.words)


def _powers(linked: Program) -> set[str]:
    """Those that only a person may write into a skill."""
    inputs, steps = linked.skill.inputs.values(), list(linked.walk())
    secrets = {variable.secret for step in steps for variable in s.variables(step)}
    secrets |= {str(spec.default or spec.name) for spec in inputs if spec.type == "secret"}
    handed_over = {printer.line(step) for step in steps if isinstance(step, s.Delegate)}
    return {f"the secret {name}" for name in secrets if name} | handed_over
