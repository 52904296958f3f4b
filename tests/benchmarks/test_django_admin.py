"""A few rows of the Django benchmark, and its comparison."""

import pytest

from benchmarks import django_admin


@pytest.mark.slow
def test_rows_from_a_workbook_arrive_exactly_in_a_django_admin_with_autofill_on(desk):
    outcome = django_admin.enter(desk, 6)
    assert outcome.result["status"] == "done", outcome.result["error"]
    assert (outcome.saved, outcome.differences) == (6, [])


def test_a_changed_a_missing_and_a_doubled_record_are_all_differences():
    changed, missing, doubled, right = wanted = django_admin.contacts(4)
    found = [changed._replace(postcode="4"), doubled, doubled, right]
    lines = django_admin.differences(wanted, found)
    assert [line.partition("Contact")[2] for line in lines] == [
        str(row).removeprefix("Contact") for row in (changed, missing, found[0], doubled)
    ]
