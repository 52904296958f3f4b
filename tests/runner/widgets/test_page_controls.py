"""Controls of web pages that don't behave as the browser's own do."""

import pytest

from tests.support.desk import until

SUBMENU = """<style>li {position: relative; width: 80px} li ul {display: none; position: absolute;
left: 80px; top: 0} li:hover > ul {display: block}</style>
<ul role=menu><li role=none><div role=menuitem aria-haspopup=menu onclick="hit('Send')">Send</div>
<ul role=menu><li role=none><div role=menuitem onclick="hit('Post')">Post</div></ul></ul>"""


def test_a_submenu_opens_under_the_pointer_and_its_parent_is_not_chosen(desk, site):
    desk.browse(site.page(SUBMENU))
    desk.do('menu "Send > Post"')
    assert until(lambda: site.hits) == ["Post"]


def test_fields_that_take_no_plain_typing(desk, site):
    options = "".join(f"<option>Day{n}" for n in range(30))
    fields = (
        "<label>Seats <input name=seats type=number value=2 "
        "onkeydown=\"return event.key.startsWith('Arrow')\"></label>"
        "<label>From <input name=from type=date></label>"
        f"<select name=day multiple size=4>{options}</select>"
    )
    desk.browse(site.page(f"<form method=post>{fields}<button>Send</button></form>"))
    desk.do(
        'fill textbox "Seats" with "5"',
        'fill textbox "From" with "2031-03-04"',
        'click item "Day20"',
        'click button "Send"',
    )
    assert until(lambda: site.posts) == [{"seats": "5", "from": "2031-03-04", "day": "Day20"}]


@pytest.mark.slow
def test_a_date_under_the_suggestions_of_the_field_above_gets_its_keys(desk, site):
    """The browser suggests what was sent before, so the first time has none."""
    fields = (
        "<p><label>Deposit (€) <input name=sum></label>"
        "<p><label>Bought on <input name=day type=date></label>"
    )
    desk.browse(url := site.page(f"<form method=post>{fields}<p><button>Send</button></form>"))
    for _ in range(3):
        desk.do(
            f'go to "{url}"',
            'fill textbox "Deposit (€)" with "95"',
            'fill textbox "Bought on" with "2024-12-01"',
            'click button "Send"',
            'expect text "Thank you"',
        )
    assert site.posts == [{"sum": "95", "day": "2024-12-01"}] * 3


def test_a_look_tells_a_pages_parts_apart(desk, site):
    cards = "".join(f"<div><p>{name}</p><button>Add</button></div>" for name in ("Pen", "Ink"))
    html = f"<nav><a href=/a>Home</a></nav>{cards}<p>Or <span onclick='hit(1)'>ask us</span>"
    desk.browse(site.page(html))
    states = {element.target: element.states for element in desk.look().elements}
    assert 'button "Add" in group "Ink"' in states
    assert "aside" in states['link "Home"'] and "clickable" in states['text "ask us"']


def test_a_read_only_field_takes_a_click_and_is_filled_only_once_it_is_unlocked(desk, site):
    unlock = "hit('day'); setTimeout(() => code.readOnly = false, 700)"
    fields = (
        f'<label>Day <input readonly onclick="{unlock}"></label>'
        "<label>Code <input id=code readonly></label><label>Off <input disabled readonly></label>"
    )
    desk.browse(site.page(fields))
    desk.do('click textbox "Day"', 'fill textbox "Code" with "7"')
    assert site.hits == ["day"]
    for step, reason in (
        ('fill textbox "Day" with "7"', "typed"),
        ('click textbox "Off"', "disabled"),
    ):
        assert reason in desk.agent().do(f"{step} within 1s").error


def test_a_control_knows_its_form_and_its_frame(desk, site):
    framed = site.page("<input aria-label=Framed>", host="localhost")
    forms = f"""<form><input aria-label=A><button type=button>Help</button><button>Pay</button>
    <iframe src="{framed}"></iframe></form><input aria-label=Loose>
    <form aria-label=Named><p><input aria-label=B><input type=submit value=Send></form>
    <form role=search><input aria-label=C></form>"""
    desk.browse(site.page(forms))
    desk.do('expect textbox "Framed"')
    desktop = desk.agent()._session.desktop
    named = {e.name: e for e in desktop.read(desktop.windows()[0]).elements if e.within("page")}
    form = {name: element.form for name, element in named.items()}
    assert form["A"] == form["Help"] == form["Pay"] and form["B"] == form["Send"]
    assert len({form["A"], form["B"], form["C"], None}) == 4
    assert form["Loose"] is form["Framed"] is None
    assert {name for name, e in named.items() if "default" in e.states} == {"Pay", "Send"}
    assert named["Framed"].within("page").url == framed
