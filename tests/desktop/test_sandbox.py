import contextlib
import json
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from desktop_agent import Agent, NotReady
from desktop_agent.desktop.sandbox import Sandbox, is_running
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


def test_a_sandbox_holds_the_lock_of_its_display_until_it_ends(desk):
    def owners():
        with contextlib.suppress(FileNotFoundError):
            return lock.read_text().split()

    lock = Path(f"/tmp/.X{desk.env['DISPLAY'].removeprefix(':')}-lock")
    ours = [str(server(desk.home, "Xvfb").pid)]
    assert owners() == ours
    desk.sandbox.stop()
    assert owners() != ours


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
    until(lambda: not any(map(is_running, members)))


@pytest.mark.parametrize("victim", ["sandbox.keeper", pytest.param("Xvfb", marks=pytest.mark.slow)])
def test_a_sandbox_that_dies_leaves_no_process_behind(desk, victim):
    desk.do('launch "galculator"')
    keeper, runtime = desk.sandbox.keeper, Path(desk.sandbox.environ["XDG_RUNTIME_DIR"])
    members = {keeper, *keeper.children(recursive=True), *processes_with_home(desk.home)}
    assert {"Xvfb", "openbox", "dbus-daemon", "galculator"} <= {m.name() for m in members}
    server(desk.home, "galculator").suspend()  # so it can't notice that the display has gone
    (server(desk.home, "Xvfb") if victim == "Xvfb" else keeper).kill()
    until(lambda: not any(map(is_running, members)))
    assert not runtime.exists() and Sandbox.kept() is None


@pytest.mark.slow
def test_a_sandbox_that_is_suspended_whole_can_be_closed(desk):
    members = [desk.sandbox.keeper, *desk.sandbox.keeper.children(recursive=True)]
    for member in members:
        member.suspend()
    assert "is closed" in cli("sandbox", "stop").stderr
    until(lambda: not any(map(is_running, members)))


def test_a_damaged_record_does_not_lose_the_sandbox(desk, data):
    record = data / "sandbox.json"
    whole = json.loads(record.read_bytes())
    wrong = ([], {}, None, whole | {"pid": "x"}, whole | {"pid": -1}, whole | {"environ": {}})
    damages = [b"", b'{"pid', b"\xff\xfe\xfd", *(json.dumps(each).encode() for each in wrong)]
    for damage in damages:
        record.write_bytes(damage)
        kept = Sandbox.kept()
        assert (kept.keeper.pid, kept.environ) == (whole["pid"], whole["environ"])
    desk.sandbox.stop()
    for damage in damages:
        record.write_bytes(damage)
        assert Sandbox.kept() is None


@pytest.mark.slow
def test_an_unsaved_text_is_kept_and_is_not_in_the_way_of_the_next_run(tmp_path):
    home = tmp_path / "home"
    with Agent(sandbox_home=home, yes=True) as agent:
        assert agent.do('launch "mousepad"', 'type "half a thought"').ok
    with Agent(sandbox_home=home, yes=True) as agent:
        result = agent.run_skill("write-note", {"text": "next", "filename": "a.txt"})
    assert result.ok, result.error
    assert (home / "a.txt").read_text() == "next"
    assert [text.read_text() for text in (home / "Unsaved texts").iterdir()] == ["half a thought"]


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
