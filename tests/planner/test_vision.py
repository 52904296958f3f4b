"""Pictures and points. The stand-in for a model finds a colour in the picture that it is sent."""

import base64
import contextlib
import io

import numpy as np
import pytest
from PIL import Image

from desktop_agent.planner.sight import SentPicture
from desktop_agent.runner.model_picture import Shot
from desktop_agent.screen.element import Box
from desktop_agent.steps.syntax import Point
from tests.support.desk import Desk, until
from tests.support.doubles import AFRESH, ScriptedModel

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
# A drawn square of 20 pixels, which turns green when it is hit.
CANVAS = """<body style="margin:0"><canvas id=c width={0} height={1}></canvas><script>
const pen = c.getContext("2d"), x = {0} - 97, y = {1} - 71;
function paint(colour) {{ pen.fillStyle = colour; pen.fillRect(x, y, 20, 20) }}
paint("#f00");
c.onclick = e => {{ const inside = [e.offsetX - x, e.offsetY - y].every(d => d >= 0 && d < 20);
  hit(inside); if (inside) paint("#0f0") }}</script>"""


def where(png, colour):
    """The middle of a colour, if there is any, and the picture's size."""
    picture = Image.open(io.BytesIO(png))
    ys, xs = np.nonzero(np.abs(np.asarray(picture, int) - colour).max(axis=2) < 30)
    return (round(xs.mean()), round(ys.mean())) if len(xs) else None, picture.size


def click(colour, coordinates="pixels"):
    def reply(request):
        (x, y), (width, height) = where(request.messages[-1].picture, colour)
        if coordinates == "pixels":
            return f"click point {x} {y}"
        return f"click point {round(y * 1000 / height)} {round(x * 1000 / width)}"

    return reply


@pytest.mark.slow
def test_a_point_on_a_4k_screen_sent_at_720p_hits_a_20_pixel_button(tmp_path, site, provider):
    sizes = []

    def point(sent):
        url = sent["messages"][-1]["content"][0]["image_url"]["url"]
        (x, y), size = where(base64.b64decode(url.partition(",")[2]), RED)
        sizes.append(size)
        return f"```steps\nclick point {x} {y}\n```"

    provider.replies = [point, "done"]
    with contextlib.closing(Desk(tmp_path / "home", "3840x2160")) as desk:
        desk.browse(site.page(CANVAS.format(3400, 1700)))
        desk.move_window(150, 100, 3600, 2000)
        until(lambda: any("page" in e.states and e.box[3] > 1700 for e in desk.look().elements))
        assert desk.agent(**provider.options()).run("Press the red square", **AFRESH).ok
    assert (sizes, site.hits) == ([(1280, 720)], ["true"])
    assert "Nothing changed" not in str(provider.requests[1]["messages"][-1])


@pytest.mark.parametrize(
    ("coordinates", "given"),
    [("pixels", (320, 540)), ("thousandths", (250, 750)), ("thousandths-yx", (750, 250))],
)
def test_each_convention(coordinates, given):
    shot = Shot(Image.new("RGB", (3840, 2160)), Box(-1920, 0, 3840, 2160))  # a monitor on the left
    point = SentPicture.of(shot, coordinates).on_screen(*given)
    assert (point.x, point.y) == pytest.approx((-960, 1620), abs=1)


def test_the_far_corner_of_a_zoom_is_inside_it():
    shot = Shot(Image.new("RGB", (900, 600)), Box(-500, 0, 900, 600))
    shot.image.paste(RED, (600, 50, 640, 70))
    picture = SentPicture.of(shot, "thousandths", Box(100, 50, 40, 20))
    assert Image.open(io.BytesIO(picture.png)).getcolors() == [(160 * 80, RED)]
    assert (picture.size, picture.on_screen(1000, 1000)) == ((160, 80), Point(139, 69))


def test_a_picture_comes_when_asked_for_and_a_zoomed_point_becomes_a_name(desk, site):
    def zoom(request):
        (x, y), _ = where(request.messages[-1].picture, RED)
        return f"zoom {x - 20} {y - 30} {x + 90} {y + 20}"

    style = "margin:90px;width:20px;height:20px;border:0;background:#f00"
    desk.browse(site.page(f"<button aria-label=Star style='{style}' onclick='hit(1)'></button>"))
    replies = "click point 9 9", "look", zoom, click(RED), "done"
    model, told = ScriptedModel(*replies, capable=True, context=50_000, sees=True), []
    assert desk.agent(model=model, on_event=told.append).run("Star it", **AFRESH).ok
    assert [e.step for e in told if e.kind == "step"] == ['click button "Star"']
    assert site.hits == ["1"]
    assert not model.requests[0].messages[-1].picture and "needs a picture" in model.prompts[1]


def test_passwords_secrets_and_other_windows_are_blanked(desk, site, data, monkeypatch):
    monkeypatch.setenv("DESKTOP_AGENT_SECRET_PIN", "hunter2")
    (data / "config.toml").write_text('[[rules]]\naction = "deny"\nwindow = "Ledger*"')
    page = """<input type=password style='background:#f00;border:0'>
        <p><input value=hunter2 style='background:#f00;border:0'>
        <p><button style='background:#0f0;width:60px'>Go</button>"""
    desk.browse(site.page(page))
    browser = desk.active()
    desk.start("xterm", "-T", "Ledger", "-bg", "#00f", "-geometry", "30x9-0-0", title="Ledger")
    ledger = desk.active()
    desk.tool("xdotool", "windowactivate", "--sync", browser)
    desk.move_window(0, 0, 700, 500)
    whole = desk.home / "whole.png"
    desk.agent().look(screenshot=whole)
    assert all(where(whole.read_bytes(), colour)[0] for colour in (RED, GREEN, BLUE))

    def cover(_):
        desk.tool("xdotool", "windowmove", "--sync", ledger, 300, 200)
        desk.tool("xdotool", "windowactivate", "--sync", ledger)
        return 'focus window "Ledge" within 1ms'

    replies = cover, "look", 'done "Go"'
    model = ScriptedModel(*replies, capable=True, context=50_000, sees=True)
    assert desk.agent(model=model).run("What is there?", **AFRESH).ok
    sent = next(m.picture for m in reversed(model.requests[-1].messages) if m.picture)
    assert [bool(where(sent, colour)[0]) for colour in (RED, GREEN, BLUE)] == [False, True, False]
    assert "Ledger" not in str(model.prompts) and "hunter2" not in str(model.prompts)


@pytest.mark.slow
def test_a_small_model_that_sees_points_once_the_text_has_failed(desk, site):
    desk.browse(site.page(CANVAS.format(600, 400) + "<button>Dead</button>"))
    replies = 'click button "Nil" within 1ms', click(RED, "thousandths-yx"), "none", "done"
    model = ScriptedModel(*replies, sees=True, coordinates="thousandths-yx")
    assert desk.agent(model=model).run("Press the red square", **AFRESH).ok
    assert site.hits == ["true"]
    assert [bool(r.messages[-1].picture) for r in model.requests] == [False, True, True, False]
