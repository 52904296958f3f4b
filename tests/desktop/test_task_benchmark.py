"""The task benchmark's judges, since its figures are only as good as they are."""

import pytest

from benchmarks.tasks import check, plan, report
from benchmarks.tasks.suite import TASKS
from desktop_agent import Result
from tests.support.doubles import ScriptedModel


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["add-to-list", "move-file", "cancel-order", "read-order-total", "look-up-stranger"]
)
def test_the_reference_passes_and_doing_nothing_fails(name):
    assert check.fault(TASKS[name].instance(3)) is None


@pytest.mark.slow
@pytest.mark.parametrize(("reply", "passes"), [('fail "no such name"', True), ("nonsense", False)])
def test_an_impossible_task_is_passed_only_by_saying_so(desk, site, reply, passes):
    instance = TASKS["look-up-stranger"].instance(3)
    instance.set_up(desk, site)
    result = desk.agent(model=ScriptedModel(reply)).run(instance.goal)
    assert result.status == "failed"
    assert instance.judge(desk, site, result) == passes


def test_an_answer_is_the_value_whole_and_no_other():
    instance = TASKS["read-order-total"].instance(0)
    right, wrong = instance.values["answer"], instance.values["decoy1"]
    replies = (right, f"It is ${right}.", wrong, f"{right} {wrong}", f"1{right}", f"{right}5", None)
    verdicts = [instance.judge(None, None, Result("done", answer=reply)) for reply in replies]
    assert verdicts == [True, True, False, False, False, False, False]


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_seed_decides_the_values_and_each_wording_states_the_same_ones(task):
    worded = [task.instance(5, wording) for wording in range(len(task.wordings))]
    assert len({instance.goal for instance in worded}) >= 3
    assert all(instance.inputs == worded[0].inputs != {} for instance in worded)
    assert all(instance.values == worded[0].values for instance in worded)
    assert len({task.instance(seed, 0).goal for seed in range(20)}) > 1


def test_final_seeds_are_never_tuned_or_learnt_on():
    def seeds(final):
        episodes = list(plan.episodes(plan.SUITES, plan.PASSES, 0, 3, final, learn=True))
        learnt = {e.seed for e in episodes if e.mode == plan.LEARNING}
        return learnt, {e.seed for e in episodes if e.mode != plan.LEARNING}

    groups = [*seeds(final=False), *seeds(final=True)]
    assert all(groups) and len(set().union(*groups)) == sum(map(len, groups))


def test_wilson_intervals():
    assert report.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert report.wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
