"""Runs a practice from outside its jail: answers for the model, and takes in the skills."""

import contextlib
import dataclasses
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from desktop_agent.agent.practice import jail
from desktop_agent.agent.session import Session
from desktop_agent.desktop import entries, sandbox
from desktop_agent.errors import AgentError, BadInput, NotReady, TaskFailed
from desktop_agent.events import Practised, Result
from desktop_agent.learning.draft import Draft
from desktop_agent.learning.keeping import Keeper
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.runner.runner import status_of
from desktop_agent.safety import holder
from desktop_agent.skills import file
from desktop_agent.skills.cards import Cards
from desktop_agent.steps import printer

_GRACE = 120  # seconds past the budget for the attempt under way


class Warden:
    def __init__(self, session: Session, app: str, minutes: float, *, confined: bool) -> None:
        sandbox.require()
        try:
            program = entries.Entries(os.environ).find(app)
        except TaskFailed as error:
            raise BadInput(error.message, hint=error.hint) from None
        if not program.graphical or "TerminalEmulator" in program.about or minutes <= 0:
            raise BadInput("Practice takes some minutes, and an application that is no terminal.")
        self._session, self._app, self._seconds = session, program.name, minutes * 60
        self._jail = jail.command() if confined else []
        self._cards, self._model = Cards(session.store), session.model()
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
                print(json.dumps(self._orders()), file=to, flush=True)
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
        own = [file.read(card.path) for card in self._cards.current() if card.app == self._app]
        return {
            "app": self._app,
            "seconds": self._seconds,
            "known": [printer.line(step) for skill in own for step in skill.steps],
            "confined": bool(self._jail),
            "model": self._model.name,
            "capable": able.capable,
            "context": able.context,
        }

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
            turns, *rest = asked
            try:
                reply = self._model.complete(Request([Message(*turn) for turn in turns], *rest))
                print(json.dumps(dataclasses.asdict(reply)), file=to, flush=True)
            except ContextFull:
                print("null", file=to, flush=True)
        elif failed := said.get("error"):
            kind = {2: BadInput, 4: NotReady}.get(failed[0], TaskFailed)
            raise kind(failed[1], hint=failed[2])
        else:
            self._session.tell(Practised(*said["attempt"]))
            if said["skill"]:
                self._keep(*said["skill"])

    def _keep(self, name: str, source: str, controls: list[int]) -> None:
        session, skill = self._session, file.parse(source.encode(), Path("practised.yaml"))
        wordings = [goal for goal, _ in skill.goals]
        draft = Draft(
            name, skill.description, self._app, wordings, skill.inputs, skill.steps, set(controls)
        )
        keeper = Keeper(session.store, self._cards.current(), session.secrets.redact)
        if learned := keeper.keep(draft):
            self._skills += [learned.skill] * (not learned.improved)
            session.tell(learned)
