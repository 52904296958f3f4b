"""Widgets with no roles, and those that lie about what they did."""

import pytest

STYLE = """<style>.box {border: 1px solid; width: 160px; padding: 4px; cursor: pointer}
.list {position: absolute; background: white; border: 1px solid; max-height: 150px; overflow: auto}
.list div {padding: 4px; width: 150px}</style>"""


def drop_down(names=("Spelt", "Dark rye", "Rye"), on_choice="flour = name", around=""):
    """Like many applications, it hears all clicks in one place and then draws everything anew."""
    return f"""{STYLE}<main></main><script>
    let flour = "Spelt", open = false, chosen = [];
    const entry = (name) => `<div data-name="${{name}}">${{name == flour ? "✓ " : ""}}${{name}}</div>`;
    function draw() {{
      document.querySelector("main").innerHTML = `{around}<p>Flour</p>
        <div class=box><span>${{flour}}</span> <span>▾</span></div>
        ${{open ? `<div class=list>${{{list(names)}.map(entry).join("")}}</div>` : ""}}`;
    }}
    document.onclick = (event) => {{
      const name = event.target.dataset.name;
      if (name) {{ chosen.push(name); {on_choice} }}
      open = !open && !!event.target.closest(".box");
      draw();
    }};
    draw();
    state = () => ({{flour, open, chosen}});
    </script>"""


def test_a_drop_down_with_no_roles(browser):
    browser.open(drop_down(around="<p>Rye</p>"))
    error = browser.desk.attempt('select "Oats" in text "Spelt*"').error
    assert 'has no option "Oats"' in error and 'It has: "Spelt", "Dark rye", "Rye"' in error
    assert browser.changes() == {}
    browser.desk.do('select "Rye" in text "Spelt*"')
    assert browser.changes() == {"flour": "Rye", "chosen": ["Rye"]}
    browser.desk.do('select "Dark rye" in combobox "Flour"')
    assert browser.changes() == {"flour": "Dark rye", "chosen": ["Rye", "Dark rye"]}


@pytest.mark.slow
def test_a_long_list_that_is_open_already(browser):
    browser.open(drop_down([f"Sack {n}" for n in range(150)]))
    browser.desk.do('click text "Spelt*"', 'select "Sack 140" in text "Spelt*"')
    assert browser.changes() == {"flour": "Sack 140", "chosen": ["Sack 140"]}


def test_a_choice_that_the_page_takes_back_fails(browser):
    take_back = "flour = name; setTimeout(() => { flour = 'Spelt'; draw() }, 50)"
    browser.open(drop_down(on_choice=take_back))
    assert 'shows "Spelt"' in browser.desk.attempt('select "Rye" in text "Spelt*"').error
    assert browser.changes() == {"chosen": ["Rye"]}


@pytest.mark.slow
def test_a_box_may_show_the_value_behind_an_option_but_not_another_or_a_prompt(browser):
    shown = {"No list": "none", "14px": "14", "18px": "16", "20px": "Select..."}
    browser.open(drop_down([*shown, "16px"], on_choice=f"flour = {shown}[name]"))
    for option, works in (("No list", True), ("18px", False), ("14px", True), ("20px", False)):
        assert browser.desk.attempt(f'select "{option}" in combobox "Flour"').ok == works
        assert browser.changes()["flour"] == shown[option]


@pytest.mark.slow
def test_a_native_control_that_the_page_resets_fails(browser):
    browser.open("""<select aria-label=Size onchange="setTimeout(() => selectedIndex = 0)">
    <option>Small<option>Large</select><label><input type=checkbox
    onchange="setTimeout(() => checked = false)">Gift</label><script>state = () => ({})</script>""")
    assert "does not show" in browser.desk.attempt('select "Large" in combobox "Size"').error
    assert "did not change" in browser.desk.attempt('check checkbox "Gift"').error


@pytest.mark.slow
def test_a_list_that_would_open_below_the_window(browser):
    rows = "<p>Row</p>" * 400
    gap = '<div style="height: calc(100vh - 90px)"></div>'
    browser.open(drop_down(around=gap) + f"<footer style='margin-top: 99px'>{rows}</footer>")
    browser.desk.do('select "Rye" in combobox "Flour"')
    assert browser.changes() == {"flour": "Rye", "chosen": ["Rye"]}


@pytest.mark.slow
def test_words_further_down_a_long_page_are_no_options(browser):
    rows = "".join(f"<p onclick='chosen.push({n})'>Row {n}</p>" for n in range(400))
    browser.open(drop_down() + f"<footer style='margin-top: 99px'>{rows}</footer>")
    error = browser.desk.attempt('select "Row 300" in combobox "Flour"').error
    assert error.endswith('It has: "Spelt", "Dark rye", "Rye"')
    assert browser.changes() == {}


@pytest.mark.slow
def test_a_select_that_replaces_a_note_behind_its_label_is_waited_for(browser):
    browser.open("""<span>Size</span> <span id=place onclick="setTimeout(load, 2500)">Wait</span>
    <script>load = () => place.outerHTML = "<select><option>Small<option>Large</select>";
    state = () => ({size: document.querySelector("select")?.value})</script>""")
    browser.desk.do('select "Large" in combobox "Size"')
    assert browser.changes() == {"size": "Large"}


SORTING = f"""{STYLE}<button onclick="list.hidden = !list.hidden">Sort</button>
<div class=list id=list hidden onclick="this.hidden = true"><div>Size</div>
<div onclick="first.textContent = 'Zebra'">Name</div>
<div onclick="note.textContent = 'That is not allowed'">Price</div></div>
<p id=first style="margin-top: 120px">Apple<p id=note><script>
state = () => ({{first: first.textContent, open: !list.hidden}})</script>"""


@pytest.mark.slow
def test_a_button_that_never_shows_its_choice_is_judged_by_the_page(browser):
    browser.open(SORTING)
    for option in ("Size", "Price"):
        assert (
            "was clicked, but" in browser.desk.attempt(f'select "{option}" in button "Sort"').error
        )
    browser.desk.do('select "Name" in button "Sort"')
    assert browser.changes() == {"first": "Zebra"}


COUNTING = f"""{STYLE}<div class=box onclick="list.hidden = !list.hidden">Toppings</div>
<div class=list id=list hidden><label><input type=checkbox checked>Ham</label><br>
<label><input type=checkbox>Egg</label></div><script>state = () => ({{open: !list.hidden,
ticks: [...document.querySelectorAll("input")].map((box) => box.checked)}})</script>"""


@pytest.mark.slow
def test_a_multiple_choice_that_shows_only_its_title(browser):
    browser.open(COUNTING)
    browser.desk.do('select "Egg" in text "Toppings"', 'select "Ham" in text "Toppings"')
    assert browser.changes() == {"ticks": [True, True]}


SEARCH = f"""{STYLE}<form onsubmit="sent = true; return false"><input aria-label=Town id=town
autocomplete=off><div class=list id=list></div><button>Pay</button></form><script>
let chosen = null, sent = false, timer;
const entry = (name) => `<div><b>${{town.value}}</b>${{name.slice(town.value.length)}}</div>`;
town.oninput = () => {{
  clearTimeout(timer);
  const found = ["Bernau", "Bern"].filter((name) => town.value && name.startsWith(town.value));
  timer = setTimeout(() => list.innerHTML = found.map(entry).join(""), 900);
}};
list.onclick = (event) => {{
  chosen = town.value = event.target.closest("div").textContent;
  list.innerHTML = "";
}};
state = () => ({{chosen, sent, text: town.value}})</script>"""


@pytest.mark.slow
def test_suggestions_that_come_late_under_a_plain_field(browser):
    browser.open(SEARCH)
    assert 'gave: "Bernau"' in browser.desk.attempt('select "Berna" in textbox "Town"').error
    assert browser.changes() == {}
    browser.desk.do('select "Bern" in textbox "Town"')
    assert browser.changes() == {"chosen": "Bern", "text": "Bern"}
    browser.desk.do('select "Bernau" in textbox "Town"')
    assert browser.changes() == {"chosen": "Bernau", "text": "Bernau"}


@pytest.mark.slow
def test_the_browsers_own_suggestions(browser):
    browser.open("""<input aria-label=Town id=town list=known><datalist id=known><option>Bernau
    <option>Bern</datalist><script>state = () => ({town: town.value})</script>""")
    browser.desk.do('select "Bern" in combobox "Town"')
    assert browser.changes() == {"town": "Bern"}


MENU = f"""{STYLE}<div class=box onclick="first.hidden = !first.hidden">More</div>
<div class=list id=first hidden style="overflow: visible"><div onclick="run(this)">Delete</div>
<div onmouseenter="second.hidden = false" onclick="run(this)">Move to</div></div>
<div class=list id=second hidden style="left: 170px"><div onclick="run(this)">Inbox</div>
<div onclick="run(this)">Archive</div></div><p style="margin-top: 99px">
<button onclick="run(this)">Archive all</button> <a href=#>Archive</a><script>let ran = [];
function run(entry) {{ ran.push(entry.textContent); first.hidden = second.hidden = true }}
state = () => ({{ran, open: !first.hidden}})</script>"""


def test_a_menu_with_no_roles(browser):
    browser.open(MENU)
    browser.desk.do('menu "More > Move to > Archive"')
    assert browser.changes() == {"ran": ["Archive"]}


@pytest.mark.slow
def test_one_name_chooses_in_an_open_menu_and_presses_no_lone_button(browser):
    browser.open(MENU)
    assert not browser.desk.attempt('menu "Archive all" within 200ms').ok
    browser.desk.do('click text "More"', 'menu "Delete"')
    assert browser.changes() == {"ran": ["Delete"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "rule", "step"),
    [
        (drop_down(), 'target = "Rye"', 'select "R*" in text "Spelt*"'),
        (MENU, 'target = "Delete"', 'menu "More > Del*"'),
        (SEARCH, 'verb = "fill"', 'select "Bern" in textbox "Town"'),
        ("flatpickr", 'verb = "click"', 'fill textbox "Arrival" with "2031-01-20"'),
    ],
    ids=["option", "entry", "search", "day"],
)
def test_rules_hold_for_what_a_step_does_on_its_way(browser, page, rule, step):
    browser.open(page)
    (browser.data / "config.toml").write_text(f'[[rules]]\naction = "deny"\n{rule}')
    assert browser.desk.attempt(step).status == "refused"
    assert browser.changes().keys() <= {"open"}


@pytest.mark.slow
@pytest.mark.parametrize("step", ['menu "Drop > All"', 'select "All" in button "Drop"'])
def test_a_button_that_opens_nothing_is_pressed_only_once(browser, step):
    browser.open(f"""<button onclick="presses++; rows.lastChild.remove()">Drop</button>
    <div id=rows>{"<div><p>One</p><p>Two</p></div>" * 3}</div>
    <script>let presses = 0; state = () => ({{presses}})</script>""")
    assert "opened no" in browser.desk.attempt(step).error
    assert browser.changes() == {"presses": 1}


FIELDS = """<style>body > * {position: fixed; inset: 0 auto auto 0; width: 100vw; height: 300px}</style>
<textarea id=note>old</textarea><button style="top: 300px" onclick="pressed = true">Pay</button>
<script>let pressed = false; state = () => ({note: note.value, pressed})</script>"""


def test_fill_at_a_point(browser):
    browser.open(FIELDS)
    browser.desk.do('fill point 400 250 with "new words"')
    assert 'is on button "Pay"' in browser.desk.attempt('fill point 400 550 with "x"').error
    assert "gave no field the focus" in browser.desk.attempt('fill point 400 760 with "x"').error
    assert browser.changes() == {"note": "new words"}


SWITCHES = """<style>p {display: flex; justify-content: space-between; width: 300px}
label, .track {position: relative; display: block; width: 40px; height: 20px}
input {opacity: 0; width: 0; height: 0} i, .track {background: #bbb; border-radius: 10px}
i {position: absolute; inset: 0} :checked + i, .on {background: green}
.track::after {content: ""; position: absolute; left: 2px; top: 2px; width: 16px; height: 16px;
border-radius: 8px; background: white} .on::after {left: 22px}</style>
<p><span>Porch light</span><label><input id=light type=checkbox><i></i></label>
<p><span>Door chime</span><span id=chime class=track onclick="classList.toggle('on')"></span>
<p><span>Alarm</span><span class=track onclick="0"></span>
<p><span id=word onclick="textContent = 'On'">Off</span><script>
state = () => ({light: light.checked, chime: chime.matches(".on"), word: word.textContent})</script>"""


@pytest.mark.slow
def test_switches_with_no_role(browser):
    browser.open(SWITCHES)
    steps = ['check checkbox "Porch light"', 'check checkbox "Door chime"']
    browser.desk.do(*steps, *steps)
    assert "did not change" in browser.desk.attempt('check checkbox "Alarm"').error
    assert "does not tell whether it is on" in browser.desk.attempt('check text "Off"').error
    assert browser.changes() == {"light": True, "chime": True}


@pytest.mark.slow
def test_an_editor_with_no_role(browser):
    browser.open("""<div id=editor contenteditable aria-label=Message style="height: 80px">old
    <b>words</b></div><script>state = () => ({text: editor.innerText})</script>""")
    browser.desk.do(r'fill textbox "Message" with "new  words\nand more"')
    assert browser.changes()["text"].replace("\xa0", " ") == "new  words\nand more"
