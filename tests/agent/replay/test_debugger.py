"""The debugger's commands. test_debugging.py uses it in a terminal."""

import pytest

from desktop_agent import Agent, BadInput, Debug, Notice, Paused
from tests.support.doubles import ScriptedUser

STEPS = (
    "set n to 1",
    'for x in "a", "b":',
    '  set n to "${n}" + 1',
    '  expect "${x}" is "a"',
    'done "${n}"',
)


def debug(path, *commands, **how):
    told, user, left = [], ScriptedUser("yes"), list(commands)
    user.ask = lambda *_: left.pop(0)
    with Agent(approver=user, on_event=told.append) as agent:
        result = agent.run_skill(path, debug=Debug(**how))
    assert not left
    notices = "\n".join(event.text for event in told if isinstance(event, Notice))
    return result, [event.line for event in told if isinstance(event, Paused)], notices


def test_stepping_skipping_and_variables(skill):
    result, lines, said = debug(
        skill(*STEPS), "", "n", "next", "vars", "", "skip", "skip", "c", step=True
    )
    assert (result.answer, lines) == ("2", [3, 4, 5, 6, 5, 6, 7])
    assert said == 'n: "2"\nx: "a"'


def test_a_failure_is_retried_after_a_step_of_the_user_s(skill):
    commands = "", "retry", "try clik", 'try set x to "a"', "retry"
    result, lines, said = debug(skill(*STEPS), *commands, pause_on_failure=True)
    assert (result.answer, lines) == ("3", [6, 6]) and "Did you mean click?" in said


def test_a_fix_is_saved_only_if_it_works(skill):
    path = skill(*STEPS)
    commands = (
        'fix expect "${y}" is "b"',
        'fix expect "${x}" is "c"',
        'fix expect "${x}" is "a"|"b"',
    )
    result, _, said = debug(path, *commands, pause_on_failure=True)
    assert result.ok and "unknown variable" in said and 'It is "b"' in said
    assert '\n    expect "${x}" is "a"|"b"\n' in path.read_text()
    assert debug(path, pause_on_failure=True)[0].answer == "3"


@pytest.mark.parametrize(
    ("typed", "saved", "is_warned"), [("7", "${amount}", False), ("7 kg", "7 kg", True)]
)
def test_a_fix_keeps_a_variable_whose_value_was_copied(skill, tmp_path, typed, saved, is_warned):
    out = tmp_path / "out.txt"
    path = skill('set amount to "7"', f'write "${{amount}}" to file "{tmp_path}"')
    result, _, said = debug(path, f'fix write "{typed}" to file "{out}"', pause_on_failure=True)
    assert result.ok and out.read_text().strip() == typed
    assert f'write "{saved}" to file "{out}"' in path.read_text()
    assert ("no longer uses ${amount}" in said) == is_warned


def test_going_on_from_another_line_and_quitting(skill):
    path = skill(*STEPS)
    result, _, said = debug(path, "from 99", "from 7", pause_on_failure=True)
    assert result.answer == "3" and "these lines: 3, 4, 5, 6, 7" in said
    assert debug(path, "quit", pause_on_failure=True)[0].status == "failed"
    assert debug(path, "quit", step=True)[0].status == "stopped"


def test_a_run_starts_from_a_line_outside_any_block(skill):
    path = skill('fail "first"', 'if "a" is "a":', '  done "here"')
    assert debug(path, from_line=4)[0].answer == "here"
    with pytest.raises(BadInput, match="these lines: 3, 4"):
        debug(path, from_line=5)


def test_with_nobody_to_ask_it_does_not_start(skill):
    with Agent(yes=True) as agent:
        result = agent.run_skill(skill(*STEPS), debug=Debug(step=True))
    assert (result.status, result.steps) == ("refused", 0)
