"""Makes docs/app.png: the app in an xterm, while the local model works on a real desktop.

Run it as a user other than root, whom Mousepad warns in red: python -m docs.screenshot
"""

import contextlib
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mss
from PIL import Image

from desktop_agent import paths
from desktop_agent.tui import preferences
from tests.support.desk import Desk
from tests.tui.xterm import Xterm

OUT = Path(__file__).with_name("app.png")
GOAL = 'Open Mousepad, write "Back at 3." and save it as door.txt'
FOLLOW_UP = "now save it as sign.txt"
TITLE_BAR = 20  # pixels, in the sandbox
LOOKS = (
    *("-geometry", "132x34+0+0", "-b", "10", "-bg", "#121212", "-fg", "#dadada"),
    *("-fa", "DejaVu Sans Mono", "-fs", "11"),
    *("-ti", "vt340", "-xrm", "XTerm*numColorRegisters: 256"),  # sixels
)


def last_outlined(desk, xterm, over):
    """The terminal's picture, at the last moment when it showed a target's outline."""
    lines = desk.tool("xdotool", "getwindowgeometry", "--shell", xterm.window).split()
    size = dict(line.split("=") for line in lines)
    box = {"left": 1, "top": TITLE_BAR, "width": int(size["WIDTH"]), "height": int(size["HEIGHT"])}
    os.environ["XAUTHORITY"] = desk.env["XAUTHORITY"]
    best = previous = None
    with mss.MSS(display=desk.env["DISPLAY"]) as screen:
        while not over.done():
            shot = screen.grab(box)
            picture = Image.frombytes("RGB", shot.size, shot.rgb)
            colours = picture.getcolors(1 << 16) or ()
            pink = sum(n for n, (r, g, b) in colours if r > 235 and g < 70 and 110 < b < 160)
            if pink > 200 and picture == previous:  # and it is not half drawn
                best = picture
            previous = picture
    over.result()
    return best


def main():
    with tempfile.TemporaryDirectory(prefix="demo-", ignore_cleanup_errors=True) as folder:
        os.environ["DESKTOP_AGENT_MODELS"] = str(paths.models())
        os.environ["DESKTOP_AGENT_HOME"] = f"{folder}/data"
        preferences.save(welcomed=True)
        with contextlib.closing(Desk(Path(folder, "home"), "3600x720")) as desk:
            xterm = Xterm(desk, "--model", "smollm2-1.7b", flags=LOOKS, COLORTERM="truecolor")
            xterm.wait_for("all local")
            xterm.achieve(GOAL, 300)
            assert desk.read("door.txt") == "Back at 3."
            with ThreadPoolExecutor() as user:
                picture = last_outlined(desk, xterm, user.submit(xterm.achieve, FOLLOW_UP, 300))
            assert desk.read("sign.txt") == "Back at 3."
    picture.quantize(256, dither=Image.Dither.NONE).save(OUT, optimize=True)
    print(OUT)


if __name__ == "__main__":
    main()
