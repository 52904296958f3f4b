"""The cheapest, the newest, the largest: code compares, since a small model guesses."""

import contextlib
import re
from datetime import datetime

from desktop_agent.planner.leads import mentions
from desktop_agent.planner.leads.scene import Scene
from desktop_agent.screen import view
from desktop_agent.screen.element import Element

_MOST = "highest|largest|biggest|greatest|longest|newest|latest|dearest|priciest|most"
_LEAST = "lowest|smallest|cheapest|shortest|oldest|earliest|fewest|least"
_ABOUT = {
    "date": "newest|latest|oldest|earliest|recent|recently",
    "money": "cheapest|dearest|priciest|expensive|price",
    "size": "largest|biggest|smallest",
}
_AMOUNT = r"(\d[\d,]*(?:\.\d+)?)"
_MONEY = re.compile(rf"[$€£¥]\s?{_AMOUNT}|{_AMOUNT}\s?(?:[$€£¥]|EUR|USD|GBP)")
_SIZE = re.compile(rf"{_AMOUNT}\s(?:bytes?|([kMGT])i?B)", re.I)
_DATES = {
    r"\d{4}-\d\d-\d\d": ("%Y-%m-%d",),
    r"\d\d? [A-Z][a-z]+ \d{4}": ("%d %B %Y", "%d %b %Y"),
    r"[A-Z][a-z]+ \d\d?, \d{4}": ("%B %d, %Y", "%b %d, %Y"),
}


def is_asked(scene: Scene) -> bool:
    return scene.says(f"(?<!at )({_MOST}|{_LEAST})")


def measure(text: str) -> tuple[str, float] | None:
    """The kind of quantity in a text, and its size."""
    for shape, forms in _DATES.items():
        for found, form in ((f, form) for f in re.findall(shape, text) for form in forms):
            with contextlib.suppress(ValueError):
                return "date", datetime.strptime(found, form).toordinal()
    if money := _MONEY.search(text):
        return "money", _number(money[1] or money[2])
    if size := _SIZE.fullmatch(text):
        return "size", _number(size[1]) * 1024 ** " kmgt".index((size[2] or " ").lower())
    return ("number", _number(text)) if re.fullmatch(f"-?{_AMOUNT}", text) else None


def _number(text: str) -> float:
    return float(text.replace(",", ""))


def extreme(
    scene: Scene, records: list[Element], headers: dict[int, str]
) -> tuple[Element, Element] | None:
    """The record that the goal's superlative picks, and the text that decides it. None if it is
    unclear what to compare, or if the list goes on out of view."""
    if not is_asked(scene) or not scene.now.snapshot or scene.now.snapshot.clipped:
        return None
    if scene.says(r"second|third|\d+(nd|rd|th)"):
        return None
    fitting = [record for record, _ in mentions.records(scene, records)]
    if scene.progress.unused_names and not fitting:
        return None
    records = fitting or records
    series: dict[tuple[str, str], dict[Element, tuple[float, Element]]] = {}
    for record in records:
        is_row = record.role == "row"
        for n, text in enumerate(record.children if is_row else record.walk()):
            if measured := measure(text.words):
                column = (headers.get(n) or text.name) if is_row else ""
                series.setdefault((column, measured[0]), {})[record] = measured[1], text
    said = view.stems(scene.wording)
    kinds = [kind for kind, words in _ABOUT.items() if scene.says(words)]
    by_name = [key for key in series if view.stems(key[0]) & said]
    by_kind = [key for key in series if key[1] in kinds or ("money" in kinds and _is_price(key[0]))]
    if len(keys := by_name or by_kind or list(series) * ("date" not in kinds)) != 1:
        return None
    sizes = series[keys[0]]
    best = (min if scene.says(_LEAST) else max)(size for size, _ in sizes.values())
    winners = [(record, text) for record, (size, text) in sizes.items() if size == best]
    return winners[0] if len(winners) == 1 and (fitting or len(sizes) > 1) else None


def _is_price(header: str) -> bool:
    return bool(re.search(r"price|cost", header, re.I))
