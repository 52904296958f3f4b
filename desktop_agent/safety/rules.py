"""The user's rules, and the denials that hold until a rule lifts them by name."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from desktop_agent import paths
from desktop_agent.config import Rule
from desktop_agent.errors import Refused
from desktop_agent.safety import words
from desktop_agent.safety.intent import Intent, host
from desktop_agent.screen.element import Element
from desktop_agent.screen.match import captures, loose
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


class Denied(Refused):
    """A rule forbids this one step. Another way to the goal may be allowed."""


def _fits(pattern: str, values: Iterable[str]) -> bool:
    runs = pattern.casefold().split("*")
    return any(captures(runs, value.casefold()) is not None for value in values)


class Rules:
    def __init__(self, rules: Sequence[Rule], home: Path) -> None:
        self._rules, self._home = rules, home

    def verdict(self, intent: Intent) -> str | None:
        """`ask`, `allow` or nothing. Raises Denied; deny beats everything."""
        fitting = [rule for rule in self._rules if self._applies(rule, intent)]
        for rule in fitting:
            if rule.action == "deny":
                number = self._rules.index(rule) + 1
                raise Denied(f"Rule {number} in {paths.config()} denies this.")
        allowing = [rule for rule in fitting if rule.action == "allow"]
        if words.PASSWORD_MANAGERS.match(intent.app) and not any(r.app for r in allowing):
            raise Denied(f"{intent.app} is a password manager.", hint=lift(f'app = "{intent.app}"'))
        if self._touches_own_files(intent) and not any(rule.path for rule in allowing):
            raise Denied("This touches the agent's own files.", hint=lift("that path"))
        if any(rule.action == "ask" for rule in fitting):
            return "ask"
        return "allow" if allowing else None

    def allows_app(self, intent: Intent) -> bool:
        return any(r.action == "allow" and r.app and self._applies(r, intent) for r in self._rules)

    def _applies(self, rule: Rule, intent: Intent) -> bool:
        urls = [url for url in (intent.page, intent.destination) if url]
        return all(
            (
                not rule.app or _fits(rule.app, _app_names(intent)),
                not rule.window or _fits(rule.window, _titles(intent)),
                not rule.verb or _fits(rule.verb, [printer.verb(intent.step)]),
                not rule.target or _fits_target(rule.target, intent),
                not rule.url
                or _fits(rule.url, [*urls, *map(host, urls), *(u + "/" for u in urls)]),
                not rule.path or self._fits_path(rule.path, intent),
            )
        )

    def _fits_path(self, pattern: str, intent: Intent) -> bool:
        """A pattern for a folder also covers what is in it."""
        whole = pattern if pattern.startswith("*") else self._real(pattern)
        found = [str(p) for path in self._paths(intent) for p in (path, *path.parents)]
        return _fits(str(whole).removesuffix("/*"), found)

    def _real(self, path: str) -> Path:
        return Path(os.path.realpath(paths.expand(path.replace("\0", ""), self._home)))

    def _paths(self, intent: Intent) -> list[Path]:
        """Paths that the step enters, and those that its window says it has open."""
        text = str(intent.text).strip()
        found = [text, str(self._home / text[:4096])] if text and "\n" not in text else []
        for source in (text, unquote(text), unquote(intent.page), *_titles(intent)):
            found += re.findall(r"(?:^|(?<=[\s*'\"=(])|(?<=file://))~?/[^\s'\"]+", source)
            found += re.findall(r"(?:^\*?|file://)(~?/.+?)(?: - [^-]+)?$", source)
        return [self._real(path[:4096]) for path in (*map(str, intent.files), *found[:200])]

    def _touches_own_files(self, intent: Intent) -> bool:
        own = [folder.resolve() for folder in (paths.data(), paths.models())]
        sandbox = paths.sandbox_home().resolve()
        return any(
            path.is_relative_to(folder) and not path.is_relative_to(sandbox)
            for path in self._paths(intent)
            for folder in own
        )


def lift(what: str) -> str:
    return (
        f'To allow it, add a [[rules]] entry with action = "allow" and {what} to {paths.config()}'
    )


def _app_names(intent: Intent) -> list[str]:
    if program := intent.program:
        return [program.name, program.title, program.window_class, Path(program.command[0]).name]
    return [intent.app]


def _titles(intent: Intent) -> list[str]:
    roots = intent.snapshot.roots if intent.snapshot else []
    return [*([intent.window.title] if intent.window else []), *(root.name for root in roots)]


def _fits_target(pattern: str, intent: Intent) -> bool:
    """`Send` and `button "Send"` both name a target, as loosely as a step does."""
    names = [(e.role, e.name) for each in intent.elements for e in (each, *_control_of(each))]
    if isinstance(intent.step, s.Menu):
        levels = [str(level[0]) for level in intent.step.path]
        names += [("menu", " > ".join(levels)), ("item", levels[-1])]
    if isinstance(intent.step, s.Press):
        names.append(("key", str(intent.step.keys)))
    forms = [form for role, name in names for form in (loose(name), f'{role}"{loose(name)}"')]
    return _fits(loose(pattern), forms)


def _control_of(element: Element) -> list[Element]:
    return [outer for outer in element.ancestors() if outer.role in ("button", "link", "item")]
