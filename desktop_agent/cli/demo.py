"""`desktop-agent demo`: the local model does a task in a sandbox, and the disk is the judge."""

import random
import shutil
import tempfile
from pathlib import Path

from desktop_agent import paths
from desktop_agent.agent.agent import Agent
from desktop_agent.cli import output
from desktop_agent.cli.running import execute
from desktop_agent.errors import NotReady
from desktop_agent.events import Result

_THINGS = ("ferry", "parcel", "lecture", "concert", "train")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


def show(model: str | None, as_json: bool) -> int:
    if not shutil.which("mousepad"):
        raise NotReady("The demo uses the Mousepad editor.", hint="Run: sudo apt install mousepad")
    thing = random.choice(_THINGS)
    sentence = f"The {thing} is on {random.choice(_DAYS)} at {random.randint(2, 11)}."
    goal = f'Open Mousepad, write "{sentence}" and save it as {thing}.txt'
    picture = paths.private(paths.data()) / "demo.png"
    output.say(f"On a private desktop, with every step approved:\n{goal}\n", output.BOLD)

    def work(agent: Agent) -> Result:
        result = agent.run(goal)
        agent.look(screenshot=picture)
        return result

    with tempfile.TemporaryDirectory(prefix="demo-") as home:
        result = execute(work, as_json, model=model, yes=True, sandbox_home=home)
        saved = Path(home, f"{thing}.txt")
        content = saved.read_text("utf-8", errors="replace").strip() if saved.is_file() else None
    if not result.run or result.status == "stopped":
        return result.exit_status
    found = "was not saved" if content is None else f'holds "{content}"'
    output.say(
        f"Checked on disk: {saved.name} {found}",
        output.GREEN if content == sentence else output.RED,
    )
    output.say(f"Screenshot: {picture}")
    return result.exit_status or int(content != sentence)
