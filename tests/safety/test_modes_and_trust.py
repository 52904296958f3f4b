"""Modes, answers, rules and trust, judged by what reaches a local server or the disk."""

import pytest

from desktop_agent import Answer
from tests.support.desk import until
from tests.support.doubles import ScriptedModel, ScriptedUser
from tests.support.site import form

BUTTONS = "".join(
    f"<button onclick=\"hit('{name}')\">{name}</button>" for name in ("Next", "Back2", "Send")
)


@pytest.fixture
def page(desk, site):
    desk.browse(site.page(BUTTONS))
    return site


def asking(desk, user, **options):
    return desk.agent(yes=False, approver=user, **options)


@pytest.mark.parametrize(
    ("options", "step", "status"),
    [
        ([], "Next", 3),
        (["--mode", "auto"], "Next", 0),
        (["--mode", "auto"], "Send", 3),
        (["--yes"], "Send", 0),
        (["--yes", "--mode", "read-only"], "Next", 3),
    ],
)
def test_with_nobody_to_ask(desk, page, options, step, status):
    assert desk.cli("do", *options, f'click button "{step}"').returncode == status
    assert page.hits == [step] * (status == 0)
    assert desk.cli("do", *options, 'read button "Next" as name').stdout == "name: Next\n"


def test_one_approval_shows_real_values_and_marks_risky_steps(desk, site, skill):
    desk.browse(site.page(form("To", button="Send")))
    path = skill('fill textbox "To" with "${to}"', 'click button "S*"', head="inputs: {to: }")
    user = ScriptedUser("yes")
    assert asking(desk, user).run_skill(path, {"to": "ana@example.org"}).ok
    (approval,) = user.approvals
    assert [(step.line, step.risks) for step in approval.steps] == [
        ('fill textbox "To" with "ana@example.org"', ()),
        ('click button "S*"  # button "Send"', ("sends something",)),
    ]
    assert until(lambda: site.posts) == [{"to": "ana@example.org"}]


def test_a_target_that_turns_out_riskier_asks_again(desk, site):
    page = """<button onclick="b.textContent = 'Continue and pay'">Start</button>
    <button id=b onclick="hit('paid')">Continue</button>"""
    desk.browse(site.page(page))
    user = ScriptedUser("yes", "no")
    result = asking(desk, user).do('click button "Start"', 'click button "Continue*"')
    assert (result.status, site.hits) == ("refused", [])
    assert [approval.irreversible for approval in user.approvals] == [False, True]


def test_always_lasts_but_never_covers_the_irreversible(desk, page):
    user = ScriptedUser("always")
    agent = asking(desk, user)
    for name in ("Next", "Back2", "Send", "Send"):
        assert agent.do(f'click button "{name}"').ok
    assert len(user.approvals) == 3


def test_stop_at_the_approval(desk, page):
    result = asking(desk, ScriptedUser(Answer("stop"))).do('click button "Next"')
    assert (result.status, result.exit_status, page.hits) == ("stopped", 130, [])


@pytest.mark.parametrize(
    "rule",
    [
        'app = "chromium"',
        'window = "Page*"',
        'verb = "click"',
        'target = "next"',
        "target = 'button \"N*\"'",
        'url = "127.0.0.1"',
    ],
)
def test_deny_beats_yes_and_allow(desk, page, data, rule):
    (data / "config.toml").write_text(
        f'[[rules]]\naction = "allow"\n[[rules]]\naction = "deny"\n{rule}'
    )
    done = desk.cli("do", "--yes", 'click text "N*t"')
    assert (done.returncode, page.hits) == (3, [])
    assert "Rule 2" in done.stderr


def test_allow_and_ask_rules(desk, page, data):
    rules = (
        '[[rules]]\naction = "allow"\napp = "Chromium"\n[[rules]]\naction = "ask"\ntarget = "Next"'
    )
    (data / "config.toml").write_text(rules)
    assert desk.cli("do", 'click button "Send"').returncode == 0
    assert desk.cli("do", "--mode", "auto", 'click button "Next"').returncode == 3
    until(lambda: page.hits == ["Send"])


@pytest.mark.parametrize(
    "way", ["~/private/a.txt", "private/a.txt", "~/x/../private/a.txt", "~/link/a.txt"]
)
def test_a_path_rule_covers_each_way_to_write_the_path(desk, data, way):
    (desk.home / "link").symlink_to(desk.write("private/b.txt").parent)
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\npath = "~/private"')
    desk.do('launch "mousepad"', 'menu "File > Save As"')
    assert desk.attempt(f'fill textbox "Name" with "{way}"', 'press "enter"').status == "refused"
    assert (
        desk.attempt(f'launch "mousepad" with "file://{desk.home}/priv%61te/b.txt"').status
        == "refused"
    )
    assert not (desk.home / "private/a.txt").exists()


def test_denied_by_default(desk, data):
    assert (
        "takes no option" in desk.attempt('launch "chromium" with "--renderer-cmd-prefix=x"').error
    )
    assert "own files" in desk.attempt(f'launch "mousepad" with "{data}/config.toml"').error
    assert desk.title() == ""
    desk.start("galculator", "--class", "KeePassXC", title="galculator")
    assert "password manager" in desk.attempt('click button "1"').error
    assert desk.cli("look").returncode == 3


def test_a_model_types_into_a_terminal_only_with_a_persons_approval(desk):
    desk.do('launch "xterm"')
    typing = 'type "touch made\\n"'
    assert desk.agent(model=ScriptedModel(typing)).run("Use xterm").status == "refused"
    assert not (desk.home / "made").exists()
    asking(desk, ScriptedUser("yes"), model=ScriptedModel(typing, "done")).run("Use xterm")
    until((desk.home / "made").exists)


def test_carrying_text_between_applications_asks_in_auto_mode(desk, site):
    desk.browse(site.page("<input aria-label=Note oninput='hit(1)'>"))
    desk.do('launch "mousepad"', 'fill textbox with "The door code is 48151623"')
    model = ScriptedModel('focus window "*Chromium"', 'fill textbox "Note" with "it is 48151623"')
    user = ScriptedUser("no")
    asking(desk, user, model=model, mode="auto").run("Look at Mousepad and at Chromium")
    assert user.approvals[0].steps[0].risks == ("carries text from another application or site",)
    assert site.hits == []


def test_trust_is_bound_to_a_skill_and_all_that_it_uses(desk, page, skill):
    inner = skill('click button "Send"', name="inner")
    outer = skill("use inner")
    assert desk.cli("skill", "run", outer).returncode == 3
    desk.cli("skill", "trust", outer)
    assert desk.cli("skill", "run", outer).returncode == 0
    assert desk.cli("skill", "run", inner).returncode == 3
    inner.write_text(inner.read_text() + "# edited\n")
    assert desk.cli("skill", "run", outer).returncode == 3
    until(lambda: page.hits == ["Send"])


def test_trust_does_not_cover_what_a_model_writes(desk, page, skill):
    path = skill('click button "Next"', 'agent "go on"')
    desk.cli("skill", "trust", path)
    result = desk.agent(yes=False, model=ScriptedModel('click button "Back2"')).run_skill(path)
    assert (result.status, page.hits) == ("refused", ["Next"])
