"""Pieces of the GBNF grammars that hold a model to the replies that make sense."""

import re
from collections.abc import Callable, Iterable


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def any_of(texts: Iterable[str]) -> str:
    return " | ".join(map(literal, dict.fromkeys(texts)))


def one_of(replies: Iterable[str]) -> str:
    return f"root ::= {any_of(replies)}"


def redacted(rules: str, redact: Callable[[str], str]) -> str:
    """A grammar holds names from the screen, and those may hold a secret."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})

    def literal(found: re.Match[str]) -> str:
        """It has its backslashes and quotes escaped once more. A [class] is passed over."""
        if found[0].startswith("["):
            return found[0]
        plain = re.sub(r'\\(["\\n])', lambda m: m[1].replace("n", "\n"), found[0][1:-1])
        clean = redact(plain)
        return found[0] if clean == plain else f'"{clean.translate(escapes)}"'

    return re.sub(r'"(\\.|[^"\\])*"|\[(\\.|[^\]\\])*\]', literal, rules)
