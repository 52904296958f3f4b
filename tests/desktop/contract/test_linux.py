"""The part of the contract that needs applications which only Linux has."""

import os
import signal
import threading

import pytest

from desktop_agent.steps.keys import chord
from tests.desktop.contract.conftest import PORTALS, everywhere, on
from tests.support.desk import server, until


@on("sway", slow=("x11", "xa11y", *PORTALS))
def test_a_dialog_belongs_to_its_window_and_blocks_it(stage):
    window = stage.edit("draft.txt", "text")
    stage.do('menu "File > Save As"')
    dialog = stage.desktop.windows()[0]
    assert (dialog.title, dialog.dialog, dialog.owner) == ("Save As", True, window.id)
    assert "behind the dialog" in stage.agent.do('click menu "Edit" within 100ms').error
    copy = stage.folder / "résumé 履歴.txt"
    stage.do(f'fill textbox "Name" with "{copy}"', 'click button "Save"', f'expect file "{copy}"')
    assert copy.read_text() == "text"


@on("sway", slow=("x11", *PORTALS))
def test_highlighting_choosing_a_file_and_closing(stage):
    window, copy = stage.edit("draft.txt", "a first draft"), stage.folder / "copy.txt"
    stage.do('highlight "first"', 'type "last"', 'menu "File > Save As"', f'choose file "{copy}"')
    stage.do(f'expect file "{copy}" exists', "close window")
    assert copy.read_text() == "a last draft"
    assert window.id not in (each.id for each in stage.desktop.windows())


@on("sway", slow=("x11",))
def test_a_click_that_a_menu_drops_is_made_again(stage, monkeypatch):
    stage.edit("draft.txt", "text")
    click, clicks = stage.desktop.click, []

    def all_but_the_second(*args):
        clicks.append(args)
        if len(clicks) != 2:
            click(*args)

    monkeypatch.setattr(stage.desktop, "click", all_but_the_second)
    stage.do('menu "File > Save As"', 'expect dialog "Save As"')
    assert len(clicks) == 3


@pytest.mark.slow
@everywhere
def test_submenus_context_menus_and_drop_downs(stage):
    window = stage.edit("case.txt", "Mixed")
    assert ("Edit", "Convert", "To Uppercase") in stage.desktop.menus(stage.desktop.read(window))
    stage.do('press "mod+a"', 'menu "Edit > Convert > To Uppercase"', 'expect textbox is "MIXED"')
    stage.do("right-click textbox", 'click item "Select All"', 'type "x"', 'expect textbox is "x"')
    stage.do(
        'menu "Edit > Preferences"', 'click tab "Editor"', 'check checkbox "Enable automatic*"'
    )
    stage.do('select "Insert Spaces" in combobox "Tab mode"')
    settings = stage.folder / "CONFIG/glib-2.0/settings/keyfile"
    until(lambda: {"auto-indent=true", "insert-spaces=true"} <= set(settings.read_text().split()))


@on(slow=PORTALS)
def test_an_open_menu_is_not_taken_for_a_lost_focus(stage, monkeypatch):
    stage.edit("case.txt", "Mixed")
    switches = []
    monkeypatch.setattr(stage.desktop, "activate", switches.append)
    stage.do('press "mod+a"', 'menu "Edit > Convert > To Uppercase"', 'expect textbox is "MIXED"')
    stage.do("right-click textbox", 'click item "Select All"', 'type "x"', 'expect textbox is "x"')
    assert switches == []


@on(slow=("x11", "sway", *PORTALS))
def test_gtk_4(stage):
    stage.do('launch "gnome-calculator"', *(f'click button "{key}"' for key in "7×6="))
    stage.do('expect text "42"', 'click button "Basic"', 'click item "Financial*"')
    stage.do('expect button "Financial"')


@on(slow=("x11", "sway", *PORTALS))
def test_qt(stage):
    file, copy = stage.file("qt.txt"), stage.folder / "copy.txt"
    stage.do(f'launch "featherpad" with "{file}"', 'fill textbox with "Zoë 日本"')
    stage.do('menu "File > Save As"', f'fill textbox "File name" with "{copy}"')
    stage.do('click button "Save"', f'expect file "{copy}" contains "Zoë 日本"')


@pytest.mark.slow
@everywhere
def test_a_frozen_application_costs_a_deadline(stage):
    window = stage.edit("frozen.txt")
    os.kill(window.pid, signal.SIGSTOP)
    try:
        assert stage.desktop.read(window).partial
        assert not stage.desktop.responds(window)
    finally:
        os.kill(window.pid, signal.SIGCONT)
    assert stage.desktop.responds(window)


@on("x11")
def test_during_a_run_each_change_of_a_window_is_seen_at_once(stage):
    window, desktop = stage.edit("moving.txt"), stage.desktop

    def xdotool(*command):
        return stage.session.tool("xdotool", *map(str, command))

    def after(*command):
        desktop.windows()
        xdotool(*command)
        return desktop.windows()[0]

    with desktop.watching(chord("ctrl+alt+escape"), lambda: None):
        assert after("set_window", "--name", "Renamed", window.id).title == "Renamed"
        assert after("windowsize", "--sync", window.id, 500, 300).box.width == 500
        assert after("windowmove", "--sync", window.id, 33, 44).box.x < 40
        xdotool("windowminimize", window.id)  # with --sync too, it returns before the window goes
        until(lambda: not xdotool("search", "--onlyvisible", "--name", "^Renamed$"))
        assert desktop.windows()[0].hidden


def stall_manager():
    """For a moment, as a busy machine does. Clicks pass through it, and keys don't."""
    manager = server(os.environ["HOME"], "openbox.xml")
    manager.suspend()
    threading.Timer(0.5, manager.resume).start()


@on("x11", "xa11y")
def test_keys_do_not_overtake_the_mouse(stage):
    window, desktop = stage.edit("words.txt", "alpha" * 4 + " omega"), stage.desktop
    box = stage.area(window).box
    start, word, end = ((x, box.y + 10) for x in (box.x + 1, box.x + 40, box.right - 60))
    for act, expected in (
        (lambda: desktop.click(word, count=2), "x omega"),
        (lambda: desktop.click(end), "x omegax"),
        (lambda: desktop.click(start, holding=("shift",)), "x"),
        (lambda: desktop.drag(end, start), "x"),
    ):
        stall_manager()
        act()
        desktop.type("xy", lambda: None)
        until(lambda: "y" in stage.area(window).value)
        desktop.press(chord("backspace"))
        until(lambda: "y" not in stage.area(window).value)
        assert stage.area(window).value == expected


@on("x11")
def test_typing_waits_for_a_click_to_take_the_focus_from_a_dialog(stage, monkeypatch):
    window = stage.edit("aside.txt")
    stage.do('menu "Search > Find and Replace"', 'expect dialog "*Replace*"')
    dialog = stage.desktop.windows()[0]
    stage.session.tool("xdotool", "windowmove", "--sync", str(dialog.id), "700", "600")
    # Not every window manager can be asked how far it has got.
    monkeypatch.setattr(stage.desktop._manager, "catch_up", lambda: None)
    click = stage.desktop.click
    monkeypatch.setattr(stage.desktop, "click", lambda *how: (stall_manager(), click(*how)))
    stage.do("click point {} {}".format(*window.box.centre), 'type "here"')
    assert stage.area(window).value == "here"


@on("x11", slow=("sway",))
def test_a_double_click_is_not_counted_with_the_click_before(stage):
    box = stage.area(stage.edit("words.txt", "alpha" * 4 + " omega")).box
    word = f"point {box.x + 40} {box.y + 10}"
    stage.do(f"click {word}", f"double-click {word}", 'type "x"')
    assert stage.area(stage.window("words.txt")).value == "x omega"
