"""Runs a practice in a confined process: answers for the model, and takes in the skills."""

import contextlib
import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from desktop_agent import paths
from desktop_agent.agent.confined import outcome, process
from desktop_agent.agent.learn.draft import REMARKS, Draft
from desktop_agent.agent.learn.saving import SkillSaver, free_name
from desktop_agent.agent.session import Session
from desktop_agent.errors import BadInput
from desktop_agent.events import Notice, Practised, Result
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.skills import file, offers, program
from desktop_agent.skills.cards import Cards
from desktop_agent.steps import syntax as s

_GRACE = 120  # seconds past the budget for the attempt under way


class Practice:
    def __init__(
        self, session: Session, app: str, minutes: float, *, confined: bool, teacher: bool
    ) -> None:
        program = process.application(app, minutes)
        self._session, self._app, self._seconds = session, program.name, minutes * 60
        self._bubblewrap = process.command() if confined else []
        if teacher and not session.config.escalation.name:
            hint = "Name one under [escalation] in config.toml, or give it with --model."
            raise BadInput("There is no stronger model to teach.", hint=hint)
        self._model = session.stronger_model() if teacher else session.model()
        self._cards, self._has_teacher = Cards(session.store), teacher
        self._names: dict[str, str] = {}  # here, of each skill that the practice may use
        self._skills: list[str] = []
        self._calls = 0

    def run(self) -> Result:
        result = outcome.of(self._practise)
        result = dataclasses.replace(
            result, outputs={"skills": self._skills}, model_calls=self._calls
        )
        self._session.tell(result)
        return result

    def _practise(self) -> None:
        module, cancel = f"{__package__}.child", self._session.cancel
        with process.ConfinedProcess(self._bubblewrap, module, "practice", cancel) as child:
            child.send(self._orders())
            for said in child.messages(self._seconds + _GRACE):
                self._hear(said, child)

    def _orders(self) -> dict[str, object]:
        able = abilities.of(self._model)
        return {
            "app": self._app,
            "seconds": self._seconds,
            "skills": self._to_build_on(),
            "confined": bool(self._bubblewrap),
            "model": self._model.name,
            "capable": able.capable or self._has_teacher,
            "context": able.context,
        }

    def _to_build_on(self) -> dict[str, str]:
        """The source of each of the user's skills for the application that has no secret."""
        sources = {}
        for card in self._cards.current():
            with contextlib.suppress(BadInput):
                if card.app == self._app and offers.suits_a_plan(linked := program.load(card.name)):
                    self._names[card.name] = card.name
                    if not card.path.is_relative_to(paths.bundled("skills")):
                        sources[card.name] = linked.skill.source.decode("utf-8-sig")
        return sources

    def _hear(self, said: dict[str, Any], child: process.ConfinedProcess) -> None:
        if asked := said.get("request"):
            self._calls += 1
            turns, options = asked
            messages = [Message(*turn) for turn in turns]
            try:
                reply = self._model.complete(Request(messages, **options))
                child.send(dataclasses.asdict(reply))
            except ContextFull:
                child.send(None)
        else:
            self._session.tell(Practised(*said["attempt"]))
            if said["skill"]:
                self._keep(*said["skill"])

    def _keep(self, name: str, source: str, controls: list[int]) -> None:
        """It never takes the place of one of the user's, and uses only those that it was given."""
        session, skill = self._session, file.parse(source.encode(), Path("practised.yaml"))
        notes = [re.findall(rf"(?m)^# {label}: (.*)", source) for label in REMARKS]
        wordings = [goal for goal, _ in skill.goals]
        try:
            steps = self._renamed(skill.steps)
            if not re.fullmatch(r"\w[\w-]*", name):
                raise BadInput("it has no name")
            own = free_name(name)
            draft = Draft(
                own,
                skill.description,
                self._app,
                wordings,
                skill.inputs,
                steps,
                set(controls),
                *notes,
            )
            learned = SkillSaver(session.store, [], session.secrets.redact).save(draft, "practised")
        except BadInput as error:
            session.tell(Notice(f"No skill was saved: {error.message}"))
            return
        self._names[name] = own
        self._skills.append(own)
        session.tell(learned)

    def _renamed(self, steps: Sequence[s.Step]) -> tuple[s.Step, ...]:
        def renamed(step: s.Step) -> s.Step:
            if isinstance(step, s.Use):
                if step.skill not in self._names:
                    raise BadInput(f"it uses {step.skill}, which was not kept")
                return dataclasses.replace(step, skill=self._names[step.skill])
            if isinstance(step, s.If):
                step = dataclasses.replace(step, otherwise=self._renamed(step.otherwise))
            if isinstance(step, s.Block):
                step = dataclasses.replace(step, body=self._renamed(step.body))
            return step

        return tuple(map(renamed, steps))
