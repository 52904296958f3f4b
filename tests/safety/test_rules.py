"""What rules deny, what they grant, and which of them are reported as matching nothing."""

import pytest

from desktop_agent import Agent, BadInput
from desktop_agent.config import Rule
from desktop_agent.safety import rule_check, sites
from tests.support import memory as ui
from tests.support.desk import cli


@pytest.fixture
def run(data, tmp_path):
    """Runs steps on a window in memory under one rule. Gives the result, and what was pressed."""

    def run(window, rule, *steps, **options):
        (data / "config.toml").write_text(f"[[rules]]\n{rule}")
        with ui.MemoryDesktop(tmp_path, window).in_use() as desktop, Agent(**options) as agent:
            return agent.do(*steps), [each.name for each in desktop.activated]

    return run


def shop(url="https://shop.example/", title="Shop"):
    form = ui.Form(ui.Field("Amount"), ui.Submit("Pay now"))
    return ui.browser(title, ui.Page(url, form, ui.Button("Delete account")))


@pytest.mark.parametrize(
    "steps",
    [
        ['double-click button "Pay now"'],
        ['click text "Pay*"'],
        ['click textbox "Amount"', 'press "enter"'],
        ['click textbox "Amount"', r'type "5\r"'],
        ['click textbox "Amount"', r'type "5\t "'],
        ['click textbox "Amount"', 'press "tab"', 'press "space"'],
    ],
)
@pytest.mark.parametrize("rule", ['target = "Pay now"', 'verb = "click"\ntarget = "pay now"'])
def test_a_denied_control_is_denied_however_it_is_reached(run, rule, steps):
    result, pressed = run(shop(), f'action = "deny"\n{rule}', *steps, yes=True)
    assert (result.status, pressed) == ("refused", [])


@pytest.mark.parametrize(
    ("step", "status"),
    [
        ('check button "Delete account"', "refused"),
        ('drag button "Delete account" to textbox "Amount"', "refused"),
        ('hover button "Delete account"', "done"),
    ],
)
def test_a_rule_against_a_click_covers_each_step_that_presses_the_control(run, step, status):
    rule = 'action = "deny"\nverb = "click"\ntarget = "Delete account"'
    result, pressed = run(shop(), rule, step, yes=True)
    assert (result.status, pressed) == (status, [])


@pytest.mark.parametrize(
    ("rule", "title"),
    [
        ('path = "~/Scratch"', "How to clean ~/Scratch on Linux"),
        ('path = "~/Scratch"', "~/Scratch/notes.txt - Mousepad"),
        ('url = "intranet.example"', "https://intranet.example/"),
        ('app = "mousepad"', "mousepad"),
    ],
)
def test_a_pages_title_grants_nothing(run, rule, title):
    step = 'click button "Delete account"'
    result, pressed = run(shop(title=title), f'action = "allow"\n{rule}', step)
    assert (result.status, pressed) == ("refused", [])


@pytest.mark.parametrize(
    ("url", "granted"),
    [
        ("https://shop.example/cart", True),
        ("https://SHOP.example./", True),
        ("https://shop.example.evil.test/", False),
        ("https://evil.test/shop.example", False),
        ("https://evil.test/?next=https://shop.example/", False),
        ("https://shop.example@evil.test/", False),
        ("https://notshop.example/", False),
    ],
)
def test_an_allowed_site_is_that_host_alone(run, url, granted):
    rule = 'action = "allow"\nurl = "shop.example"'
    assert run(shop(url), rule, 'click button "Delete account"')[0].ok == granted


@pytest.mark.parametrize(
    ("pattern", "url", "covered"),
    [
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000/a/b?c", True),
        ("127.0.0.1:8000", "http://127.0.0.1:8000/a", True),
        ("127.0.0.1:8000", "http://127.0.0.1:8001/a", False),
        ("https://bank.example", "http://www.bank.example/login", True),
        ("bank.example/admin", "https://bank.example/x/../%61dmin/users", True),
        ("bank.example/admin", "https://bank.example/administrator", False),
        ("bücher.example", "https://xn--bcher-kva.example/", True),
        ("bank.example", "https://mybank.example/", False),
    ],
)
def test_a_denied_site_covers_what_lies_under_it(pattern, url, covered):
    assert sites.Pattern.of(pattern).covers(sites.parse(url)) == covered


@pytest.mark.parametrize(
    ("key", "written", "correction"),
    [
        ("verb", "clik", "click"),
        ("path", "$HOME/Taxes", "~/Taxes"),
        ("path", "Taxes", "~/Taxes"),
        ("path", "~/Taxes ", "~/Taxes"),
        ("url", "my bank.example", "bank.example"),
        ("target", 'buton "Pay"', 'button "Pay"'),
        ("app", "/usr/bin/mousepad", "mousepad"),
    ],
)
def test_a_rule_that_can_match_nothing_has_a_correction(key, written, correction):
    (fault,) = rule_check.faults(Rule(action="deny", **{key: written}))
    assert (fault.key, fault.correction) == (key, correction)
    assert not rule_check.faults(Rule(action="deny", **{key: correction}))


@pytest.mark.slow
def test_a_broken_denial_stops_runs_while_doctor_and_config_say_where_it_is(run, data):
    with pytest.raises(BadInput, match=r'(?s)config\.toml:3.*Did you mean verb = "click"'):
        run(shop(), 'action = "deny"\nverb = "clik"', 'click button "Pay now"', yes=True)
    shown = cli("config")
    assert (shown.returncode, shown.stdout) == (0, (data / "config.toml").read_text() + "\n")
    for said in (shown.stderr, cli("doctor").stdout):
        assert "config.toml:3" in said and 'verb = "click"' in said


def test_a_broken_rule_of_another_kind_is_reported_and_grants_nothing(run):
    told = []
    rule = 'action = "allow"\npath = "Scratch"'
    result, _ = run(shop(), rule, 'click button "Pay now"', on_event=told.append)
    assert result.status == "refused"
    assert any("can match nothing" in event.text for event in told if event.kind == "notice")


def test_a_menu_item_is_denied_by_its_shortcut_and_its_mnemonic_too(run, tmp_path):
    (file := tmp_path / "a.txt").write_text("old")
    for keys in (['press "mod+s"'], ['press "alt+f"', 'press "s"']):
        rule = 'action = "deny"\ntarget = "Save"'
        result, _ = run(ui.editor(file), rule, 'type "new"', *keys, yes=True)
        assert (result.status, file.read_text()) == ("refused", "old")
