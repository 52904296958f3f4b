"""Real servers on loopback, with SmolLM2."""

import contextlib
import os
import subprocess

import pytest

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady
from desktop_agent.models import catalogue
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.models.opening import open_model
from tests.support import MODEL_PATIENCE, llama_server
from tests.support.desk import events

pytestmark = [pytest.mark.slow, pytest.mark.alone]
QUESTION = [Message("system", "Be brief. " * 40), Message("user", "What is the capital of France?")]
YES_OR_NO = [
    Message("system", 'Reply with "Answer: yes" or "Answer: no".'),
    Message("user", "Is snow cold?"),
    Message("assistant", "Answer: yes"),
    Message("user", "Is the sea dry?"),
    Message("assistant", "Answer: no"),
    Message("user", "Is fire hot?"),
]
CHOICE = Request(
    YES_OR_NO, 5, 'root ::= "Answer: " ("yes" | "no")', 8, openings=["Answer: yes", "Answer: no"]
)


@pytest.fixture
def local_odds(tiny_model):
    with connect(tiny_model, None) as model:
        odds = model.complete(CHOICE).odds
    assert 0.1 < odds["yes"] < 0.9, "a choice with some doubt in it"
    return pytest.approx(odds["yes"], abs=0.08)


def connect(spec, url):
    return contextlib.closing(open_model(spec, url, config.load(), Cancel(), print))


def test_llama_server(tiny_model, local_odds, monkeypatch):
    with llama_server.serving(catalogue.locate(tiny_model), "--api-key", "k-1") as url:
        with connect("openai:any", url) as model, pytest.raises(NotReady, match="needs an API key"):
            model.complete(Request(QUESTION, 1, "", 5))
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        monkeypatch.setenv("OPENAI_API_KEY", "k-1")
        with connect("openai:any", None) as model:
            assert model.abilities == Abilities(capable=False, context=4096, sees=False)
            pieces = []
            reply = model.complete(Request(QUESTION, 1, 'root ::= "Qx zq"', 20, pieces.append))
            assert (reply.text, "".join(pieces), reply.cut_off) == ("Qx zq", "Qx zq", False)
            again = model.complete(Request(QUESTION, 1, 'root ::= "a"{500}', 3))
            assert again.cut_off and again.tokens_cached > 100 > again.tokens_read
            assert model.complete(CHOICE).odds["yes"] == local_odds
            with pytest.raises(ContextFull):
                model.complete(Request([Message("user", "word " * 5000)], 0, "", 5))


def test_llama_servers_messages_api(tiny_model):
    serving = llama_server.serving(catalogue.locate(tiny_model))
    with serving as url, connect("anthropic:any", url) as model:
        reply = model.complete(Request(QUESTION, 1, "", 50))
    assert "Paris" in reply.text and reply.tokens_read > 100 and not reply.cut_off


def test_ollama(tiny_model, local_odds, tmp_path):
    ollama, host = llama_server.program("ollama", "ollama"), f"127.0.0.1:{llama_server.free_port()}"
    env = os.environ | {"OLLAMA_HOST": host, "HOME": str(tmp_path), "OLLAMA_NO_CLOUD": "1"}
    (tmp_path / "Modelfile").write_text(f"FROM {catalogue.locate(tiny_model)}")
    with llama_server.running([ollama, "serve"], f"http://{host}", env):
        subprocess.run([ollama, "create", "tiny"], env=env, cwd=tmp_path, check=True)
        with connect("ollama:absent", host) as model, pytest.raises(NotReady, match="pull absent"):
            model.complete(Request(QUESTION, 1, "", 5))
        with connect("ollama:tiny", host) as model:
            assert model.abilities == Abilities(capable=False, context=8192, sees=False)
            reply = model.complete(Request(QUESTION, 1, "root ::= .*", 300))
            assert "Paris" in reply.text and reply.tokens_read > 100 and not reply.cut_off
            assert model.complete(Request(QUESTION, 1, "", 1)).cut_off
            assert model.complete(CHOICE).odds["yes"] == local_odds


def test_a_goal_through_a_server_leaves_a_skill_that_runs_without_it(desk, data, real_model):
    def run(sentence, name, *flags):
        goal = f'Open Mousepad, write "{sentence}" and save it as {name}'
        server = "--model", "openai:any", "--base-url", url
        done = desk.cli("run", goal, "--yes", "--json", *server, *flags)
        assert done.returncode == 0, done.stdout
        assert desk.read(name) == sentence
        return events(done)

    (data / "config.toml").write_text(f"[model]\ntimeout = {MODEL_PATIENCE}")
    with llama_server.serving(catalogue.locate(real_model)) as url:
        told = run("Lunch is at noon.", "lunch.txt", "--no-skills")
    assert told[-1]["model_calls"] and told[-1]["tokens"]["cached"]
    (learned,) = (event["skill"] for event in told if event["event"] == "learned")
    desk.do('menu "File > Quit"')
    replayed = run("Tea is at four.", "tea.txt")[-1]
    assert (replayed["skill"], replayed["model_calls"]) == (learned, 0)
