"""The command in a real xterm, on the desktop that it controls."""

import shlex

import pytest

from tests.support.desk import COMMAND, until


def in_xterm(desk, *args, through=(), before=""):
    """`script` keeps what the terminal showed; the exit status goes to a file."""
    command = shlex.join([*COMMAND, *map(str, args)])
    line = f"{before}{command}; echo $? > status; cat > typed-afterwards"
    shell = ["sh", "-c", line]
    recorded = ["script", "-qf", "-c", shlex.join([*through, *shell]), "shown"]
    desk.start("xterm", "-T", "Agent", "-e", *recorded, title="")
    return lambda: (desk.home / "shown").read_text() if (desk.home / "shown").exists() else ""


def status(desk):
    return until(lambda: (desk.home / "status").exists() and desk.read("status").strip())


def test_after_an_approval_the_typing_goes_to_the_working_window(desk):
    desk.do('launch "mousepad"')
    steps = (
        'type "yes\\ny\\n"',
        'menu "File > Save As"',
        'type "a.txt"',
        'click button "Save"',
        'expect file "~/a.txt"',
    )
    shown = in_xterm(desk, "do", *steps)
    until(lambda: "Stop the task" in shown())
    assert "Untitled 1 - Mousepad" in shown()
    desk.tool("xdotool", "key", "y")
    assert status(desk) == "0"
    assert desk.read("a.txt") == "yes\ny\n"
    assert desk.read("typed-afterwards") == ""


def test_keys_typed_before_the_question_answer_nothing(desk):
    shown = in_xterm(
        desk, "do", 'launch "galculator"', before="while [ ! -e go ]; do sleep 0.05; done; "
    )
    until(lambda: desk.title() == "Agent")
    desk.tool("xdotool", "type", "y\ny\n")
    until(lambda: shown().count("y\n") == 2)
    desk.write("go")
    until(lambda: "Stop the task" in shown())
    desk.tool("xdotool", "key", "Escape")
    assert status(desk) == "130"
    assert desk.tool("xdotool", "search", "--name", "galculator", check=False) == ""


@pytest.mark.parametrize("tmux", [False, True])
def test_the_own_terminal_is_out_of_reach_and_another_is_not(desk, tmux):
    desk.start("xterm", "-T", "Other", "-e", "sh", title="Other")
    through = ("tmux", "-S", str(desk.home / "tmux"), "new") if tmux else ()
    steps = 'if window "Agent" or window "desktop-agent*": fail "seen"', 'type "touch made\\n"'
    shown = in_xterm(desk, "do", "--yes", *steps, through=through)
    assert status(desk) == "0", shown()
    until((desk.home / "made").exists)
    assert desk.read("typed-afterwards") == ""


def test_a_title_reaches_the_terminal_as_plain_text(desk, site):
    desk.browse(
        site.page("<script>document.title = 'a\\u202eb'</script><button>x\x1b]0;owned\x07</button>")
    )
    shown = in_xterm(desk, "look")
    assert status(desk) == "0"
    until(lambda: r"\u001b]0;owned" in shown())
    assert "\x1b]0;owned" not in shown() and "\u202e" not in shown()
