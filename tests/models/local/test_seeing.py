"""A picture through a real projector. SmolVLM can tell colours, but can't operate anything."""

import contextlib
import io

import pytest
from PIL import Image

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.models import catalogue
from desktop_agent.models.base import Message, Request
from desktop_agent.models.catalogue import pull
from desktop_agent.models.local.local_model import LocalModel
from desktop_agent.models.opening import open_model
from tests.support import llama_server

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900), pytest.mark.alone]
COLOURS = 'root ::= " "? ("Red" | "Green" | "Blue" | "Yellow")'


@pytest.fixture(scope="module")
def seeing_model():
    pull.pull(entry := catalogue.entry("smolvlm-256m"), lambda *_: None)
    return entry.path


def question(colour):
    Image.new("RGB", (640, 360), colour).save(png := io.BytesIO(), "PNG")
    return Message("user", "What colour is this picture? Answer in one word.", png.getvalue())


def test_it_sees_each_picture_and_reads_none_twice(seeing_model):
    with contextlib.closing(LocalModel(seeing_model, ModelSettings(), Cancel())) as model:
        assert model.abilities.sees
        blue = model.complete(Request([question("blue")], 0, COLOURS, 9))
        red = model.complete(Request([question("red")], 0, COLOURS, 9))
        assert (blue.text.strip(), red.text.strip()) == ("Blue", "Red")
        turns = [question("red"), Message("assistant", red.text), Message("user", "Again?")]
        assert model.complete(Request(turns, 0, "", 3)).tokens_read < 20 < red.tokens_read


def test_it_sees_through_llama_server(seeing_model):
    with llama_server.serving(
        seeing_model, "--mmproj", catalogue.projector_of(seeing_model)
    ) as url:
        model = open_model("openai:any", url, config.load(), Cancel(), print)
        with contextlib.closing(model):
            assert model.abilities.sees
            assert model.complete(Request([question("blue")], 0, COLOURS, 9)).text.strip() == "Blue"


def test_a_window_that_is_only_drawn_is_pointed_at(desk, seeing_model):
    desk.start(
        "xterm", "-T", "Drawn", "-fg", "white", "-bg", "white", "-e", "sleep", "600", title="Drawn"
    )
    told = []
    agent = desk.agent(model=str(seeing_model), mode="read-only", on_event=told.append)
    agent.run("Click in the middle", skills=False, learn=False, max_steps=1)
    first = next(event for event in told if event.kind == "planned")
    assert "point" in first.steps[0] or first.steps[0].startswith(("zoom", "none"))
    assert first.tokens_read > 64  # a picture's worth
