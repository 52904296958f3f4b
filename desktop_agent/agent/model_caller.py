"""The limits that hold when the caller is itself a model, as over MCP."""

import dataclasses
import os
from functools import cached_property

from desktop_agent.errors import Refused
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety import terminal
from desktop_agent.safety.gate import Gate
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.secrets import variable_for
from desktop_agent.safety.words import TERMINALS


class ModelCallerGate(Gate):
    wrote_steps = False  # the caller gave the steps themselves, and not a goal or a skill's name

    def _judge(self, intent: Intent) -> tuple[set[str], str | None]:
        """The caller writes the goal too, so naming a secret in it proves nothing."""
        for name in filter(None, (variable.secret for variable in intent.text.variables)):
            if variable_for(name) not in self._bound:
                raise Refused(
                    f'Another agent may use the secret "{name}" only if it is bound to a place.',
                    hint=f"Run: desktop-agent secret set {name} --site SITE, or --app APP",
                    place=intent.place,
                )
        by_model = intent.by_model or self.wrote_steps
        return super()._judge(dataclasses.replace(intent, by_model=by_model))

    @property
    def _a_model_writes(self) -> bool:
        return True

    @cached_property
    def _bound(self) -> set[str]:
        return {variable_for(each.name) for each in self._secrets.all() if each.app or each.site}


class ModelCallerWorkspace(Workspace):
    @cached_property
    def _own(self) -> set[int]:
        """The caller's own windows hold its questions to the user, and its settings."""
        callers, windows = terminal.ancestors(os.getpid()), self.desktop.windows()
        own = super()._own | {window.id for window in windows if window.pid in callers}
        if own or self._sandboxed or not os.environ.get("TMUX"):
            return own
        return {window.id for window in windows if TERMINALS.match(window.app)}
