"""Targets are strict and patient, and nothing is clicked blind."""

import json
import signal

import pytest
from PIL import Image

from tests.support.desk import until


def test_no_match_lists_the_nearest_and_two_matches_list_working_targets(desk, site):
    page = """<fieldset><legend>Left</legend><button onclick="hit('left')">Save</button></fieldset>
    <fieldset><legend>Right</legend><button onclick="hit('right')">Save</button></fieldset>
    <button>Export</button>"""
    desk.browse(site.page(page))
    missing = desk.attempt('click button "Exprot" within 0s').error
    assert missing.splitlines()[3:5] == ["The nearest are:", '  button "Export"']
    *head, _, right = desk.attempt('click button "Save"').error.splitlines()
    assert head[0] == 'step:1:7: 2 elements match button "Save"'
    desk.do(f"click {right}")
    assert until(lambda: site.hits) == ["right"]


def test_a_target_is_waited_for(desk, site):
    page = """<button onclick="setTimeout(() => b.disabled = false, 1000)">Start</button>
    <button id=b disabled onclick="hit('late')">Late</button>"""
    desk.browse(site.page(page))
    assert "is disabled" in desk.attempt('click button "Late" within 100ms').error
    desk.do('click button "Start"', 'click button "Late"')
    assert until(lambda: site.hits) == ["late"]


def test_hidden_and_covered_elements_are_not_clicked(desk, site):
    page = """<button onclick="hit('covered')">Under</button> <button hidden>Hidden</button>
    <div onclick="hit('overlay')" style="position:fixed;inset:0;background:#0008"></div>"""
    desk.browse(site.page(page))
    assert "is covered by" in desk.attempt('click button "Under" within 200ms').error
    assert "Nothing matches" in desk.attempt('click button "Hidden" within 0s').error
    assert site.hits == []


def test_a_dialog_blocks_its_window(desk):
    desk.do('launch "mousepad"', 'menu "File > Save As"')
    error = desk.attempt('click menu "Help" within 100ms').error
    assert 'is behind the dialog "Save As"' in error


def test_a_window_in_front_is_dealt_with(desk):
    desk.do('launch "galculator"')
    desk.tool("xdotool", "windowmove", "--sync", desk.active(), 100, 100)

    def cover(event):
        if event.kind == "step" and event.step == 'click button "4"':
            desk.start("xterm", "-T", "Cover", "-geometry", "150x50+0+0", title="Cover")

    desk.do('click button "4"', 'click button "2"', 'press "mod+c"', on_event=cover)
    assert desk.tool("xclip", "-o", "-selection", "clipboard") == "42"


def test_a_missing_menu_item_lists_the_others_and_closes_the_menu(desk):
    desk.do('launch "mousepad"')
    error = desk.attempt('menu "File > Svae" within 100ms').error
    assert '"Save As..."' in error
    assert not any(element.role == "item" for element in desk.look().elements)


@pytest.mark.slow
def test_a_frozen_application_costs_a_bounded_wait_and_others_stay_readable(desk):
    desk.start("galculator", title="galculator")
    editor = desk.start("mousepad", title="Mousepad")
    desk.do("expect textbox")
    editor.send_signal(signal.SIGSTOP)
    assert desk.look().partial
    assert "Mousepad is not responding" in desk.attempt('fill textbox with "x" within 1s').error
    assert "not responding" in desk.attempt("expect textbox gone").error
    other = desk.look("galculator")
    assert not other.partial and 'button "7"' in [element.target for element in other.elements]


def test_keys_never_go_to_the_window_behind_one_that_closed(desk):
    desk.do('launch "mousepad"')
    calculator = desk.start("galculator", title="galculator")

    def close(event):
        if event.kind == "step" and event.status == "done":
            calculator.kill()
            until(lambda: "Mousepad" in desk.title())

    result = desk.attempt('click button "1"', 'type "stray"', on_event=close)
    assert 'The working window "galculator" has closed' in result.error
    assert desk.title().startswith("Untitled")  # an edit would put a star before it


def test_launching_what_cannot_be_launched(desk):
    assert "Did you mean mousepad?" in desk.attempt('launch "mouspad"').error
    assert "status 1 before it opened a window" in desk.attempt('launch "false"').error
    assert "no window within 0.5 s" in desk.attempt('launch "yes" within 500ms').error
    assert "No application" in desk.attempt('launch "mousepad; touch made"').error
    assert not (desk.home / "made").exists()


def test_look_prints_targets_draws_them_and_reads_no_password(desk, site, tmp_path):
    desk.browse(site.page("<input type=password aria-label=PIN value=hunter2><button>Go</button>"))
    done = desk.cli("look", "--json", "--screenshot", tmp_path / "seen.png")
    seen = json.loads(done.stdout)
    assert "hunter2" not in done.stdout and not seen["partial"]
    (button,) = (element for element in seen["elements"] if element["target"] == 'button "Go"')
    assert Image.open(tmp_path / "seen.png").getpixel(tuple(button["box"][:2])) == (9, 105, 218)
    assert "never read" in desk.attempt('read textbox "PIN" as pin').error
    desk.do(*(f"expect {element['target']} within 0s" for element in seen["elements"][-8:]))
