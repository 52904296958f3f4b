"""Finds the rules that can match nothing, so that nobody relies on one."""

import difflib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_agent import config
from desktop_agent.config import Rule
from desktop_agent.errors import BadInput, Problems
from desktop_agent.safety import sites
from desktop_agent.screen.match import captures
from desktop_agent.steps import syntax as s
from desktop_agent.steps.line import VERBS

ROLE_AND_NAME = re.compile(r'([\w*]+)\s*"(.*)"')
# These only steer a skill, and never come before the gate.
_STEERING = {"expect", "if", "while", "for", "set", "find", "infer"}
_STEERING |= {"use", "ask", "agent", "done", "fail"}
_VERBS = [verb for verb in VERBS if verb not in _STEERING]
_ROLES = (*s.ROLES, "key")


class UnsoundRule(NamedTuple):
    key: str
    problem: str
    correction: str | None = None


def faults(rule: Rule) -> list[UnsoundRule]:
    found = []
    for key, pattern in rule.model_dump(exclude={"action"}, exclude_none=True).items():
        if not pattern.strip():
            found.append(UnsoundRule(key, "is empty"))
        elif pattern != pattern.strip() and key != "target":
            found.append(UnsoundRule(key, "has a space at one end", pattern.strip()))
        elif key in _CHECKS and (fault := _CHECKS[key](pattern)):
            found.append(UnsoundRule(key, *fault))
    if rule.url and rule.action != "allow" and "*" in rule.url and " " not in rule.url:
        return [fault for fault in found if fault.key != "url"]  # it may fit as plain text
    return found


def _nearest(word: str, known: Sequence[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word.lower(), known, 1)), None)


def _names_one_of(pattern: str, known: Sequence[str]) -> bool:
    return any(captures(pattern.lower().split("*"), word) is not None for word in known)


def _verb(pattern: str) -> tuple[str, str | None] | None:
    if _names_one_of(pattern, _VERBS):
        return None
    return f"is none of {', '.join(_VERBS)}", _nearest(pattern, _VERBS)


def _path(pattern: str) -> tuple[str, str | None] | None:
    if pattern == "~" or pattern.startswith(("~/", "~\\", "*")) or Path(pattern).is_absolute():
        return None
    if pattern.startswith("file://"):
        return "is an address, not a path", pattern.removeprefix("file://")
    rest = re.sub(r"^(\$HOME|\$\{HOME\}|%USERPROFILE%|%HOMEPATH%|~|\.(?=[/\\]))[/\\]?", "", pattern)
    return "starts with neither ~/ nor /", f"~/{rest}"


def _url(pattern: str) -> tuple[str, str | None] | None:
    parsed = sites.Pattern.of(pattern)
    if parsed and parsed.host not in ("http", "https") and not parsed.host.startswith("."):
        return None
    if re.match(r"(about|chrome|data|file):\S", pattern):
        return None
    hosts = sites.mentioned(pattern.lstrip("."))
    return "is not one host or address", min(hosts, default=None)


def _target(pattern: str) -> tuple[str, str | None] | None:
    """A name alone may hold anything, so only what looks like a step's target is checked."""
    found = re.fullmatch(r"""(\w+)\s+(["'])(.*?)\2(.*)""", pattern.strip())
    role = found and (_nearest(found[1], _ROLES) or ("button" if found[1] == "btn" else None))
    if not found or not role:
        return None
    if found[1].lower() == role and found[2] == '"' and not found[4]:
        return None
    return "is neither a name nor a role with one name", f'{role} "{found[3]}"'


def _app(pattern: str) -> tuple[str, str | None] | None:
    if "/" not in pattern:
        return None
    return "is a path, not an application's name", pattern.rpartition("/")[2]


_CHECKS = {"verb": _verb, "path": _path, "url": _url, "target": _target, "app": _app}


def _errors(rules: Sequence[Rule]) -> Iterator[tuple[Rule, BadInput]]:
    for number, rule in enumerate(rules, 1):
        for key, problem, correction in faults(rule):
            hint = "Correct it, or take it out."
            if correction:
                quote = "'" if '"' in correction or "\\" in correction else '"'
                hint = f"Did you mean {key} = {quote}{correction}{quote}?"
            message = f"Rule {number} ({rule.action}) can match nothing: its {key} {problem}."
            yield rule, BadInput(message, hint=hint, place=config.place_of_rule(number, key))


def problems(rules: Sequence[Rule]) -> list[BadInput]:
    return [error for _, error in _errors(rules)]


def require_sound_denials(rules: Sequence[Rule]) -> None:
    """A run would otherwise go on without a protection that the user counts on."""
    if broken := [error for rule, error in _errors(rules) if rule.action == "deny"]:
        raise Problems(broken)
