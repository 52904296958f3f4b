"""In a worker: the user, the secrets and the model, each of which is really with the command."""

import contextlib
import dataclasses
import os
import queue
import tempfile
import threading
from collections.abc import Iterator, Mapping
from functools import cached_property
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from desktop_agent.agent.batches.workers import messages as m
from desktop_agent.agent.session import Session
from desktop_agent.cancel import Cancel
from desktop_agent.config import Rule
from desktop_agent.desktop.sandbox import Sandbox
from desktop_agent.errors import Stopped
from desktop_agent.models.base import Model, Reply, Request
from desktop_agent.safety.approver import Answer, Approval
from desktop_agent.safety.gate import Gate
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.rules import Rules
from desktop_agent.safety.secrets import Binding, Secrets
from desktop_agent.store import Store

_GONE = "The command has ended."


class CommandLink:
    """The line to it. When that breaks, the worker stops."""

    def __init__(self, pipe: Connection, cancel: Cancel) -> None:
        self._pipe, self.cancel = pipe, cancel
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, name="command", daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self._replies.put(self._pipe.recv())
        except (EOFError, OSError):
            pass
        finally:
            self.cancel.stop(_GONE)

    def tell(self, message: object) -> None:
        try:
            self._pipe.send(message)
        except OSError:
            raise Stopped(_GONE) from None

    def reply(self) -> Any:
        while True:
            self.cancel.check()
            with contextlib.suppress(queue.Empty):
                if isinstance(reply := self._replies.get(timeout=0.05), Exception):
                    raise reply
                return reply

    def ask(self, message: object) -> Any:
        self.tell(message)
        return self.reply()

    @contextlib.contextmanager
    def turn(self, at: m.Shared) -> Iterator[None]:
        """Within this, no other worker is at it."""
        self.ask(m.WantsTurn(at))
        try:
            yield
        finally:
            self.tell(m.EndedTurn(at))


@dataclasses.dataclass
class _User:
    command: CommandLink

    def approve(self, approval: Approval) -> Answer:
        answer: Answer = self.command.ask(m.WantsUser("approve", (approval,)))
        return answer

    def ask(self, question: str, secret: bool) -> str:
        return str(self.command.ask(m.WantsUser("ask", (question, secret))))

    def resume(self, reason: str) -> bool:
        return bool(self.command.ask(m.WantsUser("resume", (reason,))))


def _unheard(text: str) -> None:
    """Unlike a listener's own function, this one can be sent to the command."""


class _Model:
    def __init__(self, command: CommandLink) -> None:
        self._command = command
        self.name, self.destination, self.abilities = command.ask(m.WantsModel(None))

    def complete(self, request: Request) -> Reply:
        silent = dataclasses.replace(request, on_text=_unheard)
        reply: Reply = self._command.ask(m.WantsModel(silent))
        return reply

    def close(self) -> None:
        pass


class _Secrets(Secrets):
    def __init__(self, store: Store, command: CommandLink, bindings: list[Binding]) -> None:
        self._command, self._bindings = command, bindings
        super().__init__(store)

    def all(self) -> list[Binding]:
        return self._bindings

    def _looked_up(self, name: str) -> str:
        return str(self._command.ask(m.WantsSecret(name)))

    def _hide(self, value: str, name: str = "") -> None:
        self._command.tell(m.Hid(value))
        super()._hide(value, name)


class _Gate(Gate):
    """What the user has allowed one worker holds for all."""

    command: CommandLink

    def _ask(self, title: str, plan: list[tuple[Intent, set[str]]], editable: bool) -> None:
        with self.command.turn("user"):
            self.accept(self.command.ask(m.WantsApprovals({})))
            if not all(self.was_approved(*each) for each in plan):
                super()._ask(title, plan, editable=False)
                self.command.ask(m.WantsApprovals(self.approved))


class WorkerSession(Session):
    def __init__(self, command: CommandLink, orders: m.Orders) -> None:
        self._command, self._orders = command, orders
        user = _User(command) if orders.attended else None
        super().__init__(None, None, None, orders.yes, True, None, user, None, 0)
        self.config, self.cancel = orders.config, command.cancel
        self.secrets = _Secrets(self.store, command, orders.secrets)

    @cached_property
    def home(self) -> Path:
        if self._orders.witness.exists():
            return self._orders.witness.parent
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self.opened.enter_context(scratch))

    @cached_property
    def environ(self) -> Mapping[str, str]:
        if not self._orders.program.needs_screen:
            return os.environ
        size, profile = self.config.sandbox.size, self._orders.profile
        sandbox = Sandbox.start(self.home, size, profile=profile, cancel=self.cancel)
        self.opened.callback(sandbox.stop)
        return sandbox.environ

    def model(self) -> Model:
        return _Model(self._command)

    def _current_rules(self) -> list[Rule]:
        return self._orders.config.rules

    def _gate(self, rules: Rules) -> Gate:
        gate = _Gate(self.config.mode, self.yes, self.approver, rules, self.secrets, set())
        gate.command, gate.trusted = self._command, self._orders.trusted
        gate.accept(self._orders.approved)
        return gate
