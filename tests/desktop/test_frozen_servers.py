"""A server that is frozen or dead costs a deadline and is named, and a stop is heard meanwhile."""

import contextlib
import signal

import pytest

from desktop_agent import NotReady
from desktop_agent.desktop import dbus
from desktop_agent.desktop.x11 import deadline
from tests.support.desk import events, finish, server, until

SERVERS = {  # by a word of the command line
    "Xvfb": r"The X server of display :\d+ does not answer",
    "openbox": "The window manager does not answer",
    "dbus-daemon --session": "The session bus does not answer",
    "accessibility.conf": "The accessibility bus does not answer",
    "at-spi2-registryd": "The accessibility registry does not answer",
}
NEVER = 'expect text "never" within 100ms'
slow = pytest.mark.slow


@contextlib.contextmanager
def frozen(desk, word):
    process = server(desk.home, word)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@contextlib.contextmanager
def short_deadlines():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deadline, "SILENCE", 1.0)
        patch.setattr(dbus, "SILENCE", 1.0)
        yield


def test_a_frozen_server_is_named_from_the_start(desk):
    desk.do('launch "galculator"')
    for word, message in SERVERS.items():
        with frozen(desk, word), short_deadlines(), pytest.raises(NotReady, match=message):
            desk.attempt(NEVER)


@slow
@pytest.mark.parametrize("word", SERVERS)
def test_a_server_that_freezes_during_a_run_is_named_and_the_agent_recovers(desk, word):
    with contextlib.ExitStack() as meanwhile:

        def freeze(event):
            if event.kind == "step_started" and "never" in event.step:
                meanwhile.enter_context(frozen(desk, word))
                meanwhile.enter_context(short_deadlines())

        agent = desk.agent(on_event=freeze)
        with pytest.raises(NotReady, match=SERVERS[word]):
            agent.do('launch "galculator"', NEVER)
    assert agent.do('click button "7"', 'press "mod+c"').ok
    assert desk.tool("xclip", "-o", "-selection", "clipboard") == "7"


def test_a_picture_of_a_frozen_display_is_given_up(desk):
    desktop = desk.agent()._session.desktop
    screen = desktop.screen()
    with frozen(desk, "Xvfb"), short_deadlines(), pytest.raises(NotReady, match="X server"):
        desktop._grab(screen)
    assert desktop.screenshot().size == (1280, 800)


@slow
def test_no_click_is_left_with_a_frozen_window_manager(desk):
    desk.do('launch "galculator"')
    with frozen(desk, "openbox"), short_deadlines():
        for step in ('click button "9"', 'launch "mousepad"'):
            with pytest.raises(NotReady, match=SERVERS["openbox"]):
                desk.attempt(step)
    desk.do('click button "7"', 'press "mod+c"')
    assert desk.tool("xclip", "-o", "-selection", "clipboard") == "7"


@pytest.mark.parametrize(
    ("word", "during", "fresh"),
    [
        ("dbus-daemon --session", "bus has gone away", "the session bus can't be reached"),
        pytest.param("openbox", "window manager has gone away", "no window manager", marks=slow),
    ],
)
def test_a_killed_server_is_named_and_no_package_is_blamed(desk, word, during, fresh):
    agent = desk.agent()
    assert agent.do('launch "galculator"').ok
    process = server(desk.home, word)
    process.kill()
    until(lambda: process.status() == "zombie")
    for attempt, message in ((agent.do, during), (desk.attempt, fresh)):
        with pytest.raises(NotReady, match=message) as raised:
            attempt(NEVER)
        assert "install" not in str(raised.value)


@pytest.mark.parametrize("way", ["ctrl+c", pytest.param("command", marks=slow)])
@pytest.mark.parametrize(
    ("word", "when"),
    [
        ("Xvfb", "during"),
        pytest.param("Xvfb", "before", marks=slow),
        pytest.param("openbox", "before", marks=slow),
        pytest.param("dbus-daemon --session", "before", marks=slow),
        pytest.param("accessibility.conf", "before", marks=slow),
        pytest.param("accessibility.conf", "during", marks=slow),
    ],
)
def test_a_stop_is_heard_while_a_server_is_frozen(desk, word, when, way):
    desk.do('launch "galculator"')
    with contextlib.ExitStack() as meanwhile:
        if when == "before":
            meanwhile.enter_context(frozen(desk, word))
        steps = 'click button "1"', 'expect text "never" within 1m'
        agent = desk.spawn("do", "--yes", "--json", *steps)
        if when == "before":
            until(lambda: "dbus_fast" in desk.tool("cat", f"/proc/{agent.pid}/maps"))
        else:
            while "never" not in agent.stdout.readline():
                assert agent.poll() is None
            meanwhile.enter_context(frozen(desk, word))
        if way == "command":
            assert desk.cli("stop").stderr == "Stopped.\n"
        else:
            agent.send_signal(signal.SIGINT)
        done = finish(agent)
    assert (done.returncode, events(done)[-1]["status"]) == (130, "stopped")
