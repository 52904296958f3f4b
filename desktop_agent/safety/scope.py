"""What a goal is about. Text on the screen may talk a model into going beyond it."""

import re
from collections import defaultdict
from pathlib import Path

from desktop_agent.safety import sites
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.sites import host
from desktop_agent.screen.element import Snapshot
from desktop_agent.steps import syntax as s

_TELLING = re.compile(r"[\w@.-]*\d[\w@.-]{3,}|[\w@.-]{3,}\d[\w@.-]*|\S+@\S+|\w{12,}")


class Scope:
    def __init__(self, goal: str, apps: set[str]) -> None:
        self.goal = goal
        self._apps = {app.casefold() for app in apps}
        self._seen: dict[str, set[str]] = defaultdict(set)  # by application or site
        self._sites, self._visited = sites.mentioned(goal), set[str]()
        self._copied_in: str | None = None

    def go_on(self, goal: str, apps: set[str]) -> None:
        """Takes up the next part of the goal. What was seen and copied before still counts."""
        self.goal += f"\n{goal}"
        self._apps |= {app.casefold() for app in apps}
        self._sites |= sites.mentioned(goal)

    def saw(self, snapshot: Snapshot) -> None:
        # Not its frames: a page could add any site to the scope by showing it in one.
        self._visited |= {next((host(e.url) for e in snapshot.elements if e.url), "")}
        for element in snapshot.elements:
            page = element.within("page")
            source = (page and host(page.url)) or snapshot.window.app
            self._seen[source].add(element.shown.casefold())

    def risks(self, intent: Intent) -> set[str]:
        goal, app, site = self.goal.casefold(), intent.app.casefold(), host(intent.destination)
        risks = set()
        at_home = not app or app in self._apps or self.names(app, re.I)
        known = site in self._visited or any(sites.belongs(site, named) for named in self._sites)
        if not at_home or (site and not known):
            risks.add("leaves")
        here = "files" if intent.files else site or host(intent.page) or intent.app
        text = str(intent.text).casefold().strip()
        pieces = [p for p in (text, *_TELLING.findall(text)) if len(p) >= 4 and p not in goal]
        elsewhere = [
            words for source, seen in self._seen.items() if source != here for words in seen
        ]
        pasted = _chord(intent) in ("ctrl+v", "super+v", "ctrl+shift+v", "shift+insert") or _chose(
            intent, "paste"
        )
        if any(p in words for p in pieces for words in elsewhere) or (
            pasted and self._copied_in != here
        ):
            risks.add("carries")
        return risks

    def admitted(self, intent: Intent) -> None:
        if intent.app:
            self._apps.add(intent.app.casefold())
        if intent.program:
            self._apps.add(intent.program.window_class.casefold())
        if (
            _chord(intent) in ("ctrl+c", "ctrl+x", "super+c", "super+x")
            or _chose(intent, "copy")
            or _chose(intent, "cut")
        ):
            self._copied_in = host(intent.page) or intent.app

    def names_file(self, path: Path) -> bool:
        """By its own name, or by the path of the folder that it lies in."""
        in_folder = rf"/{re.escape(path.parent.name)}/?(?![\w/-]|\.\w)"
        own = rf"(?<![\w.-]){re.escape(path.name)}(?![\w-]|\.\w)"
        return bool(path.parent.name and re.search(f"{own}|{in_folder}", self.goal))

    def read(self, text: str) -> None:
        """From a file."""
        self._seen["files"].add(text.casefold())

    def names(self, word: str, flags: int = 0) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", self.goal, flags))


def _chord(intent: Intent) -> str:
    return "".join(map(str, intent.chords)) if isinstance(intent.step, s.Press) else ""


def _chose(intent: Intent, name: str) -> bool:
    pointer = isinstance(intent.step, s.Menu | s.Click)
    return pointer and any(e.name.casefold().startswith(name) for e in intent.elements)
