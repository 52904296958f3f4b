"""`model pull` against a hub on loopback, which can refuse and break off."""

import dataclasses
import hashlib
import http.server
import signal
import threading
import types

import psutil
import pytest

from desktop_agent.models import catalogue
from desktop_agent.models.catalogue import pull
from tests.support.desk import cli, finish, headless, spawn, until

pytestmark = pytest.mark.alone

SPEC, CONTENT = "hf:owner/repo/small.gguf", b"GGUF" * 3_000_000


@pytest.fixture
def hub(tmp_path):
    state = types.SimpleNamespace(halfway=threading.Event(), go_on=threading.Event(), asked=[])
    state.content, state.starts, state.breaks_off = CONTENT, [], False

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.asked.append(self.path)
            served = self.path.endswith("small.gguf")
            self.start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(403 if not served else 206 if self.start else 200)
            self.send_header("Content-Length", str((len(CONTENT) - self.start) * served))
            self.send_header("ETag", f'"{hashlib.sha256(CONTENT).hexdigest()}"')
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            return served

        def do_GET(self):
            if self.do_HEAD():
                state.starts.append(self.start)
                if state.breaks_off and not self.start:
                    self.wfile.write(state.content[:1_000_000])
                    return
                self.wfile.write(state.content[self.start : -1000])
                state.halfway.set()
                state.go_on.wait(60)
                self.wfile.write(state.content[max(self.start, len(CONTENT) - 1000) :])

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    state.models = tmp_path / "models"
    state.env = headless() | {
        "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
        "HF_HOME": str(tmp_path / "hf"),
        "DESKTOP_AGENT_MODELS": str(state.models),
    }
    yield state
    state.go_on.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_pull_leaves_no_half_of_a_model_and_goes_on(hub, interruption):
    pulling = spawn("model", "pull", SPEC, env=hub.env)
    assert hub.halfway.wait(30)
    until(lambda: any(part.stat().st_size > 1e7 for part in hub.models.rglob("*.part")))
    pulling.send_signal(interruption)
    assert finish(pulling).returncode in (130, -signal.SIGKILL)
    assert not list(hub.models.glob("*.gguf"))
    hub.go_on.set()
    assert cli("model", "pull", SPEC, env=hub.env).returncode == 0
    assert [file.read_bytes() == CONTENT for file in hub.models.rglob("*.gguf*")] == [True]
    assert hub.starts[0] == 0 and hub.starts[1] > 1e7
    assert SPEC in cli("model", "list", env=hub.env).stdout
    assert cli("model", "remove", SPEC, env=hub.env).returncode == 0
    assert not list(hub.models.rglob("*.gguf"))


def test_a_connection_that_breaks_is_taken_up_again_and_damage_is_noticed(hub):
    hub.go_on.set()
    hub.content, hub.breaks_off = b"X" + CONTENT[1:], True
    done = cli("model", "pull", SPEC, env=hub.env)
    assert (done.returncode, hub.starts) == (4, [0, 1_000_000]) and "damaged" in done.stderr
    hub.content = CONTENT
    assert cli("model", "pull", SPEC, env=hub.env).returncode == 0


def test_a_refused_default_is_said_and_the_next_entry_tried(hub):
    done = cli("model", "pull", env=hub.env)
    assert "does not serve qwen3.5-4b (HTTP 403). Taking the next model." in done.stderr
    assert any("SmolLM2-1.7B" in path for path in hub.asked)
    assert done.returncode == 4


def test_short_memory_takes_the_next_entry(real_model, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(total=6e9))
    said = []
    assert pull.pull_default(said.append, lambda *_: None).name == real_model
    assert said == ["qwen3.5-4b needs 4.5 GB of memory, which is short here."]


def test_a_projector_is_pulled_and_removed_with_its_model(tmp_path, monkeypatch):
    def download(_, files, work, __):
        asked.extend(files)
        work.mkdir(exist_ok=True)
        for file in files:
            (work / file).write_text(file)

    asked = []
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path))
    monkeypatch.setattr(pull, "download", download)
    entry = dataclasses.replace(catalogue.entry("qwen3.5-4b"), download_gb=0)
    entry.path.write_text("pulled before it could see")
    pull.pull(entry, print)
    assert asked == ["mmproj-F16.gguf"] == [catalogue.projector_of(entry.path).read_text()]
    pull.remove(entry)
    assert not list(tmp_path.glob("qwen*"))
