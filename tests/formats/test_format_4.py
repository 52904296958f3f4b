"""What the fourth store holds besides: the screens of the run that a skill was written from."""

import shutil
from pathlib import Path

from tests.agent.learn.test_writing_skills import CHECKED, GUEST, change, teacher, written


def test_a_new_version_is_tried_on_the_recorded_screens(data):
    shutil.copytree(Path(__file__).with_name("4"), data, dirs_exist_ok=True)
    misnamed = written(CHECKED.replace('"Name"', '"Guest"'), *GUEST)
    model = teacher("", misnamed, written(CHECKED, *GUEST))
    assert change(model, yes=True)[0].ok
    assert 'Nothing matches textbox "Guest" in "Guests"' in model.asked("write-skill")[1]
