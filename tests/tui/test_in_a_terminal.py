"""The command itself, in xterm and in tmux."""

import re
import shlex
import signal
import subprocess
import sys

import psutil
import pytest

from desktop_agent.tui.terminal import Terminal, understand
from tests.support import MODEL_PATIENCE, ROOT, SUPPORT
from tests.support.desk import COMMAND, cli, headless, until
from tests.tui.xterm import YES, Xterm

slow = pytest.mark.slow


def scripted(*replies, before=""):
    """The app with a scripted model, which no option of the command can name."""
    program = f"""
import sys
from desktop_agent.cli.app import open_app
from tests.support.doubles import ScriptedModel
{before}
sys.exit(open_app(model=ScriptedModel(*{replies!r})))"""
    return ["env", f"PYTHONPATH={ROOT}", sys.executable, "-c", program]


def test_a_goal_is_typed_and_approved_and_its_result_is_in_the_other_window(desk):
    desk.write("a.txt")
    desk.do('launch "mousepad" with "~/a.txt"')
    plans = 'type "zebra\\n"', 'menu "File > Save"', "done"
    xterm = Xterm(desk, command=scripted(*plans), flags=("-geometry", "140x40", "-ti", "vt340"))
    xterm.wait_for("all local")
    xterm.type("Add the animal\r")
    xterm.wait_for(YES)
    assert "\a" in re.sub(r"\x1b\].*?(\a|\x1b\\)", "", xterm.shown)
    xterm.approve_until_ended("Add the animal")
    assert desk.read("a.txt") == "zebra\n"
    assert xterm.typed == "Add the animal\ryy"
    until(lambda: desk.active() == xterm.window)
    until(lambda: "\x1bP0;0;0q" in xterm.shown)  # a picture in sixels


@slow
def test_the_installed_app_does_a_goal_with_a_real_model(desk, real_model, tmp_path):
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, ROOT]
    subprocess.run(pip, check=True)
    command = [target / "bin" / "desktop-agent"]
    xterm = Xterm(desk, "--model", real_model, command=command, PYTHONPATH=str(target))
    xterm.wait_for("all local")
    goal = 'Open Mousepad, write "Back at 3." and save it as door.txt'
    xterm.achieve(goal, seconds=MODEL_PATIENCE)
    assert desk.read("door.txt") == "Back at 3."
    assert xterm.typed.count("Back at 3.") == xterm.typed.count("door.txt") == 1
    xterm.wait_for("Done, and verified")
    xterm.type("/skills\r")  # its styles are a file of their own in the package
    xterm.wait_for("versions")


@slow
def test_taking_the_mouse_pauses_and_brings_the_terminal_forward(desk, no_models):
    desk.do('launch "mousepad"')
    editor = desk.active()
    xterm = Xterm(desk, "--mode", "auto")
    xterm.wait_for("no model")
    steps = 'type "one "', 'expect file "~/go" within 1m', 'type "two"'
    skill = desk.write("s.yaml", "steps: |\n" + "".join(f"  {step}\n" for step in steps))
    xterm.type(f"/run {skill}\r")
    until(lambda: desk.active() == editor and desk.look().elements[-1].value == "one ")
    desk.tool("xdotool", "mousemove", 300, 300, "mousemove", 500, 400)
    desk.write("go", "now")
    xterm.wait_for("> 1. Go on")
    assert desk.active() == xterm.window
    desk.tool("xdotool", "key", "y")
    xterm.wait_for("Done, ")
    assert desk.look("Mousepad").elements[-1].value == "one two"


@slow
def test_a_covered_terminal_notifies_the_desktop_and_takes_it_back(desk):
    log = desk.home / "notifications"
    notifier = subprocess.Popen([sys.executable, SUPPORT / "notifier.py", log], env=desk.env)
    try:
        until(log.exists)
        xterm = Xterm(desk, command=scripted('launch "galculator"', 'click button "7"', "done"))
        xterm.wait_for("all local")
        xterm.type("Press seven in galculator\r")
        xterm.wait_for(YES)
        xterm.approve()
        until(lambda: "waiting for your answer" in log.read_text(), 60)
        assert desk.active() != xterm.window
        xterm.approve_until_ended("Press seven in galculator")
        until(lambda: log.read_text().endswith("closed 7\n"))
    finally:
        notifier.kill()
        notifier.wait()


class Tmux:
    """A shell in it runs the command, and then says how it ended and how it left the terminal."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, check=True):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.folder / "tmux", *args]
        done = subprocess.run(command, env=headless(), capture_output=True, text=True, check=check)
        return done.stdout

    def start(self, command):
        line = f"stty -g > before; {shlex.join(command)}; s=$?; stty -g > after; echo ended $s; cat"
        self("new", "-d", "-x80", "-y24", "-c", self.folder, "sh", "-c", line)
        self.sees("> 1. Use the sandbox")
        (self.app,) = psutil.Process(int(self("display", "-p", "#{pane_pid}"))).children()

    def sees(self, words):
        until(lambda: words in self("capture-pane", "-p", "-S", "-100"), 60)

    def assert_restored(self, status):
        self.sees(f"ended {status}")
        modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}"
        assert self("display", "-p", modes).strip() == "0 0 1 1"
        assert (self.folder / "before").read_text() == (self.folder / "after").read_text()


@pytest.fixture
def tmux(tmp_path, no_models):
    server = Tmux(tmp_path)
    yield server
    server("kill-server", check=False)


def test_in_tmux_with_no_colour_it_works_and_two_interrupts_leave(tmux):
    tmux.start(["env", "NO_COLOR=1", *COMMAND])
    tmux("send-keys", "Escape")
    tmux.sees("Type / for commands")
    tmux("send-keys", "BTab")
    tmux.sees("auto mode")
    shown = tmux("capture-pane", "-p", "-e")
    colours = re.findall(r"[34]8;(?:5;(\d+)|2;(\d+;\d+;\d+))", shown)
    assert all(
        len(set(rgb.split(";"))) == 1 and int(index or 16) not in range(17, 231)
        for index, rgb in colours
    )
    tmux("send-keys", "C-c", "C-c")
    tmux.assert_restored(0)


@slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT])
def test_a_signal_leaves_the_terminal_as_it_was(tmux, number):
    tmux.start(COMMAND)
    tmux.app.send_signal(number)
    tmux.assert_restored(128 + number)


@slow
def test_a_crash_restores_the_terminal_and_prints_no_variables(tmux):
    fault = "from desktop_agent.tui.controls import Controls"
    tmux.start(scripted("done", before=f"{fault}; Controls.do = lambda self, secret: 1 / 0"))
    tmux("send-keys", "Escape")
    tmux.sees("Type / for commands")
    tmux("send-keys", "/do hunter2", "Enter")
    tmux.assert_restored(1)
    shown = tmux("capture-pane", "-p", "-S", "-1000")
    assert "ZeroDivisionError" in shown and "hunter2" not in shown


@slow
def test_closing_the_terminal_ends_the_run_and_the_sandbox(tmux):
    tmux.start(COMMAND)
    tmux("send-keys", "y")
    tmux.sees("· sandbox")
    tmux("send-keys", '/do expect file "~/never" within 10m', "Enter")
    tmux.sees("▸ expect")
    tmux("kill-server")
    until(lambda: not tmux.app.is_running() or tmux.app.status() == psutil.STATUS_ZOMBIE, 60)
    assert cli("sandbox", "show").returncode == 4
    assert "stopped" in cli("runs", "list").stdout


def test_with_no_terminal_the_bare_command_prints_its_help():
    assert "Usage:" in cli().stderr


@pytest.mark.parametrize(
    ("reply", "environ", "expected"),
    [
        ("", {}, Terminal()),
        ("\x1b[6;17;8t\x1b[?63;4;6c", {}, Terminal("sixel", (8, 17))),
        ("\x1b[6;17;8t\x1b[?64;6c", {}, Terminal("blocks", (8, 17))),
        ("\x1b[6;17;8t\x1b[?1;2;4c", {"TERM": "tmux-256color"}, Terminal("blocks", (8, 17))),
        ("\x1b[?62;4c\x1b[6;0;0t", {}, Terminal()),
        ("\x1b[?62;c", {"TERM": "xterm-kitty"}, Terminal("kitty")),
        ("\x1b[?62;c", {"TERM": "xterm-kitty", "NO_COLOR": "1"}, Terminal()),
        (
            "Op\x1b]11;rgb:ffff/ffff/dddd\x1b\\e\x1b[An\r\x1b[?1c",
            {},
            Terminal(light=True, typed="Open"),
        ),
    ],
)
def test_what_a_terminal_answers(reply, environ, expected):
    assert understand(reply, environ) == expected
