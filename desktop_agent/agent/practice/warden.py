"""Runs a practice from outside its jail: answers for the model, and takes in the skills."""

import contextlib
import dataclasses
import json
import os
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from desktop_agent import paths
from desktop_agent.agent.practice import jail
from desktop_agent.agent.session import Session
from desktop_agent.desktop import entries, sandbox
from desktop_agent.errors import AgentError, BadInput, NotReady, TaskFailed
from desktop_agent.events import Notice, Practised, Result
from desktop_agent.learning.draft import REMARKS, Draft
from desktop_agent.learning.keeping import Keeper, free_name
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.runner.runner import status_of
from desktop_agent.safety import holder
from desktop_agent.skills import file, offers, program
from desktop_agent.skills.cards import Cards
from desktop_agent.steps import syntax as s

_GRACE = 120  # seconds past the budget for the attempt under way


def _send(to: IO[str], message: object) -> None:
    """Past the buffer, which would fail again as it is closed. A process that has died is
    reported once its output ends."""
    unsent = f"{json.dumps(message)}\n".encode()
    with contextlib.suppress(BrokenPipeError):
        while unsent:
            unsent = unsent[os.write(to.fileno(), unsent) :]


class Warden:
    def __init__(
        self, session: Session, app: str, minutes: float, *, confined: bool, teacher: bool
    ) -> None:
        sandbox.require()
        try:
            program = entries.Entries(os.environ).find(app)
        except TaskFailed as error:
            raise BadInput(error.message, hint=error.hint) from None
        if not program.graphical or "TerminalEmulator" in program.about or minutes <= 0:
            raise BadInput("Practice takes some minutes, and an application that is no terminal.")
        self._session, self._app, self._seconds = session, program.name, minutes * 60
        self._jail = jail.command() if confined else []
        if teacher and not session.config.escalation.name:
            hint = "Name one under [escalation] in config.toml, or give it with --model."
            raise BadInput("There is no stronger model to teach.", hint=hint)
        self._model = session.stronger_model() if teacher else session.model()
        self._cards, self._has_teacher = Cards(session.store), teacher
        self._names: dict[str, str] = {}  # here, of each skill that the pupil may use
        self._skills: list[str] = []
        self._calls = 0

    def run(self) -> Result:
        session, start, failure = self._session, time.monotonic(), None
        try:
            with (
                holder.holding(
                    f"practice{os.getpid()}", "desktop-agent practice", 0, session.cancel
                ),
                self._inmate() as (to, lines),
            ):
                _send(to, self._orders())
                while time.monotonic() < start + self._seconds + _GRACE:
                    session.cancel.check()
                    with contextlib.suppress(queue.Empty):
                        if not (line := lines.get(timeout=0.05)):
                            break
                        self._hear(json.loads(line), to)
        except (BadInput, NotReady):
            raise
        except AgentError as error:
            failure = error
        result = Result(
            status_of(failure) if failure else "done",
            outputs={"skills": self._skills},
            model_calls=self._calls,
            seconds=round(time.monotonic() - start, 3),
            error=str(failure) if failure else None,
            exit_status=failure.exit_status if failure else 0,
        )
        session.tell(result)
        return result

    def _orders(self) -> dict[str, object]:
        able = abilities.of(self._model)
        return {
            "app": self._app,
            "seconds": self._seconds,
            "skills": self._to_build_on(),
            "confined": bool(self._jail),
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

    @contextlib.contextmanager
    def _inmate(self) -> Iterator[tuple[IO[str], "queue.SimpleQueue[str]"]]:
        lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile("w+", errors="replace") as log,
            subprocess.Popen(
                [*self._jail, sys.executable, "-P", "-m", f"{__package__}.inmate"],
                env=jail.environment(jail.HOME if self._jail else folder)
                | {"TMPDIR": "/tmp" if self._jail else folder},
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            ) as child,
        ):

            def listen() -> None:
                with contextlib.suppress(ValueError):  # the pipe is closed when practice ends
                    for line in child.stdout or ():
                        lines.put(line)
                child.wait()
                lines.put("")

            threading.Thread(target=listen, name="practice", daemon=True).start()
            try:
                assert child.stdin
                yield child.stdin, lines
                if child.poll():
                    log.seek(0)
                    last = log.read().strip().rpartition("\n")[2]
                    raise NotReady(f"The practice process died: {last}")
            finally:
                child.kill()

    def _hear(self, said: dict[str, Any], to: IO[str]) -> None:
        if asked := said.get("request"):
            self._calls += 1
            turns, options = asked
            messages = [Message(*turn) for turn in turns]
            try:
                reply = self._model.complete(Request(messages, **options))
                _send(to, dataclasses.asdict(reply))
            except ContextFull:
                _send(to, None)
        elif failed := said.get("error"):
            kind = {2: BadInput, 4: NotReady}.get(failed[0], TaskFailed)
            raise kind(failed[1], hint=failed[2])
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
            learned = Keeper(session.store, [], session.secrets.redact).save(draft, "practised")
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
