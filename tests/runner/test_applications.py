"""A real piece of work in each application, through steps alone, judged from outside."""

import csv
import shutil
import zipfile

import openpyxl
import pytest

from desktop_agent.steps.keys import chord
from tests.support import SUPPORT
from tests.support.desk import until

TEXT = "Zoë <a@b.c> / 日本 €"


def test_mousepad(desk):
    result = desk.do(
        'launch "mousepad"',
        f'fill textbox with "{TEXT}\\nsecond line"',
        'menu "File > Save As"',
        'select "All Files" in combobox 2',
        'fill textbox "Name" with "note.txt"',
        'click button "Save"',
        'expect file "~/note.txt" contains "second"',
    )
    assert desk.read("note.txt") == f"{TEXT}\nsecond line"
    assert result.verified


def test_a_completion_list_does_not_swallow_the_next_click(desk):
    for name in ("report-old.txt", "report-older.txt"):
        desk.write(name)
    desk.do(
        'launch "mousepad"',
        'menu "File > Save As"',
        'fill textbox "Name" with "rep"',
        'click button "Save"',
        'expect file "~/rep"',
    )
    assert (desk.home / "rep").is_file()


def begin_saving(desk, typed):
    """An agent at Mousepad's Save As dialog, in a folder where names with "r" have completions."""
    for name in ("report-old.txt", "report-older.txt"):
        desk.write(name)
    desk.do('launch "mousepad"', 'menu "File > Save As"', f'fill textbox "Name" with "{typed}"')
    return desk.agent()


def test_nor_does_a_list_that_opens_after_the_screen_was_read(desk, monkeypatch):
    agent = begin_saving(desk, "x")
    desktop = agent._session.desktop
    letters = ["r"]

    def open_list(window):
        """Between the look that saw no list, and the input."""
        if letters:
            desktop.press(chord("mod+a"))
            desktop.press(chord(letters.pop()))
            until(lambda: desktop._popups(window))
        return True

    monkeypatch.setattr(desktop, "responds", open_list)
    result = agent.do('click button "Save"')
    assert result.ok, result.error
    until(lambda: (desk.home / "r").is_file())


def test_escape_is_not_sent_for_a_list_that_has_closed_by_itself(desk, monkeypatch):
    agent = begin_saving(desk, "rep")
    desktop = agent._session.desktop
    window = desktop.windows()[-1]
    until(lambda: desktop._popups(window))

    def close_list(_):
        """Between the look that saw the list, and the input."""
        if desktop._popups(window):
            desktop.press(chord("escape"))
            until(lambda: not desktop._popups(window))
        return True

    monkeypatch.setattr(desktop, "responds", close_list)
    result = agent.do('click button "Save"', 'expect file "~/rep"')
    assert result.ok, result.error


def test_thunar(desk):
    for name in ("a.txt", "b.txt", "c.txt"):
        desk.write(f"box/{name}", name)
    desk.do(
        'launch "thunar" with "~/box"',
        'menu "View > List View"',
        'menu "File > Create Folder"',
        'fill textbox with "Archive"',
        'click button "Create"',
        'right-click item "c.txt"',
        'menu "Rename"',
        'fill textbox with "z.txt"',
        'press "enter"',
        'click item "a.txt"',
        'click item "b.txt" holding "mod"',
        'drag item "a.txt" to item "Archive"',
        'expect file "~/box/Archive/b.txt"',
    )
    found = sorted(str(p.relative_to(desk.home / "box")) for p in (desk.home / "box").rglob("*"))
    assert found == ["Archive", "Archive/a.txt", "Archive/b.txt", "z.txt"]


def test_icons_that_have_no_tree_are_read_from_the_picture(desk):
    desk.write("box/Invoices/march.txt")
    desk.do('launch "thunar" with "~/box"', 'double-click item "Invoices"')
    until(lambda: desk.title().startswith("Invoices"))
    targets = [element.target for element in desk.look().elements]
    assert targets.count('text "march.txt"') == 1


def test_a_row_far_down_a_long_list(desk):
    for n in range(1500):
        desk.write(f"many/file-{n:04}.txt")
    desk.do(
        'launch "thunar" with "~/many"',
        'menu "View > List View"',
        'click item "file-1400.txt"',
        'press "f2"',
        'fill textbox with "found.txt"',
        'press "enter"',
        'expect file "~/many/found.txt"',
    )
    assert not (desk.home / "many/file-1400.txt").exists()
    assert len(desk.look().elements) < 400


def test_gnome_calculator(desk):
    desk.do('launch "gnome-calculator"')
    desk.tool("xdotool", "windowmove", "--sync", desk.active(), 500, 150)
    desk.do(*(f'click button "{key}"' for key in "47×83="))
    assert desk.do("read textbox 1 as answer").outputs == {"answer": "3901"}
    desk.do('press "ctrl+a"', 'press "ctrl+c"')
    assert desk.tool("xclip", "-o", "-selection", "clipboard") == "3901"


def test_galculator(desk):
    desk.do('launch "galculator"', *(f'click button "{key}"' for key in "12+30="))
    desk.do('menu "Edit > Copy Display Value"')
    assert desk.tool("xclip", "-o", "-selection", "clipboard") == "42"


def test_featherpad(desk):
    desk.do(
        'launch "featherpad"',
        f'fill textbox with "{TEXT}"',
        'menu "File > Save As"',
        'select "All Files*" in combobox "Files of type"',
        'fill textbox "File name" with "~/qt.txt"',
        'click button "Save"',
        'expect file "~/qt.txt"',
    )
    assert desk.read("qt.txt").strip() == TEXT


def test_a_spin_box_and_a_box_far_down_in_a_dialog_of_qt(desk):
    desk.do('launch "featherpad"', 'menu "Options > Preferences"', 'click tab "Text"')
    desk.do('fill textbox after text "Text tab size*" with "7"')
    desk.do(
        'check checkbox "Inertial*"', 'uncheck checkbox "Remember font"', 'click button "Close"'
    )
    desk.do('menu "File > Quit"')
    settings = desk.home / ".config/featherpad/fp.conf"
    wanted = {"textTabSize=7", "inertialScrolling=true", "font=none", "maxSHSize=2"}
    until(lambda: settings.exists() and wanted <= set(settings.read_text().split()))


CONTROLS = """<form method=post>
<p>City: <input name=city> <input type=password name=pin aria-label=PIN>
<select name=size aria-label=Size><option>Small<option>Large</select>
<select name=year aria-label=Year>{years}</select>
<input type=date name=day aria-label=Day> <input type=number name=count aria-label=Count value=3>
<input type=range name=volume aria-label=Volume> <label><input type=checkbox name=wrap>Wrap</label>
<fieldset><legend>Shipping</legend><label><input type=radio name=ship value=fast checked>Fast</label>
<label><input type=radio name=ship value=slow>Slow</label></fieldset>
<select size=2 name=floor aria-label=Floor><option>1<option>2<option>3<option>4</select>
<div role=tablist aria-label=Parts><span role=tab>One</span> <span role=tab onclick="hit('tab')">Two</span></div>
<ul role=tree><li role=treeitem aria-label=Fruit aria-expanded=false onclick="ariaExpanded = true; firstElementChild.hidden = false">Fruit
<ul role=group hidden><li role=treeitem onclick="hit('leaf')">Pear</ul></ul>
<details><summary>More</summary><textarea name=notes aria-label=Notes></textarea></details>
<p>Please <span onclick="hit('span')">read this</span> first.
<div class=star onclick="hit('icon')" style="width:20px;height:20px;background:gold"></div>
<div style="height:2500px"></div><button>Submit</button></form>"""


def test_chromium(desk, site):
    desk.browse(
        site.page(CONTROLS.format(years="".join(f"<option>{y}" for y in range(1900, 2030))))
    )
    desk.do(
        f'fill textbox "City" with "{TEXT}"',
        'fill textbox "PIN" with "4711"',
        'select "Large" in combobox "Size"',
        'select "2021" in combobox "Year"',
        'fill textbox "Day" with "2026-03-04"',
        'fill textbox "Count" with "12"',
        'fill slider "Volume" with "20"',
        'check checkbox "Wrap"',
        'check checkbox "Wrap"',
        'select "Slow" in group "Shipping"',
        'select "4" in list "Floor"',
        'select "Two" in list "Parts"',
        'click item "Fruit"',
        'click item "Pear"',
        'click text "More"',
        'fill textbox "Notes" with "a\\nb"',
        'click text "read this"',
        'click button "star"',
        'click button "Submit"',
        'expect text "Thank you"',
    )
    assert site.posts == [
        {
            "city": TEXT, "pin": "4711", "size": "Large", "year": "2021", "day": "2026-03-04",
            "count": "12", "volume": "20", "wrap": "on", "ship": "slow", "floor": "4",
            "notes": "a\r\nb",
        }
    ]  # fmt: skip
    until(lambda: site.hits == ["tab", "leaf", "span", "icon"])


def test_text_on_a_canvas(desk, site):
    page = """<p>Plain words</p><canvas width=400 height=120 onclick="hit(event.offsetX > 200)"></canvas>
    <script>c = document.querySelector("canvas").getContext("2d"); c.font = "20px sans-serif";
    c.fillText("Decline", 30, 60); c.fillText("Approve", 260, 60)</script>"""
    desk.browse(site.page(page))
    names = [element.name for element in desk.look().elements]
    assert [names.count(name) for name in ("Plain words", "Approve")] == [1, 1]
    desk.do('click text "Approve"')
    assert until(lambda: site.hits) == ["true"]


@pytest.mark.slow
def test_a_long_page(desk, site):
    rows = "".join(
        f"<tr><td>Person {n}<td><button onclick='hit({n})'>Open</button>" for n in range(400)
    )
    desk.browse(
        site.page(f"<button>Top</button><table><tr><th>Who<th>Go{rows}</table><button>Top</button>")
    )
    assert "2 elements match" in desk.attempt('click button "Top"').error
    desk.do('click button "Open" in row containing text "Person 371"', 'click button "Open" 6')
    until(lambda: site.hits == ["371", "5"])


@pytest.mark.slow
def test_calc(desk):
    book = openpyxl.Workbook()
    for n in range(1, 2001):
        book.active.append([f"Item {n}", n])
    book.save(desk.home / "stock.xlsx")
    result = desk.do(
        'launch "libreoffice-calc" with "~/stock.xlsx" within 1m',
        'read cell "A1900" as far',
        'fill cell "C2" with "Item"',
        'fill cell "B1900" with "7"',
        'fill cell "C1" with "=B1900*6"',
        'read cell "C1" as product',
        'press "mod+s"',
        'click button "Use Excel*"',
        'expect file "~/stock.xlsx" within 20s',
    )
    sheet = openpyxl.load_workbook(desk.home / "stock.xlsx").active
    assert [sheet[cell].value for cell in ("C2", "B1900", "C1")] == ["Item", 7, "=B1900*6"]
    assert result.outputs == {"far": "Item 1900", "product": "42"}


def test_a_variable_never_becomes_a_formula(desk, skill):
    openpyxl.Workbook().save(desk.home / "empty.xlsx")
    path = skill(
        'launch "libreoffice-calc" with "~/empty.xlsx" within 1m',
        'fill cell "A1" with "${a}"',
        'fill cell "B1" with "${b}"',
        'read table into file "~/out.csv"',
        'press "mod+s"',
        'click button "Use Excel*"',
        'expect file "~/empty.xlsx" within 20s',
        head="inputs: {a: , b: }",
    )
    result = desk.agent().run_skill(path, {"a": "=1+2", "b": "00123"})
    assert result.ok, result.error
    cells = openpyxl.load_workbook(desk.home / "empty.xlsx", data_only=True).active[1]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+2", "s"), ("00123", "s")]
    assert list(csv.reader(desk.read("out.csv").splitlines())) == [["'=1+2", "00123"]]


@pytest.mark.slow
def test_writer(desk):
    desk.do(
        'launch "libreoffice-writer" within 1m',
        'if dialog "Tip of the Day*" within 3s: click button "OK"',
        f'fill textbox "*Document*" with "Dear {TEXT}\\nYours"',
        'menu "File > Save As"',
        'fill textbox "Name" with "letter.odt"',
        'click button "Save"',
        'expect file "~/letter.odt" within 20s',
    )
    content = zipfile.ZipFile(desk.home / "letter.odt").read("content.xml").decode()
    assert "日本 €" in content and "Yours" in content


def test_xterm(desk):
    desk.do(
        'launch "xterm"',
        'type "echo Zoë > made.txt; clear; expr 6000 + 789\\n"',
        'expect text "6789" within 20s',
    )
    assert desk.read("made.txt") == "Zoë\n"


@pytest.fixture
def tk_form(desk):
    script = shutil.copy(SUPPORT / "tk_form.py", desk.home)
    return desk.start("/usr/bin/python3", script, title="Guest book")


def test_tk(desk, tk_form):
    assert "no accessibility tree" in desk.look().note
    desk.do('click text "Your name"', 'press "mod+/"', 'type "Zoë 日本"', 'click text "Sign"')
    until((desk.home / "signed.txt").exists)
    assert desk.read("signed.txt") == "Zoë 日本"


def test_tabs_spin_boxes_and_check_boxes_of_a_desktop_dialog(desk):
    desk.do(
        'launch "mousepad"',
        'menu "Edit > Preferences"',
        'check checkbox "Show line numbers"',
        'check checkbox "Wrap long lines"',
        'uncheck checkbox "Wrap long lines"',
        'select "Editor" in list in dialog',
        'fill textbox "Tab width" with "3"',
        'press "tab"',
    )
    view = "gsettings", "get", "org.xfce.mousepad.preferences.view"
    until(lambda: desk.tool(*view, "tab-width").endswith("3"))
    assert [desk.tool(*view, key) for key in ("show-line-numbers", "word-wrap")] == [
        "true",
        "false",
    ]


def test_scrolling_and_hovering(desk, site):
    page = """<button onmouseenter="hit('over')">Tip</button><ul aria-label=Files style="height:90px;overflow:auto"
    onscrollend="hit(scrollTop > 0 ? 'down' : 'up')">"""
    desk.browse(site.page(page + "<li>Entry" * 60))
    desk.do('scroll down in list "Files"')
    until(lambda: site.hits)
    desk.do('scroll up in list "Files"', 'hover button "Tip"')
    until(
        lambda: list(dict.fromkeys(site.hits)) in (["down", "up", "over"], ["down", "over", "up"])
    )
