"""Addresses, pages that are still loading, and the tabs and pop-ups that a page opens."""

import threading

import pytest

from tests.support.desk import until


class HeldBack(dict):
    """A site's pages. One is not sent until it is released."""

    def __init__(self, path):
        self.path, self.asked, self.released = path, threading.Event(), threading.Event()

    def get(self, path, default):
        if path == self.path:
            self.asked.set()
            self.released.wait(60)
        return super().get(path, default)


def is_loading(agent):
    desktop = agent._session.desktop
    return desktop.read(desktop.windows()[0]).loading


def test_go_to_sends_no_key_to_a_page_that_takes_every_shortcut(desk, site):
    greedy = "<script>onkeydown = event => { event.preventDefault(); hit(event.key) }</script>Mail"
    desk.browse(site.page(greedy))
    desk.do(f'go to "{site.page("<script>hit(`arrived`)</script>")}"')
    assert until(lambda: site.hits) == ["arrived"]


def test_a_step_waits_for_the_page_that_is_on_its_way(desk, site):
    site.pages = pages = HeldBack("/1")
    second = site.page("<button onclick=hit(`second`)>Pay</button>")
    desk.browse(site.page(f"<a href={second}>Next</a><button onclick=hit(`first`)>Pay</button>"))
    agent = desk.agent()
    until(lambda: not is_loading(agent))
    assert agent.do('click link "Next"').ok
    until(lambda: is_loading(agent))
    assert "still loading" in agent.do('click button "Other" within 100ms').error
    assert "still loading" in agent.look().note
    threading.Timer(1.5, pages.released.set).start()
    assert agent.do('click button "Pay"').ok
    assert until(lambda: site.hits) == ["second"]
    assert not is_loading(agent)


@pytest.mark.slow
def test_a_condition_waits_for_a_page_to_finish_but_not_for_ever(desk, site):
    site.pages = pages = HeldBack("/late")
    page = """<body onload="document.body.append('Ready')"><img src=/late>
    <button onclick=hit(`pressed`)>Press</button>"""
    desk.browse(site.page(f"<a href={site.page(page)}>Next</a>"))
    desk.do('click link "Next"', 'click button "Press"')
    assert until(lambda: site.hits) == ["pressed"] and pages.asked.is_set()
    threading.Timer(2, pages.released.set).start()
    desk.do('if not text "Ready": fail "too early"')


SHOP = """<button onclick="open('{0}', 'w', 'width=400,height=300')">Pay</button>
<a href={0} target=_blank rel=opener>Terms</a> <button onclick=hit(`back`)>Finish</button>
<script>onkeydown = event => hit(event.key)</script>"""
PAYMENT = """<label>Note <input id=note></label>
<button onclick="hit(note.value); setTimeout(() => window.close(), 200)">Confirm</button>"""


def test_steps_follow_a_pop_up_and_a_tab_and_come_back(desk, site):
    desk.browse(site.page(SHOP.format(site.page(PAYMENT))))
    confirm = 'click button "Confirm"', 'click button "Finish"'
    desk.do(
        *('click button "Pay"', 'fill textbox "Note" with "pop-up"', *confirm),
        *('click link "Terms"', 'fill textbox "Note" with "tab"', *confirm),
    )
    assert until(lambda: site.hits[3:]) and site.hits == ["pop-up", "back", "tab", "back"]


@pytest.mark.slow
def test_keys_for_a_pop_up_that_has_closed_do_not_go_to_its_opener(desk, site):
    shuts = """<script>setInterval(async () =>
    (await (await fetch("/shut")).text()).endsWith("now") && window.close(), 100)</script>"""
    desk.browse(site.page(SHOP.format(site.page(PAYMENT + shuts))))
    shop = desk.active()

    def close(event):
        if event.kind == "step" and event.step.startswith("fill"):
            site.pages["/shut"] = "now"
            until(lambda: desk.active() == shop)

    steps = 'click button "Pay"', 'fill textbox "Note" with "a"', 'type "stray"'
    assert "has closed" in desk.attempt(*steps, on_event=close).error
    assert site.hits == []
