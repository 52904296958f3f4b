"""Makes docs/app.png: the app in an xterm, while the local model works on a real desktop.

Run it as a user other than root, whom Mousepad warns in red: python -m docs.screenshot
"""

import contextlib
import os
import tempfile
from pathlib import Path

import mss
from PIL import Image

from desktop_agent import paths
from desktop_agent.tui import preferences
from tests.app.xterm import Xterm
from tests.support.desk import Desk, until

OUT = Path(__file__).with_name("app.png")
GOAL = 'Open Mousepad, write "{}" and save it as {}\r'
TITLE_BAR = 20  # pixels, in the sandbox
LOOKS = (
    *("-geometry", "124x33+0+0", "-b", "10", "-bg", "#121212", "-fg", "#dadada"),
    *("-fa", "DejaVu Sans Mono", "-fs", "11"),
    *("-ti", "vt340", "-xrm", "XTerm*numColorRegisters: 256"),  # sixels
)


def outlined(desk, window):
    """The terminal's picture, at a moment when it shows a target's outline."""
    lines = desk.tool("xdotool", "getwindowgeometry", "--shell", window).split()
    size = dict(line.split("=") for line in lines)
    box = {"left": 1, "top": TITLE_BAR, "width": int(size["WIDTH"]), "height": int(size["HEIGHT"])}
    os.environ["XAUTHORITY"] = desk.env["XAUTHORITY"]

    def grab():
        shot = screen.grab(box)
        picture = Image.frombytes("RGB", shot.size, shot.rgb)
        colours = picture.getcolors(1 << 24)
        return (
            sum(n for n, (r, g, b) in colours if r > 235 and g < 70 and 110 < b < 160) > 200
            and picture
        )

    with mss.MSS(display=desk.env["DISPLAY"]) as screen:
        return until(grab, 60)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["DESKTOP_AGENT_MODELS"] = str(paths.models())
        os.environ["DESKTOP_AGENT_HOME"] = f"{folder}/data"
        preferences.save(welcomed=True)
        with contextlib.closing(Desk(Path(folder, "home"), "3600x720")) as desk:
            xterm = Xterm(desk, "--model", "smollm2-1.7b", flags=LOOKS, COLORTERM="truecolor")
            xterm.wait_for("all local")
            xterm.type(GOAL.format("Back at 3.", "door.txt"))
            xterm.approve_until_the_end(seconds=300)
            assert desk.read("door.txt") == "Back at 3."
            xterm.type(GOAL.format("Gone to lunch.", "lunch.txt"))
            xterm.wait_for("> 1. Yes", seconds=300)
            xterm.approve()
            xterm.wait_for('"lunch.txt"')
            picture = outlined(desk, xterm.window)
    picture.quantize(256, dither=Image.Dither.NONE).save(OUT, optimize=True)
    print(OUT)


if __name__ == "__main__":
    main()
