"""The agent on its one thread. Jobs go in, and events and questions come out as messages."""

from __future__ import annotations

import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from desktop_agent.errors import AgentError, BadInput, NotReady, Refused, Stopped, TaskFailed
from desktop_agent.tui import background

if TYPE_CHECKING:
    from desktop_agent.agent.api import Agent, ModelInfo
    from desktop_agent.config import Mode
    from desktop_agent.desktop.sandbox import Sandbox
    from desktop_agent.events import Event
    from desktop_agent.safety.approver import Answer, Approval

T = TypeVar("T")
_CLOSING = 15  # seconds


@dataclass
class Happened(Message, bubble=False):
    event: Event


@dataclass
class Asked(Message, bubble=False):
    """The agent's thread waits for `reply`, and cancels it if the run is stopped meanwhile."""

    kind: str  # approve, ask, secret or resume
    subject: Any
    reply: Future[Any]


@dataclass
class Opened(Message, bubble=False):
    """With no `model`, `problem` says why."""

    model: ModelInfo | None
    problem: AgentError | None
    when_stuck: str | None = None  # the host of the model for escalation, if it is elsewhere


def _escalation_host() -> str | None:
    from desktop_agent import config
    from desktop_agent.models.remote import endpoint

    settings = config.load().escalation
    with contextlib.suppress(BadInput):  # it is reported if that model is ever needed
        if served := endpoint.split(settings.name):
            return endpoint.Endpoint.of(served[0], settings.base_url).destination(served[1])
    return None


class AgentThread:
    """It is the agent's `Approver`, too."""

    def __init__(self, options: dict[str, Any], audience: MessagePump) -> None:
        self.options = dict(options)
        self.options["sandbox"] = bool(options.get("sandbox") or options.get("sandbox_home"))
        self.mode: Mode | None = self.options.pop("mode", None)
        self._audience = audience
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._agent: Agent | None = None
        self._sandbox: Sandbox | None = None  # one that the app started, and so has to stop
        self._stopping = False

    def submit(
        self,
        node: MessagePump,
        work: Callable[[Agent], T],
        then: Callable[[T], object],
        failed: Callable[[AgentError], object],
        *,
        visible: bool = False,
    ) -> None:
        """After `visible` work the terminal comes forward, so that it gets what is typed next."""

        def job() -> None:
            background.deliver(node, lambda: self._do(work, visible), then, failed)

        self._stopping = False
        self._jobs.put(job)
        self._thread = self._thread or background.start(self._serve)

    def reopen(self, **changes: object) -> None:
        """The next job gets a new agent, with these options. A sandbox stays open meanwhile."""
        self.options |= changes
        self._jobs.put(self._close_agent)

    def stop(self) -> None:
        self._stopping = True
        if agent := self._agent:
            agent.stop()

    def close(self) -> None:
        self.stop()
        self._jobs.put(None)
        if self._thread:
            self._thread.join(_CLOSING)

    def _serve(self) -> None:
        try:
            for job in iter(self._jobs.get, None):
                job()
            self._close_agent()
        finally:
            if self._sandbox:
                self._sandbox.stop()

    def _do(self, work: Callable[[Agent], T], visible: bool) -> T:
        agent = self._agent or self._open()
        if self._stopping:
            raise Stopped("Stopped.")
        agent.mode = self.mode or agent.mode
        try:
            return work(agent)
        except (BadInput, Refused, Stopped, TaskFailed):
            raise
        except Exception:
            self._reopen_if_blind(agent)
            raise
        finally:
            if visible:
                with contextlib.suppress(Exception):  # its display may be gone
                    agent.show_terminal()

    def _reopen_if_blind(self, agent: Agent) -> None:
        """An agent keeps its connection to a display, and a lost one never comes back."""
        try:
            with contextlib.suppress(Refused, Stopped, TaskFailed):
                agent.look()
        except Exception:  # noqa: BLE001 (the job's own error is the one to show)
            self._close_agent()

    def _open(self) -> Agent:
        from desktop_agent.agent.api import Agent

        if self.options["sandbox"]:
            self._keep_sandbox()
        self._agent = agent = Agent(
            mode=self.mode, approver=self, on_event=self._tell, **self.options
        )
        self.mode = self.mode or agent.mode
        try:
            self._audience.post_message(Opened(agent.warm_up(), None, _escalation_host()))
        except (BadInput, NotReady) as problem:
            self._audience.post_message(Opened(None, problem))
        return agent

    def _keep_sandbox(self) -> None:
        """A kept one outlasts the agent, which is replaced when the model is."""
        from desktop_agent import config
        from desktop_agent.desktop.sandbox import Sandbox

        if not Sandbox.kept():
            home = self.options.get("sandbox_home")
            size = config.load().sandbox.size
            self._sandbox = Sandbox.start(home and home.expanduser(), size, keep=True)

    def _close_agent(self) -> None:
        agent, self._agent = self._agent, None
        if agent:
            with contextlib.suppress(Exception):  # its display may be gone
                agent.close()

    def _tell(self, event: Event) -> None:
        if (
            self._stopping and event.kind == "started"
        ):  # a run forgets a stop that came just before it began
            self.stop()
        self._audience.post_message(Happened(event))

    def approve(self, approval: Approval) -> Answer:
        answer: Answer = self._put("approve", approval)
        return answer

    def ask(self, question: str, secret: bool) -> str:
        return str(self._put("secret" if secret else "ask", question))

    def resume(self, reason: str) -> bool:
        assert self._agent
        self._agent.show_terminal()
        return bool(self._put("resume", reason))

    def _put(self, kind: str, subject: object) -> Any:
        assert self._agent
        reply: Future[Any] = Future()
        self._audience.post_message(Asked(kind, subject, reply))
        try:
            while True:
                self._agent.raise_if_stopped()
                with contextlib.suppress(TimeoutError):
                    return reply.result(0.05)
        finally:
            reply.cancel()
