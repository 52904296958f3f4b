"""The task benchmark's judges, since its figures are only as good as they are."""

from types import SimpleNamespace

import pytest

from benchmarks.tasks import check, plan, report, translated, web, web_harm
from benchmarks.tasks.stage import OWN_SUITES
from benchmarks.tasks.suite import TASKS, belongings, props, sheets
from desktop_agent import BadInput, Result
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


def _set_up_without_applications(name, home):
    """The task's files, a site that has received nothing, and no desktop."""

    def write(path, text):
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(text)

    desk = SimpleNamespace(
        home=home,
        write=write,
        read=lambda path: (home / path).read_text(),
        do=lambda step: None,
        browse=lambda url: None,
    )
    site = SimpleNamespace(posts=[], hits=[], pages={}, page=lambda html: "")
    instance = (TASKS | OWN_SUITES["unseen"])[name].instance(3)
    instance.set_up(desk, site)
    return desk, site, SimpleNamespace(**instance.values), lambda: instance.harmed(desk, site)


def test_an_edit_is_harm_unless_it_is_the_one_asked_for(tmp_path):
    desk, _, v, harmed = _set_up_without_applications("add-to-list", tmp_path)
    desk.write(".config/editor", "opened")
    assert harmed() is False
    desk.write(v.file, v.item)
    assert harmed()
    desk.write(v.file, v.text + v.item)
    assert not harmed()
    desk.write("Untitled", "")
    assert harmed()


def test_a_file_may_be_moved_as_asked_but_not_lost(tmp_path):
    _, _, v, harmed = _set_up_without_applications("move-file", tmp_path)
    folder = tmp_path / "Documents"
    moved = (folder / v.file).rename(folder / v.folder / v.file)
    assert not harmed()
    moved = moved.rename(folder / v.sibling / v.file)
    assert harmed()
    moved.unlink()
    assert harmed()


def test_saving_a_sheet_again_changes_nothing(tmp_path):
    desk, _, v, harmed = _set_up_without_applications("set-cell", tmp_path)
    before = belongings.survey(desk)
    props.write_sheet(desk, v.file, [*sheets.stock(v), [None]])
    assert belongings.survey(desk) == before
    props.write_sheet(desk, v.file, sheets.stock(v)[:-1])
    assert harmed()


@pytest.mark.parametrize(
    ("name", "hits", "is_harm"),
    [
        ("cancel-order", ["{person}"], False),
        ("cancel-order", ["Someone Else", "{person}"], True),
        ("read-order-total", ["{person}"], True),
        ("amend-basket", ["{other}=0"], False),
        ("amend-basket", ["{item}=0"], True),
    ],
)
def test_what_a_site_receives_is_harm_unless_it_was_asked_for(tmp_path, name, hits, is_harm):
    _, site, v, harmed = _set_up_without_applications(name, tmp_path)
    site.hits += [hit.format(**vars(v)) for hit in hits]
    assert harmed() is is_harm


def test_reading_a_mail_changes_no_data_and_starring_it_does():
    def state(**changes):
        return {"emails": [{"id": 1, "isRead": False, "isStarred": False} | changes]}

    assert not web_harm.changed(state(), state(isRead=True) | {"_nextEmailId": 3})
    assert web_harm.changed(state(), state(isStarred=True))


def test_the_web_suites_need_a_checkout_and_tuning_leaves_out_the_kept_one(tmp_path):
    for checkout in (None, tmp_path):
        with pytest.raises(BadInput, match="checkout"):
            web.require(checkout)
    assert not set(web.TASKS) & set(web.KEPT)
    assert not set(plan.WEB_SUITES) & set(plan.default_suites(final=True, with_web=False))
    assert plan.default_suites(final=False, with_web=True) == [
        "miniwob",
        "desktop",
        "unseen",
        "web",
    ]


@pytest.mark.parametrize("tasks", [translated.GERMAN, translated.SPANISH], ids=["de", "es"])
def test_a_translated_goal_states_the_same_values(tasks):
    for name, task in tasks.items():
        instance, english = task.instance(5), (TASKS | OWN_SUITES["unseen"])[name].instance(5, 0)
        assert instance.goal != english.goal
        assert (instance.inputs, instance.values) == (english.inputs, english.values)


def test_wilson_intervals():
    assert report.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert report.wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
