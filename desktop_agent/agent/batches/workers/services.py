"""What the command does for its workers, apart from handing out rows."""

import contextlib
import pickle
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from desktop_agent.agent.batches.workers import messages as m
from desktop_agent.agent.batches.workers.process import Line
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Model, Request
from desktop_agent.runner.runner import Runner
from desktop_agent.steps.text import Text


def answer(line: Line, work: Callable[[], object]) -> None:
    try:
        reply = work()
    except AgentError as error:
        reply = m.portable(error)
    except ContextFull as error:
        reply = error
    line.send(pickle.dumps(reply))


class Services:
    def __init__(self, session: Session, runner: Runner) -> None:
        self._session, self._runner = session, runner
        self._turns: dict[m.Shared, deque[Line]] = defaultdict(deque)  # the first one has it
        self._thinking = ThreadPoolExecutor(1, "model")  # so that the others' rows go on meanwhile

    def close(self) -> None:
        self._thinking.shutdown(cancel_futures=True)

    def serve(self, line: Line, message: object) -> None:
        gate, secrets = self._runner.gate, self._runner.secrets
        match message:
            case m.Hid(value):
                secrets.entered(Text.of(value))
            case m.WantsSecret(name):
                answer(line, lambda: secrets.value(name))
            case m.WantsModel(request):
                self._thinking.submit(self._think, line, self._session.model(), request)
            case m.WantsUser(method, arguments):
                answer(line, lambda: gate.prompt(lambda user: getattr(user, method)(*arguments)))
            case m.WantsApprovals(approved):
                gate.accept(approved)
                answer(line, lambda: gate.approved)
            case m.WantsTurn(at):
                self._turns[at].append(line)
                if len(self._turns[at]) == 1:
                    answer(line, lambda: None)
            case m.EndedTurn(at):
                self._leave(at, line)

    def forget(self, line: Line) -> None:
        """Its worker has gone."""
        for at in self._turns:
            self._leave(at, line)

    def _leave(self, at: m.Shared, line: Line) -> None:
        waiting = self._turns[at]
        had_it = bool(waiting) and waiting[0] is line
        with contextlib.suppress(ValueError):
            waiting.remove(line)
        if had_it and waiting:
            answer(waiting[0], lambda: None)

    def _think(self, line: Line, model: Model, request: Request | None) -> None:
        try:
            if request:
                answer(line, lambda: model.complete(request))
            else:
                answer(line, lambda: (model.name, model.destination, abilities.of(model)))
        except Exception as error:  # or the worker would wait for ever
            self._runner.cancel.stop(f"The model has failed: {error}")
            raise
