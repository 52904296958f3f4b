"""The manual's examples, at a small size. `python -m benchmarks.office` runs them at full size."""

import pytest

from benchmarks.office import EXAMPLES, invoices, letters, reminders, suppliers
from desktop_agent.skills import program


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.stem)
def test_each_is_short_and_sound(path):
    assert len(path.read_text().splitlines()) < 30
    assert not program.load(str(path)).warnings


def test_month_end_with_a_kill_and_no_desktop(tmp_path):
    outcome = invoices.month_end(tmp_path, 12, 1)
    assert (outcome["twice"], outcome["wrong"], outcome["misfiled"]) == (0, [], [])
    assert outcome["total_is_exact"] and outcome["scans"] == 1
    assert outcome["rows"]["done"] + outcome["rows"]["uncertain"] == 12
    assert outcome["rows"]["uncertain"] <= 1


@pytest.mark.slow
def test_reminders_over_three_pages(desk, site):
    outcome = reminders.remind(desk, site, 9)
    assert outcome["error"] is None and outcome["right"] and outcome["wanted"] > 1


@pytest.mark.slow
def test_suppliers_are_added_and_updated_with_their_files(desk, site):
    outcome = suppliers.enter(desk, site, 3)
    assert (outcome["error"], outcome["records"], outcome["wrong"]) == (None, 3, [])


@pytest.mark.slow
def test_letters_from_a_template(desk, site):
    outcome = letters.write(desk, site, 2)
    assert (outcome["error"], outcome["wrong"]) == (None, {})
    assert outcome["template_is_unchanged"]
