"""The adapter for macOS and Windows tells the user's input from its own by polling."""

import threading

import pytest

from desktop_agent.errors import Stopped
from desktop_agent.steps.keys import chord
from tests.desktop.contract.conftest import on

pytestmark = on(slow=("xa11y",))
HOTKEY = chord("ctrl+alt+escape")


@pytest.mark.parametrize(
    ("gesture", "reason"),
    [
        ("keydown ctrl+alt+Escape sleep 0.5 keyup ctrl+alt+Escape", "ctrl.alt.escape"),
        ("mousemove 9 9 mousemove 0 0", "corner"),
    ],
)
def test_the_user_stops_it(stage, gesture, reason):
    with stage.desktop.watching(HOTKEY, lambda: None), pytest.raises(Stopped, match=reason):
        stage.session.tool("xdotool", *gesture.split())
        stage.agent._session.cancel.sleep(20)


def test_only_the_users_input_is_told(stage):
    window, touched = stage.edit("own.txt"), threading.Event()
    with stage.desktop.watching(HOTKEY, touched.set):
        stage.desktop.click(window.box.centre)
        stage.desktop.type("Some Text", lambda: None)
        assert not touched.wait(0.5)
        stage.session.tool("xdotool", "mousemove_relative", "60", "60")
        assert touched.wait(20)
