"""A run's folder: what it was run with, and a file for each finished episode."""

import json
import os
import platform
import subprocess
from pathlib import Path

import psutil

from benchmarks import harness
from desktop_agent import BadInput, paths


class Results:
    def __init__(self, name):
        self.folder = harness.RESULTS / "tasks" / name

    def begin(self, **settings):
        """A run goes on only with the settings that it began with."""
        earlier = self.load("run")
        if not earlier:
            machine = f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB"
            self.save("run", {"settings": settings, "machine": f"{machine}, {platform.machine()}"})
        elif earlier["settings"] != settings:
            raise BadInput(
                f'The run "{self.folder.name}" began with {json.dumps(earlier["settings"])}.',
                hint="Give the same options to go on with it, or another --name.",
            )

    def load(self, name):
        file = self.folder / f"{name}.json"
        return json.loads(file.read_text()) if file.exists() else None

    def save(self, name, content):
        file = self.folder / f"{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        paths.write_atomically(file, json.dumps(content, indent=1, ensure_ascii=False).encode())

    def has(self, episode):
        return self.load(_name(episode)) is not None

    def add(self, episode, record):
        self.save(_name(episode), record)

    def records(self):
        return [
            json.loads(file.read_text()) for file in sorted(self.folder.glob("episodes/*.json"))
        ]


def _name(episode):
    return f"episodes/{episode.suite}.{episode.mode}.{episode.task}.{episode.seed}"


def commit():
    describe = ("git", "describe", "--always", "--dirty")
    done = subprocess.run(describe, cwd=Path(__file__).parent, capture_output=True, text=True)
    return done.stdout.strip()
