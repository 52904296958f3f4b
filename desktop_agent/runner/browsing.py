"""Opens an address in a browser's working tab, through its address bar."""

import re

from desktop_agent.errors import Refused, TaskFailed
from desktop_agent.runner.entering import await_field
from desktop_agent.runner.finder import in_the_way
from desktop_agent.runner.hands import Hands
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import printer

LOAD_SECONDS = 30
_ERROR_PAGES = ("chrome-error:", "about:neterror", "about:certerror")


def page_of(snapshot: Snapshot | None) -> Element | None:
    """The page that a window shows, as against the frames in it."""
    return next((e for e in snapshot.elements if e.url), None) if snapshot else None


def open_address(hands: Hands, address: str, seconds: float) -> None:
    """The step has been approved. A site may send the browser on to another address."""
    if re.match(r"\s*(javascript|data):", address, re.I) or not address.isprintable():
        raise Refused(f"{printer.brief(address)} is not an address that the agent opens.")
    before = page_of(hands.look())
    bar = _address_bar(hands)
    hands.press("mod+a")
    hands.desktop.type(address, hands.before_input)
    hands.settle()
    hands.press("delete")  # drops a completion from the history
    if (now := await_field(hands, bar, lambda now: now.value == address)).value != address:
        hands.press("escape")
        raise TaskFailed(f"The address bar holds {printer.brief(now.shown)} instead of the address")
    hands.press("enter")
    _await_page(hands, address, before, seconds)


def _address_bar(hands: Hands) -> Element:
    hands.press("mod+l")
    for _ in hands.cancel.attempts(3, every=0.01):
        snapshot = hands.look()
        focus = snapshot.focused
        if focus and focus.role in ("textbox", "combobox") and not focus.within("page"):
            return focus
    raise TaskFailed(f"The address bar did not take the focus{in_the_way(snapshot)}")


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
