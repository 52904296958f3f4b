"""The parts of the macOS, Windows and portal support that need no such desktop."""

import contextlib
import getpass
import plistlib
import subprocess
from types import SimpleNamespace

import pytest
from dbus_fast import Message, MessageType, Variant, unpack_variants

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.atspi.node import Node, State
from desktop_agent.desktop.atspi.tops import Top
from desktop_agent.desktop.native import elements
from desktop_agent.desktop.native.bundles import Bundles
from desktop_agent.desktop.native.host import Host
from desktop_agent.desktop.wayland import panels, portal
from desktop_agent.desktop.wayland.hyprland import Hyprland
from desktop_agent.desktop.wayland.session import SessionBus
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box, Window
from tests.support.desk import cli, events, headless


def seen(role, name="", bounds=(300, 150, 60, 30), actions=(), checked=None, **raw):
    """An object with the fields that xa11y 0.15 fills in on macOS and Windows, as an element."""
    place = SimpleNamespace(**dict(zip(("x", "y", "width", "height"), bounds, strict=True)))
    unset = dict.fromkeys(("value", "focused", "selected", "expanded", "numeric_value"))
    given = {"role": role, "name": name, "bounds": place, "actions": actions, "checked": checked}
    one = SimpleNamespace(visible=True, enabled=True, raw=raw, **given, **unset)
    builder = elements.Builder(Host, lambda _: [])
    (element,) = builder.build(
        elements.Handle(one, None, 0, elements.box_of(one)), Box(0, 0, 900, 900)
    )
    return element


def test_xa11ys_places_are_taken_as_they_come():
    assert seen("button", "Pay").box == (300, 150, 60, 30)


def test_a_macs_aria_label_stands_behind_an_empty_title():
    assert seen("button", AXTitle="", AXDescription="Close").name == "Close"


@pytest.mark.parametrize(
    ("fields", "role", "states"),
    [
        ({"role": "switch", "AXValue": 1.0}, "checkbox", {"checked"}),
        ({"role": "switch", "AXValue": 0.0}, "checkbox", set()),
        ({"role": "button", "actions": ["toggle"]}, "checkbox", {"switch", "drawn"}),
        ({"role": "button", "actions": ["toggle"], "bounds": (0, 0, 30, 30)}, "button", set()),
    ],
)
def test_a_switch_is_not_taken_to_be_off(fields, role, states):
    element = seen(name="Wi-Fi", **fields)
    assert (element.role, element.states) == (role, states)


@pytest.mark.parametrize("refusal", ["", "*dispatch\\ focuswindow*) echo error; exit 7;;"])
def test_hyprland_is_told_in_lua_where_it_takes_nothing_else(tmp_path, refusal):
    script = f'#!/bin/sh\ncase "$*" in {refusal} *) echo "$*" >>"$0.log"; echo ok;; esac\n'
    (tmp_path / "hyprctl").write_text(script)
    (tmp_path / "hyprctl").chmod(0o755)
    Hyprland({"PATH": str(tmp_path)}).activate(Window(0xAB, "", "", Box()))
    lua, classic = 'hl.dsp.focus({ window = "address:0xab" })', "focuswindow address:0xab"
    assert (tmp_path / "hyprctl.log").read_text() == f"dispatch {lua if refusal else classic}\n"


@pytest.mark.parametrize(
    ("widths", "last", "expected"),
    [
        ({"front": 600, "back": 600}, {"active": "back", "other": "front"}, ("front", "back")),
        ({"own": 600, "stranger": 650, "back": 600}, {"active": "stranger"}, ("own", "back")),
        ({"growing": 30, "back": 600}, {"active": "growing", "other": "back"}, ("growing", "back")),
        ({"back": 600}, {"other": "back"}, (None, "back")),
    ],
)
def test_gnomes_panels_find_their_windows(widths, last, expected):
    box = Box(0, 0, 600, 400)
    tops = [
        Top(None, Node(name, states=states), box, content=box)
        for name, states in (("other", 0), ("active", State.ACTIVE))
    ]
    shown = [
        panels.ShellPanel(name, box._replace(width=width), True) for name, width in widths.items()
    ]
    found = {top.node.ref: panel.ref for panel, top in panels.pair(shown, tops, last).items()}
    assert (found.get("active"), found["other"]) == expected


def test_the_bundles_of_a_mac(tmp_path):
    infos = {
        "TextEdit": plistlib.dumps({"CFBundleName": "TextEdit"}, fmt=plistlib.FMT_BINARY),
        "Utilities/Terminal": plistlib.dumps(
            {"CFBundleDocumentTypes": [{"CFBundleTypeRole": "Shell"}]}
        ),
        "Broken": b"<plist",
    }
    for name, info in infos.items():
        (tmp_path / f"{name}.app/Contents").mkdir(parents=True)
        (tmp_path / f"{name}.app/Contents/Info.plist").write_bytes(info)
    bundles = Bundles({"PATH": ""}, (str(tmp_path),))
    assert [app.title for app in bundles.installed()] == ["TextEdit", "Terminal"]
    assert bundles.find("TEXTEDIT").command[-1] == str(tmp_path / "TextEdit.app")
    assert "TerminalEmulator" in bundles.find("terminal").about


@pytest.fixture
def bare_bus(tmp_path, monkeypatch):
    """Connects to a session bus on which nothing is installed."""
    policy = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>'
    (tmp_path / "bus.conf").write_text(
        f'<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">{policy}</policy></busconfig>'
    )
    command = ["dbus-daemon", "--print-address", f"--config-file={tmp_path}/bus.conf"]
    monkeypatch.setattr(portal, "decoder", lambda _: "")  # no picture is taken
    with contextlib.ExitStack() as opened:
        daemon = opened.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        opened.callback(daemon.kill)
        environ = {"DBUS_SESSION_BUS_ADDRESS": daemon.stdout.readline().strip()}
        yield lambda: opened.enter_context(contextlib.closing(SessionBus(environ, Cancel())))


def test_a_missing_portal(bare_bus):
    with pytest.raises(NotReady, match=r"(?s)no RemoteDesktop portal.*xdg-desktop-portal-gnome"):
        portal.Portal(bare_bus(), {}, Cancel())


def test_each_new_token_of_consent_is_kept_and_used_once(bare_bus, data):
    """Against a stand-in, since the GNOME of the other tests is too old to remember consent."""
    server, offered = bare_bus(), []

    def answer(call):
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        if call.member == "Get":
            return Message.new_method_return(call, "v", [Variant("u", 2)])
        options = unpack_variants(call.body[-1]) if call.signature.endswith("a{sv}") else {}
        if call.member == "SelectDevices":
            offered.append((options["persist_mode"], options.get("restore_token")))
        if token := options.get("handle_token"):
            results = {
                "session_handle": Variant("s", "/session"),
                "devices": Variant("u", 3),
                "streams": Variant("a(ua{sv})", [(7, {"size": Variant("(ii)", (800, 600))})]),
                "restore_token": Variant("s", f"token {len(offered)}"),
            }
            path = f"{call.path}/request/{call.sender[1:].replace('.', '_')}/{token}"
            request = "org.freedesktop.portal.Request"
            response = Message.new_signal(path, request, "Response", "ua{sv}", [0, results])
            response.destination = call.sender
            server._bus.send(response)
        return Message.new_method_return(call)

    server._bus.add_message_handler(answer)
    server.run(server._bus.request_name("org.freedesktop.portal.Desktop"), 10)
    for _ in range(3):
        with contextlib.closing(portal.Portal(bare_bus(), {}, Cancel())) as seat:
            assert seat.open() and not seat.open()
    assert offered == [(2, None), (2, "token 1"), (2, "token 2")]
    assert (data / "portal-consent").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_doctors_json_is_fit_for_a_public_bug_report(tmp_path):
    home = tmp_path / "ana"
    (home / "data").mkdir(parents=True)
    (home / "data/config.toml").write_text(f'[model]\nname = "/srv/{getpass.getuser()}/a.gguf"')
    private = {"HOME": str(home), "DESKTOP_AGENT_HOME": str(home / "data")}
    done = cli("doctor", "--json", env=headless() | private | {"OPENAI_API_KEY": "sk-hidden"})
    found = {check["check"]: check["detail"] for check in events(done)}
    assert found["store"] == "~/data/store.sqlite3" and "/srv/USER/a.gguf" in found["model"]
    assert all(word in found["system"] for word in ("desktop-agent 0.", "Python 3.", "Linux"))
    assert not any(word in done.stdout for word in (str(home), getpass.getuser(), "sk-hidden"))


def test_shell_completion():
    typed = {"COMP_WORDS": "desktop-agent doc", "COMP_CWORD": "1"}
    env = headless() | typed | {"_DESKTOP_AGENT_COMPLETE": "complete_bash"}
    assert cli(env=env).stdout.split() == ["doctor"]
