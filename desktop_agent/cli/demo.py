"""`desktop-agent demo`: the model does a task once, and then its skill does it with no model.

The disk is the judge. The skill goes into a library that is thrown away.
"""

import random
import shutil
import sys
from pathlib import Path

from desktop_agent import paths
from desktop_agent.agent.api import Agent
from desktop_agent.cli import output, scratch
from desktop_agent.cli.running import execute
from desktop_agent.desktop import sandbox
from desktop_agent.errors import NotReady, Refused
from desktop_agent.events import Result

_THINGS = ("ferry", "parcel", "lecture", "concert", "train")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
_EDITOR = {"darwin": "TextEdit", "win32": "Notepad"}.get(sys.platform, "Mousepad")


def has_sandbox() -> bool:
    """Without one, the user must agree to the use of their own desktop."""
    if sys.platform == "linux" and not shutil.which("mousepad"):
        raise NotReady("The demo uses the Mousepad editor.", hint="Run: sudo apt install mousepad")
    try:
        sandbox.require()
    except NotReady:
        if not (sys.stdin and sys.stdin.isatty()):
            raise
        from desktop_agent.cli.prompt import TerminalApprover

        question = "There is no private desktop here. Use yours, with its mouse and keys? [y/N]"
        if TerminalApprover().ask(question, False).strip().lower() not in ("y", "yes"):
            raise Refused("The demo was not run.") from None
        return False
    return True


def show_a_skill(*, private: bool) -> int:
    """A bundled one, which needs no model. Those are written for Linux's applications."""
    if sys.platform != "linux":
        return 0
    inputs = {"text": "Hello from desktop-agent.", "filename": "hello.txt"}
    output.say("\nA skill that comes with it writes a note, with no model:\n", output.BOLD)
    with scratch.data_folder() as home:
        where = {"yes": True, "sandbox_home": home} if private else {"mode": "ask"}
        inputs["folder"], saved = str(home), home / inputs["filename"]
        result = execute(lambda agent: agent.run_skill("write-note", inputs), False, **where)
        return result.exit_status or int(not _holds(saved, inputs["text"]))


def _holds(saved: Path, sentence: str) -> bool:
    content = saved.read_text("utf-8", errors="replace").strip() if saved.is_file() else None
    found = "was not saved" if content is None else f'holds "{content}"'
    colour = output.GREEN if content == sentence else output.RED
    output.say(f"Checked on disk: {saved.name} {found}", colour)
    return content == sentence


def show(model: str | None, as_json: bool, *, private: bool) -> int:
    picture = paths.private(paths.data()) / "demo.png"
    results: list[Result] = []
    right: list[bool] = []

    def task(agent: Agent, thing: str) -> None:
        sentence = f"The {thing} is on {random.choice(_DAYS)} at {random.randint(2, 11)}."
        saved = home / f"{thing}.txt"
        goal = f'Open {_EDITOR}, write "{sentence}" and save it as {saved.name}'
        if not private:  # some editors begin with a file chooser, or save new files as rich text
            saved.touch()
            goal = f'Open "{saved}" in {_EDITOR}, write "{sentence}" and save it'
        heading = "Again, with other values" if results else "The first time, the model plans"
        output.say(f"\n{heading}:\n{goal}\n", output.BOLD)
        results.append(agent.run(goal, skills=bool(results)))
        right.append(_holds(saved, sentence))

    def work(agent: Agent) -> Result:
        for thing in random.sample(_THINGS, 2):
            if all(right) and all(result.ok for result in results):
                task(agent, thing)
        if private:
            agent.look(screenshot=picture)
            output.say(f"Screenshot: {picture}")
        return results[-1]

    with scratch.data_folder() as home:
        where = {"yes": True, "sandbox_home": home} if private else {"mode": "ask"}
        last = execute(work, as_json, model=model, **where)
    if last.exit_status or right != [True, True]:
        return last.exit_status or 1
    for label, result in zip(("First run", "Second run"), results, strict=True):
        output.say(
            f"{label}: {result.seconds:.1f} s, {result.model_calls} model calls", output.BOLD
        )
    return int(bool(last.model_calls))
