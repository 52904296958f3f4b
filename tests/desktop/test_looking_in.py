"""`sandbox view` with TigerVNC's own viewer, and logins that need a second factor."""

import contextlib
import hashlib
import os
import stat
import subprocess
from pathlib import Path

import psutil
import pyotp
import pytest

from desktop_agent import BadInput
from desktop_agent.desktop.sandbox import Sandbox
from desktop_agent.safety import one_time_codes
from tests.support.desk import Desk, below, cli, finish, until
from tests.support.office import ENTER, PASSWORD, SEED

pytestmark = pytest.mark.usefixtures("here")

LOG_IN = ENTER.replace(
    '  expect textbox "Name"',
    '  fill textbox "Password" with "${{secret:password}}"\n'
    '  fill textbox "Code" with "${{secret:code}}"\n'
    '  click button "Log in"\n'
    '  expect textbox "Name"',
)


@pytest.fixture
def screen(tmp_path, monkeypatch):
    """The user's own desktop, which the agent doesn't know as a sandbox."""
    with monkeypatch.context() as patch:
        patch.setenv("DESKTOP_AGENT_HOME", str(tmp_path / "other"))
        desk = Desk(tmp_path / "user", "1400x900", keep=False)
    with contextlib.closing(desk):
        yield desk


def inner_title():
    environ = Sandbox.running()[0].environ
    asking = ["xdotool", "getactivewindow", "getwindowname"]
    return subprocess.run(asking, env=environ, capture_output=True, text=True).stdout


def log_in_by_hand(screen, site):
    """Through the viewer. On the way the pointer passes the corner that would stop a run."""
    until(lambda: "TigerVNC" in screen.title() and "Office" in inner_title(), 90)
    viewer = screen.active()
    for x, y in ((0, 0), (600, 600)):
        screen.tool("xdotool", "mousemove", "--window", viewer, x, y)

    def keys_arrive():  # a page has its title before it takes keys
        screen.tool("xdotool", "key", "BackSpace")
        return site.takes_keys

    until(keys_arrive, 30)
    screen.tool("xdotool", "type", "--delay", 60, PASSWORD + "\n")
    until(lambda: site.logins and site.visits > 1, 30)


def close_viewer(screen):
    subprocess.run(["xdotool", "windowquit", screen.active()], env=screen.env, check=False)
    screen.tool("xdotool", "key", "alt+F4")


def test_a_login_through_the_viewer_serves_a_later_scheduled_run(screen, office, started, tmp_path):
    site = office(login=True)
    view = started("sandbox", "view", "chromium", site.address, env=screen.env)
    log_in_by_hand(screen, site)
    (server,) = (p for p in psutil.Process(view.pid).children() if p.name() == "X0tigervnc")
    assert not server.net_connections("inet")
    (socket,) = {Path(each.laddr) for each in server.net_connections("unix") if each.laddr}
    assert [stat.S_IMODE(path.stat().st_mode) for path in (socket, socket.parent)] == [0o600, 0o700]
    close_viewer(screen)
    assert finish(view).returncode == 0 and not Sandbox.running()

    cli("schedule", "add", site.skill(tmp_path), "name=Ana", "--at", "* * * * * *", "--yes")
    started("serve")
    until(lambda: site.received["Ana"], 90)
    assert len(site.logins) == 1


def test_a_run_waits_while_the_user_has_taken_over(screen, office, started, tmp_path):
    site = office(login=True)
    run = started("skill", "run", site.skill(tmp_path), "name=Ana", "--sandbox", "--yes")
    until(lambda: site.visits, 90)
    view = started("sandbox", "view", env=screen.env)
    until(lambda: "Paused" in run.stderr.readline(), 60)
    log_in_by_hand(screen, site)
    assert cli("sandbox", "view", "--no-viewer").returncode == 4 and not site.received
    close_viewer(screen)
    assert (finish(view).returncode, finish(run).returncode, site.received) == (0, 0, {"Ana": 1})


def test_one_who_only_watches_neither_pauses_nor_disturbs(desk, screen, started):
    desk.start("mousepad", title="Mousepad")
    started("sandbox", "view", "--watch", env=screen.env)
    until(lambda: "TigerVNC" in screen.title(), 30)
    screen.tool("xdotool", "mousemove", 600, 400, "click", 1, "type", "theirs")
    assert desk.do('type "ours"', "read textbox as text").outputs == {"text": "ours"}


def test_the_view_ends_even_if_its_server_does_not_answer(desk, started):
    view = started("sandbox", "view", "--no-viewer")
    socket = Path(view.stdout.readline().strip())
    (server,) = below(view.pid, "X0tigervnc")
    server.suspend()
    try:
        view.terminate()
        assert view.wait(30) == 0
        assert not server.is_running() and not socket.exists()
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            server.kill()


def test_a_scheduled_run_logs_in_with_a_one_time_code(desk, office, tmp_path, data):
    desk.start_keyring()
    site = office(login=True, second_factor=True)
    spaced = " ".join(SEED[at : at + 4].lower() for at in range(0, len(SEED), 4))
    desk.cli("secret", "set", "password", feed=PASSWORD)
    assert desk.cli("secret", "set", "code", "--totp", feed=spaced).returncode == 0
    echoing = LOG_IN.replace(
        '  click button "Log in"', '  read textbox "Code" as code\n  click button "Log in"'
    )
    skill = site.skill(tmp_path, echoing + '  done "${{code}}"\n')
    desk.cli("schedule", "add", skill, "name=Ana", "--at", "07:30", "--yes")
    done = desk.cli("schedule", "run", "enter")
    assert (done.returncode, site.received) == (0, {"Ana": 1}), done.stderr
    stored = b"".join(file.read_bytes() for file in data.glob("store.*"))
    assert "•••" in done.stderr and site.logins[0]["code"] not in done.stderr
    assert SEED.encode() not in stored


def test_the_code_follows_the_address_in_a_qr_code():
    address = (
        f"otpauth://totp/Bank:ana?secret={SEED}&digits=8&period=60&algorithm=SHA256&issuer=Bank"
    )
    code = one_time_codes.current(one_time_codes.address(address))
    assert pyotp.TOTP(SEED, digits=8, digest=hashlib.sha256, interval=60).verify(
        code, valid_window=1
    )


@pytest.mark.parametrize(
    "seed", ["not base 32!", "123456", "otpauth://hotp/a?secret=ABCD&counter=1", "otpauth://totp/a",
             f"otpauth://totp/a?secret={SEED}&period=0"],
)  # fmt: skip
def test_what_gives_no_code_is_refused_without_being_shown(seed):
    with pytest.raises(BadInput, match="no TOTP seed") as refusal:
        one_time_codes.seed_in(one_time_codes.address(seed))
    assert seed not in str(refusal.value)


def test_with_no_sandbox_or_no_screen_it_says_what_to_do():
    assert "--no-viewer" in cli("sandbox", "view").stderr
    done = cli("sandbox", "view", env=os.environ | {"DISPLAY": ":none"})
    assert done.returncode == 4 and "sandbox view chromium" in done.stderr
