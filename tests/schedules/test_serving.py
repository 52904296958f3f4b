"""`schedule` and `serve` as commands, with reports to local mail and web servers."""

import contextlib
import email
import email.policy
import http.server
import json
import os
import plistlib
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from aiosmtpd.controller import Controller

from desktop_agent.schedules import service
from desktop_agent.schedules.reports import Reports
from desktop_agent.schedules.server import Server
from desktop_agent.schedules.stored import Schedules
from desktop_agent.store import Store
from tests.support import SUPPORT
from tests.support.desk import cli, events, finish, until

pytestmark = pytest.mark.usefixtures("here")

DOC = "inputs: {doc: {type: path}}"
FILE_IT = (
    'read file "${doc}" as words',
    'if "${words}" contains "bad": fail "That is no invoice"',
    'write row "${doc.name}", "${words}" to file "ledger.csv"',
)
EVERY_SECOND = "* * * * * *"


def add(*words, **options):
    return cli("schedule", "add", *words, "--yes", **options)


def listed():
    (schedule,) = events(cli("schedule", "list", "--json"))
    return schedule


def ledger():
    return Path("ledger.csv").read_text().splitlines() if Path("ledger.csv").exists() else []


@pytest.fixture
def mail(monkeypatch):
    """The mails that reach the address in the secret `mail`."""
    arrived = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            arrived.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (server := Controller(Inbox(), hostname="127.0.0.1", port=port)).start()
    address = f"mailto://127.0.0.1:{port}?from=agent@example.org&to=ana@example.org"
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_MAIL", address)
    yield arrived
    server.stop()


@pytest.fixture
def chat(monkeypatch):
    """A web hook in the secret `chat`. It takes nothing while its `status` is an error."""

    class Hook(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            posted = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts += [posted] if server.status == 200 else []
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Hook) as server:
        server.posts, server.status = [], 200
        address = f"json://127.0.0.1:{server.server_port}/t0ps3cret-token"
        monkeypatch.setenv("DESKTOP_AGENT_SECRET_CHAT", address)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_fifty_files_are_each_handled_once_however_they_arrive(skill, started, mail, data):
    def drop(numbers):
        for number in numbers:
            Path(f"in/{number:02}.txt").write_text(f"whole-{number}")

    def drop_slowly(numbers):
        """With pauses that are longer than --settle."""
        with contextlib.ExitStack() as opened:
            files = {n: opened.enter_context(Path(f"in/{n:02}.txt").open("w")) for n in numbers}
            for piece in ("wh", "ole-{}"):
                for number, file in files.items():
                    print(piece.format(number), end="", file=file, flush=True)
                time.sleep(2.5)

    Path("in").mkdir()
    drop(range(5))
    added = add(skill(*FILE_IT, head=DOC), "--watch", "in", "--settle", 1, "--notify", "mail")
    assert added.returncode == 0 and "No schedule runs until" in added.stderr
    server = started("serve")
    drop(range(5, 20))
    drop_slowly(range(20, 25))
    until(lambda: len(ledger()) == 25, 60)
    assert cli("serve").returncode == 4
    until(lambda: listed()["last"]["status"] == "done")
    server.kill()
    drop(range(25, 40))
    server = started("serve")
    drop_slowly(range(40, 45))
    drop(range(45, 50))
    until(lambda: len(ledger()) >= 50, 60)

    def reported():
        texts = [each.get_body(["plain"]).get_content() for each in mail]
        return sum(int(text.split()[1]) for text in texts)

    until(lambda: reported() >= 50)
    server.terminate()
    assert finish(server).returncode == 0
    assert sorted(ledger()) == [f"{number:02}.txt,whole-{number}" for number in range(50)]
    assert {each["Subject"] for each in mail} == {"sample: done"}
    assert not any(b"ana@example.org" in f.read_bytes() for f in data.iterdir() if f.is_file())


def test_new_rows_of_a_file_are_run_and_a_failure_is_reported(skill, started, chat):
    steps = (
        'if "${name}" is "<b>": fail "No <b> & no ${name}"',
        'write row "${name}" to file "ledger.csv"',
    )
    path = skill(*steps, head="inputs: {name: }")
    assert (
        add(path, "--watch", "a.csv", "--settle", 0.1, "--notify", "chat", "--quiet").returncode
        == 0
    )
    started("serve")
    Path("a.csv").write_text("name\nAna\n")
    until(lambda: ledger() == ["Ana"], 30)
    Path("a.csv").write_text("name\n<b>\nAna\nBob\n")
    (report,) = until(lambda: chat.posts, 30)
    assert ledger() == ["Ana", "Bob"] and report["title"] == "sample: failed"
    assert report["message"].splitlines() == [
        "Rows: 1 done, 1 failed.",
        "First error, at line 2: No <b> & no <b>",
        "To see the rows: desktop-agent runs batch 2",
        f"To resume them: cd {Path.cwd()} && desktop-agent runs resume 2",
    ]


def test_a_report_is_kept_until_its_server_takes_it(skill, chat):
    add(skill('done "42"'), "--at", "07:30", "--notify", "chat")
    chat.status = 500
    tried = cli("schedule", "run", "sample")
    assert "has yet to reach chat" in tried.stderr and "t0ps3cret" not in tried.stderr
    chat.status = 200
    assert Reports(Store()).deliver() == Reports(Store()).deliver() == []
    assert [post["message"].split("\n")[-1] for post in chat.posts] == ["42"]


def test_a_run_that_was_cut_off_is_reported_and_not_repeated(skill, started, chat):
    path = skill('write row "once" to file "ledger.csv"', 'expect file "never" within 2m')
    soon = time.localtime(time.time() + 3600)
    add(path, "--at", time.strftime("%H:%M", soon), "--notify", "chat")
    Store().query("UPDATE schedules SET handled = handled - 86400")
    server = started("serve")
    until(ledger, 30)
    server.kill()
    server.wait()
    started("serve")
    (report,) = until(lambda: chat.posts, 30)
    assert report["title"] == "sample: cut off" and "runs show" in report["message"]
    assert listed()["next"] > time.time() and ledger() == ["once"]


def test_adding_shows_the_risky_steps_and_needs_a_yes(skill):
    path = skill('launch "mousepad"', 'click button "Send"', 'trash file "${doc}"', head=DOC)
    refused = cli("schedule", "add", path, "--watch", ".")
    assert refused.returncode == 3 and not events(cli("schedule", "list", "--json"))
    risky = [
        line.split("    ")[0] for line in refused.stderr.splitlines() if line.startswith("  !")
    ]
    assert risky == ['  ! click button "Send"', '  ! trash file "${doc}"']
    assert "It runs in a sandbox" in refused.stderr


def test_a_changed_skill_runs_only_once_it_is_approved_again(skill):
    inner = skill('write row "old" to file "ledger.csv"', name="inner")
    add(skill("use inner"), "--at", "07:30")
    inner.write_text(inner.read_text().replace("old", "new"))
    assert listed()["state"] == "waiting" and "has changed" in cli("schedule", "list").stdout
    assert [cli("schedule", word, "sample").returncode for word in ("run", "resume")] == [3, 3]
    assert 'write row "new"' in cli("schedule", "resume", "sample", "--yes").stderr
    assert cli("schedule", "run", "sample").returncode == 0 and ledger() == ["new"]
    assert cli("schedule", "remove", "sample").returncode == 0
    assert not events(cli("schedule", "list", "--json"))


@pytest.mark.parametrize(
    ("step", "words", "status", "error"),
    [
        ("done", [], 2, "Say when it runs"),
        ("done", ["--at", "teatime"], 2, "is no time"),
        ("done", ["--at", "7:00", "--name", "a b"], 2, "only letters"),
        ("done", ["--at", "7:00", "--out", "o.csv"], 2, "need --each"),
        ("done", ["--at", "7:00", "--notify", "json://127.0.0.1/x"], 2, "name of a secret"),
        ("done", ["--at", "7:00", "--notify", "word"], 2, "no address that apprise knows"),
        ("done", ["--watch", "nowhere"], 2, "There is no folder"),
        ("done", ["--watch", ".", "--out", "o.csv"], 2, "taken for a new file"),
        ('ask "Who?" as who', ["--at", "7:00"], 2, "nobody to answer"),
        ('type "${secret:bank}"', ["--at", "7:00"], 4, "DESKTOP_AGENT_SECRET_BANK"),
        ('trash file "a"', ["--at", "7:00"], 2, "A rule wants somebody asked"),
        ('make folder "a"', ["--at", "7:00"], 3, "denies this"),
    ],
)
def test_what_could_not_run_is_not_added(skill, data, monkeypatch, step, words, status, error):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_WORD", "hello")
    rules = '{action = "ask", verb = "trash"}, {action = "deny", verb = "make"}'
    (data / "config.toml").write_text(f"rules = [{rules}]")
    done = add(skill(step, head='inputs: {doc: {type: path, default: "a"}}'), *words)
    assert (done.returncode, error in done.stderr) == (status, True), done.stderr
    assert not Store().query("SELECT * FROM schedules")


@pytest.mark.slow
def test_a_locked_keyring_is_reported_as_that_on_the_desktop(desk, skill, tmp_path):
    desk.start_keyring()
    notifier = SUPPORT / "notifier.py"
    log = tmp_path / "notified"
    with subprocess.Popen([sys.executable, notifier, log], env=desk.env) as process:
        try:
            desk.cli("secret", "set", "shop", feed="hunter2222")
            assert add(skill('type "${secret:shop}"'), "--at", "7:00", env=desk.env).returncode == 0
            login = "array:objpath:/org/freedesktop/secrets/collection/login"
            service = "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"
            desk.tool(
                "dbus-send", "--print-reply", *service, "org.freedesktop.Secret.Service.Lock", login
            )
            until(log.exists)
            assert desk.cli("schedule", "run", "sample").returncode == 4
            assert "The keyring is locked." in log.read_text()
        finally:
            process.kill()


@pytest.mark.slow
def test_on_the_users_own_desktop_it_waits_until_they_rest(desk, skill, started):
    desk.start("mousepad", title="Mousepad")
    path = skill('write row "ran" to file "ledger.csv"', 'expect window "*Mousepad"')
    added = add(path, "--at", EVERY_SECOND, "--no-sandbox", "--idle", 3, env=desk.env)
    assert added.returncode == 0, added.stderr
    busy = "xdotool", "key", "--repeat", "100000", "--repeat-delay", "100", "shift"
    with subprocess.Popen(busy, env=desk.env) as user:
        server = started("serve", env=desk.env)
        server.stderr.readline()
        time.sleep(6)
        while_busy = ledger()
        user.kill()
    assert not while_busy and until(ledger, 30)


def test_on_wayland_a_schedule_needs_the_sandbox(skill, monkeypatch):
    env = os.environ | {"WAYLAND_DISPLAY": "none"}
    done = add(skill('press "enter"'), "--at", "7:00", "--no-sandbox", env=env)
    assert done.returncode == 4 and "--sandbox" in done.stderr


def test_each_systems_service_keeps_odd_paths_whole():
    command = [sys.executable, "serve", "--data", '/a b/100% "$HOME" & <c>']
    unit = service.systemd(command, {"PATH": "/a b"}).content.decode()
    assert '"--data" "/a b/100%% \\"$$HOME\\" & <c>"' in unit and 'Environment="PATH=/a b"' in unit
    assert (
        plistlib.loads(service.launchd(command, {}, 501).content)["ProgramArguments"][:4] == command
    )
    task = ElementTree.fromstring(
        service.task_scheduler([r"C:\p\python.exe", *command[1:]], "a&b").content
    )
    assert task.findtext(".//{*}Command") == r"C:\p\pythonw.exe"
    assert '"/a b/100% \\"$HOME\\" & <c>"' in task.findtext(".//{*}Arguments")


def test_with_no_service_manager_nothing_is_left_behind(tmp_path):
    env = os.environ | {"PATH": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    done = cli("schedule", "install", env=env)
    assert done.returncode == 4 and "desktop-agent serve" in done.stderr
    assert not list(tmp_path.rglob("*.service"))


def test_one_bad_file_is_reported_once_and_pauses_nothing(skill):
    def restart():
        Server(Store(), said.append).tick()

    said = []
    Path("in").mkdir()
    Path("in/a.txt").write_text("bad")
    path = skill(*FILE_IT, head=DOC)
    assert [add(path, "--watch", "in", "--settle", 0, "--name", n).returncode for n in "ab"] == [
        0,
        2,
    ]
    for _ in range(4):
        restart()
    Path("in/b.txt").write_text("good")
    restart()
    assert (len(said), ledger(), listed()["state"]) == (2, ["b.txt,good"], "on")


def test_a_skill_that_comes_to_need_a_screen_gets_the_sandbox(skill):
    add(skill("done"), "--at", "7:00")
    assert not Schedules(Store()).find("sample").job.sandbox
    skill('launch "mousepad"')
    assert "It runs in a sandbox" in cli("schedule", "resume", "sample", "--yes").stderr
    assert Schedules(Store()).find("sample").job.sandbox
