"""Other models than the ones that the main job is tested with: templates, import and cache."""

import contextlib
import string

import pytest

from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.models import catalogue
from desktop_agent.models.base import Message, Request
from desktop_agent.models.catalogue import pull
from desktop_agent.models.local import prefixes
from desktop_agent.models.local.local_model import LocalModel
from desktop_agent.models.local.template import ChatTemplate
from desktop_agent.planner import prompts
from tests.support import upstream

# The templates come in a package of 80 MB
pytestmark = [pytest.mark.slow, pytest.mark.alone]


@pytest.mark.parametrize(
    ("name", "between", "opening"),
    [
        ("Qwen3.5-4B", "<|im_end|>\n<|im_start|>user\n", "assistant\n<think>\n\n</think>\n\n"),
        ("google-gemma-2-2b-it", "<end_of_turn>\n<start_of_turn>user\n", "<start_of_turn>model\n"),
        ("google-gemma-4-31B-it", "<turn|>\n<|turn>user\n", "model\n<|channel>thought\n<channel|>"),
        (
            "meta-llama-Llama-3.2-3B-Instruct",
            "<|eot_id|><|start_header_id|>user<|end_header_id|>\n\n",
            "assistant<|end_header_id|>\n\n",
        ),
    ],
)
@pytest.mark.parametrize("prompt", ["next.txt", "capable.txt"])
def test_our_prompts_in_each_familys_template(name, between, opening, prompt):
    template = ChatTemplate(upstream.template(name), "<bos>", "<eos>")
    fixed = [message.role for message in prompts.conversation(prompt)]
    first = template.frames([*fixed, "user"])
    second = template.frames([*fixed, "user", "assistant", "user"])
    assert first[-1].endswith(opening) and second[-2] == between
    assert second[: len(first) - 1] == first[:-1]  # so the saved prefix fits every turn
    assert "".join(second).count("<bos>") == (not name.startswith("Qwen"))


@pytest.fixture
def hybrid(tmp_path, monkeypatch):
    upstream.write_hybrid(path := tmp_path / "hybrid.gguf")

    def load(folder):
        monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path / folder))
        model = LocalModel(path, ModelSettings(threads=1), Cancel())
        return opened.enter_context(contextlib.closing(model))

    with contextlib.ExitStack() as opened:
        yield load


def ask(model, prefix, *turns):
    messages = [Message(("user", "assistant")[n % 2], text) for n, text in enumerate(turns)]
    fixed = [Message("system", prefix * 100), Message("user", "a"), Message("assistant", "b")]
    return model.complete(Request([*fixed, *messages], 3, "root ::= [a-z]{12}", 20))


def test_a_hybrid_reuses_its_cache_and_says_the_same_as_without(hybrid, tmp_path):
    model = hybrid("one")
    first = ask(model, "plan", "Hello")
    second = ask(model, "plan", "Hello", first.text, "More")
    assert first.tokens_read > 400 and second.tokens_read < 40
    assert second.tokens_cached > first.tokens_read

    # It can't rewind, so another question starts from the prefix on disk.
    other = ask(model, "plan", "Other words")
    assert other.tokens_read < 50 and other.text != first.text
    assert other.text == ask(hybrid("two"), "plan", "Other words").text

    for prefix in string.ascii_lowercase[: prefixes.KEPT + 1]:
        assert ask(model, prefix, "Hello").tokens_read > 100
        again = ask(model, "plan", "Hello")
        assert (again.text, again.tokens_read < 50) == (first.text, True)
    assert len(list((tmp_path / "one/prefixes").iterdir())) == prefixes.KEPT


@pytest.mark.timeout(1800)  # 6 GB are downloaded and converted
def test_smollm3_is_imported_and_answers_without_thinking_aloud():
    pull.pull(entry := catalogue.entry("smollm3-3b"), lambda *_: None)
    messages = [Message("system", "Answer in one word."), Message("user", "Capital of Italy?")]
    with contextlib.closing(LocalModel(entry.path, ModelSettings(), Cancel())) as model:
        first = model.complete(Request(messages, 1, "", 8))
        messages += [Message("assistant", first.text), Message("user", "Und von Norwegen?")]
        second = model.complete(Request(messages, 1, "", 8))
    assert (first.text.strip(". "), second.text.strip(". ")) == ("Rome", "Oslo")
    assert second.tokens_cached > first.tokens_read
