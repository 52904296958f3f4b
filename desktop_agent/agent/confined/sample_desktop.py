"""A sandbox for one use: an application is open on it, with something in its document."""

import contextlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PIL import Image

from desktop_agent.agent.session import Session
from desktop_agent.desktop.base import Application
from desktop_agent.errors import TaskFailed
from desktop_agent.events import Listener
from desktop_agent.models.base import Model
from desktop_agent.runner.runner import Runner
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

T = TypeVar("T")
SAMPLE = "the heron waits  \n\tby a cold river\nuntil Evening comes\nand lanterns glow\n"
_PICTURES = {"image/png": "sample.png", "application/pdf": "sample.pdf"}


def use(
    app: str,
    work: Callable[[Session, Runner], T],
    *,
    confined: bool,
    model: Model | None = None,
    listener: Listener | None = None,
) -> T:
    """Unless it is `confined`, a risky step is refused."""
    given: list[T] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        session = Session(model, None, "auto", confined, True, Path(home), None, listener, 0)

        def prepared(runner: Runner, _: object) -> None:
            _open(runner, app)
            given.append(work(session, runner))

        with contextlib.closing(session.opened):
            result = session.run("practice", app, prepared)
    if not given:
        raise TaskFailed((result.error or "").partition("\n")[0].split(": ", 1)[-1])
    return given[0]


def do(runner: Runner, step: s.Step) -> None:
    runner.perform(step, step, by_model=False)


def _open(runner: Runner, app: str) -> None:
    picture = _picture_for(runner.desktop.application(app), runner.desktop.home)
    do(runner, s.Launch(Text.of(app), Text.of(str(picture)) if picture else None))
    page = runner.workspace.look()
    fields = [e for e in page.reachable if e.role == "textbox"] if page else []
    if len(fields) == 1 and "multiline" in fields[0].states and not fields[0].value:
        do(runner, s.Fill(s.Target("textbox"), Text.of(SAMPLE)))
        do(runner, s.Press(Text.of("mod+a")))


def _picture_for(app: Application, home: Path) -> Path | None:
    """For an application whose document can't be typed."""
    name = next((name for kind, name in _PICTURES.items() if kind in app.opens), None)
    if not name or {"text/plain", "text/html"} & set(app.opens):
        return None
    Image.radial_gradient("L").convert("RGB").save(home / name)
    return home / name
