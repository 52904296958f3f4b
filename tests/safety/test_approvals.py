"""What the user is shown, and what is hidden from everyone."""

import pytest

from desktop_agent import Agent
from desktop_agent.safety.hiding import Hider
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.scope import Scope
from desktop_agent.screen.element import Box, Window
from desktop_agent.steps import parser
from tests.support import memory as ui
from tests.support.doubles import ScriptedModel, ScriptedUser

TOKEN = "q8Zr-41xw_Lm0pTe77Kd"


def bank():
    controls = ui.Field("Payee"), ui.Field("PIN", password=True), ui.Link("admin panel")
    return ui.browser("Bank", ui.Page("https://bank.example/", *controls))


def lines_shown(home, *steps):
    user = ScriptedUser("yes")
    with ui.MemoryDesktop(home, bank()).in_use() as desktop, Agent(approver=user) as agent:
        assert agent.do(*steps).ok
    return [step.line for step in user.approvals[0].steps], desktop


def test_a_plan_cannot_blank_its_own_approval(tmp_path):
    steps = 'fill textbox "Payee" with "Mallory"', 'fill textbox "PIN" with "Mallory"'
    assert lines_shown(tmp_path, *steps)[0] == [steps[0], 'fill textbox "PIN" with "•••"']


def test_a_password_does_not_break_a_target(tmp_path):
    steps = 'fill textbox "PIN" with "admin"', 'click link "admin panel"'
    shown, desktop = lines_shown(tmp_path, *steps)
    assert (shown[1], [each.name for each in desktop.activated]) == (steps[1], ["admin panel"])


def test_blocks_keep_their_shape(tmp_path):
    steps = [
        'if link "admin panel":',
        '  click textbox "Payee"',
        "else:",
        '  type "a"',
        'type "b"',
    ]
    assert [line.partition("  #")[0] for line in lines_shown(tmp_path, *steps)[0]] == steps


@pytest.mark.parametrize(
    "shown", [TOKEN, TOKEN[:12], TOKEN[5:15], TOKEN.upper(), TOKEN[:9] + "…", TOKEN[-8:]]
)
def test_a_part_of_a_secret_is_hidden(shown):
    hider = Hider()
    hider.add(TOKEN)
    assert hider.replace(f"It is {shown} now").replace("…", "") == "It is ••• now"


def risks_of_opening(scope, address):
    (step,) = parser.parse(f'launch "chromium" with "{address}"', "step")
    return scope.risks(Intent(step, True, Window(1, "", "chromium", Box())))


@pytest.mark.parametrize(
    ("address", "leaves"),
    [
        ("https://shop.example.com/cart", False),
        ("https://eu.shop.example.com/", False),
        ("https://example.co/", True),
        ("https://p.example.com/", True),
        ("https://shop.example.com.evil.test/", True),
    ],
)
def test_a_goal_is_about_the_hosts_that_it_names(address, leaves):
    scope = Scope("Buy ink at shop.example.com", {"chromium"})
    assert risks_of_opening(scope, address) == ({"leaves"} if leaves else set())


def test_what_one_part_of_a_goal_saw_counts_in_the_next(tmp_path):
    note, user = ui.Field("Note"), ScriptedUser("no")
    windows = ui.Toplevel("Safe", ui.Text("Code 48151623"), app="safe"), ui.Toplevel("Mail", note)
    model = ScriptedModel("done", 'fill textbox "Note" with "48151623"', "done", capable=True)
    steps = 'focus window "Safe"', 'agent "look"', 'focus window "Mail"', 'agent "write"'
    model.replies.insert(0, 'read text "Code*" as code')
    with ui.MemoryDesktop(tmp_path, *windows).in_use():
        Agent(model=model, mode="auto", approver=user).do(*steps)
    assert "carries text from another application or site" in user.approvals[0].steps[0].risks
    assert note.value == ""
