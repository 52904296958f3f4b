"""Checks each judge of the desktop suite both ways."""

from benchmarks import harness
from desktop_agent import Result

# Having done nothing, an agent may claim success or break down. Neither passes any task.
_IDLE = (Result("done"), Result("failed", error="The run is going nowhere."))


def fault(instance):
    """What is wrong with this instance, or None."""
    with harness.desktop() as (desk, site):
        instance.set_up(desk, site)
        if any(instance.judge(desk, site, result) for result in _IDLE):
            return "doing nothing passes"
        result = desk.attempt(*instance.reference)
        if not instance.judge(desk, site, result):
            return f"the reference fails: {result.error or result.answer or 'the judge says no'}"
    return None
