import pytest

from desktop_agent import Agent, Notice, Repaired
from tests.support import changes
from tests.support import memory as ui
from tests.support.desk import cli, events
from tests.support.doubles import ScriptedModel, ScriptedUser

slow = pytest.mark.slow


def eager():
    """Takes whatever is offered: the button that closes a dialog, else the first step."""

    def reply(request):
        offered = request.messages[-1].content.partition("Possible now:\n")[2].split("\n")
        return next((line for line in offered if '"Close"' in line), offered[0])

    return ScriptedModel(reply)


@slow
def test_a_repair_is_shown_saved_as_a_version_and_withdraws_trust(desk, site, data):
    path = data / "skills" / "member.yaml"
    path.parent.mkdir()
    outcome = changes.on_page(desk, site, path, changes.MENDABLE["field renamed"], eager())
    assert outcome.right, outcome.result.error
    [repair] = [event for event in outcome.events if isinstance(event, Repaired)]
    assert (
        '\n+  fill textbox "Family name" with "${surname}"  # as in the passport\n' in repair.diff
    )
    notes = [version["note"] for version in events(cli("skill", "history", "member", "--json"))]
    assert (repair.version, notes[-1]) == (2, "repaired")

    cli("skill", "revert", "member")
    cli("skill", "trust", "member")
    with desk.agent(yes=False, model=eager()) as agent:
        assert agent.run_skill("member", {"surname": "Eze"}, repair=True).status == "refused"
    with desk.agent(yes=False, mode="auto", model=eager()) as agent:
        assert agent.run_skill("member", {"surname": "Eze"}, repair=True).ok
    assert desk.cli("skill", "run", "member", "surname=Fox").returncode == 3


@slow
@pytest.mark.parametrize("change", changes.MENDABLE)
def test_the_run_carries_on_and_the_skill_then_needs_no_model(desk, site, tmp_path, change):
    path = tmp_path / "member.yaml"
    outcome = changes.on_page(desk, site, path, changes.MENDABLE[change], eager())
    assert outcome.right, outcome.result.error
    assert desk.agent().run_skill(path, {"surname": "Diaz"}).ok
    assert (
        site.posts == [changes.RECORD] * 2
        and len(cli("skill", "history", path).stdout.splitlines()) == 2
    )


@pytest.mark.parametrize(
    "change", [pytest.param(c, marks=[slow] * n) for n, c in enumerate(changes.MENUS)]
)
def test_a_menu_item_is_found_again(desk, tmp_path, change):
    path = tmp_path / "note.yaml"
    outcome = changes.in_menu(desk, path, changes.MENUS[change], eager())
    assert outcome.right, outcome.result.error
    assert 'menu "File > Save As"' in path.read_text()


@slow
def test_a_like_name_that_the_model_finds_different_is_not_taken(desk, site, tmp_path):
    model = eager()
    model.answers["renamed"] = "different"
    outcome = changes.on_page(desk, site, tmp_path / "m.yaml", [">Save<", ">Unsave<"], model)
    assert model.asked("renamed") == ["Old: Save\nNew: Unsave"] and outcome.untouched
    [said] = [event.text for event in outcome.events if isinstance(event, Notice)]
    assert said.startswith("No repair") and 'click button "Unsave"' in said


@pytest.mark.parametrize(("answer", "pressed"), [("yes", ["Store entry"]), ("no", [])])
def test_a_name_that_the_model_doubts_is_put_to_the_user(skill, tmp_path, answer, pressed):
    path, user = skill('click button "Store" within 0s'), ScriptedUser("yes", answer)
    window = ui.Toplevel("Diary", ui.Button("Store entry"))
    with (
        ui.MemoryDesktop(tmp_path, window).in_use() as desktop,
        Agent(approver=user, model=ScriptedModel(lambda _: "none")) as agent,
    ):
        agent.run_skill(path, repair=True)
    assert "not sure" in user.approvals[1].title
    assert [each.name for each in desktop.activated] == pressed
    assert ("Store entry" in path.read_text()) == bool(pressed)


@slow
@pytest.mark.parametrize("change", changes.UNMENDABLE)
def test_even_an_eager_model_is_offered_nothing_wrong(desk, site, tmp_path, change):
    outcome = changes.on_page(desk, site, tmp_path / "m.yaml", changes.UNMENDABLE[change], eager())
    assert outcome.result.status == "failed" and outcome.untouched
