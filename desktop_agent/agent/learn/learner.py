"""Decides whether a run that worked becomes a skill, and who writes it."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from desktop_agent import paths
from desktop_agent.agent.learn import distil, earlier_runs, objections, run_record, trial
from desktop_agent.agent.learn.conversation import DOING, NoSkill
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.learn.recorded_world import Outside
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.learn.saving import SkillSaver
from desktop_agent.agent.learn.writer import Writer
from desktop_agent.agent.replay import inferring
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError, Stopped, TaskFailed
from desktop_agent.events import Learned, Notice
from desktop_agent.memory.source_runs import SourceRuns
from desktop_agent.models.base import Model
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.runner import Runner
from desktop_agent.safety.intent import Intent
from desktop_agent.skills import file, library, program
from desktop_agent.skills.cards import Card
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_LIKELY_A_VALUE = 0.3  # a small model leans to "task"


@contextlib.contextmanager
def never_failing(runner: Runner, outcome: str = "No skill was saved") -> Iterator[None]:
    """The goal has been reached. Whatever goes wrong within this is only told, in one line."""
    try:
        yield
    except (Stopped, KeyboardInterrupt):
        runner.emit(Notice(f"{outcome}: you stopped the writing."))
    except (NoSkill, AgentError, OSError) as error:
        why = " ".join(getattr(error, "message", str(error)).split())
        runner.emit(Notice(f"{outcome}: {why.rstrip('.')}."))


@dataclass
class Learner:
    session: Session
    runner: Runner
    cards: Sequence[Card]
    known: Mapping[str, Program]  # the skills that the new one may use
    writer: Model | None  # a capable model, if one has planned the run
    name: str | None = None  # of the recording that the skill is to replace

    def learn(self, live: RunRecord, *, verified: bool) -> None:
        """Raises NoSkill. Call it within `never_failing`."""
        if not live.trace.is_whole:
            raise NoSkill("the run was too long to keep its screens")
        record = run_record.packed(live, self.session.secrets.scrubbed)
        run, store = run_record.unpacked(record), self.session.store
        if not run.trace.actions and run.answer is None:
            raise NoSkill("it did nothing")
        if self.writer and not _is_one_call(run):
            model = self.writer
            asker = dataclasses.replace(self._asker, model=lambda: model)
            writer = Writer(store, asker, run, self._outside, self.known)
            draft = writer.write()
            is_a_new_version = draft.name in writer.improvable
        else:
            draft, is_a_new_version = self._distilled(run, verified=verified), False
        saver = SkillSaver(store, self.cards, self.session.secrets.redact)
        learned: Learned | None
        if self.name:
            learned = saver.save(dataclasses.replace(draft, name=self.name), "made general")
        elif is_a_new_version:
            learned = saver.save(draft, "improved")
        else:
            learned = saver.keep(draft, run.goal, lambda old: self._succeeds(old, draft))
        has_new_steps = learned and (learned.diff or not learned.improved)
        if learned and has_new_steps and self.runner.pictures and not self.runner.secrets.used:
            inputs = {name: spec.example for name, spec in draft.inputs.items() if spec.example}
            SourceRuns(store).add(learned.skill, self.runner.run_id, inputs, record)
        if learned:
            self.runner.emit(learned)

    def _distilled(self, run: RunRecord, *, verified: bool) -> Draft:
        """From the run's own steps. The model answers narrow questions."""
        doubt = None if verified or run.answer else objections.of_the_outcome(run)
        if doubt := doubt or objections.of_the_values(run):
            raise NoSkill(doubt)

        def is_input(value: str) -> bool:
            question = f"Task: {run.goal}\nWords: {value}"
            return self._asker.chance("input.txt", question, ["value", "task"]) > _LIKELY_A_VALUE

        draft = distil.distil(run, is_input)
        linked = _linked(draft)
        found = trial.passed(linked, trial.examples(linked), run, self._outside)
        if doubt := objections.of_the_choices(run, found.constants, self._asker):
            raise NoSkill(doubt)
        constants = [each.shown for each in found.constants]
        return dataclasses.replace(draft, constants=constants, untried=printer.lines(found.untried))

    def _succeeds(self, old: Program, draft: Draft) -> bool:
        try:
            earlier_runs.check(self.session.store, old, _linked(draft), self._outside)
        except TaskFailed:
            return False
        return True

    @cached_property
    def _asker(self) -> Asker:
        return Asker(self.session.model, self.runner.emit, self.session.secrets.redact, DOING)

    @cached_property
    def _outside(self) -> Outside:
        """`infer` is answered by the model that will answer it when the skill runs."""
        asker = self._asker
        return Outside(self.runner.cancel.check, partial(inferring.answer, asker), self._on_disk)

    def _on_disk(self, condition: s.File) -> bool | None:
        """By guessing, a skill could read any file. So it may look only into those that the run
        wrote. None for the others."""
        runner = self.runner
        path = paths.expand(str(condition.path), runner.desktop.home)
        runner.gate.check_reading(Intent(s.ReadFile(condition.path, "x"), files=(path.resolve(),)))
        if condition.contains and not runner.conditions.holds(s.File(condition.path)):
            return None if condition.exists else False
        return runner.conditions.holds(condition)


def _linked(draft: Draft) -> Program:
    return program.link(file.parse(draft.source, library.own_folder() / ".new.yaml"))


def _is_one_call(run: RunRecord) -> bool:
    """It only used a skill, with values from the goal. There is nothing to write but a wording."""
    steps = [moment.step for moment in distil.needed(run)]
    if len(steps) != 1 or not isinstance(steps[0], s.Use) or run.trace.failed_call:
        return False
    return run.answer is None and all(str(value) in run.goal for _, value in steps[0].inputs)
