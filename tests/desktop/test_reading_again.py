"""What is kept of a browser's window between two readings never hides a change."""

import math

import pytest

from desktop_agent.desktop.atspi import toolbars
from desktop_agent.desktop.x11 import recent
from desktop_agent.steps.keys import chord
from tests.support.desk import until

# Makes each change that the site asks for. None of them is drawn.
PAGE = """<input id=field aria-label=Field style=color:transparent;caret-color:transparent>
<div id=box role=checkbox aria-checked=false aria-label=Box>Box</div><script>let last;
setInterval(async () => { const code = (await (await fetch("/change")).text()).split("CODE")[1];
  if (code != last) eval(last = code) }, 50)</script>"""
CHANGES = {
    "field.value = 'new'": lambda e: e.value == "new",
    "box.ariaChecked = true": lambda e: e.name == "Box" and "checked" in e.states,
    "box.ariaLabel = 'Other'": lambda e: e.name == "Other",
    "field.readOnly = true": lambda e: e.name == "Field" and "readonly" in e.states,
    "document.title = 'Renamed'": lambda e: e.role == "tab" and e.name == "Renamed",
}


@pytest.mark.slow
def test_only_what_has_changed_is_read_again(desk, site, monkeypatch):
    for module in (recent, toolbars):
        monkeypatch.setattr(module, "_OLDEST", math.inf)
    desk.browse(site.page(PAGE))
    desktop = desk.agent()._session.desktop
    calls, send = [], desktop._bus._send
    desktop._bus._send = lambda *args: calls.append(args) or send(*args)

    def read():
        calls.clear()
        return desktop.read(desktop.windows()[0])

    whole = read() and len(calls)
    for code, shows in CHANGES.items():
        assert not any(map(shows, read().elements))
        until(lambda: read() and not calls)
        site.pages["/change"] = f"CODE{code}"
        until(lambda: any(map(shows, read().elements)))  # noqa: B023

    until(lambda: desktop.move((500, 500)) or (read() and len(calls) < whole / 2))
    desktop.press(chord("mod+l"))
    until(lambda: (focus := read().focused) and not focus.within("page"))
