"""One call of a tool, between the agent's thread and the server's event loop."""

import asyncio
import concurrent.futures
import contextlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mcp import types

from desktop_agent.agent.api import Agent
from desktop_agent.errors import AgentError, Refused, Stopped, explained
from desktop_agent.events import Event
from desktop_agent.mcp.tools import Outcome
from desktop_agent.runner.runner import status_of
from desktop_agent.safety.approver import Answer, Approval, Choice
from desktop_agent.steps.printer import visible

_PATIENCE = 600  # seconds for an answer; meanwhile the run holds the desktop
_BETWEEN_CHECKS = 0.05


@dataclass
class Question:
    form: types.ElicitRequestFormParams
    token: str = field(default_factory=secrets.token_urlsafe)
    answer: concurrent.futures.Future[types.ElicitResult] = field(
        default_factory=concurrent.futures.Future
    )


def failure(error: AgentError) -> Outcome:
    return {"status": status_of(error), "error": str(error)}


class ToolCall:
    """Its `news` are events, questions and, last, the outcome."""

    def __init__(self, can_ask: bool) -> None:
        self.can_ask, self.stopped = can_ask, False
        self.news: asyncio.Queue[Event | Question | Outcome | Exception] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()

    def tell(self, news: Event | Question | Outcome | Exception) -> None:
        with contextlib.suppress(RuntimeError):  # the client has gone
            self._loop.call_soon_threadsafe(self.news.put_nowait, news)


class ToolRunner:
    """Holds the agent, on the one thread that uses it, and is its `Approver`."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._thread = concurrent.futures.ThreadPoolExecutor(1, "agent")
        self._job: ToolCall | None = None
        self._closed = False
        self._agent = self._thread.submit(
            Agent, approver=self, on_event=self._heard, for_model=True, **options
        ).result()

    def start(self, job: ToolCall, work: Callable[[Agent], Outcome]) -> None:
        """Jobs run one after another."""

        def run() -> None:
            self._job = job
            try:
                if job.stopped or self._closed:
                    raise Stopped("Stopped.")
                job.tell(work(self._agent))
            except (AgentError, OSError) as error:
                job.tell(failure(explained(error)))
            except Exception as error:  # noqa: BLE001 (raised again where the call is answered)
                job.tell(error)
            finally:
                self._job = None

        self._thread.submit(run)

    def stop(self, job: ToolCall) -> None:
        job.stopped = True
        if self._job is job:
            self._agent.stop()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._agent.stop()
            self._thread.submit(self._agent.close)
        self._thread.shutdown()

    def _heard(self, event: Event) -> None:
        if job := self._job:
            if job.stopped or self._closed:  # a run forgets a stop from just before it began
                self._agent.stop()
            if not event.live:
                job.tell(event)

    def _elicit(self, message: str, fields: dict[str, Any]) -> types.ElicitResult:
        assert self._job
        if not self._job.can_ask:
            raise Refused(
                "This needs the user's answer, and this MCP client has no way to ask for it.",
                hint="The user can allow harmless steps by serving with --mode auto, a skill with "
                "`desktop-agent skill trust NAME`, and others with rules.",
            )
        schema = {"type": "object", "properties": fields}
        question = Question(types.ElicitRequestFormParams(message=message, requested_schema=schema))
        self._job.tell(question)
        for _ in range(int(_PATIENCE / _BETWEEN_CHECKS)):
            self._agent.raise_if_stopped()
            with contextlib.suppress(TimeoutError):
                return question.answer.result(_BETWEEN_CHECKS)
        raise Stopped("Stopped: nobody answered.")

    def approve(self, approval: Approval) -> Answer:
        lines = [f"desktop-agent asks to go ahead. {approval.title}"]
        for step in approval.steps:
            why = "; ".join([*step.risks, *(["can't be undone"] if step.irreversible else [])])
            lines.append(f"! {step.line}    {why}" if why else step.line)
        message = "\n".join(visible(line.replace("\n", " ")) for line in lines)
        choices: dict[str, Choice] = {"accept": "yes", "decline": "no", "cancel": "stop"}
        return Answer(choices[self._elicit(message, {}).action])

    def ask(self, question: str, secret: bool) -> str:
        if secret:
            raise Refused(
                "A secret is never asked for through an MCP client.",
                hint="Store it with: desktop-agent secret set NAME --site SITE",
            )
        reply = self._elicit(visible(question), {"answer": {"type": "string", "title": "Answer"}})
        if reply.action != "accept":
            raise Stopped("Stopped: the question was not answered.")
        return str((reply.content or {}).get("answer") or "")

    def resume(self, reason: str) -> bool:
        can_ask = self._job and self._job.can_ask
        return bool(can_ask) and self._elicit(f"Paused. {reason} Go on?", {}).action == "accept"
