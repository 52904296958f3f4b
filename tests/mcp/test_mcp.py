"""`desktop-agent mcp` with the official client, and `skill export`."""

import asyncio
import contextlib
import json
import shlex

import pytest
import yaml
from mcp import Client, StdioServerParameters, types

from desktop_agent.maps import screens, stored
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import MappedScreen
from desktop_agent.store import Store
from tests.support.desk import COMMAND, cli, until
from tests.support.site import form

both_protocols = pytest.mark.parametrize(
    "mode", ["auto", pytest.param("legacy", marks=pytest.mark.slow)]
)
GREETING = "description: Greet someone.\ninputs:\n  who:\n    description: A name\n  word:\n    default: Hi"


class User:
    def __init__(self, *actions):
        self.actions, self.messages = list(actions), []

    async def __call__(self, _, params):
        self.messages.append(params.message)
        fields = params.requested_schema["properties"]
        return types.ElicitResult(action=self.actions.pop(0), content=dict.fromkeys(fields, "Ana"))


def converse(desk, talk, *flags, env=None, **options):
    async def main():
        arguments = [*COMMAND[1:], "mcp", *flags]
        server = StdioServerParameters(command=COMMAND[0], args=arguments, env=env or desk.env)
        async with Client(server, **options) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                assert json.loads(result.content[0].text) == result.structured_content
                assert result.is_error == (
                    result.structured_content.get("status", "done") != "done"
                )
                return result.structured_content

            await talk(call, client)

    asyncio.run(main())


@both_protocols
def test_a_task_is_completed_with_approval_and_a_denied_one_is_refused(desk, site, data, mode):
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\ntarget = "Wipe"')
    desk.browse(site.page(form("Name") + "<button onclick='hit(1)'>Wipe</button>"))
    user = User("decline", "accept", "accept")
    steps = 'ask "Who?" as who\nfill textbox "Name" with "${who}"\nclick button "Submit"'

    async def talk(call, _):
        assert 'textbox "Name"' in (await call("look"))["elements"]
        denied = await call("do", steps='click button "Wipe"')
        assert denied["status"] == "refused" and "Rule 1" in denied["error"] and not user.messages
        assert (await call("do", steps=steps))["status"] == "refused"
        assert not site.posts
        assert (await call("do", steps=steps))["status"] == "done"

    converse(desk, talk, mode=mode, elicitation_callback=user)
    assert (until(lambda: site.posts), site.hits) == ([{"name": "Ana"}], [])
    assert '! click button "Submit"' in user.messages[1] and user.messages[2] == "Who?"


def test_with_no_elicitation_only_a_trusted_skill_runs(desk, site, skill):
    desk.browse(site.page(form("Name")))
    path = skill(
        'fill textbox "Name" with "${word} ${who}"', 'click button "Submit"', head=GREETING
    )
    cli("skill", "add", path, "--name", "greet")

    async def talk(call, client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {"look", "do", "run", "skill_save-as"} <= set(tools)
        stored.Map(Store(), Owner("notes")).put(
            MappedScreen((), [], "", screens.commands([("Edit", "Sort")]))
        )
        assert (await call("find", words="sorting"))["places"][0]["steps"] == ['menu "Edit > Sort"']
        assert tools["skill_greet"].input_schema["required"] == ["who"]
        assert "no way to ask" in (await call("skill_greet", who="Ana"))["error"]
        for wrong in ({}, {"who": 1}, {"who": "Ana", "whom": "Bo"}):
            assert "argument" in (await call("skill_greet", **wrong))["error"]
        assert "Did you mean look?" in (await call("lok"))["error"]
        assert "step:1:" in (await call("do", steps="clik"))["error"]
        cli("skill", "trust", "greet", feed="y\n")
        assert (await call("skill_greet", who="Ana"))["status"] == "done"

    converse(desk, talk)
    assert until(lambda: site.posts) == [{"name": "Hi Ana"}]


@pytest.mark.slow
def test_run_and_a_models_limits_and_cancelling(desk, provider):
    provider.replies = ['done "4"']
    desk.start("xterm", "-T", "Shell", "-e", "sh", title="Shell")

    async def talk(call, client):
        assert (await call("run", goal="What is 2 + 2?"))["answer"] == "4"
        assert "may not run commands" in (await call("do", steps='type "touch made\\n"'))["error"]
        assert "only if it is bound" in (await call("do", steps='type "${secret:PIN}"'))["error"]

        started = asyncio.Event()

        async def progress(*_):
            started.set()

        steps = {"steps": 'expect window "Never" within 1h'}
        waiting = asyncio.create_task(client.call_tool("do", steps, progress_callback=progress))
        await started.wait()
        waiting.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await waiting
        assert (await call("do", steps="done"))["status"] == "done"

    flags = "--yes", "--model", "openai:big", "--base-url", provider.url()
    converse(desk, talk, *flags, env=desk.env | {"DESKTOP_AGENT_SECRET_PIN": "hunter2"})
    assert not (desk.home / "made").exists()


@pytest.mark.slow
def test_the_callers_own_window_is_left_alone(desk, tmp_path):
    """The caller has a window, as a desktop application does, and no terminal."""
    look = "print(*(desktop_agent.Agent(for_model=g).look().window for g in (False, True)))"
    script = f"setsid -w {COMMAND[0]} -c 'import desktop_agent; {look}' > seen; sleep 60"
    desk.start("xterm", "-T", "Client", "-e", "sh", "-c", script, title="Client")
    assert until(lambda: (desk.home / "seen").exists() and desk.read("seen"), 60) == "Client None\n"


def test_an_export_holds_all_that_its_own_command_needs(skill, tmp_path):
    skill('type "${text}"', head="inputs:\n  text:\n    default: x", name="inner")
    path = skill('use inner with text="${word} ${who}"', head=GREETING, name="Say Héllo_")
    out = tmp_path / "out"
    assert cli("skill", "export", path, "--out", out).stdout == f"{out / 'say-hello'}\n"
    _, head, body = (out / "say-hello/SKILL.md").read_text().split("---\n")
    assert yaml.safe_load(head)["name"] == "say-hello"
    assert yaml.safe_load(head)["description"].startswith("Greet someone. Use it when")
    assert cli("skill", "export", path, "--out", out).returncode == 2
    assert cli("skill", "export", path, "--out", out, "--force").returncode == 0

    (tmp_path / "inner.yaml").unlink()
    command = shlex.split(body.split("```sh\n")[1].split("\n")[0].replace("…", "Ana"))
    done = cli(*command[1:], "--dry-run", cwd=out / "say-hello")
    assert json.loads(done.stdout.splitlines()[0])["steps"] == ['type "Hi Ana"']


def test_a_running_server_follows_the_rules_as_they_change(desk, site, data):
    desk.browse(site.page(form("Amount", button="Pay now")))

    async def talk(call, _):
        assert (await call("do", steps='click textbox "Amount"'))["status"] == "done"
        (data / "config.toml").write_text('[[rules]]\naction = "deny"\ntarget = "Pay now"')
        assert (await call("do", steps=r'type "5\r"'))["status"] == "refused"

    converse(desk, talk, "--yes")
    assert site.posts == []
