"""Judges a text by how near it lies, in meaning, to the labels in `examples.tsv`.

Each line there has a kind of risk or "harmless", a label, and the application that the label comes
from. All are model-labelled, and those with no application are model-written.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_agent.embedding import MULTILINGUAL

if TYPE_CHECKING:
    from desktop_agent.safety.classifier import Classifier

HARMLESS = "harmless"
_MOST_SENTENCES = 12  # of one text; the word list reads all of it
_SENTENCE_END = re.compile(r"(?<=[.?!])\s|(?<=。)")
# File names, addresses, numbers and shortcuts: what they mean says nothing of what a control does.
_DATA = re.compile(r"[!-~]*(?:\w[.@+]\w|\d)[!-~]*")


def risks(text: str) -> set[str]:
    """None while the model has not been pulled."""
    if not MULTILINGUAL.path.exists():
        return set()
    sentences = dict.fromkeys(filter(None, map(wording, _SENTENCE_END.split(text[:2000]))))
    return {_kind(sentence) for sentence in list(sentences)[:_MOST_SENTENCES]} - {HARMLESS}


def _kind(sentence: str) -> str:
    if known := examples().get(sentence):  # the commonest labels need not wait for the model
        return known
    classifier = load()
    return classifier.kind(sentence) if classifier else HARMLESS


def wording(text: str) -> str:
    """What the model reads of a sentence: nothing, if it has no word."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").lower()
    text = " ".join(_DATA.sub(" ", text).split()).strip(" .:!?¿¡。؟")
    return text if re.search(r"[^\W\d_]{2}|[\u3040-\ud7af]", text) else ""


@cache
def examples() -> dict[str, str]:
    """The kind of each example, by its wording."""
    lines = Path(__file__).with_name("examples.tsv").read_text("utf-8").splitlines()
    return {label: kind for kind, label, *_ in (line.split("\t") for line in lines)}


def load() -> "Classifier | None":
    """None until the model has been pulled. Raises `NotReady` if it is damaged."""
    return _loaded(MULTILINGUAL.path) if MULTILINGUAL.path.exists() else None


@cache
def _loaded(folder: Path) -> "Classifier | None":
    from desktop_agent.safety.classifier import Classifier

    encoder = MULTILINGUAL.load()
    return Classifier(encoder, examples(), HARMLESS, folder) if encoder else None
