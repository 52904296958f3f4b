"""A capable model writes a skill from its run, and code admits it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from desktop_agent.agent.learn import conversation, distil, earlier_runs, run_in_words, trial
from desktop_agent.agent.learn.conversation import Written
from desktop_agent.agent.learn.draft import Draft
from desktop_agent.agent.learn.recorded_world import Outside
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.learn.saving import MOST_WORDINGS
from desktop_agent.errors import TaskFailed
from desktop_agent.planner import prompts
from desktop_agent.planner.short_question import Asker
from desktop_agent.safety.hiding import HIDDEN
from desktop_agent.screen import match
from desktop_agent.skills import file, library, offers, program, track_record
from desktop_agent.skills.file import Skill
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable
from desktop_agent.store import Store

_SHOWN_WHOLE = 2  # of the skills that the model may write a new version of


@dataclass(frozen=True)
class Writer:
    store: Store
    asker: Asker
    run: RunRecord
    outside: Outside
    known: Mapping[str, Program]  # the skills that it may use, the likeliest first

    @cached_property
    def improvable(self) -> dict[str, Program]:
        """Those that the agent wrote, and the user has not edited. A new version would lose a
        skill's trust, so a trusted one must have failed."""
        failed = self.run.trace.failed_call

        def may_change(name: str, old: Program) -> bool:
            is_ours = track_record.is_learned(self.store, old) and self._works_here(old.skill)
            return is_ours and (
                not old.trusted(self.store) or bool(failed and failed[0].skill == name)
            )

        return dict([pair for pair in self.known.items() if may_change(*pair)][:_SHOWN_WHOLE])

    def _works_here(self, skill: Skill) -> bool:
        """In the run's application, and in a browser on the run's site."""
        first, titles = (
            skill.steps[0],
            (m.screen.window.title for m in self.run.trace.moments if m.screen),
        )
        names = first.target.name if isinstance(first, s.Focus) else ()
        return skill.app == self.run.app and (
            not names or any(match.fits(names, t) for t in titles)
        )

    def write(self) -> Draft:
        """Raises NoSkill."""
        run, improvable = self.run, self.improvable
        failed = run.trace.failed_call
        opening = prompts.render(
            "write-skill-turn.txt",
            skills=[offers.described(p) for n, p in self.known.items() if n not in improvable],
            improvable={name: p.skill.source.decode("utf-8-sig") for name, p in improvable.items()},
            failed=failed and (printer.line(failed[0]), failed[1]),
            account=run_in_words.of(run, conversation.room_for_a_run(self.asker)),
            run=run,
            change=None,
        )
        return conversation.converse(self.asker, opening, self._admitted)

    def _admitted(self, written: Written) -> Draft:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", written.name) or len(written.name) > 60:
            raise TaskFailed("Begin with a line such as: Name: pay-invoice")
        old = self.improvable.get(written.name)
        # Under another name than a skill's that it does not replace, it may use that skill.
        path = old.skill.path if old else library.own_folder() / ".new.yaml"
        skill = file.parse(written.source, path)
        check_calls(skill, self.known)
        linked = program.link(skill)
        _check_form(skill)
        _check_inputs(skill, self.run)
        found = trial.passed(linked, trial.examples(linked), self.run, self.outside)
        if any(_secrets(step, skill) for step in found.untried):
            raise TaskFailed("A secret may be entered only where the run entered it.")
        if unmeant := [c.shown for c in found.constants if not c.stands_in(written.constants)]:
            raise TaskFailed(
                f"These would be the same in every run: {'; '.join(unmeant)}",
                hint="Take each from an input or from the screen. If it really is always the "
                "same, declare it on a line that begins with Constant:",
            )
        if old:
            earlier_runs.check(self.store, old, linked, self.outside)
        wordings = [goal for goal, _ in (*(old.skill.goals if old else ()), *skill.goals)]
        return Draft(
            written.name,
            " ".join(skill.description.split()),
            self.run.app,
            list(dict.fromkeys(wordings))[:MOST_WORDINGS],
            skill.inputs,
            skill.steps,
            distil.controls(self.run),
            [each.shown for each in found.constants],
            [printer.line(step) for step in found.untried],
        )


def check_calls(skill: Skill, known: Mapping[str, object]) -> None:
    """Before any other file is opened: its errors would quote it."""
    for step in s.walk((*skill.setup, *skill.steps, *skill.on_failure)):
        if isinstance(step, s.Use) and step.skill not in known:
            raise TaskFailed(f"{step.skill} is none of the skills listed.", place=step.place)


def _check_form(skill: Skill) -> None:
    if not skill.description or not skill.goals:
        raise TaskFailed("The skill needs a description, and wordings under `goals`.")
    if skill.setup or skill.on_failure:
        raise TaskFailed("Put all steps under `steps`.")
    for step in s.walk(skill.steps):
        if isinstance(step, s.Delegate):
            raise TaskFailed("A skill runs with no planner: write no `agent`.", place=step.place)
        if HIDDEN in s.entered(step):
            raise TaskFailed(f"{HIDDEN} stands for a password. Make it an input.", place=step.place)


def _check_inputs(skill: Skill, run: RunRecord) -> None:
    """A value from the screen must not pass for one that the user gives."""
    steps, said = s.walk(skill.steps), " ".join(run.said.casefold().split())
    texts = [*(t for step in steps for t in s.texts(step)), *_defaults(skill)]
    used = {variable.root for text in texts for variable in text.variables}
    for name, spec in skill.inputs.items():
        if name not in used:
            raise TaskFailed(f"No step uses the input {name}.")
        given = [" ".join(spec.example.casefold().split())]
        given += [given[0].replace(str(run.home).casefold(), "~")]
        if spec.type in ("text", "path") and not any(each in said for each in given):
            raise TaskFailed(
                f"The example of {name} is not in the goal, so the user did not give that value.",
                hint="Copy it from the goal. What the screen gave has to be read by a step.",
            )
        if spec.default is None and not spec.example:
            raise TaskFailed(f"The input {name} needs an example: its value in this run.")
    needed = {name for name, spec in skill.inputs.items() if spec.default is None}
    for goal, place in skill.goals:
        named = {variable.name for variable in goal.variables}
        if not any(isinstance(part, str) and part.strip() for part in goal.parts):
            raise TaskFailed("A wording needs words of its own.", place=place)
        if not needed <= named <= set(skill.inputs):
            listed = ", ".join(f"${{{name}}}" for name in sorted(needed)) or "none"
            message = f"A wording holds only inputs, and all that have no default: {listed}"
            raise TaskFailed(message, place=place)


def _defaults(skill: Skill) -> list[Text]:
    return [spec.default for spec in skill.inputs.values() if spec.default]


def _secrets(step: s.Step, skill: Skill) -> list[Variable]:
    """Those that it spells out, and those that its inputs name."""
    typed = {name for name, spec in skill.inputs.items() if spec.type == "secret"}
    return [v for v in s.variables(step) if v.secret or v.name in typed]
