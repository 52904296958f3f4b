"""A library of 1,025 skills and goals for it, all written and labelled by a model.

Each skill has one wording and its inputs' examples, as a learned skill has. Recall was tuned on
the two tuning files; held_out.yaml is about other skills, and is only for measuring.
"""

import re
from pathlib import Path

import yaml

from desktop_agent.skills import library, writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text, Variable

_SLOT = re.compile(r"\$\{(\w+)=([^}]*)\}")


def read(name):
    return yaml.load(Path(__file__).with_name(f"{name}.yaml").read_text(), yaml.BaseLoader)


def write_library():
    """Into the data folder. Most of the applications aren't here, so the skills have no steps to
    speak of, and are never run."""
    library.own_folder().mkdir(parents=True, exist_ok=True)
    for title, tasks in read("library").items():
        app = re.sub(r"\W+", "-", title.lower())
        for key, said in tasks.items():
            runs = _SLOT.split(said)
            inputs = {name: Input(name, example=example) for name, example in _SLOT.findall(said)}
            parts = [Variable(run) if n % 3 else run for n, run in enumerate(runs) if n % 3 < 2]
            about = _SLOT.sub(lambda slot: slot[1].upper(), said)
            source = writing.source(about, app, [Text.of(*parts)], inputs, [s.Done()])
            (library.own_folder() / f"{app}-{key}.yaml").write_bytes(source)
