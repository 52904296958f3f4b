"""The app's screens against real applications, judged by what happens to files."""

import io

import psutil
import pytest
from PIL import Image

from desktop_agent import paths
from desktop_agent.desktop.sandbox import Sandbox
from desktop_agent.runner.workspace import Workspace
from desktop_agent.skills import library
from tests.support.doubles import ScriptedModel
from tests.tui.user import using

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


async def test_a_goal_is_edited_approved_followed_up_and_found_in_the_history(desk):
    desk.write("a.txt")
    desk.do('launch "mousepad" with "~/a.txt"')
    model = ScriptedModel('type "wrong"', 'menu "File > Save"', "done")
    async with using(size=(140, 40), sandbox=True, model=model) as user:
        await user.enter("Put a word in the file")
        await user.answer("e")
        user.app.focused.put('type "right"')
        await user.press("enter")
        await user.sees("File > Save")
        await user.answer("y")
        await user.idle()
        assert desk.read("a.txt") == "right"
        assert '✓ type "right"' in user.said and "wrong" not in user.said
        await user.pictured()
        assert "a.txt - Mousepad" in user.talk.sight.border_title and "▀▀▀" in user.screen

        model.requests.clear()
        await user.enter("now leave it alone")
        await user.until(lambda: model.requests)
        await user.idle()
        assert any("Put a word in" in m.content for r in model.requests for m in r.messages)

        await user.press("ctrl+r", "slash", *"word", "enter")
        await user.sees("1 of 1")
        await user.press("enter")
        await user.sees("Before · ")
        await user.press("right")
        await user.sees("After · ", "1 of 2")
        await user.press("right")
        await user.sees("Before · ", "2 of 2")
    async with using(sandbox=True) as user:
        await user.until(lambda: user.talk.composer.earlier)
        await user.press("up")
        assert user.talk.composer.text == "now leave it alone"


async def test_an_element_is_found_copied_and_tried(desk, site):
    desk.browse(
        site.page("<button onclick=\"document.title='pressed'\">[/]Go</button><a href=#>Stay</a>")
    )
    async with using(sandbox=True, mode="auto") as user:
        await user.press("ctrl+l")
        await user.sees("Stay")
        await user.press("slash", *"]go", "enter")
        await user.sees("1 of 1")
        await user.pictured()
        await user.press("c")
        assert user.app.clipboard == 'button "[/]Go"'
        await user.press("enter")
        await user.until(lambda: "pressed" in desk.title())


async def test_a_skill_runs_through_its_form_and_once_trusted_does_not_ask(desk):
    async with using(sandbox=True) as user:
        await user.press("ctrl+s", "slash", *"write-note", "enter")
        await user.sees("Write a text into a new file", "1 of")
        await user.until(lambda: not user.app.screen.loading_items)
        await user.press("t")
        await user.sees("trusted")
        await user.press("enter")
        await user.sees("Run write-note")
        await user.enter("Back at 3.", "", "")
        await user.sees("Fill in filename")
        await user.enter("door.txt", "")
        await user.sees("Done, and verified")
        assert desk.read("door.txt") == "Back at 3."


async def test_a_run_becomes_a_skill(desk):
    async with using(sandbox=True, yes=True) as user:
        await user.enter('/do launch "mousepad"\nfill textbox with "hello"')
        await user.sees("Done")
        await user.press("ctrl+r")
        await user.sees("1 of 1")
        await user.press("l")
        await user.sees("Learned the skill")
        (learned,) = library.own_folder().glob("*.yaml")
        assert "fill textbox" in learned.read_text() and learned.stem in user.said


async def test_a_recording_ends_with_escape_and_is_a_skill(desk):
    desk.do('launch "mousepad"')
    async with using(sandbox=True) as user:
        await user.press("ctrl+s")
        await user.sees("1 of")
        await user.press("r")
        await user.sees("Record a skill")
        await user.enter("greet")
        await user.sees("Recording. Do the task")
        desk.tool("xdotool", "type", "hello")
        desk.tool("xdotool", "key", "ctrl+a")
        await user.sees("hello")
        await user.press("escape")
        await user.sees("Learned the skill greet")
        assert "hello" in library.locate("greet").read_text()


async def test_with_no_display_the_sandbox_is_offered_and_stays_open():
    async with using(yes=True) as user:
        await user.sees("There is no desktop to work on")
        await user.answer("enter")
        await user.sees("· sandbox")
        await user.enter('/do launch "mousepad"', '/do type "kept"')
        await user.idle()
        await user.enter("/model no-such-model")
        await user.sees("Unknown model")
        await user.enter("/do read textbox as words")
        await user.sees("words: kept")
        assert Sandbox.kept().home == paths.sandbox_home()
    assert not Sandbox.kept()


async def test_a_lost_display_is_a_message_and_the_next_goal_gets_a_new_one():
    async with using(sandbox=True, yes=True) as user:
        await user.enter('/do launch "mousepad"', '/do expect button "Never" within 2m')
        await user.sees("▸ expect")
        Sandbox.kept().stop()
        await user.idle()
        assert "✗" in user.said and "Unexpected" not in user.said
        await user.enter('/do launch "galculator"')
        await user.sees('✓ launch "galculator"')


async def test_the_model_loads_unasked_stays_warm_and_may_crash(desk, tiny_model):
    def workers():
        children = psutil.Process().children()
        living = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        return [child for child in living if "desktop_agent.models.local.worker" in child.cmdline()]

    async def plan_once():
        await user.enter("Open Mousepad")
        await user.answer("escape")
        await user.idle()

    async with using(sandbox=True, model=tiny_model) as user:
        warm = await user.until(workers)
        await plan_once()
        assert workers() == warm
        warm[0].kill()
        await user.enter("Open Mousepad")
        await user.sees("The model process died")
        await plan_once()
    assert not workers()


def test_a_view_shows_nothing_of_a_window_that_covers_the_working_one(desk, monkeypatch):
    def blue():
        picture = Image.open(io.BytesIO(agent.view().picture))
        return sum(n for n, (r, g, b) in picture.getcolors(1 << 24) if b > 200 and r + g < 60)

    desk.start("xterm", "-T", "Cover", "-bg", "blue", title="Cover")
    desk.move_window(100, 100, 400, 300)
    cover, agent = desk.active(), desk.agent()
    assert blue() > 50_000
    desk.do('launch "mousepad"')
    desk.move_window(50, 50, 600, 500)
    desk.tool("xdotool", "windowactivate", "--sync", cover)
    monkeypatch.setattr(Workspace, "_own", {int(cover)})  # as if the app ran in it
    assert "Mousepad" in agent.view().screen.window
    assert blue() == 0 and desk.active() == cover
