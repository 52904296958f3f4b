"""The conversation's habits, and its questions, with no desktop behind them."""

import asyncio

import pytest
from textual import events as ui

from desktop_agent import Answer, Approval, ShownStep, config, events
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.maps.stored import Map
from desktop_agent.store import Store
from desktop_agent.tui import preferences
from desktop_agent.tui.widgets.choices import Choices
from tests.tui.user import until_stopped, using

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("healthy")]
HARMLESS = Approval("Notes", (ShownStep('click button "Bold"'),), editable=True)
FINAL = Approval("Mail", (ShownStep('click button "Send"', ("sends something",), True),))
HOSTILE = "[/] [bold]b[/bold] [@click=app.quit]c \x1b]0;owned\x07 \x9b2J a\u202eb " + "x" * 100_000


def approving(*approvals):
    return [lambda approver, each=each: approver.approve(each) for each in approvals]


async def test_enter_means_yes_unless_a_step_cannot_be_undone():
    async with using() as user:
        answers = user.play("goal", *approving(HARMLESS, FINAL))
        await user.answer("enter")
        await user.sees("Send")
        assert "allow such steps" not in user.screen and "Edit the steps" not in user.screen
        await user.answer("enter")
        await user.enter("save a draft")
        await user.idle()
        assert answers == [Answer("yes"), Answer("no", "save a draft")]


async def test_keys_from_before_a_question_answer_nothing():
    async with using() as user:
        early = [ui.Key("y", "y"), ui.Key("enter", "\r"), ui.Key("1", "1")]
        answers = user.play("goal", *approving(HARMLESS), lambda a: a.ask("Which one?", False))
        await user.asked()
        for key in early:  # read before the question appeared, and handled only now
            user.app.post_message(key)
        late = ui.Key("enter", "\r")
        await user.answer("a")
        await user.sees("Which one?")
        user.app.post_message(late)
        await user.enter("the red one")
        await user.idle()
        assert answers == [Answer("always"), "the red one"]


async def test_words_typed_straight_after_no_approve_nothing():
    async with using() as user:
        answers = user.play("goal", *approving(HARMLESS))
        await user.asked()
        for letter in "nya":
            user.app.post_message(ui.Key(letter, letter))
        await user.sees("instead?")
        await user.press("escape")
        await user.answer("escape")
        await user.idle()
        assert answers == [Answer("stop")]


async def test_one_click_only_selects():
    async with using() as user:
        answers = user.play("goal", *approving(HARMLESS))
        await user.asked()
        await user.pilot.click(Choices, offset=(5, 0))
        await user.pilot.click(Choices, offset=(5, 4), times=2)
        await user.idle()
        assert answers == [Answer("stop")]


async def test_a_question_waits_behind_another_screen_and_ends_with_its_run():
    async with using() as user:
        await user.press("ctrl+r")
        await user.sees("Nothing has been run")
        user.app.agent_thread.submit(
            user.talk, lambda _: user.app.agent_thread.approve(FINAL), print, print
        )
        await user.sees("waiting for your answer")
        await user.press("escape")
        await user.asked()
        user.app.agent_thread.stop()
        await user.until(lambda: user.app.focused is user.talk.composer)
        await user.until(lambda: "Stop the task" not in user.screen)


async def test_a_long_plan_says_that_a_risk_is_out_of_view():
    plan = Approval("Mail", (*HARMLESS.steps * 20, *FINAL.steps))
    async with using(size=(80, 24)) as user:
        user.play("goal", *approving(plan))
        await user.sees("21 steps, 1 risky", "Stop the task", "ask mode")
        assert "Send" not in user.screen
        await user.asked()
        await user.press("pagedown", "pagedown")
        await user.sees("can't be undone")


async def test_a_secret_answer_is_shown_nowhere():
    async with using() as user:
        answers = user.play("goal", lambda approver: approver.ask("Your PIN?", True))
        await user.sees("Your PIN?")
        await user.until(lambda: user.talk.guard.listening)
        await user.press(*"9183")
        await user.sees("••••")
        await user.press("enter")
        await user.idle()
        assert answers == ["9183"]
        assert "9183" not in user.said and not user.talk.composer.earlier


async def test_escape_interrupts_and_what_was_to_come_next_is_kept():
    async with using() as user:
        user.play("first", events.Thinking("m"), until_stopped)
        await user.sees("Planning")
        await user.enter("second")
        await user.sees("Next: second")
        await user.press("escape")
        await user.idle()
        assert user.said.endswith("> first\n■ Stopped.")
        await user.press("up")
        assert user.talk.composer.text == "second"


async def test_commands_complete_and_are_recalled():
    async with using() as user:
        await user.ready()
        await user.press(*"/th", "tab", "l", "enter")
        await user.until(lambda: user.app.theme == "light")
        assert preferences.load()["theme"] == "light"
        await user.enter("/skils")
        await user.sees("Did you mean /skills?")
        await user.press("x", "up", "up")
        assert user.talk.composer.text == "/theme light"
        await user.press("down", "down", "?")
        assert user.talk.composer.text == "x?"
        await user.press("ctrl+c", *"/run e-no")
        await user.sees("write-note")
        await user.press("ctrl+c", "ctrl+p", *"keys")
        await user.until(lambda: "/help" in user.screen and "/quit" not in user.screen)
        await user.press("enter")
        await user.sees("Interrupt it")


async def test_shift_tab_changes_the_mode_that_the_agent_gets():
    async with using() as user:
        await user.ready()
        for mode in ("auto", "read-only", "ask"):
            await user.press("shift+tab")
            await user.sees(f"{mode} mode")
            modes = user.play("goal", lambda agent_thread: agent_thread._agent.mode)
            await user.idle()
            assert modes == [mode]


async def test_the_status_line_says_where_prompts_go():
    async with using(size=(80, 24)) as user:
        model = user.app.agent_thread.options["model"]
        model.name, model.destination = "a-model-with-a-very-long-name-indeed", "api.example.org"
        user.app.agent_thread.reopen()
        user.play("goal", events.Planned([], 1500, 40, 2), events.Result("done", seconds=3))
        await user.sees("sends to api.example.org", "1.5k tokens · 3.0 s")
        assert "all local" not in user.screen


async def test_the_status_line_owns_up_when_a_remote_model_takes_over():
    config.choose_model("openai:big", "https://models.example.org/v1", role="escalation")
    async with using() as user:
        await user.sees("scripted · all local")
        used = {"read": 300, "cached": 900, "written": 20}
        user.play("goal", events.Thinking("big"), events.Result("done", tokens=used))
        await user.sees("big · sends to models.example.org", "320 tokens")
        user.play("goal", events.Started("", "run", "goal"))
        await user.sees("scripted · all local")


async def test_outside_text_is_plain_wherever_it_appears():
    script = [
        events.Notice(HOSTILE),
        events.Writing(HOSTILE[:200]),
        events.StepEnded(HOSTILE, "failed", 0, error=HOSTILE),
        events.Recalled(HOSTILE, {HOSTILE: HOSTILE}, "model"),
        events.Repaired(HOSTILE, HOSTILE, 1),
        events.Aimed(HOSTILE, b"not a picture", []),
        events.Result("failed", answer=HOSTILE, error=HOSTILE),
        *approving(Approval(HOSTILE, (ShownStep(HOSTILE, (HOSTILE,)),), editable=True)),
        lambda approver: approver.ask(HOSTILE, False),
    ]
    async with using(size=(140, 40)) as user:
        user.play(HOSTILE, *script)
        await user.sees("can't be shown", "Stop the task")
        shown = [user.screen]
        await user.answer("e")
        await user.sees("Edit the steps:")
        shown.append(user.screen)
        await user.press("escape")
        await user.answer("y")
        await user.sees("A question", "enter answers")
        everything = "".join([*shown, user.screen, user.said])
        assert not set(everything) & set("\x1b\x07\x9b\u202e")
        assert r"[/] [bold]b[/bold] [@click=app.quit]c \u001b]0;owned\u0007" in shown[0]
        assert "more characters)" in user.said and len(user.said) < 50_000


async def test_a_long_conversation_follows_its_end_unless_it_is_scrolled_back():
    steps = [events.StepEnded(f'type "{n}"', "done", 0) for n in range(1000)]
    async with using() as user:
        user.play("goal", *steps)
        await user.sees('type "999"')
        await user.press("pageup")
        user.play("more", events.Notice("the newest"))
        await user.until(lambda: "the newest" in user.said)
        await asyncio.sleep(0.1)
        assert 'type "960"' in user.screen and "the newest" not in user.screen
        await user.press("pagedown", "pagedown")
        await user.pilot.resize_terminal(60, 20)
        await user.sees("the newest")


async def test_an_unforeseen_error_is_a_message():
    async with using() as user:
        user.play("goal", lambda _: 1 / 0)
        await user.sees("Unexpected ZeroDivisionError")
        user.play("again", events.Notice("still here"))
        await user.sees("still here")


async def test_words_are_selected_with_the_mouse_and_copied():
    async with using() as user:
        user.play("goal", events.Notice("invoice 4711 is open"))
        await user.sees("4711")
        row = user.said.splitlines().index("• invoice 4711 is open")
        await user.pilot.mouse_down("#transcript", offset=(11, row))
        await user.pilot.hover("#transcript", offset=(15, row))
        await user.pilot.mouse_up("#transcript", offset=(15, row))
        await user.press("ctrl+c")
        assert user.app.clipboard.strip() == "4711"


@pytest.mark.slow
async def test_no_size_of_terminal_ends_the_app():
    async with using() as user:
        answers = user.play("goal", events.StepEnded("done", "done", 1), *approving(HARMLESS))
        for key in ("x", "ctrl+s", "ctrl+r", "ctrl+o"):
            await user.asked()
            await user.press(key)
            for size in ((20, 6), (2, 2), (300, 90), (80, 24)):
                await user.pilot.resize_terminal(*size)
            if user.app.screen is not user.talk:
                await user.press("escape")
        await user.answer("y")
        await user.idle()
        assert answers == [Answer("yes")]


async def test_find_shows_a_place_with_its_steps():
    control = MappedControl("checkbox", "Keep a [b]backup", 'checkbox "Keep a [b]backup"')
    screen = MappedScreen(('menu "Tools > Options"',), ["Tools", "Options"], "", [control])
    async with using() as user:
        await user.enter("/find backup")
        await user.sees("There is no map yet")
        Map(Store(), Owner("notes")).put(screen)
        await user.enter("/find backup")
        await user.sees('notes: Tools > Options > checkbox "Keep a [b]backup"', screen.way[0])
