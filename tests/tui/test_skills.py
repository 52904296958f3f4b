"""Writing, changing and taking back a skill."""

import pytest

from desktop_agent.skills import library
from tests.support.desk import cli, headless
from tests.tui.user import using

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("healthy")]
GOOD = 'description: Wave.\nsteps: |\n  type "hello"\n'


async def write(user, content):
    await user.sees("discard changes")
    user.app.focused.load_text(content)
    await user.press("ctrl+s")


async def test_a_mistake_is_shown_not_saved_and_not_lost():
    async with using() as user:
        await user.press("ctrl+s")
        await user.sees("1 of")
        await user.press("n")
        await user.sees("New skill")
        await user.enter("../wave")
        await user.sees("no name for a skill")
        user.app.focused.clear()
        await user.enter("wave")
        await write(user, GOOD.replace("type", "tpye"))
        await user.sees("wave.yaml:3:3", "Did you mean type?")
    assert not (library.own_folder() / "wave.yaml").exists()
    assert (
        cli("skill", "edit", "wave", env=headless() | {"VISUAL": "sed -i s/tpye/type/"}).returncode
        == 0
    )
    assert library.locate("wave").read_text() == GOOD


async def test_an_edit_withdraws_trust_and_can_be_taken_back():
    library.own_folder().mkdir()
    (path := library.own_folder() / "wave.yaml").write_text(GOOD)
    async with using() as user:
        await user.press("ctrl+s")
        await user.sees('type "hello"')
        await user.press("t")
        await user.sees("trusted: runs without asking")
        await user.press("e")
        await write(user, GOOD.replace("hello", "bye"))
        await user.sees('type "bye"', "versions")
        assert "trusted:" not in user.screen and "bye" in path.read_text()
        await user.press("v")
        await user.sees('-   type "hello"', '+   type "bye"')
        await user.press("down", "u")
        await user.sees("reverted to 1")
        assert path.read_text() == GOOD


async def test_a_broken_skill_with_hidden_characters_is_listed_and_cannot_be_run():
    library.own_folder().mkdir()
    (library.own_folder() / "[b]bad.yaml").write_bytes(b"steps: \x1b]0;owned\x07 [/] \xff")
    async with using() as user:
        await user.press("ctrl+s")
        await user.sees("[b]bad", "broken", r"\u001b]0;owned\u0007 [/]")
        await user.press("enter", "t", "e", "v")
        assert "\x1b" not in user.screen and not user.talk.busy
