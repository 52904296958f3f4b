"""The applications that a goal speaks of. They bound the gate's scope, and recall's search."""

import re

from desktop_agent.desktop.base import Application
from desktop_agent.runner.runner import Runner
from desktop_agent.screen import view
from desktop_agent.screen.element import Window
from desktop_agent.skills.goal_text import Goal


def named_apps(goal: Goal, apps: list[Application]) -> dict[Application, str]:
    """The applications that the goal names, each with that name; of "LibreOffice Calc" and
    "LibreOffice", the longer."""

    def said(app: Application) -> str:
        names = (
            app.title,
            app.name,
            app.title.removesuffix(" Web Browser"),
            app.name.partition("office-")[2],
        )
        found = (
            n
            for n in names
            if n and re.search(rf"(?<![\w-]){re.escape(n)}(?![\w-])", goal.wording, re.I)
        )
        return next(found, "").casefold()

    hits = {app: name for app in apps if (name := said(app))}
    return {a: n for a, n in hits.items() if not any(n != o and n in o for o in hits.values())}


def suited_apps(goal: Goal, apps: list[Application]) -> list[Application]:
    wish = goal.wording + (" web browser" if any("://" in value for value in goal.values) else "")
    scores = {app: view.overlap(f"{app.title} {app.about}", wish) for app in apps}
    return sorted((app for app in apps if scores[app]), key=lambda app: -scores[app])[:3]


def app_of(window: Window | None, runner: Runner) -> str:
    """Its name for `launch`."""
    apps = runner.desktop.applications()
    own = (app.name for app in apps if window and app.owns(window))
    return next(own, window.app.casefold() if window else "")
