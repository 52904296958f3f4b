"""Pure judgements: what a goal holds, what counts as formatting, and when pixels have changed."""

import pytest
from PIL import Image

from desktop_agent.desktop import still
from desktop_agent.runner.verbs.filling import formatted
from desktop_agent.skills.goal_text import Goal


def test_a_goal_is_taken_apart():
    goal = Goal(
        """Write "tea and cake" for Ann's friend Li Wei, then mail a.txt to li@example.org."""
    )
    assert goal.values == ["tea and cake", "a.txt", "li@example.org"]
    assert goal.cuts == [
        ("""Write "tea and cake" for Ann's friend Li Wei""", "mail a.txt to li@example.org.")
    ]


@pytest.mark.parametrize(
    ("shown", "typed", "same"),
    [
        ("$1,200.00", "1200", True),
        ("(555) 123-4567", "5551234567", True),
        ("DE89 3704", "de893704", True),
        ("1234", "01234", False),
        ("125", "12.5", False),
        ("5", "-5", False),
        ("anaexample.org", "ana@example.org", False),
        ("left over", "", False),
    ],
)
def test_formatting_is_not_loss(shown, typed, same):
    assert formatted(shown, typed) == same


def test_a_caret_is_no_change_but_a_letter_is():
    blank = Image.new("RGB", (100, 40), "white")
    caret, letter = blank.copy(), blank.copy()
    caret.paste("black", (10, 5, 11, 25))
    letter.paste("black", (10, 5, 18, 25))
    assert (still.changed(blank, caret), still.changed(blank, letter)) == (None, (10, 5, 8, 20))
