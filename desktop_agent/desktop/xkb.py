"""Keys as Linux names them, on X11 and Wayland alike."""

from Xlib import XK

_KEYSYMS = {
    "ctrl": "Control_L", "alt": "Alt_L", "shift": "Shift_L", "super": "Super_L", "enter": "Return",
    "backspace": "BackSpace", "pageup": "Prior", "pagedown": "Next", "printscreen": "Print",
    "space": "space", "\n": "Return", "\t": "Tab",
}  # fmt: skip
MASKS = {"shift": 1 << 0, "ctrl": 1 << 2, "alt": 1 << 3, "super": 1 << 6}


def keysym_name(key: str) -> str:
    return _KEYSYMS.get(key, key.capitalize())


def keysym(key: str) -> int:
    """Of a named key, a modifier or a character."""
    if len(key) > 1 or key in _KEYSYMS:
        return int(XK.string_to_keysym(keysym_name(key)))
    return ord(key) if ord(key) < 0x100 else 0x01000000 + ord(key)
