"""Stop means stop. How fast is measured in benchmarks/stopping.py."""

import contextlib
import signal
import sys

import pytest

from desktop_agent import Stopped
from desktop_agent.safety.desktop_lock import stop_all
from desktop_agent.skills import program
from tests.support.desk import events, finish, until
from tests.support.doubles import ScriptedUser
from tests.support.site import KEY_LOG

LONG = "1!" * 10_000  # harmless even as the one key that may be under way when Ctrl goes down
WAYS = {
    "hotkey": lambda desk, _: desk.tool("xdotool", "key", "ctrl+alt+Escape"),
    "corner": lambda desk, _: desk.tool("xdotool", "mousemove", 0, 0),
    "ctrl+c": lambda _, agent: agent.send_signal(signal.SIGINT),
    "command": lambda desk, _: desk.cli("stop"),
    "the user's own input": lambda desk, _: desk.tool("xdotool", "mousemove", 700, 600),
}


@pytest.mark.parametrize("way", WAYS)
def test_mid_typing_with_no_key_left_down(desk, site, way):
    desk.browse(site.page(KEY_LOG))
    agent = desk.spawn("do", "--yes", "--json", 'click textbox in group "Page"', f'type "{LONG}"')
    until(lambda: site.hits)
    WAYS[way](desk, agent)
    done = finish(agent)
    assert (done.returncode, events(done)[-1]["status"]) == (130, "stopped")
    assert "=down" not in desk.tool("xinput", "query-state", "Virtual core XTEST keyboard")
    assert len(desk.do('read textbox in group "Page" as typed').outputs["typed"]) < len(LONG)


def test_keys_that_still_come_as_a_stopped_agent_leaves_do_not_crash_the_browser(desk, site):
    desk.browse(site.page(KEY_LOG))
    agent = desk.spawn("do", "--yes", 'click textbox in group "Page"', f'type "{LONG}"')
    until(lambda: site.hits)
    while agent.poll() is None:
        desk.tool("xdotool", "key", "--delay", 1, *["ctrl+alt+Escape"] * 60)
    assert finish(agent).returncode == 130
    desk.do('fill textbox in group "Page" with "alive"')


@pytest.mark.parametrize("way", ["hotkey", "ctrl+c", "command"])
def test_while_the_model_thinks(desk, tiny_model, way):
    agent = desk.spawn(
        "run", "Open Mousepad " + "now " * 900, "--yes", "--json", "--model", tiny_model
    )
    while "thinking" not in agent.stdout.readline():
        assert agent.poll() is None
    WAYS[way](desk, agent)
    assert finish(agent).returncode == 130
    assert desk.title() == ""


def test_the_users_input_pauses_the_run_and_it_goes_on_in_the_right_window(desk):
    def interfere(event):
        if event.kind == "step" and event.step == 'click button "4"':
            desk.tool("xdotool", "mousemove", 5, 400, "sleep", 0.1)

    user = ScriptedUser("yes", meanwhile=lambda: desk.start("mousepad", title="Mousepad"))
    steps = 'launch "galculator"', 'click button "4"', 'type "2"', 'press "mod+c"'
    desk.do(*steps, approver=user, on_event=interfere)
    assert (user.pauses, desk.tool("xclip", "-o", "-selection", "clipboard")) == (1, "42")


def test_nothing_is_typed_while_ctrl_is_held(desk):
    desk.do('launch "mousepad"')
    desk.tool("xdotool", "keydown", "ctrl")
    assert "is held down" in desk.attempt('type "n"').error
    assert desk.title() == "Untitled 1 - Mousepad"


def test_typing_stops_when_the_focus_is_stolen(desk, site):
    desk.start("xterm", "-T", "Thief", "-e", "sh", "-c", "stty raw; cat > stolen", title="Thief")
    thief = desk.active()
    desk.browse(site.page(KEY_LOG))
    agent = desk.spawn("do", "--yes", 'click textbox in group "Page"', f'type "{LONG}"')
    until(lambda: site.hits)
    desk.tool("xdotool", "windowactivate", thief)
    done = finish(agent)
    assert done.returncode == 1 and "took the focus" in done.stderr
    assert len(desk.read("stolen")) <= 1  # the key that was under way


def test_a_second_agent_is_told_who_holds_the_desktop_or_waits(desk):
    first = desk.spawn("do", "--json", 'expect file "~/go" or dialog within 1m')
    first.stdout.readline()
    second = desk.cli("do", "--yes", 'launch "galculator"')
    assert second.returncode == 4 and f"process {first.pid}" in second.stderr
    third = desk.spawn("do", "--wait", "60", 'expect file "~/go" exists or dialog within 0s')
    until(lambda: "xcb" in desk.tool("cat", f"/proc/{third.pid}/maps"))
    desk.write("go")
    assert (finish(first).returncode, finish(third).returncode) == (0, 0)


def test_kill_9_mid_typing_does_not_take_the_browser_with_it(desk, site):
    desk.browse(site.page(KEY_LOG))
    field = 'textbox in group "Page"'
    for count in (1, 2):
        agent = desk.spawn("do", "--yes", f'fill {field} with ""', f'type "{"a" * 20000}"')
        until(lambda count=count: len(site.hits) == count)
        agent.kill()
        finish(agent)
        desk.tool("xdotool", "keyup", "a")
    desk.do(f'fill {field} with "alive"')


def test_a_stop_ends_the_run_that_is_starting_and_no_other(desk, skill, monkeypatch):
    path, seen, load = skill('launch "galculator"'), [], program.load
    agent = desk.agent(on_event=seen.append)
    with monkeypatch.context() as patch:
        patch.setattr(program, "load", lambda name: agent.stop() or load(name))
        result = agent.run_skill(path)
    assert (result.status, result.exit_status, seen[-1]) == ("stopped", 130, result)
    assert desk.title() == ""
    agent.stop()  # nothing is running
    assert agent.run_skill(path).ok


@pytest.mark.slow
def test_looking_in_the_middle_of_a_run_does_not_undo_its_stop(desk):
    def stop_and_look(event):
        if event.kind == "step":
            agent.stop()
            with contextlib.suppress(Stopped):
                agent.look()

    agent = desk.agent(on_event=stop_and_look)
    assert agent.do('launch "galculator"', 'click button "1"').status == "stopped"


@pytest.mark.parametrize("loaded", ["pydantic", pytest.param("mss-shm", marks=pytest.mark.slow)])
def test_the_stop_command_reaches_an_agent_that_has_no_desktop_yet(desk, loaded):
    """It is loading its code, or waiting for its turn."""
    first = desk.spawn("do", "--json", 'expect file "~/go" or dialog within 1m')
    first.stdout.readline()
    second = desk.spawn("do", "--yes", "--wait", "60", 'launch "galculator"')
    until(lambda: loaded in desk.tool("cat", f"/proc/{second.pid}/maps"))
    assert stop_all()[0]
    assert (finish(first).returncode, finish(second).returncode) == (130, 130)
    assert desk.title() == ""


CTRL_C_IN_A_FINALIZER = """
import signal, sys
from desktop_agent.__main__ import main

class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

module = sys.argv.pop(1)
sys.addaudithook(lambda event, args: event == "import" and args[0] == module and Garbage())
main()
"""


@pytest.mark.parametrize("loading", ["typer", pytest.param("dbus_fast", marks=pytest.mark.slow)])
def test_ctrl_c_is_heard_where_python_drops_exceptions(desk, loading):
    command = [sys.executable, "-c", CTRL_C_IN_A_FINALIZER, loading]
    assert desk.cli("do", "--yes", 'launch "galculator"', command=command).returncode == 130
    assert desk.title() == ""


@pytest.mark.slow
def test_a_suspended_run_is_said_to_be_so_and_stops_when_it_goes_on(desk):
    agent = desk.spawn("do", "--json", 'expect file "~/go" or dialog within 1m')
    agent.stdout.readline()
    agent.send_signal(signal.SIGSTOP)
    said = desk.cli("stop").stderr
    agent.send_signal(signal.SIGCONT)
    assert (finish(agent).returncode, "may be suspended" in said) == (130, True)
