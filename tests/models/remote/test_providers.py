"""The three SDKs against a server on loopback: what is sent, and what each fault comes to."""

import contextlib
import threading

import keyring
import pytest

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.errors import BadInput, NotReady, Stopped
from desktop_agent.models import abilities
from desktop_agent.models.base import ContextFull, Message, ModelFailed, Reply, Request
from desktop_agent.models.meter import Meter, Metered
from desktop_agent.models.opening import open_model
from desktop_agent.models.remote import keys
from desktop_agent.models.remote.endpoint import PROVIDERS, Endpoint
from desktop_agent.planner.grammar import redacted
from tests.support.desk import cli
from tests.support.doubles import ScriptedModel
from tests.support.llama_server import free_port
from tests.support.providers import Fails, Provider, Says

each_provider = pytest.mark.parametrize("kind", PROVIDERS)
MESSAGES = [Message("system", "Rules"), Message("user", "Go")]


class Impatient(Cancel):
    """Notes its waits instead of sleeping through them."""

    def __init__(self):
        super().__init__()
        self.waits = []

    def sleep(self, seconds):
        self.waits.append(seconds)


@pytest.fixture(autouse=True)
def ring(monkeypatch):
    stored = {}
    monkeypatch.setattr(keyring, "get_password", lambda *name: stored.get(name))
    monkeypatch.setattr(keyring, "set_password", lambda *a: stored.update({a[:2]: a[2]}))


@pytest.fixture
def cancel():
    return Impatient()


@pytest.fixture
def notices():
    return []


@pytest.fixture
def connect(provider, cancel, notices):
    def opened(kind, url=None):
        url = url or provider.url(kind)
        model = open_model(f"{kind}:big", url, config.load(), cancel, notices.append)
        return stack.enter_context(contextlib.closing(model))

    with contextlib.ExitStack() as stack:
        yield opened


def ask(model, messages=MESSAGES, grammar="", **more):
    return model.complete(Request(messages, 1, grammar, 100, **more))


@each_provider
def test_a_reply_is_streamed_and_counted(kind, provider, connect):
    provider.replies, pieces = ["Hello", Says("Hel", "cut")], []
    model = connect(kind)
    reply = ask(model, on_text=pieces.append)
    assert reply == Reply("Hello", False, 40, 7, 0 if kind == "ollama" else 60)
    assert pieces == ["Hel", "lo"]
    assert ask(model).cut_off
    assert (model.abilities.capable, model.abilities.sees, model.destination) == (True, True, None)


def test_what_anthropic_is_sent(provider, connect):
    turns = [Message("assistant", ""), Message("user", "Look", b"png")]
    ask(connect("anthropic"), [*MESSAGES, *turns])
    (sent,) = provider.requests
    cached = {"cache_control": {"type": "ephemeral"}}
    assert set(sent) == {"model", "max_tokens", "system", "messages", "stream"}
    assert sent["system"] == [{"type": "text", "text": "Rules", **cached}]
    assert sent["messages"][1]["content"][0]["text"]  # an empty block is an error there
    assert sent["messages"][2]["content"] == [
        {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "cG5n"}},
        {"type": "text", "text": "Look", **cached},
    ]


def test_what_openai_itself_is_sent(provider, connect, monkeypatch):
    monkeypatch.setitem(PROVIDERS, "openai", PROVIDERS["openai"]._replace(url=provider.url()))
    model = connect("openai")
    ask(model, grammar='root ::= "a"')
    ask(model, [MESSAGES[0], Message("user", "Other", b"png")])
    first, second = provider.requests
    assert not {"max_tokens", "temperature", "grammar"} & set(first)
    assert first["max_completion_tokens"] > 4000  # room to think
    assert first["prompt_cache_key"] == second["prompt_cache_key"]
    assert second["messages"][1]["content"][0]["image_url"]["url"] == "data:image/png;base64,cG5n"


def test_a_proxy_that_rejects_max_tokens_gets_the_newer_name(provider, connect):
    words = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    provider.replies = [lambda sent: Fails(400, words) if "max_tokens" in sent else "fine"]
    assert ask(connect("openai")).text == "fine"


def test_a_reply_that_came_as_reasoning_is_taken(provider, connect):
    provider.replies = [Says("done", delta="reasoning_content")]
    assert ask(connect("openai")).text == "done"


def test_ollama_is_told_the_context_and_never_left_to_cut_a_prompt(provider, connect):
    model = connect("ollama")
    ask(model)
    assert provider.requests[0]["options"] == {"num_ctx": 16384, "num_predict": 100}
    with pytest.raises(ContextFull):
        ask(model, [Message("user", "word " * 20_000)])
    assert len(provider.requests) == 1


@each_provider
def test_a_grammar_that_the_server_cannot_enforce_is_told_and_unwrapped(kind, provider, connect):
    provider.replies = ["<think>Hm</think>\n```\nyes\n```"]
    assert ask(connect(kind), grammar='root ::= "yes" | "no"').text == "yes"
    assert "root ::=" in str(provider.requests[0]["messages"][-1])


@each_provider
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Fails(429), "is limiting requests (HTTP 429)"),
        (Fails(529), "is overloaded (HTTP 529)"),
        (Says("click", "overloaded"), "HTTP 5"),
        (Says("click", "dropped"), "dropped"),
        (Says("click", "ends"), "dropped"),
    ],
)
def test_a_passing_fault_is_waited_out_visibly(kind, fault, words, provider, connect, notices):
    provider.replies = [fault, "whole"]
    assert ask(connect(kind)).text == "whole"
    (notice,) = notices
    assert words in notice and "Trying again in 1 s" in notice


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_waits_are_as_long_as_the_server_asks_and_come_to_an_end(kind, provider, connect, cancel):
    provider.replies = [Fails(429, headers={"retry-after": "17"})]
    with pytest.raises(ModelFailed, match="limiting requests"):
        ask(connect(kind))
    assert cancel.waits == [17] * 7


@pytest.mark.parametrize(
    ("kind", "fault", "error", "words"),
    [
        *((k, Fails(401), NotReady, "needs an API key.\nRun: .* model key") for k in PROVIDERS),
        *((k, Says("a", "dropped"), ModelFailed, "dropped before the reply") for k in PROVIDERS),
        ("openai", Fails(404, "", "model_not_found"), NotReady, 'has no model "big"'),
        ("anthropic", Fails(404, "model: big"), NotReady, 'has no model "big"'),
        ("ollama", Fails(404, "model 'big' not found"), NotReady, "ollama pull big"),
        ("openai", Fails(404, "Not Found"), NotReady, "usually ends in /v1"),
        ("openai", Fails(429, "", "insufficient_quota"), NotReady, "out of credit"),
        ("openai", Says("I can't", "refused"), ModelFailed, "declined to answer. I can't"),
        ("anthropic", Says("", "refused"), ModelFailed, "declined to answer"),
        ("openai", Fails(400, "", "context_length_exceeded"), ContextFull, None),
        ("anthropic", Fails(400, "prompt is too long: 9 tokens > 8 maximum"), ContextFull, None),
        ("anthropic", Fails(400, "Odd"), ModelFailed, r"rejected the request \(HTTP 400\): Odd"),
    ],
)
def test_a_lasting_fault_has_its_own_message(kind, fault, error, words, provider, connect):
    provider.replies = [fault]
    with pytest.raises(error, match=words):
        ask(connect(kind))
    assert len(provider.requests) == (3 if fault == Says("a", "dropped") else 1)


@each_provider
def test_silence_and_absence(kind, provider, connect, data):
    (data / "config.toml").write_text("[model]\ntimeout = 0.5")
    provider.replies = [Says("a", "hangs")]
    with pytest.raises(ModelFailed, match=r"sent nothing for 0\.5 s"):
        ask(connect(kind))
    with pytest.raises(NotReady, match="can't be reached"):
        ask(connect(kind, f"http://127.0.0.1:{free_port()}"))


@each_provider
def test_a_web_page_is_not_taken_for_a_server(kind, site, connect):
    with pytest.raises(NotReady, match="does not answer like a server"):
        ask(connect(kind, site.page("")))


@each_provider
def test_a_stop_hangs_up_on_a_silent_server(kind, provider, connect, cancel):
    provider.replies = [Says("a", "hangs"), "again"]
    model = connect(kind)
    threading.Thread(target=lambda: provider.hanging.wait() and cancel.stop(), daemon=True).start()
    with pytest.raises(Stopped):
        ask(model)
    assert provider.hung_up.wait(15)
    cancel.reset()
    assert ask(model).text == "again"


@each_provider
def test_a_key_goes_only_to_its_own_address(kind, provider, connect, monkeypatch):
    names = PROVIDERS[kind]
    monkeypatch.setenv(names.key_variable, "key-given")
    monkeypatch.setenv(f"{kind.upper()}_CUSTOM_HEADERS", "X-Token: key-custom")
    with contextlib.closing(Provider()) as other:
        monkeypatch.setenv(names.url_variable, other.url(kind))
        keys.save(kind, "key-stored", other.url(kind))
        provider.gate = Fails(401)
        with pytest.raises(NotReady, match="needs an API key"):
            ask(connect(kind))
        assert "key-" not in str(provider.headers)

        other.replies = [Fails(307, headers={"Location": f"{provider.url()}/messages"})]
        with pytest.raises(NotReady, match="HTTP 307"):
            ask(connect(kind, other.url(kind)))
        assert "key-given" in str(other.headers) and "key-" not in str(provider.headers)


@each_provider
def test_a_stored_key_is_used_and_a_bad_one_is_not_shown(kind, provider, connect):
    provider.gate, provider.key = Fails(401, "Wrong: key-bad"), "key-good"
    keys.save(kind, "key-bad", provider.url(kind))
    with pytest.raises(NotReady, match="rejected the API key") as caught:
        ask(connect(kind))
    assert "key-bad" not in str(caught.value)
    keys.save(kind, " key-good\n", provider.url(kind))
    assert ask(connect(kind)).text == "done"


def test_a_proxy_is_not_used_for_this_machine(provider, connect, monkeypatch):
    with contextlib.closing(Provider()) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url("ollama"))
        monkeypatch.setenv("no_proxy", "")
        assert ask(connect("openai")).text == "done"
        assert not proxy.headers


def test_a_provider_with_no_key_is_an_error_before_anything_is_sent(monkeypatch):
    monkeypatch.delenv("ANTHROPIC_BASE_URL", raising=False)
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(NotReady, match="model key anthropic, or set ANTHROPIC_API_KEY"):
        open_model("anthropic:big", None, config.load(), Cancel(), print)


@pytest.mark.parametrize(
    "url", ["x", "ftp://a", "http://", "http://a:b", "http://u:p@a", "http://a b"]
)
def test_bad_addresses(url):
    with pytest.raises(BadInput, match="address"):
        Endpoint.of("openai", url)


@pytest.mark.parametrize(
    ("kind", "url", "name", "destination"),
    [
        ("ollama", "0.0.0.0", "m", None),
        ("ollama", "localhost:1", "m:120b-cloud", "ollama.com"),
        ("openai", "http://[::1]:1/v1", "m", None),
        ("openai", "http://localhost.example/v1", "m", "localhost.example"),
    ],
)
def test_where_prompts_go(kind, url, name, destination):
    assert Endpoint.of(kind, url).destination(name) == destination


@pytest.mark.parametrize(
    ("name", "size", "coordinates"),
    [
        ("qwen3:30b-a3b", 30, "thousandths"),
        ("Qwen2.5-VL-7B-Instruct-1M", 7, "pixels"),
        ("SmolLM2-135M", 0.135, "pixels"),
        ("mixtral:8x7b", 56, "pixels"),
        ("gemma-4-e4b", 4, "thousandths-yx"),
        ("claude-sonnet-4-6", None, "pixels"),
    ],
)
def test_what_a_name_tells(name, size, coordinates):
    assert (abilities.billions(name), abilities.coordinates(name)) == (size, coordinates)


def test_a_server_gets_no_secret_in_an_old_turn_or_a_grammar():
    inner = ScriptedModel("done")
    inner.served = True

    def redact(text):
        return text.replace('r"o', "•").replace("root", "•")

    ask(Metered(inner, Meter(0), redact), [MESSAGES[0], Message("user", 'a r"o')])
    assert inner.prompts == ["a •"]
    rules = redacted(r'root ::= [^"] "b r\"o\n" | "root" root', redact)
    assert rules == r'root ::= [^"] "b •\n" | "•" root'


def test_use_stores_the_address_for_that_provider_alone(provider, connect):
    assert cli("model", "use", "openai:big", "--base-url", provider.url()).returncode == 0
    with contextlib.closing(open_model("openai:other", None, config.load(), Cancel(), print)) as m:
        ask(m)
    assert provider.requests[0]["model"] == "other"
    with pytest.raises(NotReady, match="no model file"):
        open_model("a.gguf", None, config.load(), Cancel(), print)
    with pytest.raises(BadInput, match="behind a server"):
        open_model("a.gguf", provider.url(), config.load(), Cancel(), print)
    config.choose_model("openai:big", provider.url(), role="escalation")
    assert cli("model", "remove", "openai:big").returncode == 0
    assert config.load() == config.Config()


@pytest.mark.parametrize("listing", [[{"id": "big"}], Fails(403), {"data": [{"id": "big"}]}])
def test_a_server_that_states_nothing_leaves_room_for_hidden_thought(provider, connect, listing):
    provider.descriptions["/v1/models"] = listing
    assert ask(connect("openai")).text == "done" and provider.requests[0]["max_tokens"] > 8000
    too_large = Fails(400, "max_tokens is too large: 8208. This model supports at most 4096.")
    provider.replies = [lambda body: too_large if body["max_tokens"] > 4096 else "short"]
    assert ask(connect("openai")).text == "short"


@pytest.mark.parametrize(
    ("name", "sees"), [("gemini-3-flash", True), ("qwen3-vl-8b", True), ("phi-4", False)]
)
def test_where_the_server_does_not_say_a_name_tells_who_sees(provider, cancel, name, sees):
    provider.descriptions["/v1/models"] = Fails(404)
    model = open_model(f"openai:{name}", provider.url(), config.load(), cancel, print)
    with contextlib.closing(model):
        assert model.abilities.sees == sees


def test_an_ollama_model_made_from_a_cloud_model_is_not_local(provider, connect):
    assert connect("ollama").destination is None
    provider.descriptions["/api/show"] = {"remote_host": "https://ollama.com:443"}
    assert connect("ollama").destination == "ollama.com"


def test_anthropic_gets_the_workspace_and_its_reason_to_refuse_is_told(
    provider, connect, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", provider.url("anthropic"))
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_1")
    provider.replies = [Says("It could enable harm.", "refused")]
    with pytest.raises(ModelFailed, match="It could enable harm"):
        ask(connect("anthropic"))
    assert {each["anthropic-workspace-id"] for each in provider.headers} == {"wrkspc_1"}
