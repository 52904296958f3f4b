"""A library of 1,025 skills and goals for it, all written and labelled by a model.

Each skill has one wording and its inputs' examples, as a learned skill has. Recall was tuned on
the tuning files; held_out.yaml is about other skills, and is only for measuring.
"""

import re
from pathlib import Path

import yaml

from desktop_agent.skills import library, writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_SLOT = re.compile(r"\$\{(\w+)=?([^}]*)\}")


def read(name):
    return yaml.load(Path(__file__).with_name(f"{name}.yaml").read_text(), yaml.BaseLoader)


def write_library(part):
    """The skills for a file of goals, into the data folder: its own, or else the large library.
    Most of the applications aren't here, so the skills have no real steps and are never run."""
    if own := read(part).get("skills"):
        for name, skill in own.items():
            _write(name, skill["app"], skill["description"], skill["goals"])
        return
    for title, tasks in read("library").items():
        app = re.sub(r"\W+", "-", title.lower())
        for key, said in tasks.items():
            about = _SLOT.sub(lambda slot: slot[1].upper(), said)
            _write(f"{app}-{key}", app, about, [said])


def _write(name, app, description, wordings):
    """The first wording gives each input's example."""
    inputs = {key: Input(key, example=example) for key, example in _SLOT.findall(wordings[0])}
    goals = [
        Text.of(*(Variable(run) if n % 3 else run for n, run in enumerate(runs) if n % 3 < 2))
        for runs in map(_SLOT.split, wordings)
    ]
    library.own_folder().mkdir(parents=True, exist_ok=True)
    source = writing.source(description, app, goals, inputs, [s.Done()])
    (library.own_folder() / f"{name}.yaml").write_bytes(source)
