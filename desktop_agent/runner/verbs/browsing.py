"""Opens an address in a browser's working tab, through its address bar."""

import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from desktop_agent import paths
from desktop_agent.desktop.apps import is_chromium
from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.runner.finder import in_the_way
from desktop_agent.runner.input.entering import await_field, read_back
from desktop_agent.runner.input.hands import Hands
from desktop_agent.runner.loading import LOAD_SECONDS
from desktop_agent.safety import sites
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_ERROR_PAGES = ("chrome-error:", "about:neterror", "about:certerror")


def page_of(snapshot: Snapshot | None) -> Element | None:
    """The page that a window shows, as against the frames in it."""
    return next((e for e in snapshot.elements if e.url), None) if snapshot else None


def current_address(hands: Hands) -> str:
    for _ in hands.cancel.attempts(hands.seconds):
        if page := page_of(snapshot := hands.look()):
            return page.url
    raise TaskFailed(
        f'"{snapshot.window.title}" shows no web page{in_the_way(snapshot)}',
        hint="" if in_the_way(snapshot) else 'Open one first: launch "chromium" with "ADDRESS"',
    )


def loaded_address(hands: Hands) -> str:
    """That of the page which is on its way, if one is."""

    def look() -> tuple[Snapshot, list[Element]]:
        page = page_of(snapshot := hands.look())
        return snapshot, [page] if page else []

    hands.finder.loading.wait_for(look)
    return current_address(hands)


def _with_values_escaped(address: Text) -> str:
    """Behind a `?` that the step itself spells out, a value with & or # in it stays one value."""
    whole, in_query = "", False
    for part, given in address.origins:
        piece = str(Text.of(part))
        whole += quote(piece, safe="") if given and in_query else piece
        in_query |= not given and "?" in piece
    return whole


def go_to(hands: Hands, step: s.GoTo) -> None:
    address = _with_values_escaped(step.address).strip()
    if address.startswith(("~/", "/")):
        address = paths.expand(address, hands.desktop.home).as_uri()
    if not re.match(r"[a-z][a-z0-9+.-]+:\S", address, re.I) and not sites.typed(address):
        raise TaskFailed(f"{printer.brief(address)} is not an address.")  # it would be searched for
    snapshot = hands.approved_view(lambda _: None)
    if not is_chromium(Path(snapshot.window.app)) or in_the_way(snapshot):
        current_address(hands)  # only a page tells that this is a browser, and that it is free
    open_address(hands, address, LOAD_SECONDS if step.within_ms is None else hands.seconds)


def open_address(hands: Hands, address: str, seconds: float) -> None:
    """The step has been approved. A site may send the browser on to another address."""
    if re.match(r"\s*(javascript|data):", address, re.I) or not address.isprintable():
        raise Refused(f"{printer.brief(address)} is not an address that the agent opens.")
    before = page_of(snapshot := hands.look())
    bar = _address_bar(hands, snapshot)
    hands.press("mod+a")
    hands.desktop.type(address, hands.before_input)
    hands.settle()
    hands.press("delete")  # drops a completion from the history
    if (now := read_back(hands, bar, lambda now: now.value == address)).value != address:
        hands.press("escape")
        raise TaskFailed(f"The address bar holds {printer.brief(now.shown)} instead of the address")
    hands.press("enter")
    _await_page(hands, address, before, seconds)


def _address_bar(hands: Hands, snapshot: Snapshot) -> Element:
    """Gives it the focus. Its shortcut is the last resort: a page may take that for its own."""
    if bar := _field_with_the_address(snapshot):
        if bar is not snapshot.focused:
            hands.before_input()
            hands.desktop.give_focus(bar)
        if "focused" in (now := await_field(hands, bar, lambda e: "focused" in e.states)).states:
            return now
    hands.press("mod+l")
    for _ in hands.cancel.attempts(3, every=0.01):
        snapshot = hands.look()
        if (focus := snapshot.focused) and _is_the_browser_s_field(focus):
            return focus
    raise TaskFailed(f"The address bar did not take the focus{in_the_way(snapshot)}")


def _is_the_browser_s_field(element: Element) -> bool:
    return element.role in ("textbox", "combobox") and not element.within("page")


def _field_with_the_address(snapshot: Snapshot) -> Element | None:
    """Browsers leave out parts of an address, but show its host or its file."""
    if not (page := page_of(snapshot)):
        return None
    parts = urlsplit(page.url)
    shown = (parts.hostname or "").removeprefix("www.") or unquote(parts.path)
    fields = filter(_is_the_browser_s_field, snapshot.reachable)
    return next((e for e in fields if shown and shown in unquote(e.value or "")), None)


def _await_page(hands: Hands, address: str, before: Element | None, seconds: float) -> None:
    snapshot = page = None
    for _ in hands.cancel.attempts(seconds):
        page = page_of(snapshot := hands.workspace.look())
        if not page or (before and (page.identity, page.url) == (before.identity, before.url)):
            is_a_jump = page and "#" in address and page.url.endswith(address.partition("#")[2])
            if not is_a_jump:
                page = None
                continue
        assert page
        if page.url.startswith(_ERROR_PAGES):
            said = " ".join(e.words for e in page.walk() if e.role == "text")
            raise TaskFailed(f"{address} could not be loaded: {printer.brief(said, 160)}")
        if "loading" not in page.states:
            return
    if not page:  # one that has come and is still loading can be worked in
        raise TaskFailed(
            f"No page came for {address} within {seconds:g} s{snapshot and in_the_way(snapshot)}",
            hint="If the site is slow, add: within 2m",
        )
