"""Touches whose screens were read at an awkward moment, which a real desktop seldom shows."""

from desktop_agent.agent.teach.transcript import Transcript
from desktop_agent.desktop.touch import Touch
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps import printer
from desktop_agent.steps.keys import Chord


def browser(*pages):
    bar = Element("textbox", "Address", Box(0, 0, 400, 20), "", {"focused"})
    frame = Element("window", "Browser", Box(0, 0, 400, 300), children=[bar, *pages])
    return Snapshot(Window(1, "Browser", "browser", frame.box), [frame])


def test_an_address_is_known_as_one_though_the_look_at_enter_falls_between_two_pages(tmp_path):
    page = Element("group", "Start", Box(0, 20, 400, 280), states={"page"}, url="http://start.test")
    transcript = Transcript(tmp_path)
    for key in "shop.test":
        transcript.touch(Touch(0, "key", (0, 0), Chord((), key)), browser(page), browser(page))
    transcript.touch(Touch(0, "key", (0, 0), Chord((), "enter")), browser(), browser())
    assert list(map(printer.line, transcript.steps)) == ['go to "${address}"']
