"""Every screen as a picture. To accept a change: pytest --all tests/tui --snapshot-update"""

import io
import threading
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from PIL import Image, ImageDraw

from desktop_agent import Agent, Approval, Element, Screen, ShownStep, Stopped, events, paths
from desktop_agent.agent.looking import View
from desktop_agent.memory.runlog import RunLog
from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import pull
from desktop_agent.skills import library
from desktop_agent.store import Store
from desktop_agent.tui import preferences, text
from desktop_agent.tui.widgets.status import Activity
from tests.tui.user import User, make_app, until_stopped

GOAL = "Send Ana the Q3 figures"
TITLE = "Write: Q3 figures"
FILL, SEND = 'fill textbox "To" with "ana@example.org"', 'click button "Send"'
SKILL = b"""\
description: Send a message with a file attached.
app: thunderbird
inputs:
  to:
    description: Who gets it
  file:
    description: What to attach
    type: path
    default: ~/report.pdf
steps: |
  fill textbox "To" with "${to}"  # an address
  use attach with file="${file}"
  click button "Send"
"""


def window():
    """A PNG, since JPEG decoders differ."""
    picture, out = Image.new("RGB", (800, 480), "white"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, 800, 160), "#d0d0d0")
    pen.rectangle((40, 40, 560, 120), "white")
    pen.rectangle((620, 40, 760, 120), "#3584e4")
    picture.save(out, "PNG")
    return out.getvalue()


RUN = [
    events.Started("01JRUN", "run", GOAL),
    events.Planned([FILL, SEND], 1204, 31, 2.1),
    events.StepStarted(FILL),
    events.StepEnded(FILL, "done", 0.4, "user", TITLE, None, window(), window()),
    events.StepStarted(SEND),
    events.Aimed(TITLE, window(), [[620, 40, 140, 80]]),
    events.StepEnded(SEND, "done", 0.2, "user", TITLE),
    events.Result("done", True, steps=2, model_calls=1, seconds=2.9),
]
APPROVAL = Approval(TITLE, (ShownStep(FILL), ShownStep(SEND, ("sends something",), True)), True)


@pytest.fixture(autouse=True)
def same_everywhere(healthy, no_models, tmp_path, monkeypatch):
    bundled = tmp_path / "bundled"
    bundled.mkdir()
    (bundled / "attach.yaml").write_text(
        'description: Attach a file.\ninputs:\n  file:\nsteps: |\n  type "${file}"\n'
    )
    real = paths.bundled
    monkeypatch.setattr(paths, "bundled", lambda n: bundled if n == "skills" else real(n))
    monkeypatch.setattr(library, "installed", lambda _: True)
    monkeypatch.setattr(text, "when", lambda _: "Mar 05 09:30")
    monkeypatch.setattr(Activity, "seconds", lambda _: 3)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=8e9))
    models = [
        catalogue.CatalogueEntry("large-9b", "", download_gb=5.4, memory_gb=7.5),
        catalogue.CatalogueEntry("small-2b", "", download_gb=1.1, memory_gb=2.5),
    ]
    monkeypatch.setattr(catalogue, "entries", lambda: {entry.name: entry for entry in models})
    elements = [
        Element('textbox "To"', "textbox", "To", "ana@example.org", ["focused"], [40, 40, 520, 80]),
        Element('button "Send"', "button", "Send", None, [], [620, 40, 140, 80]),
    ]
    monkeypatch.setattr(Agent, "view", lambda _: View(Screen(TITLE, False, 0, elements), window()))
    with closing(Store()) as store:
        versions = library.Versions(store)
        versions.save("send-mail", SKILL.replace(b'"Send"', b'"Send now"'), "learned")
        versions.save("send-mail", SKILL, "repaired")
        log = RunLog(store, 1)
        for event in RUN:
            log(event)


async def welcome(user):
    pass


async def commands(user):
    await user.press("/")
    await user.sees("/skills")


async def planning(user):
    outline = events.Outlined(["Open a new message"], ["Address and send it"])
    user.play(
        GOAL,
        outline,
        events.Thinking("scripted"),
        events.Writing(f"{FILL}\nclick but"),
        until_stopped,
    )
    await user.sees("click but")


async def working(user):
    user.play(GOAL, *RUN[:6], until_stopped)
    await user.sees(f"▸ {SEND}")
    if not user.talk.sight.display:
        await user.press("ctrl+o")
    await user.until(lambda: user.talk.sight.size.area)
    await user.pictured()


async def approval(user):
    user.play(GOAL, *RUN[:2], lambda approver: approver.approve(APPROVAL))
    await user.asked()


async def editing(user):
    await approval(user)
    await user.answer("e")
    await user.enter(" twice")
    await user.sees("step:2:")


async def question(user):
    user.play(GOAL, lambda approver: approver.ask("Which Ana: Ruiz or Silva?", False))
    await user.sees("Ruiz")


async def paused(user):
    user.play(GOAL, *RUN[1:3], lambda approver: approver.resume("You used the mouse."))
    await user.asked()


async def outcomes(user):
    missing = 'Nothing matches button "Send now".'
    user.play(
        "Now send it to Ben",
        events.Recalled("send-mail", {"to": "Ben"}, "wording"),
        events.StepEnded('click button "Send now"', "failed", 5, error=missing),
        events.StepEnded(SEND, "done", 0.2),
        events.Repaired("send-mail", f'-click button "Send now"\n+{SEND}', 2),
        events.Result("done", True, steps=2, model_calls=1, seconds=7.5),
    )
    user.play(
        "How many are unread?",
        events.StepEnded('read text "* unread" as count', "done", 0.1),
        events.Result("done", answer="12", steps=1, model_calls=2, seconds=3.2),
        events.Learned("count-unread", ""),
    )
    await user.sees("count-unread")
    await user.idle()


async def light(user):
    await user.enter("/theme light")
    await outcomes(user)
    await approval(user)


async def keys(user):
    await user.press("?")
    await user.sees("Interrupt it")


async def palette(user):
    await user.press("ctrl+p")
    await user.sees("Check this machine")
    user.app.focused.cursor_blink = False


async def elements(user):
    await user.press("ctrl+l")
    await user.sees("focused")
    await user.pictured()


async def skills(user):
    await user.press("ctrl+s")
    await user.sees("Who gets it")


async def skill_form(user):
    await skills(user)
    await user.press("enter")
    await user.sees("Run send-mail")


async def skill_editor(user):
    await skills(user)
    await user.press("e")
    await user.sees("send-mail.yaml")
    await user.press("x", "ctrl+s")
    await user.sees("unknown key")


async def versions(user):
    await skills(user)
    await user.press("v")
    await user.sees("Send now")


async def runs(user):
    await user.press("ctrl+r")
    await user.sees("Done, and verified")


async def run_steps(user):
    await runs(user)
    await user.press("enter")
    await user.sees("approved by")
    await user.pictured()


async def first_start(user):
    await user.asked()


async def remote_model(user):
    await user.answer("3")
    await user.sees("keyring")


async def download(user):
    await user.answer("enter")
    await user.sees("40%")


FIRST = [first_start, remote_model, download]
SCENES = [
    *(welcome, commands, planning, working, approval, editing, question, paused, outcomes, light),
    *(keys, palette, elements, skills, skill_form, skill_editor, versions, runs, run_steps),
]


@pytest.mark.parametrize("size", ["80x24", pytest.param("140x40", marks=pytest.mark.slow)])
@pytest.mark.parametrize("scene", SCENES + FIRST)
def test_screen(snap_compare, scene, size, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")  # the form shows it; no scene opens a connection
    over = threading.Event()

    def stalled(_, progress):
        progress("Downloading", 4, 10)
        over.wait()
        raise Stopped("The test is over.")

    monkeypatch.setattr(pull, "pull", stalled)
    preferences.save(welcomed=scene not in FIRST)
    app = make_app(model=None) if scene in FIRST else make_app()

    async def play(pilot):
        user = User(pilot)
        if scene not in FIRST:
            await user.ready()
        await scene(user)

    try:
        assert snap_compare(app, terminal_size=tuple(map(int, size.split("x"))), run_before=play)
    finally:
        over.set()
        app.agent_thread.close()
