"""The risks that the words on a control, or in a dialog, speak of.

The word list is asked first. Where it finds nothing, the embedding model is asked, if it has been
pulled. So the model can add a risk, and never takes one away.
"""

import unicodedata

from desktop_agent.safety import meaning, words


def risks(text: str) -> set[str]:
    """The kinds, as named in words.toml. Raises `NotReady` if it needs a model that is damaged."""
    return listed(text) or meaning.risks(_plain(text))


def listed(text: str) -> set[str]:
    """By the word list alone."""
    plain = _plain(text)
    patterns = [*words.WORDS.items(), *words.TOGETHER.items()]
    return {kind for kind, pattern in patterns if pattern.search(plain)}


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    plain = " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())
    return words.HARMLESS.sub("", plain)
