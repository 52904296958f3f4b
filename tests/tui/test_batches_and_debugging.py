"""Batches and the debugger in the app."""

import pytest

from tests.support.desk import cli
from tests.tui.user import using

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("healthy")]


async def test_a_batch_is_listed_with_its_failed_row_and_resumed(skill, tmp_path):
    (tmp_path / "rows.csv").write_text("name\na\nb\n")
    (tmp_path / "a").write_text("A")
    path = skill(f'copy file "{tmp_path}/${{name}}" to "{tmp_path}/out/"', head="inputs: {name: }")
    assert cli("skill", "run", path, "--each", tmp_path / "rows.csv", "--yes").returncode == 1
    async with using(mode="auto") as user:
        await user.ready()
        await user.enter("/batches")
        await user.sees("sample on rows.csv", "1 done, 1 failed", "line 3: There is no file")
        await user.press("enter")
        await user.sees("copy file", "No picture was kept")
        (tmp_path / "b").write_text("B")
        await user.press("r")
        await user.until((tmp_path / "out/b").exists)
        await user.idle()
    assert "2 done" in cli("runs", "batches").stdout


async def test_a_skill_is_gone_through_step_by_step(skill):
    path = skill("set n to 20 + 1", 'done "${n} it is"')
    async with using() as user:
        await user.ready()
        await user.enter(f"/debug {path}")
        for seen, command in (
            ("sample.yaml:3", "next"),
            ("sample.yaml:4", "vars"),
            ('n: "21"', "c"),
        ):
            await user.sees(seen)
            await user.until(lambda: user.talk.prompt)
            prompt = user.talk.prompt
            await user.enter(command)
            await user.until(lambda: user.talk.prompt is not prompt)  # noqa: B023
        await user.idle()
        assert "21 it is" in user.said


async def test_schedules_are_listed_with_their_runs_and_can_be_paused(skill):
    cli("schedule", "add", skill('fail "No luck"'), "--at", "weekdays 07:30", "--yes")
    cli("schedule", "run", "sample")
    async with using() as user:
        await user.ready()
        await user.enter("/schedules")
        await user.sees("weekdays 07:30", "failed", "No luck", "Next:", "No schedule runs")
        await user.press("p")
        await user.sees("You have paused it")
    assert "You have paused it" in cli("schedule", "list").stdout
