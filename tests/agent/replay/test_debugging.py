"""The debugger in tmux, `look --pick`, and the picture of a failed row."""

import shlex

from tests.support.desk import COMMAND, cli, events, finish, until
from tests.support.site import form


def test_a_wrong_target_is_found_and_mended_without_starting_again(desk, site, skill):
    steps = (
        'fill textbox "Name" with "Ana"',
        'click button "Sbmit" within 1s',
        'expect text "Thank you"',
    )
    path = skill(f'launch "chromium" with "{site.page(form("Name"))}"', *steps)

    def tmux(*words):
        return desk.tool("tmux", "-S", desk.home / "tmux", *words)

    def answer(seen, line):
        until(lambda: seen in (shown := tmux("capture-pane", "-p")) and shown.endswith("quit?"), 60)
        tmux("send-keys", "-l", f"{line}\r")

    run = [*COMMAND, "skill", "run", str(path), "--pause-on-failure", "--yes", "--sandbox"]
    tmux("new", "-d", "-x", 120, "-y", 50, f"{shlex.join(run)}; echo status $?; read _")
    answer('Nothing matches button "Sbmit"', "look sub")
    answer('quit? look sub\nbutton "Submit"', 'fix click button "Submit"')
    until(lambda: "status 0" in tmux("capture-pane", "-p"))
    assert "not verified" not in tmux("capture-pane", "-p")
    tmux("kill-server")
    assert site.posts == [{"name": "Ana"}]
    assert '  click button "Submit"\n' in path.read_text()
    assert cli("runs", "show").stdout.count("launch") == 1


def test_the_target_under_the_pointer_is_printed(desk):
    desk.do('launch "galculator"')
    x, y, width, height = next(e.box for e in desk.look().elements if e.target == 'button "7"')
    picking = desk.spawn("look", "--pick")
    assert "Rest the mouse" in picking.stderr.readline()
    desk.tool("xdotool", "mousemove", x + width // 2, y + height // 2)
    assert finish(picking).stdout == 'button "7"\n'


def test_a_failed_row_is_kept_with_its_error_and_its_picture(desk, skill, tmp_path):
    desk.do('launch "galculator"')
    path = skill('click button "${key}" within 0s', head="inputs: {key: }")
    rows = desk.write("keys.csv", "key\n1\nten\n2\n")
    assert desk.cli("skill", "run", path, "--each", rows, "--keep-going", "--yes").returncode == 1
    (shown,) = events(cli("runs", "batch", 1, "--pictures", tmp_path, "--json"))
    (row,) = shown["troubles"]
    assert (row["line"], row["step"]) == (3, 'click button "ten" within 0s')
    assert "Nothing matches" in row["error"]
    assert (tmp_path / "batch-1-line-3.jpg").read_bytes().startswith(b"\xff\xd8")
