"""Plays the app's user through Textual's pilot, and reads what is on its screen."""

import asyncio
import contextlib
import time

from desktop_agent.tui.agent_thread import Happened
from desktop_agent.tui.app import AgentApp
from desktop_agent.tui.terminal import Terminal
from desktop_agent.tui.widgets.picture import Picture
from tests.support.doubles import ScriptedModel


def make_app(**options):
    return AgentApp({"model": ScriptedModel("done")} | options, Terminal())


def until_stopped(agent_thread):
    """For `play`: keeps the job going, with nothing to answer."""
    while True:
        agent_thread._agent.raise_if_stopped()
        time.sleep(0.01)


@contextlib.asynccontextmanager
async def using(size=(100, 30), **options):
    app = make_app(**options)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            yield User(pilot)
    finally:
        app.agent_thread.close()


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.talk = pilot, pilot.app, pilot.app.conversation

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def said(self):
        return self.talk.transcript.text

    async def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, f"The condition never held:\n{self.screen}"
            await asyncio.sleep(0.02)
        return value

    async def sees(self, *words):
        await self.until(lambda: all(each in self.screen for each in words))

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def enter(self, *texts):
        """Each is pasted into the field that has the focus, and followed by Enter."""
        for text in texts:
            await self.until(lambda: self.app.screen is not self.talk or self.talk.guard.listening)
            field = await self.until(lambda: self.app.focused)
            (getattr(field, "insert_text_at_cursor", None) or field.insert)(text)
            await self.press("enter")

    async def asked(self):
        await self.until(
            lambda: getattr(self.app.focused, "awake", False) and self.app.screen.guard.listening
        )

    async def answer(self, key):
        await self.asked()
        choices = self.app.focused
        await self.press(key)
        await self.until(lambda: self.app.focused is not choices)

    async def ready(self):
        await self.sees(" mode · ")

    async def idle(self):
        await self.until(lambda: not self.talk.busy)

    async def pictured(self):
        picture = self.app.screen.query_one(Picture)
        await self.pilot.pause()
        await self.until(
            lambda: picture._drawn and picture._drawn[1] == picture.size and not picture.drawing
        )
        await self.pilot.pause()

    def play(self, title, *script):
        """A job on the agent's thread that emits these events, and calls these with the approver.
        What the calls return is collected in the list that this returns."""
        answers = []

        def work(_):
            for item in script:
                if callable(item):
                    answers.append(item(self.app.agent_thread))
                else:
                    self.talk.post_message(Happened(item))

        self.talk.begin(title, work)
        return answers
