"""Outside text as plain content, and the colours of steps, skill files and diffs."""

import re
import time
from collections.abc import Iterator

from textual.content import Content, Span

MUTED, GOOD, WARN, BAD, ACCENT = "$muted", "$success", "$warning", "$error", "$primary"
STATUS_MARKS = {
    "done": ("✓", GOOD),
    "failed": ("✗", BAD),
    "refused": ("⊘", WARN),
    "stopped": ("■", WARN),
}
_TOKENS = re.compile(
    r"""(?P<key>^\s*[\w-]+:(?=\s|$))|(?P<verb>^\s*[a-z][a-z-]*(?=\s|$))"""
    r"""|(?P<string>"(?:[^"\\]|\\.)*"?|(?<!\w)'[^']*')|(?P<comment>(?<!\S)#.*)"""
)
_LIMIT = 2000  # characters
_VARIABLE = re.compile(r"(?<!\$)\$\{[\w.:-]+\}")
_STYLES = {"key": "$secondary", "verb": ACCENT, "string": "$string", "comment": MUTED}


def plain(text: str, limit: int = _LIMIT) -> str:
    """Safe for a terminal, and of a size that can be drawn. It is never read as markup."""
    if len(text) > limit:
        text = f"{text[:limit]}… ({len(text) - limit:,} more characters)"
    if text.replace("\n", "").isprintable():
        return text
    from desktop_agent.steps.printer import visible

    return visible(text)


def one_line(text: str, limit: int = 200) -> str:
    return plain(" ".join(text[:limit].split())) + ("…" if len(text) > limit else "")


def said(text: str, style: str = "") -> Content:
    return Content.styled(plain(text), style)


def spans(line: str) -> Iterator[Span]:
    """Of a step or a line of a skill file. It takes half-written ones, as the parser would not."""
    for token in _TOKENS.finditer(line):
        yield Span(*token.span(), _STYLES[str(token.lastgroup)])
    for variable in _VARIABLE.finditer(line):
        yield Span(*variable.span(), WARN)


def code(line: str, limit: int = _LIMIT) -> Content:
    shown = plain(line, limit)
    return Content(shown, list(spans(shown)))


def lines_of(file: bytes) -> list[str]:
    return file.decode("utf-8-sig", errors="replace").splitlines()


def status_mark(status: str | None) -> Content:
    mark, style = STATUS_MARKS.get(status or "", ("?", MUTED))
    return Content.styled(f"{mark} ", style)


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds // 60:.0f} min {int(seconds % 60)} s"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{('s' if number != 1 else '')}"


def when(moment: float) -> str:
    return time.strftime("%b %d %H:%M", time.localtime(moment))
