"""A step is ticked only if it did what it says."""

import json
import re

import openpyxl
import pytest

from tests.support.desk import until

UPLOAD = """<button onclick="f.click()">Attach</button>
<input id=f type=file hidden onchange="hit(files[0].name)">"""


def test_a_list_or_a_bar_over_the_target_does_not_take_its_click(desk, site):
    page = """<form method=post><input name=mail aria-label=Email list=known autofocus><datalist id=known>
    <option>ana@example.org.uk<option>ana@example.org.au</datalist><br>
    <select name=land aria-label=Country><option><option>France<option>Peru</select>
    <div style="height:1200px"></div><button>Save</button><div style="height:1200px"></div></form>
    <div onclick="hit('bar')" style="position:fixed;bottom:0;height:90px;width:100%;background:red">"""
    desk.browse(site.page(page))
    desk.do(
        'type "ana@example.org"',
        'select "France" in combobox "Country"',
        'click button "Save"',
    )
    assert until(lambda: site.posts) == [{"mail": "ana@example.org", "land": "France"}]
    assert site.hits == []


@pytest.mark.parametrize("send", ['click button "Save"', 'click textbox "Note"\npress "enter"'])
def test_a_field_that_resets_itself_is_not_sent(desk, site, send):
    page = """<form method=post autocomplete=off><input name=note aria-label=Note>
    <input name=due aria-label=Due onblur="if (value > '2028') value = ''"><button>Save</button>"""
    desk.browse(site.page(page))
    result = desk.attempt('fill textbox "Due" with "2028-03-09"', send)
    assert 'textbox "Due" now holds "" instead of "2028-03-09"' in result.error
    desk.do('fill textbox "Due" with "2027-03-09"', send)
    assert until(lambda: site.posts) == [{"note": "", "due": "2027-03-09"}]


def test_a_fields_own_formatting_is_no_change(desk, site):
    page = """<form method=post><input name=sum aria-label=Sum
    onblur="value = Number(value).toLocaleString('en', {minimumFractionDigits: 2})"><button>Save"""
    desk.browse(site.page(page))
    desk.do('fill textbox "Sum" with "1204.5"', 'click button "Save"')
    assert until(lambda: site.posts) == [{"sum": "1,204.50"}]


@pytest.mark.slow
def test_text_arrives_in_calc_as_it_was_given(desk, skill):
    texts = [
        "3/4",
        "KWh MWh",
        "O'Neil",
        "teh (c) -- 1/2",
        "apple pie",
        "apple",
        "Apple",
        "007",
        "=1+1",
        "+49 30 1234",
    ]
    openpyxl.Workbook().save(desk.home / "a.xlsx")
    path = skill(
        'launch "libreoffice" with "~/a.xlsx" within 1m',
        'if dialog "Tip of the Day*" within 3s: click button "OK"',
        *(f'fill cell "A{n + 1}" with "${{t{n}}}"' for n in range(len(texts))),
        'press "mod+s"',
        'if dialog "*" within 2s: press "enter"',
        'expect file "~/a.xlsx"',
        head="inputs: {" + ", ".join(f"t{n}: " for n in range(len(texts))) + "}",
    )
    result = desk.agent().run_skill(path, {f"t{n}": text for n, text in enumerate(texts)})
    assert result.ok, result.error
    cells = openpyxl.load_workbook(desk.home / "a.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


@pytest.mark.slow
def test_text_arrives_in_writer_as_it_was_given_and_the_toolbar_is_hit(desk):
    text = 'user id: KBe42 -- see "notes" (c) 1/2 done. ok\n1. teh end'
    desk.write("w.txt", "old")
    desk.do(
        'launch "libreoffice" with "~/w.txt" within 1m',
        'expect dialog "Tip of the Day*" within 30s',
    )
    assert "Tip of the Day" in desk.attempt('type "user id"').error
    desk.do(
        'click button "OK"',
        'press "mod+a"',
        f"type {json.dumps(text)}",
        'press "mod+s"',
        'if dialog "*": press "enter"',
        'expect file "~/w.txt"',
    )
    assert desk.read("w.txt").strip("\ufeff\n") == text
    desk.do('menu "Edit > Find and Replace"', 'click button "Close" in dialog')
    assert desk.agent().run_skill("export-pdf", {"out": "~/w.pdf"}).ok


@pytest.mark.slow
def test_a_very_long_text_is_put_in_at_once_or_not_at_all(desk, site):
    text = "a long line of text\n" * 100_000
    desk.browse(site.page("<textarea aria-label=Notes oninput='hit(1)'></textarea>"))
    result = desk.attempt(f'fill textbox "Notes" with {json.dumps(text)}')
    assert "Nothing was typed" in result.error and site.hits == []
    desk.do(f'launch "mousepad" with "{desk.write("a.txt")}"')
    desk.do(f"fill textbox with {json.dumps(text)}", 'press "mod+s"', 'expect file "~/a.txt"')
    assert desk.read("a.txt") == text


@pytest.mark.parametrize(
    ("html", "rows"),
    [
        (
            """<tr><th>Depot<th>Item<th>Count<tr><td rowspan=2>North<td>Nails<td>40
            <tr><td>Screws<td>75<tr><td colspan=2>Total<td>115<tr><td>West""",
            ["Depot,Item,Count", "North,Nails,40", "North,Screws,75", "Total,,115", "West,,"],
        ),
        (
            """<tr><th rowspan=2>Item<th colspan=2>May<th colspan=2>June
            <tr><th>Count<th>Net<th>Count<th>Gross<tr><td>Screws<td>75<td>1<td>2<td>3""",
            ["Item,May Count,Net,June Count,Gross", "Screws,75,1,2,3"],
        ),
        (
            """<tr><td><th>Item<th>Count<tr><td><table border=1><tr><th>a<tr><td>b</table>
            <td>Screws<td>75""",
            [",Item,Count", "a b,Screws,75"],
        ),
    ],
)
def test_values_stay_under_their_headers(desk, site, html, rows):
    desk.browse(site.page(f"<table border=1><caption>Stock</caption>{html}</table>"))
    result = desk.do(
        'read table "Stock" into file "~/s.csv"',
        'read cell "Count"|"May Count" in row containing cell "Screws" as count',
    )
    assert (desk.read("s.csv").splitlines(), result.outputs) == (rows, {"count": "75"})


@pytest.mark.parametrize("keys", ['type "{}\\n"', 'type "{}"\npress "enter"'])
def test_a_path_and_enter_attach_the_file_in_chromiums_own_dialog(desk, site, keys):
    desk.remove_portal()
    desk.browse(site.page(UPLOAD))
    desk.do('click button "Attach"', "expect dialog", keys.format(desk.write("r 1.txt")))
    assert until(lambda: site.hits) == ["r 1.txt"]


@pytest.mark.slow
def test_a_browsers_own_page_is_opened(desk):
    desk.do('launch "chromium" with "chrome://version"', 'expect text "Command Line"')
    desk.do('launch "chromium" with "chrome://settings/cookies"', 'expect window "Settings*"')
    assert "could not be loaded" in desk.attempt('launch "chromium" with "chrome://nothing"').error


def test_an_error_names_the_dialog_that_is_in_the_way(desk):
    desk.do('launch "mousepad"', 'type "unsaved"', 'press "mod+w"', "expect dialog")
    error = desk.attempt('menu "File > Save" within 200ms').error
    assert re.search("dialog .*is open, and says .*save the changes", error)


@pytest.mark.parametrize(
    "enter", ['fill textbox "Code" with "123 456"', 'click textbox "Code"\ntype "123 456"']
)
def test_a_space_does_not_follow_the_focus_to_a_button(desk, site, enter):
    page = """<input aria-label=Code oninput="if (value.length == 3) b.focus()">
    <button id=b onclick="hit('paid')">Pay now</button>"""
    desk.browse(site.page(page))
    assert 'took the focus out of textbox "Code"' in desk.attempt(enter).error
    assert site.hits == []


def test_enter_does_not_send_a_value_that_the_field_changes_on_taking_it(desk, site):
    page = """<form method=post><label>Count <input name=n onchange="value = Math.min(value, 10)">
    </label><button>Save</button></form>"""
    desk.browse(site.page(page))
    assert 'now holds "10"' in desk.attempt('fill textbox "Count" with "25"', 'press "enter"').error
    desk.do('fill textbox "Count" with "7"', 'press "enter"')
    assert until(lambda: site.posts) == [{"n": "7"}]


def test_a_hidden_cell_keeps_its_column(desk, site):
    page = """<table border=1><tr><th>Name<th>Debit<th>Credit
    <tr><td>A<td style="visibility:hidden">0<td>50<tr><td>B<td>7<td>8</table>"""
    desk.browse(site.page(page))
    desk.do('read table into file "~/t.csv"')
    assert desk.read("t.csv").split() == ["Name,Debit,Credit", "A,,50", "B,7,8"]


def test_a_tile_is_judged_whole_and_a_link_by_where_it_leads(desk, site, data):
    private = site.page("<script>hit('opened')</script>")
    page = f"""<div onclick="hit('paid')"><div>Pay now</div><div>49.00 EUR</div></div>
    <p><a href="{private}">Details</a>"""
    desk.browse(site.page(page))
    assert desk.attempt('click text "49.00 EUR"', yes=False, mode="auto").status == "refused"
    (data / "config.toml").write_text(f'[[rules]]\naction = "deny"\nurl = "{private}"')
    assert desk.attempt('click link "Details"').status == "refused"
    assert site.hits == []


def test_ticks_and_raised_digits_in_a_table_and_a_number_that_is_cut_short(desk, site):
    page = """<input aria-label=Sum maxlength=5><table border=1><tr><th>Price<th>Paid
    <tr><td>$19<sup>99</sup><td><input type=checkbox checked><tr><td>5<td><input type=checkbox></table>"""
    desk.browse(site.page(page))
    desk.do('read table into file "~/t.csv"')
    assert desk.read("t.csv").split() == ["Price,Paid", "$19^99,yes", "5,no"]
    assert '"12.50"' in desk.attempt('fill textbox "Sum" with "12.500"').error


def test_pieces_that_a_pattern_cuts_out_of_a_secret_stay_hidden(desk, site, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_KEY", "Zq7x-Kp93-Wm4t")
    desk.browse(site.page("<input aria-label=Key oninput='p.innerText = `Got ${value}`'><p id=p>"))
    result = desk.do(
        'fill textbox "Key" with "${secret:key}"',
        'read text "Got *" as got',
        'find "{word} {a}-{b}-*" in "${got}"',
    )
    assert result.outputs == {"got": "Got •••", "word": "Got", "a": "•••", "b": "•••"}


def test_a_double_click_on_a_button_is_still_one(desk, site):
    desk.browse(site.page("<button ondblclick='hit(2)'>Open</button>"))
    desk.do('double-click button "Open"')
    assert until(lambda: site.hits) == ["2"]
