"""Exact typing, and clicks that land."""

import subprocess
import sys

import pytest

from tests.support.desk import Desk, until
from tests.support.site import form

TEXT = "Zoë <a@b.c> / 日本語のテキストを、たくさん入力してみましょう。 € qwertzy ^`~|\\{}[] 😀 ß1"
# xdotool would put the layout back after the key.
TAP = """import sys; from Xlib import display; d = display.Display()
d.xtest_fake_input(2, int(sys.argv[1])); d.xtest_fake_input(3, int(sys.argv[1])); d.sync()"""


def save_as(name):
    return (
        'menu "File > Save As"',
        f'fill textbox "Name" with "{name}"',
        'click button "Save"',
        f'expect file "~/{name}"',
    )


# Keycode 66 is Caps Lock, and 78 Scroll Lock, which here switches to the second layout.
@pytest.mark.parametrize(
    ("layout", "key"),
    [
        ("us", None),
        pytest.param("de", None, marks=pytest.mark.slow),
        pytest.param("fr", None, marks=pytest.mark.slow),
        ("fr", "66"),
        ("us,ru", "78"),
    ],
)
def test_any_text_arrives_exactly_and_nothing_is_left_changed(desk, layout, key):
    desk.do('launch "mousepad"')
    desk.tool("xdotool", "key", "shift")  # XTEST's keyboard takes a layout once it has been used
    desk.tool("setxkbmap", "-layout", layout, "-option", "grp:sclk_toggle,grp_led:scroll")
    if key:
        desk.tool(sys.executable, "-c", TAP, key)
    clipboard = ["xclip", "-selection", "clipboard"]
    subprocess.run(clipboard, env=desk.env, input=b"mine", stdout=subprocess.DEVNULL, check=True)

    def state():
        lights = [line for line in desk.tool("xset", "q").splitlines() if "LED mask" in line]
        return desk.tool("xmodmap", "-pke"), lights, desk.tool(*clipboard, "-o")

    before = state()
    assert ("00000000" not in before[1][0]) == bool(key)
    desk.do("click textbox", f"type '{TEXT}'", *save_as("typed.txt"))
    assert desk.read("typed.txt") == TEXT
    assert state() == before


def test_fill_allows_for_formatting_but_not_for_loss(desk, site):
    page = """<input aria-label=Card oninput="value = value.replace(/ /g, '').replace(/(....)(?=.)/g, '$1 ')">
    <input aria-label=Code maxlength=3> <input type=password aria-label=PIN maxlength=3>"""
    desk.browse(site.page(page))
    filled = desk.do('fill textbox "Card" with "12345678"', 'read textbox "Card" as card')
    assert filled.outputs == {"card": "1234 5678"}
    assert 'holds "abc" instead of "abcd"' in desk.attempt('fill textbox "Code" with "abcd"').error
    assert "3 characters instead of 5" in desk.attempt('fill textbox "PIN" with "98765"').error


def test_a_line_break_in_a_value_submits_nothing(desk, site):
    desk.browse(site.page(form("Name")))
    assert "holds one line" in desk.attempt('fill textbox "Name" with "Ana\\nBo"').error
    assert site.posts == []


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("app", ["galculator", "gnome-calculator"])
def test_clicks_land_on_a_moved_window_on_a_second_monitor(data, tmp_path, app, scale):
    desk = Desk(tmp_path / "home", "2560x1200")
    try:
        desk.tool("xrandr", "--setmonitor", "left", "1280/340x1200/320+0+0", "screen")
        desk.tool("xrandr", "--setmonitor", "right", "1280/340x1200/320+1280+0", "none")
        desk.start(app, title="alculator", GDK_SCALE=str(scale))
        desk.tool("xdotool", "windowmove", "--sync", desk.active(), 1500, 70)
        desk.do(*(f'click button "{key}"' for key in "19+70="), 'press "mod+a"', 'press "mod+c"')
        assert desk.tool("xclip", "-o", "-selection", "clipboard") == "89"
    finally:
        desk.close()


def test_clicks_land_in_a_browser_at_double_scale(desk, site):
    url = site.page("".join(f"<button onclick='hit({n})'>b{n}</button>" for n in range(20)))
    script = desk.write("bin/chromium", '#!/bin/sh\nGDK_SCALE=2 exec /usr/bin/chromium "$@"\n')
    script.chmod(0o755)
    env = desk.env | {"PATH": f"{script.parent}:{desk.env['PATH']}"}
    desk.write(
        ".local/share/applications/chromium.desktop", "[Desktop Entry]\nName=C\nExec=chromium"
    )
    done = desk.cli("do", "--yes", f'launch "chromium" with "{url}"', 'click button "b17"', env=env)
    assert done.returncode == 0, done.stderr
    assert until(lambda: site.hits) == ["17"]
    (button,) = (e for e in desk.look().elements if e.name == "b17")
    assert button.box[3] > 36


def test_a_dialog_that_opens_late_is_not_typed_past(desk, site):
    page = """<input aria-label=Other autofocus oninput="hit('stray')">
    <button onclick="document.querySelector('input').focus();
      setTimeout(() => document.querySelector('dialog').showModal(), 500)">Rename</button>
    <dialog><form method=post><input name=name aria-label=Name></form></dialog>"""
    desk.browse(site.page(page))
    desk.do('click button "Rename"', 'type "new name\\n"')
    assert until(lambda: site.posts) == [{"name": "new name"}]
    assert site.hits == []
