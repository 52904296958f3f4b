"""Pictures through mss."""

import mss
from PIL import Image

from desktop_agent.screen.element import Box


class Camera:
    """One pixel for each unit of a box, also where a Retina display has four."""

    def __init__(self) -> None:
        self._mss = mss.MSS()
        self._last: tuple[Box, bytearray, Image.Image] | None = None

    def pixels(self, box: Box) -> bytearray:
        """Only good for comparing, and far cheaper than a picture."""
        return self._mss.grab((box.x, box.y, box.right, box.bottom)).raw

    def picture(self, box: Box) -> Image.Image:
        """The very same object as last time, if nothing has changed."""
        shot = self._mss.grab((box.x, box.y, box.right, box.bottom))
        if not self._last or self._last[:2] != (box, shot.raw):
            picture = Image.frombuffer("RGB", shot.size, shot.raw, "raw", "BGRX", 0, 1)
            if picture.size != box[2:]:
                picture = picture.resize(box[2:], Image.Resampling.BOX)
            self._last = box, shot.raw, picture
        return self._last[2]

    def close(self) -> None:
        self._mss.close()
