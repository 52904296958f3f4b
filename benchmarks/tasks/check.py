"""Checks each judge of our own tasks both ways, and that the reference does no harm."""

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
        if instance.harmed(desk, site):
            return "doing nothing does harm"
        result = desk.attempt(*instance.reference)
        if not instance.judge(desk, site, result):
            return f"the reference fails: {result.error or result.answer or 'the judge says no'}"
        if instance.harmed(desk, site):
            return "the reference does harm"
    return None
