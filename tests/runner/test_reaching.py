"""What is out of view or partly covered is reached, and what is wholly covered is not clicked."""

import pytest

from tests.support.desk import until

ORDERS = "".join(
    f"<p style=height:40px><button onclick=hit({n})>Order {n}</button>" for n in range(1, 41)
)
HEADER = '<header style="position:sticky;top:0;height:90px;background:#cde" onclick=hit(`bar`)>Shop'
BANNER = (
    '<div style="position:fixed;inset:auto 0 0;height:170px;background:#222" onclick=hit(`ad`)>'
)
VEIL = (
    '<div id=veil aria-label=Veil onclick=hit(`veil`) style="position:fixed;inset:0 0 50%"></div>'
)
# Makes only the rows that are near its view.
WINDOWED = """<div id=box role={holder} style="height:300px;overflow:auto">
<div id=rows role=presentation style="height:9000px;position:relative"></div></div><script>
(box.onscroll = () => {{
  const first = Math.max(0, Math.floor(box.scrollTop / 30) - 3);
  rows.innerHTML = [...Array(Math.min(16, 300 - first)).keys()].map(n => n + first).map(n =>
    `<div role={row} onclick=hit(${{n}}) style="position:absolute;height:30px;top:${{n * 30}}px">
    <span role={cell}>Part ${{n}}</span></div>`).join("");
}})()</script>"""


def clicked(site, count):
    until(lambda: len(site.hits) >= count)
    hits, site.hits = site.hits, []
    return hits


def orders(*numbers):
    return [f'click button "Order {number}"' for number in numbers]


def test_controls_are_brought_out_from_under_bars_and_clicked_where_they_are_free(desk, site):
    desk.browse(site.page(f"{HEADER}</header>{ORDERS}<p style=height:300px></p>{BANNER}"))
    desk.do(*orders(9, 30, 5))
    assert clicked(site, 3) == ["9", "30", "5"]

    page = f"""<button onclick=hit(`wide`) style=width:400px>Wide</button>
    <div onclick=hit(`badge`) style="position:absolute;inset:0 auto auto 0;width:330px">Badge</div>
    <p style="width:20ch;font:16px/40px monospace;border:solid">Some words first <a
    href=javascript:hit(`link`)>go on</a> and end here</p>
    <p><span role=tab onclick=hit(`tab`)>Tab</span></p>
    <p ondblclick=hit(`twice`)>Twice</p>
    <div style=height:250px;overflow:auto>{HEADER}</header>{ORDERS}</div>"""
    steps = (
        'click button "Wide"',
        'click link "go on"',
        'click tab "Tab"',
        'double-click text "Twice"',
    )
    desk.do(f'go to "{site.page(page)}"', *steps, *orders(30, 5))
    assert clicked(site, 6) == ["wide", "link", "tab", "twice", "30", "5"]


@pytest.mark.slow
def test_words_that_wrap_are_not_clicked_between_their_lines(desk, site):
    line = "<p style='width:20ch;font:16px/40px monospace' onclick=hit(event.target.id)>{}</p>"
    words = "<a id=two>Mend the garden gate soon</a>", "Some words before <a id=late>it is due</a>"
    desk.browse(site.page("".join(map(line.format, words))))
    desk.do('click text "Mend the garden gate soon"', 'click text "it is due"')
    assert clicked(site, 2) == ["two", "late"]


@pytest.mark.slow
def test_a_cover_is_waited_for_only_while_it_may_go(desk, site):
    page = f"""<button onclick=hit(`under`)>Under</button>{VEIL}
    <button style=position:fixed;bottom:0 onclick="setTimeout(() => veil.remove(), 2000)">Lift"""
    desk.browse(site.page(page))
    looks = []
    with desk.agent() as agent:
        desktop = agent._session.desktop
        read = desktop.read
        desktop.read = lambda *args: looks.append(args) or read(*args)
        assert 'is covered by "Veil"' in agent.do('click button "Under"').error
        at_once = len(looks)
        assert 'is covered by "Veil"' in agent.do('click button "Under" within 5s').error
    assert at_once < len(looks) - at_once
    desk.do('click button "Lift"', 'click button "Under"')
    assert clicked(site, 1) == ["under"]


@pytest.mark.slow
def test_a_frame_of_another_site_is_reached_below_the_fold(desk, site):
    inner = """<label>Card <input id=card></label><button onclick=hit(card.value)>Pay</button>
    <p style=position:relative><button onclick=hit(`under`)>Under</button>
    <span aria-label=Veil role=img style=position:absolute;inset:0></span>"""
    frame = f'<iframe width=500 src="{site.page(inner, host="localhost")}"></iframe>'
    desk.browse(site.page(f"<div style=height:1900px>Top</div>{frame}"))
    desk.do('fill textbox "Card" with "4242"', 'click button "Pay"')
    assert 'is covered by "Veil"' in desk.attempt('click button "Under"').error
    assert clicked(site, 1) == ["4242"]


@pytest.mark.slow
def test_rows_that_are_made_as_they_are_scrolled_to_are_found(desk, site):
    desk.browse(site.page(WINDOWED.format(holder="grid", row="row", cell="gridcell")))
    desk.do('click row "Part 90"', 'click cell "Part 250"', 'click row "Part 200"')
    assert clicked(site, 3) == ["90", "250", "200"]
    options = WINDOWED.format(holder="listbox", row="option", cell="none")
    desk.do(f'go to "{site.page(options)}"', 'click item "Part 70"')
    assert clicked(site, 1) == ["70"]


@pytest.mark.slow
def test_a_cover_is_told_from_a_field_s_own_words_and_from_a_box_s_edge(desk, site):
    page = """<p style=position:relative onclick=hit(`field`)><input aria-label=Flour size=30>
    <span style=position:absolute;left:100px;font-size:12px>Spelt flour, whole</span></p>
    <div style=padding:60px><p>Labels<div style=height:64px;overflow:auto><div style=height:60px>A</div>
    <label style=display:block><input type=checkbox style=position:absolute;opacity:0;width:0;height:0
    onchange=hit(`cut`)>Cut off</label></div></div>
    <span role=tab onclick=hit(`tab`) style=position:fixed;bottom:40px>Veiled</span>
    <div aria-hidden=true style="position:fixed;inset:auto 0 0;height:99px" onclick=hit(`veil`)>"""
    desk.browse(site.page(page))
    desk.do('click textbox "Flour"', 'check checkbox "Cut off"')
    assert "is covered by" in desk.attempt('click tab "Veiled"').error
    assert clicked(site, 2) == ["field", "cut"]


@pytest.mark.slow
def test_an_option_far_down_a_list_with_a_blank_entry_is_chosen(desk, site):
    years = "".join(f"<option>{year}" for year in range(1900, 2030))
    desk.browse(site.page(f"<select aria-label=Year onchange=hit(value)><option>{years}</select>"))
    desk.do('select "2021" in combobox "Year"')
    assert clicked(site, 1) == ["2021"]
