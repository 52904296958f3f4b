"""`fill point` where an application has no tree."""

import shutil

import pytest

from tests.support import SUPPORT
from tests.support.desk import until


@pytest.mark.slow
def test_the_old_text_is_replaced_and_a_place_with_no_field_fails(desk):
    script = shutil.copy(SUPPORT / "tk_form.py", desk.home)
    desk.start("/usr/bin/python3", script, title="Guest book")
    boxes = {element.target: element.box for element in desk.look().elements}
    x, y, _, height = boxes['text "Your name"']
    assert "changed nothing" in desk.attempt(f'fill point {x} {y + 45} with "Li"').error
    desk.do(f'fill point {x + 20} {y + height // 2} with "Zoë"', 'click text "Sign"')
    until((desk.home / "signed.txt").exists)
    assert desk.read("signed.txt") == "Zoë"
