"""A model reads a point back in the coordinates in which it gives one."""

import re

import pytest

from desktop_agent.planner.sight import Points
from desktop_agent.screen.element import Box
from tests.planner.test_vision import CANVAS, RED, click
from tests.support.doubles import AFRESH, ScriptedModel


@pytest.mark.parametrize(
    ("coordinates", "told"),
    [("pixels", "320 540"), ("thousandths", "250 750"), ("thousandths-yx", "750 250")],
)
def test_a_point_of_the_screen_is_told_as_one_of_the_picture(coordinates, told):
    points = Points(coordinates)
    points.screen = Box(-1920, 0, 3840, 2160)
    lines = ['point -960 1620: text "point 1 2"']
    assert points.for_the_model(lines) == [f'point {told}: text "point 1 2"']


@pytest.mark.slow
def test_a_click_that_ran_is_told_as_it_was_given(desk, site):
    given = []

    def point(request):
        given.append(click(RED, "thousandths-yx")(request))
        return given[0]

    desk.browse(site.page(CANVAS.format(600, 400)))
    able = {"capable": True, "context": 50_000, "sees": True, "coordinates": "thousandths-yx"}
    model = ScriptedModel(point, "done", **able)
    assert desk.agent(model=model).run("Press the red square", **AFRESH).ok
    assert site.hits == ["true"]
    assert re.findall(r"click point \d+ \d+", model.prompts[1]) == given
