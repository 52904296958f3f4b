"""Pages that leave out roles and labels: every control still has a target that reaches it."""

import pytest

from desktop_agent.desktop.base import Reach
from desktop_agent.screen import view

SETTINGS = """<style>p {display: flex; justify-content: space-between; align-items: center;
width: 600px} small {display: block} .track {position: relative; width: 40px; height: 20px;
background: gray} .track input {opacity: 0; width: 0; height: 0}
.track i, .painted::after {content: ""; position: absolute; left: 2px; top: 2px; width: 16px;
height: 16px; background: white} .on i, .on::after {left: 22px}</style>
<script>onclick = ({target}) => { const track = target.closest("b, button");
if (track) hit(track.id + " " + track.classList.toggle("on")) }</script>
<p><span>Heating<small>Warms the shed</small></span>
<label class=track><input type=checkbox onchange="hit('heating ' + checked)"></label>
<p><span>Pump</span><b id=pump class="track on"><i></i></b>
<p><span>Fan</span><button id=fan class="track painted" style="border: 0"></button>
<p><span>Lamp</span><b id=lamp class="track painted on"></b>
<p><span>Colour</span><b class=track></b>
<p><span>Shelves</span><input size=3 oninput="hit('shelves ' + value)">"""

BEHIND = """<main><button onclick="hit('behind')">Keep</button><button>Water all</button></main>"""
VEIL = '<div style="position: fixed; inset: 0; background: #0008; z-index: 1">'
DIALOG = """<div style="position: fixed; left: 300px; top: 200px; background: white; z-index: 2">
<h3>Rename bed</h3><button onclick="hit('front')">Keep</button></div>"""


def lines(desk):
    """What a model is shown of the page."""
    desktop = desk.agent()._session.desktop
    snapshot = desktop.read(desktop.windows()[0], Reach(survey=True))
    return [entry.line for entry in view.entries(snapshot) if entry.element.within("page")]


def show(desk, site, html, waiting_for):
    desk.browse(site.page(html))
    desk.do(f"expect {waiting_for}")


def test_switches_with_no_role_have_their_labels_and_their_states(desk, site):
    show(desk, site, SETTINGS, 'text "Shelves"')
    assert [line for line in lines(desk) if line.startswith("checkbox")] == [
        'checkbox "Heating"',
        'checkbox "Pump" (checked)',
        'checkbox "Fan"',
        'checkbox "Lamp" (checked)',
    ]
    desk.do(
        'check checkbox "Heating"',
        'uncheck checkbox "Pump"',
        'check checkbox "Fan"',
        'check checkbox "Lamp"',
        'fill textbox "Shelves" with "4"',
        'expect text "Pump"',
    )
    assert site.hits == ["heating true", "pump false", "fan true", "shelves 4"]


def test_a_symbol_goes_by_its_tool_tip_and_a_field_by_the_label_over_its_placeholder(desk, site):
    icon = "<svg width=16 height=16><circle cx=8 cy=8 r=8 /></svg>"
    html = f"""<button title="Put off" onclick="hit('later')">⏰</button><button>☆</button>
    <div onclick="hit(event.target.closest('svg') ? 'icon' : 'words')"><p>Seeds {icon}</p>
    <p>One<p>Two<p>Three</div>
    <div>Subject</div><input placeholder="Say it briefly" oninput="hit(value)">"""
    show(desk, site, html, 'text "Subject"')
    assert {'button "Put off"', 'button "☆" (white star)', "image"} <= set(lines(desk))
    desk.do(
        'click button "Put off"',
        'click button "⏰"',
        "click image",
        'fill textbox "Subject" with "x"',
    )
    assert site.hits == ["later", "later", "icon", "x"]


def test_a_rule_holds_for_a_button_that_only_its_tool_tip_names(desk, site, data):
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\ntarget = "Wipe"\n')
    show(desk, site, """<button title=Wipe onclick="hit(1)">✗</button>""", 'button "✗"')
    assert desk.attempt('click button "✗"').status == "refused"
    assert not site.hits


@pytest.mark.slow
def test_an_overlay_is_a_dialog_wherever_it_stands_in_the_page(desk, site):
    layouts = (
        f"{BEHIND}{VEIL}{DIALOG}</div>",
        f"{BEHIND}{VEIL}</div>{DIALOG}",
        f"{BEHIND}{DIALOG}{VEIL}</div>",
        f"{VEIL}{DIALOG}</div>{BEHIND}",
    )
    for number, html in enumerate(layouts):
        show(desk, site, html, 'dialog "Rename bed"')
        assert lines(desk) == ['text "Rename bed"', 'button "Keep"']
        desk.do('click button "Keep"')
        assert site.hits == ["front"] * (number + 1)


def test_a_box_that_lets_clicks_through_is_no_overlay(desk, site):
    veil = VEIL.replace("inset: 0", "inset: 0; pointer-events: none")
    show(desk, site, f"{BEHIND}{veil}{DIALOG}</div>", 'text "Rename bed"')
    assert 'button "Water all"' in lines(desk)
    assert not desk.attempt('expect dialog "Rename bed" within 100ms').ok


def test_formatted_text_is_a_field_and_a_dialog_keeps_the_button_of_its_name(desk, site):
    html = """<div role=dialog aria-label=Post><div id=e contenteditable aria-label=Message>
    <p>Dear <b>Ana</b>,</p><p><br></p><p>old</p></div>
    <button onclick="hit(e.innerText.trim())">Post</button></div>"""
    show(desk, site, html, 'textbox "Message" is "Dear Ana,\\n\\nold"')
    desk.do('expect text "old"', 'fill textbox "Message" with "new"', 'click button "Post"')
    assert site.hits == ["new"]


def test_each_repeated_control_is_named_by_its_own_entry(desk, site):
    def button(name, what):
        return f"""<button onclick="hit('{what}')">{name}</button>"""

    facts = "".join(
        f'<div style="display: flex"><span>{name}</span>{button("Change", name)}</div><div>{value}</div>'
        for name, value in (("Maker", "Ines"), ("Town", "Graz"), ("Finish", "Wax"))
    )
    mails = "".join(
        f'<div style="display: flex; gap: 20px; margin: 4px">{button("Star", subject)}'
        f"<span>Ana</span><span>{subject}</span></div>"
        for subject in ("Seeds", "Soil", "Spades")
    )
    show(desk, site, f"<section aria-label=A>{facts}</section><main>{mails}</main>", 'text "Soil"')
    wanted = ['button "Change" in group "Town"', 'button "Star" in group containing text "Soil"']
    assert set(wanted) <= set(lines(desk))
    desk.do(*(f"click {target}" for target in wanted), 'expect text "Graz" in group "Town"')
    assert site.hits == ["Town", "Soil"]


@pytest.mark.parametrize("count", [60, 900])
def test_no_repeat_is_left_out_of_a_long_page(desk, site, count):
    rows = "".join(
        f'<div style="display: flex; gap: 20px; height: 60px"><div>Tree {n}</div>'
        f'<div onclick="hit({n})">ripe</div></div>'
        for n in range(count)
    )
    show(desk, site, f"<div onclick=\"hit('top')\">ripe</div>{rows}", 'text "Tree 3"')
    ripe = [line.removesuffix(" (clickable)") for line in lines(desk) if '"ripe"' in line]
    desk.do(f"click {ripe[0]}", f"click {ripe[4]}")
    assert site.hits == ["top", "3"]
    assert (len(ripe) == count + 1) == (desk.look().note is None)


def test_a_drop_down_with_no_role_goes_by_its_label_and_a_chosen_button_is_marked(desk, site):
    html = """<div>Flour</div><div style="border: 1px solid; width: 120px; display: flex"
    onclick="list.hidden = !list.hidden"><b style="flex: 1">Spelt</b><i>▾</i></div>
    <div id=list hidden onclick="document.querySelector('b').innerText = event.target.innerText;
    hit(event.target.innerText); hidden = true"><div>Rye</div><div>Spelt</div></div>
    <p><button class=size>Small</button><button class="size an">Large</button>"""
    show(desk, site, html, 'combobox "Flour" is "Spelt"')
    wanted = {'combobox "Flour" is "Spelt" (clickable)', 'button "Large" (marked "an")'}
    assert wanted <= set(lines(desk))
    desk.do('select "Rye" in combobox "Flour"', 'expect combobox "Flour" is "Rye"')
    assert site.hits == ["Rye"]
    assert ('combobox "Flour"', "Rye") in [(e.target, e.value) for e in desk.look().elements]


def test_a_bare_patch_of_colour_is_named_by_its_colour(desk, site):
    patches = "".join(
        f'<div data-name={name} style="width: 22px; height: 22px; border-radius: 50%; '
        f'background: {name}"></div>'
        for name in ("red", "green", "blue")
    )
    html = f"""<script>onclick = (event) => hit(event.target.dataset.name)</script>
    <div style="display: flex; gap: 6px"><span>Ink</span>{patches}</div>"""
    show(desk, site, html, 'text "Ink"')
    listed = [element.target for element in desk.look().elements if "swatch" in element.states]
    assert listed == ['image "#ff0000"', 'image "#008000"', 'image "#0000ff"']
    desk.do('click image "#008000" after text "Ink"')
    assert site.hits == ["green"]


def test_words_that_stand_apart_are_targets_of_their_own(desk, site):
    html = """<p style="display: flex; justify-content: space-between"
    onclick="hit(event.target.innerText)"><span>Inbox</span><span>19</span></p>
    <div>Total: <b>12</b></div>"""
    show(desk, site, html, 'text "Inbox19"')
    desk.do('click text "Inbox"', 'click text "19"', 'expect text "Inbox*" is "Inbox19"')
    assert site.hits == ["Inbox", "19"]
    assert lines(desk) == ['text "Inbox"', 'text "19"', 'text "Total:"', 'text "12"']
