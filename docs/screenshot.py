"""Makes docs/app.gif: the app in an xterm, while the local model works on a real desktop.

Run it as a user other than root, whom Mousepad warns in red: python -m docs.screenshot
"""

import contextlib
import itertools
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mss
from PIL import Image, ImageChops

from desktop_agent import paths
from desktop_agent.tui import preferences
from tests.support.desk import Desk
from tests.tui.xterm import Xterm

OUT = Path(__file__).with_name("app.gif")
GOALS = (
    'In Mousepad, replace "Monday" with "Friday" and save the file',
    'In Mousepad, replace "Ana" with "Omar" and save the file',
)
TITLE_BAR = 20  # pixels, in the sandbox
SMALLEST_CHANGE = 1200  # pixels: a clock or a spinner makes no new frame
LONGEST_FRAME_MS = 1500
LOOKS = (
    *("-geometry", "132x34+0+0", "-b", "10", "-bg", "#121212", "-fg", "#dadada"),
    *("-fa", "DejaVu Sans Mono", "-fs", "11"),
    *("-ti", "vt340", "-xrm", "XTerm*numColorRegisters: 256"),  # sixels
)


def changed_area(before, after):
    return sum(ImageChops.difference(before, after).convert("L").histogram()[1:])


def film(desk, xterm, over):
    """The terminal's pictures until `over` is done, each with the time at which it appeared."""
    lines = desk.tool("xdotool", "getwindowgeometry", "--shell", xterm.window).split()
    size = dict(line.split("=") for line in lines)
    box = {"left": 1, "top": TITLE_BAR, "width": int(size["WIDTH"]), "height": int(size["HEIGHT"])}
    os.environ["XAUTHORITY"] = desk.env["XAUTHORITY"]
    frames, previous = [], None
    with mss.MSS(display=desk.env["DISPLAY"]) as screen:
        while not over.done():
            shot = screen.grab(box)
            picture = Image.frombytes("RGB", shot.size, shot.rgb)
            is_fully_drawn = previous and changed_area(previous, picture) < SMALLEST_CHANGE
            if is_fully_drawn and (
                not frames or changed_area(frames[-1][0], picture) >= SMALLEST_CHANGE
            ):
                frames.append((picture, time.monotonic()))
            previous = picture
            time.sleep(0.05)
    over.result()
    return frames


def use_the_app(xterm):
    for goal in GOALS:
        xterm.achieve(goal, 300)
        time.sleep(2)


def main():
    with tempfile.TemporaryDirectory(prefix="demo-", ignore_cleanup_errors=True) as folder:
        os.environ["DESKTOP_AGENT_MODELS"] = str(paths.models())
        os.environ["DESKTOP_AGENT_HOME"] = f"{folder}/data"
        preferences.save(welcomed=True)
        with contextlib.closing(Desk(Path(folder, "home"), "3600x720")) as desk:
            note = desk.write("meeting.txt", "We meet on Monday.\nAna brings the figures.\n")
            desk.start("mousepad", note, title="Mousepad")
            desk.move_window(1400, 20, 560, 420)
            xterm = Xterm(desk, "--model", "smollm3-3b", flags=LOOKS, COLORTERM="truecolor")
            xterm.wait_for("all local")
            with ThreadPoolExecutor() as user:
                frames = film(desk, xterm, user.submit(use_the_app, xterm))
            assert note.read_text() == "We meet on Friday.\nOmar brings the figures.\n"
    pictures = [picture.quantize(128, dither=Image.Dither.NONE) for picture, _ in frames]
    shown_ms = [1000 * (end - start) for (_, start), (_, end) in itertools.pairwise(frames)]
    durations = [*(min(ms, LONGEST_FRAME_MS) for ms in shown_ms), 3 * LONGEST_FRAME_MS]
    pictures[0].save(OUT, save_all=True, append_images=pictures[1:], duration=durations, loop=0)
    print(OUT)


if __name__ == "__main__":
    main()
