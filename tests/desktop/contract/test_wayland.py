"""What only Wayland has: consent, portals, compositors that tell nothing, and no global keys."""

import contextlib
import json
import threading

import pytest

from desktop_agent import Agent, NotReady
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop
from desktop_agent.steps.keys import chord
from tests.desktop.contract.conftest import PORTALS, on
from tests.support import consent
from tests.support.desk import cli, headless, until
from tests.support.doubles import AFRESH, ScriptedModel

slow = pytest.mark.slow


@pytest.fixture
def scaled(stage):
    """On sway, the monitor has one and a half pixels for each logical one."""
    if stage.kind == "sway":
        stage.session.tool("swaymsg", "output * resolution 1920x1200 scale 1.5")
    yield
    if stage.kind == "sway":
        stage.session.tool("swaymsg", "output * resolution 1280x800 scale 1")


def test_a_compositor_that_tells_nothing_is_named_before_any_model_call(sessions, monkeypatch):
    for name, value in (sessions("sway").environ | {"XDG_CURRENT_DESKTOP": "river"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("SWAYSOCK")
    model = ScriptedModel("done")
    with Agent(model=model, yes=True) as agent, pytest.raises(NotReady, match="river does not"):
        agent.run("write a note", **AFRESH)
    assert not model.requests


@slow
@on("sway", "kde")
def test_the_stop_key_is_bound_for_the_run(stage):
    stage.edit("wait.txt")
    with contextlib.closing(open_desktop(stage.session.environ, Cancel())) as user:
        ended = threading.Event()

        def press():
            while not ended.wait(0.5):
                user.press(chord("ctrl+alt+escape"))

        presses = threading.Thread(target=press)
        presses.start()
        result = stage.agent.do('expect button "Never" within 60s')
        ended.set()
        presses.join()
    assert result.status == "stopped" and "Stopped with ctrl+alt+escape." in result.error


@slow
@on("sway")
def test_a_scaled_monitor_and_more_characters_than_a_keyboard_has_keys(stage, scaled):
    text = "".join(f"{chr(0x3041 + n)}{chr(33 + n)}" for n in range(83))
    window = stage.edit("many.txt")
    stage.desktop.type(text, lambda: None)
    stage.do('menu "File > Save"')
    assert stage.desktop.screenshot(window.box).size == window.box[2:]
    until(lambda: (stage.folder / "many.txt").read_text() == text)


@slow
@pytest.mark.parametrize(
    ("answer", "reason"),
    [({"button": "Cancel"}, "it was refused"), ({"interaction": False}, "left switched off")],
)
def test_consent_that_is_withheld(sessions, answer, reason):
    gnome = sessions("gnome")
    with consent.answering(gnome.environ, **answer):
        done = cli("do", 'launch "mousepad"', "--yes", env=headless() | gnome.environ)
    assert done.returncode == 4 and reason in done.stderr and "allow remote" in done.stderr


@slow
def test_doctor_asks_for_no_consent_and_shows_how_to_bind_the_stop_key(sessions):
    done = cli("doctor", "--json", env=headless() | sessions("gnome").environ)
    checks = {check["check"]: check for check in map(json.loads, done.stdout.splitlines())}
    assert checks["desktop"]["ok"] and "GNOME on Wayland" in checks["desktop"]["detail"]
    assert "Custom Shortcuts" in checks["stop"]["fix"] and checks["stop"]["fix"].endswith(" stop")


@slow
@on("sway", *PORTALS)
def test_a_web_form_in_chromium(stage, scaled):
    flags = "--ozone-platform=wayland --no-first-run --password-store=basic --disable-gpu "
    flags += "--disable-background-networking --disable-component-update --disable-sync"
    launcher = stage.folder / "DATA/applications/chromium.desktop"
    launcher.parent.mkdir(parents=True)
    launcher.write_text(f"[Desktop Entry]\nName=Chromium\nExec=chromium {flags}\n")
    page = '<input aria-label="Who" id=i><button onclick="o.innerText=`Hi ${i.value}`">Greet</button><p id=o>'
    url = stage.file("page.html", f"<meta charset=utf-8>{page}").as_uri()
    stage.do(f'launch "chromium" with "{url}" within 2m', 'fill textbox "Who" with "Zoë 日本"')
    stage.do('click button "Greet"', 'expect text "Hi Zoë 日本"')


@slow
@on("gnome-x2")
def test_at_a_scale_of_two_places_are_logical(stage):
    assert stage.desktop._compositor._scale == 2
    assert stage.desktop.screen() == (0, 0, 1280, 800)
    assert stage.desktop.screenshot().size == (1280, 800)


@slow
@on("kde")
def test_a_program_that_runs_through_xwayland(stage):
    launcher = stage.folder / "DATA/applications/old.desktop"
    launcher.parent.mkdir(parents=True)
    command = f"env DISPLAY={stage.session.x_display} GDK_BACKEND=x11 mousepad"
    launcher.write_text(f"[Desktop Entry]\nName=Old\nExec={command}\n")
    file = stage.file("old.txt")
    stage.do(f'launch "old" with "{file}"', 'fill textbox with "Zoë 日本"', 'menu "File > Save"')
    until(lambda: file.read_text() == "Zoë 日本")
    found = "env", f"DISPLAY={stage.session.x_display}", "xdotool", "search", "--name", "old.txt"
    assert stage.session.tool(*found)
