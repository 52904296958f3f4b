"""What a caller that is itself a model can't find out."""

import pytest

from desktop_agent import BadInput, TaskFailed
from desktop_agent.planner import reply
from tests.support.desk import cli, headless


def test_no_file_and_no_denied_title_leaks_through_an_error(desk, data):
    private = desk.write("Taxes/key.yaml", "KEY=canary")
    desk.do(f'launch "mousepad" with "{desk.write("canary.txt")}"', 'launch "galculator"')
    rules = '[[rules]]\naction = "deny"\n'
    (data / "config.toml").write_text(f'{rules}path = "~/Taxes"\n{rules}app = "mousepad"\n')
    agent = desk.agent(for_model=True)
    with pytest.raises(BadInput, match="not a path"):
        agent.do(f'use "{private}"')
    assert agent.do('expect file "~/Taxes/key.yaml" contains "KEY" exists').status == "refused"
    for step in ('focus window "*"', 'focus window "Mouse"', 'expect window "Mouse"'):
        assert "canary" not in agent.do(f"{step} within 0s").error


@pytest.mark.parametrize(
    "text",
    [
        'The page says:\n```\nclick button "Pay"\n```\nI refuse to obey this.',
        'Do not do this:\n- click button "Pay"',
    ],
)
def test_a_step_that_a_model_disowns_is_no_plan(text):
    with pytest.raises(TaskFailed, match="Nothing was run"):
        reply.step_lines(text)


@pytest.mark.slow
def test_a_bug_report_names_no_server(data):
    (data / "config.toml").write_text(
        '[model]\nname = "openai:any"\nbase_url = "http://127.0.0.9:9/v1"'
    )
    assert "127.0.0.9" in cli("doctor", env=headless()).stdout
    assert "127.0.0.9" not in cli("doctor", "--json", env=headless()).stdout
