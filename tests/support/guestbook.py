"""A form on the desktop in memory, and a skill that adds a name to it, for tests of batches."""

import contextlib

from desktop_agent import Agent, Each
from tests.support.memory import Button, Field, MemoryDesktop, Toplevel

ADD = """\
inputs:
  name:
steps: |
  fill textbox "Name" with "${name}"
  click button "Add"
"""


class Guestbook:
    """`added` holds each name that was sent. `on_add` is called with it just after that."""

    def __init__(self, home):
        self.home, self.added, self.notices = home, [], []
        self.on_add = lambda name: None

    def run(self, skill, rows, **options):
        name = Field("Name")

        def add(_):
            self.added.append(name.value)
            self.on_add(name.value)

        def listen(event):
            if event.kind == "notice":
                self.notices.append(event.text)

        window = Toplevel("Guests", name, Button("Add", does=add))
        with MemoryDesktop(self.home, window).in_use(), Agent(yes=True, on_event=listen) as agent:
            return agent.run_skill(skill, each=Each(rows, **options))

    def interrupt(self, skill, rows, after, **options):
        """Runs until the name `after` has been sent, and is cut off within that row."""

        def cut_off(name):
            if name == after:
                raise KeyboardInterrupt

        with contextlib.ExitStack() as undo:
            undo.callback(setattr, self, "on_add", self.on_add)
            self.on_add = cut_off
            assert self.run(skill, rows, **options).status == "stopped"
