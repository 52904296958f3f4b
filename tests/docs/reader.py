"""Follows a guide as its reader would: saves its files, and types its commands at a terminal."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pexpect

from tests.support import ROOT
from tests.support.desk import headless

GUIDES = ROOT / "docs/guides"
_APPROVAL, _YES_OR_NO, _PAUSE = r"Stop the task \[esc\]", r"\[y/n\]", r"quit\? $"


class PracticeSite:
    def __init__(self, *options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        command = [sys.executable, GUIDES / "practice_site.py", "--port", str(self.port), *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout.readline().startswith("Open")

    def received(self):
        self._process.terminate()
        return re.findall(r"Site: (.*)", self._process.stdout.read())

    def close(self):
        with self._process:
            self._process.terminate()


class Reader:
    """In a guide, `sh` blocks are typed, with what an `answers` block has for a pause. A command
    must succeed, unless it ends in `# exits N`. Each line of a `text` block must have been shown."""

    def __init__(self, folder, port=8000, **variables):
        self._folder, self._port, self.shown = folder, port, ""
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self._env = headless() | {"PATH": path, "NO_COLOR": "1", "TERM": "dumb"} | variables

    def text(self, guide):
        return (GUIDES / guide).read_text().replace("localhost:8000", f"localhost:{self._port}")

    def blocks(self, guide, kind):
        return re.findall(rf"```{kind}\n(.*?)```", self.text(guide), re.DOTALL)

    def save_files(self, guide):
        files = re.findall(
            r"Save this as `(.*?)`:\n\n```\w+\n(.*?)```", self.text(guide), re.DOTALL
        )
        for name, content in files:
            (self._folder / name).write_text(content)

    def follow(self, guide):
        self.save_files(guide)
        answers = "".join(self.blocks(guide, "answers")).splitlines()
        for command in "".join(self.blocks(guide, "sh")).replace("\\\n", "").splitlines():
            self.type(command, answers)
        for line in "".join(self.blocks(guide, "text")).splitlines():
            assert line in self.shown

    def type(self, command, answers=()):
        terminal = pexpect.spawn(
            "bash",
            ["-c", command],
            cwd=self._folder,
            env=self._env,
            encoding="utf-8",
            dimensions=(50, 200),
            timeout=None,  # the test has a limit of its own
        )
        prompts = [_APPROVAL, _YES_OR_NO, _PAUSE, pexpect.EOF]
        while (prompt := prompts[terminal.expect(prompts)]) is not pexpect.EOF:
            self.shown += terminal.before
            terminal.send(f"{answers.pop(0)}\n" if prompt == _PAUSE else "y")
        self.shown += terminal.before
        terminal.close()
        assert terminal.exitstatus == int(command.partition("# exits ")[2] or 0), self.shown
