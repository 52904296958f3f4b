"""A switch with no role is known by its shape: a track, with a knob at one end."""

from collections.abc import Callable

from PIL.Image import Image

from desktop_agent.screen.element import OUT_OF_SIGHT, Box, Element

_CONTRAST = 40  # between a knob and its track, summed over red, green and blue


def is_a_track(box: Box) -> bool:
    return 12 <= box.height <= 40 and 1.5 <= box.width / box.height <= 2.6


def is_on(track: Box, knob: Box) -> bool | None:
    """None if that is no knob."""
    is_round = abs(knob.width - knob.height) <= 3 and knob.height * 2 >= track.height
    shift = knob.centre[0] - track.centre[0]
    return shift > 0 if is_round and abs(shift) * 8 >= track.width else None


def read(elements: list[Element], capture: Callable[[Box], Image]) -> None:
    """Finds each drawn switch's knob in the picture. One with none is a button or a box."""
    for element in elements:
        if "drawn" not in element.states or element.states & OUT_OF_SIGHT:
            continue
        left, right = _contrasts(capture(element.box).convert("RGB"))
        if abs(left - right) < _CONTRAST:
            element.role = "button" if "switch" in element.states else "image"
            element.name = element.alias or element.name
            element.states -= {"drawn", "switch"}
        elif right > left:
            element.states.add("checked")


def _contrasts(picture: Image) -> tuple[int, int]:
    """How much each end differs from the track, which shows at the top of the middle."""
    width, height = picture.size

    def colour(x: int, y: int) -> bytes:
        return picture.crop((x, y, x + 1, y + 1)).tobytes()

    track = colour(width // 2, max(2, height // 8))
    ends = colour(height // 2, height // 2), colour(width - height // 2 - 1, height // 2)
    left, right = (sum(abs(a - b) for a, b in zip(end, track, strict=True)) for end in ends)
    return left, right
