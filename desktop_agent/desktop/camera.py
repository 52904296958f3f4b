"""Pictures through mss."""

import mss
from PIL import Image

from desktop_agent.screen.element import Box


def grab(camera: mss.MSS, box: Box) -> Image.Image:
    """One pixel for each unit of the box, also where a Retina display has four."""
    shot = camera.grab((box.x, box.y, box.right, box.bottom))
    picture = Image.frombuffer("RGB", shot.size, shot.raw, "raw", "BGRX", 0, 1)
    size = box.width, box.height
    return picture if picture.size == size else picture.resize(size, Image.Resampling.BOX)
