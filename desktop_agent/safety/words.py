"""Reads `words.toml`."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.screen.element import Window

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@dataclass(frozen=True)
class Risk:
    kind: str
    why: str
    irreversible: bool


def _choice(words: str) -> str:
    spaced: list[str] = []
    unspaced: list[str] = []
    for word in words.split("|"):
        group = unspaced if word[0] >= "\u2e80" else spaced
        group.append(re.escape(word).replace(r"\*", r"\w*"))
    whole = rf"(?<![^\W_])(?:{'|'.join(spaced)})(?![^\W_])"
    return "|".join([whole, *unspaced])


def _anywhere(words: str) -> re.Pattern[str]:
    return re.compile(_choice(words), re.IGNORECASE)


def _together(verbs: str, final_verbs: str, objects: str) -> re.Pattern[str]:
    verb, final_verb, thing = (f"(?:{_choice(each)})" for each in (verbs, final_verbs, objects))
    between = r"[^.?!。]{0,24}"
    return re.compile(f"{verb}{between}{thing}|{thing}{between}{final_verb}", re.IGNORECASE)


def _whole(words: str) -> re.Pattern[str]:
    patterns = (re.escape(word).replace(r"\*", ".*") for word in words.split("|"))
    return re.compile(rf"(?:{'|'.join(patterns)})\Z", re.IGNORECASE)


RISKS = {
    kind: Risk(kind, table["why"], table.get("irreversible", False))
    for kind, table in _DATA["risks"].items()
}
WORDS = {kind: _anywhere(t["words"]) for kind, t in _DATA["risks"].items() if "words" in t}
TOGETHER = {
    kind: _together(**t["together"]) for kind, t in _DATA["risks"].items() if "together" in t
}
SHORTCUTS: dict[str, str] = _DATA["shortcuts"]
AGREEING, DECLINING = _anywhere(_DATA["agreeing"]), _whole(_DATA["declining"])
HARMLESS = _anywhere(_DATA["harmless"])
TERMINALS, PASSWORD_MANAGERS = _whole(_DATA["terminals"]), _whole(_DATA["password_managers"])
_RUN_BOXES, _RUN_TITLES = _whole(_DATA["run_boxes"]), _whole(_DATA["run_titles"])


def runs_commands(window: Window) -> bool:
    """True for a terminal and for a run box."""
    by_class = TERMINALS.match(window.app) or _RUN_BOXES.match(window.app)
    return bool(by_class or _RUN_TITLES.match(window.title))
