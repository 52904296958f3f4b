"""Secrets: kept in the keyring, resolved at the last moment, and taken out of all that is shown."""

import dataclasses
import os
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, cast

from desktop_agent.errors import BadInput, NotReady, Refused
from desktop_agent.safety import one_time_codes
from desktop_agent.safety.hiding import HIDDEN, Hider
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.scope import Scope
from desktop_agent.safety.sites import host
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable
from desktop_agent.store import Store, keychain

T = TypeVar("T")
_CODES = ("status", "run", "command", "role", "states")  # fields that hold our own words
_SERVICE = "desktop-agent"
_PREFIX = "DESKTOP_AGENT_SECRET_"


class Binding(NamedTuple):
    name: str
    app: str | None = None
    site: str | None = None

    def fits(self, intent: Intent) -> bool:
        here = host(intent.page) if any(e.within("page") for e in intent.elements) else ""
        on_site = not self.site or here == self.site or here.endswith(f".{self.site}")
        return on_site and (not self.app or self.app.casefold() == intent.app.casefold())


def variable_for(name: str) -> str:
    return _PREFIX + name.upper().replace("-", "_")


def _keyring(name: str, method: str, *args: str) -> Any:
    return keychain.call(method, _SERVICE, name, *args, instead=variable_for(name))


class Secrets:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: dict[str, str] = {}
        self._hider = Hider()
        self._named = Hider()  # without what a step has spelt out for a password field
        self.used = False  # a secret has been typed, so pictures of the screen could show it
        self.on_hidden: Callable[[], None] = lambda: None
        for variable, value in os.environ.items():
            if variable.startswith(_PREFIX):
                self._hide(value, variable.removeprefix(_PREFIX))

    def all(self) -> list[Binding]:
        stored = [Binding(*row) for row in self._store.query("SELECT * FROM secrets")]
        known = {variable_for(binding.name) for binding in stored}
        given = [
            v.removeprefix(_PREFIX) for v in os.environ if v.startswith(_PREFIX) and v not in known
        ]
        return sorted([*stored, *map(Binding, given)], key=lambda binding: binding.name)

    def set(self, binding: Binding, value: str) -> None:
        if not re.fullmatch(r"[\w-]+", binding.name):
            raise BadInput("A secret's name has only letters, digits, _ and -.")
        if not value:
            raise BadInput("The secret is empty.")
        one_time_codes.seed_in(value)  # raises for an address that gives no codes
        site = binding.site and (host(binding.site) or binding.site.lower())
        _keyring(binding.name, "set_password", value)
        self._store.query("REPLACE INTO secrets VALUES (?, ?, ?)", binding.name, binding.app, site)

    def remove(self, name: str) -> None:
        if not self._store.query("SELECT 1 FROM secrets WHERE name = ?", name):
            raise BadInput(f'No secret "{name}" is stored.', hint="Run: desktop-agent secret list")
        if _keyring(name, "get_password") is not None:
            _keyring(name, "delete_password")
        self._store.query("DELETE FROM secrets WHERE name = ?", name)

    def hold(self, value: str) -> Text:
        """A reference to a value that is kept in memory only."""
        name = f"answer.{len(self._held) + 1}"
        self._held[name] = value
        self._hide(value, name)
        return Text.of(Variable(f"secret:{name}"))

    def value(self, name: str) -> str:
        if name not in self._held:
            self._held[name] = found = self._looked_up(name)
            self._hide(one_time_codes.seed_in(found) or found, name)
        return self._held[name]

    def _looked_up(self, name: str) -> str:
        found = os.environ.get(variable_for(name)) or _keyring(name, "get_password")
        if not found:
            hint = f"Run: desktop-agent secret set {name}, or set {variable_for(name)}"
            raise NotReady(f'There is no secret "{name}".', hint=hint)
        return str(found)

    def _to_type(self, name: str) -> str:
        """For a TOTP seed, that is the current code."""
        value = self.value(name)
        if one_time_codes.seed_in(value):
            self._hide(value := one_time_codes.current(value), name)
        return value

    def reveal(self, text: Text, intent: Intent) -> Text:
        """The text that a step types, if each secret in it may be typed there."""

        def lookup(variable: Variable) -> Text:
            binding = self._binding(str(variable.secret))
            if not binding.fits(intent):
                where = " on ".join(filter(None, (binding.app, binding.site)))
                raise Refused(f'The secret "{binding.name}" may only be typed into {where}.')
            return Text.of(self._to_type(str(variable.secret)))

        self.used |= is_confidential(text, intent)
        return text.bind(lookup)

    def _binding(self, name: str) -> Binding:
        same = (b for b in self.all() if variable_for(b.name) == variable_for(name))
        return next(same, Binding(name))

    def offered(self, intent: Intent, scope: Scope) -> list[str]:
        """The secrets that a model may use: those the goal names, and those bound to this place."""
        return [
            b.name
            for b in self.all()
            if scope.names(b.name) or ((b.app or b.site) and b.fits(intent))
        ]

    def check_model_use(self, intent: Intent, scope: Scope) -> None:
        for variable in intent.text.variables:
            if variable.secret and variable.secret not in self.offered(intent, scope):
                raise Refused(
                    f'The model may not use the secret "{variable.secret}".',
                    hint="Name it in the goal, or bind it with: "
                    "desktop-agent secret set NAME --site SITE",
                )

    def entered(self, text: Text) -> None:
        """Plain text that is meant for a password field is a secret from now on."""
        for line in _lines(text):
            self._hide(line)

    def arrived(self, value: str, typed: str) -> None:
        """A field that has cut or changed a secret holds a secret too."""
        if self.redact(value) == value and value.casefold() not in self.redact(typed).casefold():
            self._hide(value, "?")

    def _hide(self, value: str, name: str = "") -> None:
        if name:
            self._named.add(value, name)
        if self._hider.add(value):
            self.on_hidden()

    def for_approval(self, intent: Intent) -> str:
        """A step as the user is asked about it. Only what goes into a password field is blanked.
        A stored secret that has come back from the screen is shown by its name."""

        def named(text: str) -> str:
            return self._named.replace(text, lambda name: f"‹secret {name}›")

        def blanked(text: str) -> str:
            for line in _lines(intent.next_text):
                text = text.replace(line, HIDDEN)
            return text

        def shown(text: Text) -> Text:
            if text is intent.text and any("password" in e.states for e in intent.elements):
                return Text.of(*(blanked(p) if isinstance(p, str) else p for p in text.parts))
            return Text.of(*(named(p) if g and isinstance(p, str) else p for p, g in text.origins))

        return printer.line(s.with_texts(intent.step, shown)) + named(intent.remark)

    def taken_from(self, source: str, pieces: Iterable[str]) -> None:
        """A piece that was cut out of a secret in a text is hidden too, however short it is."""
        if (rest := self.redact(source)) != source:
            for piece in (piece for piece in pieces if piece not in rest):
                self.entered(Text.of(piece))

    def scrubbed(self, value: T) -> T:
        """A copy of an event, or of other nested data, with each text redacted."""

        def clean(part: Any) -> Any:
            if isinstance(part, str):
                return self.redact(part)
            if isinstance(part, list | tuple):
                return type(part)(map(clean, part))
            if isinstance(part, dict):
                return {key: clean(inner) for key, inner in part.items()}
            if dataclasses.is_dataclass(part) and not isinstance(part, type):
                texts = {k: v for k, v in vars(part).items() if k not in _CODES}
                return dataclasses.replace(part, **clean(texts))
            return part

        return cast(T, clean(value)) if self._hider else value

    def redact(self, text: str) -> str:
        return self._hider.replace(text)


def is_confidential(text: Text, intent: Intent) -> bool:
    into_password = any("password" in element.states for element in intent.elements)
    return into_password or any(variable.secret for variable in text.variables)


def _lines(text: Text) -> list[str]:
    plain = (part for part in text.parts if isinstance(part, str))
    return [line for part in plain for line in re.findall(r"[^\t\r\n]+", part)]
