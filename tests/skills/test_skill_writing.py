from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.skills import file, writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import parser
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

PATH = Path("/sample.yaml")
awkward = st.text(st.sampled_from("a é'\"#:-{[*$\\\n\t\x1b日|"), min_size=1, max_size=12)


@given(awkward)
def test_any_text_comes_back_from_a_written_skill(text):
    inputs = {"x": Input("x", text, default=Text.of(text), example=text)}
    goal, steps = Text.of(text, " ", Variable("x")), (s.Type(Text.of(text)),)
    skill = file.parse(writing.source("About.", "app", [goal], inputs, steps), PATH)
    spec = skill.inputs["x"]
    assert not skill.errors and (skill.goals[0][0], skill.steps) == (goal, steps)
    assert (spec.description, spec.example, spec.default) == (text, text, Text.of(text))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '# mine\r\nsteps: |\r\n  click button "a # b"  # why\r\n  done\r\n',
            '# mine\r\nsteps: |\r\n  press "f5"\r\n  click link "c"  # why\r\n  done\r\n',
        ),
        ('steps:\n  - click button "a"\n', 'steps:\n  - press "f5"\n  - click link "c"\n'),
        (
            'steps: |\n  if dialog: click button "a"\n',
            'steps: |\n  if dialog:\n    press "f5"\n    click link "c"\n',
        ),
    ],
)
def test_replacing_a_step_leaves_the_rest_of_the_file_alone(before, after):
    steps = s.walk(file.parse(before.encode(), PATH).steps)
    old = next(step for step in steps if isinstance(step, s.Click))
    new = parser.parse('press "f5"\nclick link "c"')
    assert writing.with_steps(before.encode(), [(old, new)]).decode() == after
