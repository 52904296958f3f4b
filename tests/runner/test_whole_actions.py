"""`choose file`, `go to`, `highlight`, `close window` and ranges of cells, in each toolkit."""

import csv

import odfdo
import pytest

from desktop_agent.runner.input import text_keys
from tests.support.desk import until

UPLOAD = """<button onclick="f.click()">Attach</button>
<input id=f type=file hidden onchange="hit(files[0].name)">"""
slow = pytest.mark.slow


@pytest.mark.parametrize("editor", ["mousepad", pytest.param("featherpad", marks=slow)])
def test_files_are_opened_and_saved_and_none_is_replaced_unasked(desk, editor):
    desk.write("in/a b.txt", "first draft\nsecond draft 😀 draft\n")
    desk.write("in/a b.txt.bak")
    desk.write("old.txt", "old")
    desk.do(f'launch "{editor}"', 'menu "File > Open"', 'choose file "~/in/a b.txt"')
    desk.do('highlight "draft" 3', 'type "go"', "highlight line 1", 'type "one"')
    assert "is not in" in desk.attempt('highlight "third"').error
    refused = desk.attempt('menu "File > Save As"', 'choose file "~/old.txt"')
    assert "Add `replacing`" in refused.error and desk.read("old.txt") == "old"
    desk.do('choose file "~/old.txt" replacing', 'expect file "~/old.txt"')
    assert desk.read("old.txt").strip() == "one\nsecond draft 😀 go"
    assert not desk.attempt('menu "File > Open"', 'choose file "~/in/none.txt" within 2s').ok


def test_a_window_with_unsaved_work_closes_only_if_told_to_discard_it(desk):
    desk.do(f'launch "mousepad" with "{desk.write("a.txt", "kept")}"', 'type "x"')
    assert "No file dialog is open" in desk.attempt('choose file "~/a.txt" within 1s').error
    assert "add `discarding`" in desk.attempt("close window within 2s").error
    desk.do('click button "Cancel"', "close window discarding")
    assert desk.look().window is None and desk.read("a.txt") == "kept"


@slow
def test_a_file_is_attached_in_chromium_s_own_dialog(desk, site):
    desk.remove_portal()
    desk.write("r 1.txt")
    desk.browse(site.page(UPLOAD))
    desk.do('click button "Attach"', 'choose file "~/r 1.txt"', yes=False, mode="auto")
    assert until(lambda: site.hits) == ["r 1.txt"]
    assert not desk.attempt('click button "Attach"', 'choose file "~/none.txt" within 2s').ok


@slow
def test_a_file_is_attached_in_the_portal_s_dialog(desk, site):
    desk.write("r 1.txt")
    desk.browse(site.page(UPLOAD))
    desk.do('click button "Attach"', 'choose file "~/r 1.txt"')
    assert until(lambda: site.hits) == ["r 1.txt"]


@slow
def test_a_file_is_chosen_in_tk(desk):
    program = """import tkinter, tkinter.filedialog, pathlib
top = tkinter.Tk(); top.title("Picker")
top.bind("<F2>", lambda _: pathlib.Path("got").write_text(tkinter.filedialog.askopenfilename(initialfile="x")))
top.mainloop()"""
    path = desk.write("in/a b.txt")
    desk.start("/usr/bin/python3", "-c", program, title="Picker")
    desk.do('press "f2"', 'choose file "~/in/a b.txt"', 'expect file "~/got"')
    assert desk.read("got") == str(path)


@slow
def test_addresses_and_text_on_a_page(desk, site, data):
    form = "<form method=post><textarea name=t aria-label=Notes>😀 draft b</textarea><button>Go</button>"
    first, second, denied = site.page("one"), site.page(form), site.page("private")
    desk.browse("about:blank")
    result = desk.do('set q to "a&b #c"', f'go to "{first}?q=${{q}}"', "read address as url")
    assert result.outputs["url"] == f"{first}?q=a%26b%20%23c"
    desk.do(
        f'go to "{second}"', 'highlight "draft" in textbox "Notes"', 'type "x"', 'click button "Go"'
    )
    assert until(lambda: site.posts) == [{"t": "😀 x b"}]
    assert "is not an address" in desk.attempt('go to "my tax return"').error
    assert desk.attempt('go to "javascript:hit(1)"').status == "refused"
    (data / "config.toml").write_text(f'[[rules]]\naction = "deny"\nurl = "{denied}"')
    assert desk.attempt(f'go to "{denied}"').status == "refused"
    assert desk.attempt('press "mod+l"', f'type "{denied}\\n"').status == "refused"
    assert desk.do("read address as url").outputs["url"] == second and not site.hits


@slow
def test_words_on_a_later_page_are_highlighted_in_writer(desk):
    document = odfdo.Document("text")
    document.body.clear()
    for n in range(150):
        document.body.append(odfdo.Paragraph(f"Line {n + 1} of the draft"))
    document.save(desk.home / "d.odt")
    desk.do(
        'launch "libreoffice-writer" with "~/d.odt" within 2m',
        'if dialog "Tip of the Day*" within 3s: click button "OK"',
        'highlight "draft" 140',
        'type "end"',
        "highlight line 2",
        'type "two"',
        'press "mod+s"',
        'expect file "~/d.odt"',
    )
    assert "one paragraph" in desk.attempt(r'highlight "two\nLine 3"').error
    desk.do("close window")
    lines = [str(p).strip() for p in odfdo.Document(desk.home / "d.odt").body.paragraphs]
    changed = {n: line for n, line in enumerate(lines, 1) if line != f"Line {n} of the draft"}
    assert changed == {2: "two", 140: "Line 140 of the end"}


@slow
def test_ranges_of_cells(desk):
    desk.write("s.csv", "".join(f"{n},2\n" for n in range(1, 1001)))
    result = desk.do(
        'launch "libreoffice-calc" with "~/s.csv" within 2m',
        'click button "OK"',
        'if dialog "Tip of the Day*" within 5s: click button "OK"',
        'fill cells "C1:C1000" with "=A1*B1"',
        'set code to "=007"',
        'fill cells "D1:E2" with "${code}"',
        'click cells "B1:B2"',
        'press "delete"',
        'read cells "C999:C1000" as last',
        'read cells "A2:C3" as rows',
        'for row in "${rows}": set product to "${row.c}"',
        'press "mod+s"',
        'if dialog "*" within 2s: press "enter"',
        'expect file "~/s.csv"',
    )
    assert result.outputs["last"] == ["1998", "2000"] and result.outputs["product"] == "6"
    rows = list(csv.reader(desk.read("s.csv").splitlines()))
    assert rows[:2] == [[n, "", "0", "=007", "=007"] for n in "12"]
    assert [row[2] for row in rows[2:]] == [str(2 * n) for n in range(3, 1001)]


@slow
def test_an_address_that_loses_its_first_key_leads_to_no_other_cell(desk, monkeypatch):
    desk.write("s.csv", "1,2\n3,4\n")
    desk.do(
        'launch "libreoffice-calc" with "~/s.csv" within 2m',
        'click button "OK"',
        'if dialog "Tip of the Day*" within 5s: click button "OK"',
    )
    send, losses = text_keys.send, {"A1:AB2": 99, "B1:B2": 1}

    def send_with_losses(hands, text):
        is_cut = losses.get(text, 0) > 0
        losses[text] = losses.get(text, 0) - 1
        send(hands, text[1:] if is_cut else text)

    monkeypatch.setattr(text_keys, "send", send_with_losses)
    assert "The name box does not take A1:AB2" in desk.attempt('fill cells "A1:AB2" with "x"').error
    steps = 'fill cells "B1:B2" with "7"', 'read cells "A1:A2" as a', 'read cells "B1:B2" as b'
    assert desk.do(*steps).outputs == {"a": ["1", "3"], "b": ["7", "7"]}
    assert losses["B1:B2"] < 0


def test_a_completion_that_is_only_partly_selected_is_dropped(desk, site):
    """As GTK's file dialog leaves one after completing the name of a folder's only file."""
    completing = """<input aria-label=Name oninput="if (event.data == '/') {
      value += 'd.txt'; setSelectionRange(value.length - 5, value.length - 4) }">
      <button onclick="hit(previousElementSibling.value)">Save</button>"""
    desk.browse(site.page(completing))
    desk.do('fill textbox "Name" with "notes/q.txt"', 'click button "Save"')
    assert until(lambda: site.hits) == ["notes/q.txt"]
