"""The risks that the words on a control, or in a dialog, speak of."""

import unicodedata

from desktop_agent.safety import words


def risks(text: str) -> set[str]:
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    plain = " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())
    plain = words.HARMLESS.sub("", plain)
    return {kind for kind, pattern in words.WORDS.items() if pattern.search(plain)}
