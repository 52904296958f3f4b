import contextlib
import json
import subprocess
import sys
import threading

import psutil
import pytest

from desktop_agent import Agent, NotReady
from desktop_agent.runner.conditions import Conditions
from tests.support.desk import cli, finish, server, spawn, until


def processes_with_home(home):
    def belongs(process):
        try:
            return process.environ().get("HOME") == str(home) or str(home) in process.cmdline()
        except psutil.Error:
            return False

    return [process for process in psutil.process_iter() if belongs(process)]


def test_input_meant_for_a_sandbox_never_reaches_another_display(desk, tmp_path, monkeypatch):
    desk.do('launch "mousepad"', "click textbox")
    for name, value in (desk.env | {"WAYLAND_DISPLAY": "wayland-0"}).items():
        monkeypatch.setenv(name, value)
    pointer = desk.tool("xdotool", "getmouselocation")
    with Agent(sandbox_home=tmp_path / "other", yes=True) as other:
        result = other.do(
            'launch "mousepad"',
            'type "private"',
            'menu "File > Save As"',
            'fill textbox "Name" with "a.txt"',
            'click button "Save"',
            'expect file "~/a.txt"',
        )
    assert result.ok, result.error
    assert (tmp_path / "other/a.txt").read_text() == "private"
    assert desk.tool("xdotool", "getmouselocation") == pointer
    assert desk.title() == "Untitled 1 - Mousepad"


def test_kill_9_leaves_no_process_behind(tmp_path):
    home = tmp_path / "home"
    steps = 'launch "chromium"', 'launch "mousepad"', 'expect text "never" within 1m'
    agent = spawn("do", "--yes", "--json", "--sandbox-home", home, *steps)
    while "never" not in agent.stdout.readline():
        assert agent.poll() is None
    members = {*psutil.Process(agent.pid).children(recursive=True), *processes_with_home(home)}
    assert {"Xvfb", "openbox", "mousepad", "chromium"} <= {member.name() for member in members}
    for member in members:  # as after a crash: they can't notice that the display has gone
        if member.name() == "chromium":
            member.suspend()
    agent.kill()
    finish(agent)

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    until(lambda: not any(map(alive, members)))


def test_a_kept_sandbox_serves_later_commands(tmp_path):
    assert cli("sandbox", "show").returncode == 4
    environ = json.loads(cli("sandbox", "start", "--json").stdout)["environ"]
    try:
        assert cli("do", "--sandbox", "--yes", 'launch "galculator"').returncode == 0
        assert 'button "7"' in cli("look", "--sandbox").stdout
        stranger = subprocess.run(
            ["xset", "q"], env=environ | {"XAUTHORITY": "/dev/null"}, capture_output=True
        )
        assert stranger.returncode != 0
    finally:
        cli("sandbox", "stop")
    assert not processes_with_home(environ["HOME"])


def test_a_bus_that_dies_during_a_call_is_a_message(desk):
    desk.do('launch "mousepad"')
    desktop = desk.agent()._session.desktop
    window = desktop.windows()[0]
    bus = server(desk.home, "accessibility.conf")
    bus.suspend()
    threading.Timer(0.3, bus.kill).start()
    with pytest.raises(NotReady, match="has gone away"):
        desktop.read(window)


@pytest.mark.parametrize(
    ("fault", "status"), [(RuntimeError, "failed"), (KeyboardInterrupt, "stopped")]
)
def test_a_step_that_is_torn_down_is_not_shown_as_done(desk, monkeypatch, fault, status):
    def holds(*_):
        raise fault

    seen = []
    agent = desk.agent(on_event=seen.append)
    monkeypatch.setattr(Conditions, "holds", holds)
    with contextlib.suppress(RuntimeError):
        agent.do('expect button "Never"')
    assert [event.status for event in seen if event.kind == "step"] == [status]


def test_a_lost_display_is_a_message(desk):
    def unplug(event):
        if event.kind == "step":
            desk.sandbox.stop()

    with pytest.raises(NotReady, match=r"lost|gone away"):
        desk.attempt('launch "galculator"', 'click button "1"', on_event=unplug)


def test_replay_loads_no_model_ocr_or_terminal_app_code(desk, skill):
    path = skill('launch "galculator"', 'click button "1"')
    program = f"""if True:
        import sys, desktop_agent
        with desktop_agent.Agent(yes=True) as agent:
            assert agent.run_skill({str(path)!r}).ok
        print(*sys.modules)"""
    done = desk.cli("-c", program, command=[sys.executable])
    heavy = {"llama_cpp", "onnxruntime", "rapidocr", "numpy", "textual", "huggingface_hub", "rich"}
    assert "Xlib" in done.stdout.split() and not heavy & set(done.stdout.split())
