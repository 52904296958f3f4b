"""Key names and chords. A chord is checked whole before any key of it is pressed."""

import re
import sys
from typing import NamedTuple

from desktop_agent.errors import BadInput, suggest

MODIFIERS = ("ctrl", "alt", "shift", "super")
NAMED_KEYS = (
    "enter", "tab", "escape", "space", "backspace", "delete", "insert", "home", "end", "pageup",
    "pagedown", "up", "down", "left", "right", "menu", "printscreen",
    *(f"f{n}" for n in range(1, 25)),
)  # fmt: skip
_ALIASES = {
    "mod": "super" if sys.platform == "darwin" else "ctrl",
    "control": "ctrl", "option": "alt", "cmd": "super", "command": "super", "win": "super",
    "return": "enter", "esc": "escape", "del": "delete", "pgup": "pageup", "pgdn": "pagedown",
    "plus": "+", "minus": "-",
}  # fmt: skip


class Chord(NamedTuple):
    modifiers: tuple[str, ...]
    key: str

    def __str__(self) -> str:
        return "+".join([*self.modifiers, self.key])


def _key(word: str) -> str:
    word = word.strip().lower()
    name = _ALIASES.get(word, word)
    if name in MODIFIERS or name in NAMED_KEYS or (len(name) == 1 and name.isprintable()):
        return name
    hint = suggest(word, [*MODIFIERS, *NAMED_KEYS, *_ALIASES])
    raise BadInput(f'unknown key "{word}"', hint=hint or "To enter text, use: type")


def modifiers(words: list[str]) -> tuple[str, ...]:
    held = {_key(word) for word in words}
    if others := held - set(MODIFIERS):
        raise BadInput(
            f'"{min(others)}" is not a modifier', hint="Keys to hold: mod, ctrl, alt, shift, super"
        )
    return tuple(name for name in MODIFIERS if name in held)


def names(keys: Chord) -> list[str]:
    """The ways in which a chord is usually written."""
    return [str(keys), str(keys).replace(f"{_ALIASES['mod']}+", "mod+")]


def as_typed(text: str) -> str:
    """Every kind of line break is typed with Enter."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def chord(text: str) -> Chord:
    *held, key = re.split(r"(?<=[^+])\+", text)
    return Chord(modifiers(held), _key(key))
