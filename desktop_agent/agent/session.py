"""Opens what a command needs, once, and wraps each run: the lock, the log and the result."""

import contextlib
import dataclasses
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from ulid import ULID

from desktop_agent import config, paths
from desktop_agent.agent.model_caller import ModelCallerGate, ModelCallerWorkspace
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop
from desktop_agent.desktop.absent import absent
from desktop_agent.desktop.base import Desktop
from desktop_agent.desktop.sandbox import MARKER, Sandbox, is_in_use
from desktop_agent.desktop.sandbox.takeover import Takeover
from desktop_agent.errors import AgentError, BadInput, NotReady, Stopped
from desktop_agent.events import Event, Listener, Notice, Planned, Result, Started
from desktop_agent.maps import owners
from desktop_agent.maps.places import Places
from desktop_agent.memory.runlog import RunLog
from desktop_agent.models.base import Model
from desktop_agent.models.meter import Meter, Metered
from desktop_agent.runner.runner import Runner, status_of
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety import desktop_lock, rule_check
from desktop_agent.safety.approver import Approver
from desktop_agent.safety.gate import Allowance, Gate
from desktop_agent.safety.rules import Rules
from desktop_agent.safety.secrets import Secrets
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import keys, printer
from desktop_agent.store import Store

_NO_STOP_KEY = (
    "This desktop keeps {key} to itself. Stop a run with Ctrl+C, or bind a key as "
    "`desktop-agent doctor` says."
)


@dataclasses.dataclass
class Session:
    model_choice: str | Model | None
    base_url: str | None
    mode: config.Mode | None
    yes: bool
    sandboxed: bool
    sandbox_home: Path | None
    approver: Approver | None
    listener: Listener | None
    wait: float

    def __post_init__(self) -> None:
        self.config = config.load()
        if self.mode is not None:
            config.checked_mode(self.mode)
        try:
            self._stop_key = keys.chord(self.config.stop_key)
        except BadInput as error:
            raise BadInput(f"{paths.config()}: stop_key: {error}") from None
        self.cancel = Cancel()
        self.opened = contextlib.ExitStack()
        self.store = self.opened.enter_context(contextlib.closing(Store()))
        self.secrets = Secrets(self.store)
        self._allowances: set[Allowance] = set()
        self._user_input = threading.Event()
        self._models: dict[str, Model] = {}  # by the table of config.toml that they stand for
        self.opened.callback(self._drop_models)
        self._meter = Meter(self.config.max_tokens)
        self._has_run = False  # on a screen
        self.for_model = False  # the caller is itself a model
        self.workspace: Workspace | None = None  # of the latest run

    @cached_property
    def _kept_sandbox(self) -> Sandbox | None:
        kept = Sandbox.kept() if self.sandboxed else None
        return kept if kept and self.sandbox_home in (None, kept.home) else None

    @property
    def home(self) -> Path:
        """What `~` means. Known without opening the desktop."""
        if self._kept_sandbox:
            return self._kept_sandbox.home
        return (self.sandbox_home or paths.sandbox_home()) if self.sandboxed else Path.home()

    @cached_property
    def environ(self) -> Mapping[str, str]:
        """That of the desktop. Asking for it starts a sandbox, if one is needed."""
        sandbox = self._kept_sandbox
        if self.sandboxed and not sandbox:
            for _ in self.cancel.attempts(self.wait, every=0.2):
                if not is_in_use(self.home):
                    break
            sandbox = Sandbox.start(self.sandbox_home, self.config.sandbox.size)
            self.opened.callback(sandbox.stop)
        return sandbox.environ if sandbox else os.environ

    @cached_property
    def desktop(self) -> Desktop:
        desktop = open_desktop(self.environ, self.cancel)
        self.opened.callback(desktop.close)
        return desktop

    @cached_property
    def places(self) -> Places:
        def owner(screen: Snapshot) -> owners.Owner | None:
            return owners.of_screen(screen, self.desktop.applications(), self.environ)

        places = Places(self.store, self.secrets.redact, owner)
        return self.opened.enter_context(contextlib.closing(places))

    def model(self) -> Model:
        if not isinstance(self.model_choice, str | None):
            return self.model_choice
        return self._open("model", self.model_choice, self.base_url)

    def stronger_model(self) -> Model:
        """The one for escalation. Opening it sends nothing."""
        return self._open("escalation", None, None)

    def _open(self, table: str, spec: str | None, base_url: str | None) -> Model:
        if table not in self._models:
            from desktop_agent.models.opening import open_model

            settings = self.config.model_copy(update={"model": getattr(self.config, table)})
            model = open_model(spec, base_url, settings, self.cancel, self._notify)
            self._models[table] = Metered(model, self._meter, self.secrets.redact)
        return self._models[table]

    def _notify(self, text: str) -> None:
        self.tell(Notice(text))

    def _drop_models(self) -> None:
        while self._models:
            self._models.popitem()[1].close()

    def runner(self, emit: Listener, *, screen: bool = True) -> Runner:
        """The rules are read anew for each, since a server or the app may stay open for days."""
        self.config = self.config.model_copy(update={"rules": self._current_rules()})
        rule_check.require_sound_denials(self.config.rules)
        desktop = self.desktop if screen else absent(self.home)
        printer.without_secrets.set(self.secrets.redact)
        gate = self._gate(Rules(self.config.rules, desktop.home))
        kind = ModelCallerWorkspace if self.for_model else Workspace
        workspace = kind(desktop, self.cancel, sandboxed=self.sandboxed or not screen)
        self.workspace = workspace if screen else None
        runner = Runner(workspace, gate, self.secrets, self._user_input, emit)
        runner.pictures = bool(self.config.pictures_mb)
        if screen and (runtime := self.environ.get(MARKER)):
            runner.takeover = Takeover(Path(runtime))
        return runner

    def _current_rules(self) -> list[config.Rule]:
        return config.load().rules

    def _gate(self, rules: Rules) -> Gate:
        kind, mode = ModelCallerGate if self.for_model else Gate, self.mode or self.config.mode
        return kind(mode, self.yes, self.approver, rules, self.secrets, self._allowances)

    def watching(self, runner: Runner) -> contextlib.AbstractContextManager[object]:
        """Within this, the stop key and the user's own input reach the run."""
        self._user_input.clear()
        return runner.desktop.watching(self._stop_key, self._user_input.set)

    def tell(self, event: Event) -> None:
        if self.listener:
            self.listener(self.secrets.scrubbed(event))

    @contextlib.contextmanager
    def starting(self, command: str, title: str) -> Iterator[None]:
        """Whatever keeps a run from starting within this is put on record, as a run of no steps."""
        try:
            yield
        except AgentError as error:
            log, run_id = RunLog(self.store), str(ULID())
            ended = Result(status_of(error), run=run_id, error=str(error))
            with contextlib.suppress(NotReady):  # the store may be what is wrong
                for event in (Started(run_id, command, title), ended):
                    log(self.secrets.scrubbed(event))
            raise

    def run(
        self,
        command: str,
        title: str,
        work: Callable[[Runner, dict[str, object]], None],
        *,
        screen: bool = True,
    ) -> Result:
        """`work` puts its part of the result into the dictionary, also when it goes on to fail.

        A task that fails, is refused or is stopped gives a result. Bad input and a machine that is
        not ready are recorded too, and then raised. With no `screen`, no desktop is opened or held.
        """
        log, run_id, calls = RunLog(self.store, self.config.pictures_mb), str(ULID()), 0
        fields: dict[str, object] = {}
        failure: AgentError | None = None

        def emit(event: Event) -> None:
            nonlocal calls
            calls += isinstance(event, Planned)
            if not event.live:
                log(self.secrets.scrubbed(event))
            self.tell(event)

        with contextlib.ExitStack() as held:
            with self.starting(command, title):
                runner = self.runner(emit, screen=screen)
                if screen:
                    name, identity = f"desktop-agent {command}", self.desktop.identity
                    held.enter_context(desktop_lock.holding(identity, name, self.wait, self.cancel))
            runner.run_id = run_id
            if isinstance(runner.gate, ModelCallerGate):
                runner.gate.wrote_steps = command == "do"
            start = time.monotonic()
            self.secrets.on_hidden = lambda: log.scrub(self.secrets.redact)
            self._meter.reset()
            emit(Started(run_id, command, title))
            for problem in rule_check.problems(self.config.rules):
                emit(Notice(str(problem)))
            if screen and not self._has_run and self.desktop.stop_advice(self._stop_key):
                emit(Notice(_NO_STOP_KEY.format(key=self._stop_key)))
            self._has_run |= screen
            try:
                with self.watching(runner):
                    work(runner, fields)
            except (AgentError, KeyboardInterrupt) as error:
                failure = error if isinstance(error, AgentError) else Stopped("Stopped.")
                fields |= {
                    "verified": False,
                    "evidence": [],
                    "error": str(failure),
                    "exit_status": failure.exit_status,
                }
            result = Result(
                status_of(failure) if failure else "done",
                steps=runner.steps,
                model_calls=calls,
                seconds=round(time.monotonic() - start, 3),
                run=run_id,
                tokens=dict(self._meter.tokens) if any(self._meter.tokens.values()) else None,
                **fields,  # type: ignore[arg-type]
            )
            emit(result)
        if isinstance(failure, NotReady):
            self._drop_models()  # it may be what died; the next run starts another
        if isinstance(failure, BadInput | NotReady):
            kind = BadInput if isinstance(failure, BadInput) else NotReady
            raise kind(self.secrets.redact(str(failure))) from None
        return self.secrets.scrubbed(result)
