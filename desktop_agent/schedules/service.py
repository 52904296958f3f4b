"""Has the system start `serve` for the user: systemd, launchd or the Task Scheduler."""

import getpass
import os
import plistlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import platformdirs

from desktop_agent import paths
from desktop_agent.errors import NotReady

_NAME = "desktop-agent"
_KEPT = ("PATH", "LANG", "DESKTOP_AGENT_MODELS")  # a service gets little of a shell's environment


@dataclass(frozen=True)
class Service:
    file: Path
    content: bytes
    start: list[list[str]]  # commands
    stop: list[list[str]]
    log: str  # where what it prints goes
    advice: str = ""


def of_this_system() -> Service:
    command = [sys.executable, "-P", "-m", "desktop_agent", "serve", "--data", str(paths.data())]
    variables = {name: os.environ[name] for name in _KEPT if name in os.environ}
    if sys.platform == "darwin":
        service = launchd(command, variables, os.getuid())
    elif sys.platform == "win32":
        service = task_scheduler(command, f"{os.environ['USERDOMAIN']}\\{getpass.getuser()}")
    else:
        service = systemd(command, variables)
    return service


def systemd(command: list[str], variables: dict[str, str]) -> Service:
    def quoted(word: str) -> str:
        for sign, written in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("\n", "\\n")):
            word = word.replace(sign, written)
        return f'"{word}"'

    program, *arguments = map(quoted, command)
    lines = [
        "[Unit]",
        "Description=The schedules of desktop-agent",
        "[Service]",
        f"ExecStart={program} {' '.join(arguments).replace('$', '$$')}",
        *(f"Environment={quoted(f'{name}={value}')}" for name, value in variables.items()),
        "Restart=on-failure",
        "RestartSec=10",
        "KillMode=mixed",  # it closes its sandbox itself, so that a browser keeps its logins
        "[Install]",
        "WantedBy=default.target",
    ]
    control, unit = ["systemctl", "--user"], f"{_NAME}.service"
    return Service(
        platformdirs.user_config_path("systemd") / "user" / unit,
        os.fsencode("\n".join(lines) + "\n"),
        [[*control, "daemon-reload"], [*control, "enable", unit], [*control, "restart", unit]],
        [[*control, "disable", "--now", unit]],
        f"journalctl --user -u {_NAME}",
        f"To have it run while you are logged out: loginctl enable-linger {getpass.getuser()}",
    )


def launchd(command: list[str], variables: dict[str, str], user: int) -> Service:
    file, log = Path.home() / f"Library/LaunchAgents/{_NAME}.plist", paths.data() / "serve.log"
    settings = {
        "Label": _NAME,
        "ProgramArguments": [*command, "--log", str(log)],
        "EnvironmentVariables": variables,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
    }
    start = [["launchctl", "bootstrap", f"gui/{user}", str(file)]]
    stop = [["launchctl", "bootout", f"gui/{user}/{_NAME}"]]
    return Service(file, plistlib.dumps(settings), start, stop, str(log))


def task_scheduler(command: list[str], user: str) -> Service:
    """By default a task ends after three days, and when the machine is unplugged."""
    file, log = paths.data() / "serve-task.xml", paths.data() / "serve.log"
    windowless = command[0].removesuffix("python.exe") + "pythonw.exe"
    arguments = subprocess.list2cmdline([*command[1:], "--log", str(log)])
    task = f"""<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{escape(user)}</UserId></LogonTrigger></Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <RestartOnFailure><Interval>PT1M</Interval><Count>10</Count></RestartOnFailure>
  </Settings>
  <Actions><Exec>
    <Command>{escape(windowless)}</Command><Arguments>{escape(arguments)}</Arguments>
  </Exec></Actions>
</Task>
"""
    named = ["/TN", _NAME]
    start = [["schtasks", "/Create", "/F", *named, "/XML", str(file)], ["schtasks", "/Run", *named]]
    stop = [["schtasks", "/End", *named], ["schtasks", "/Delete", "/F", *named]]
    return Service(file, task.encode("utf-16"), start, stop, str(log))


def install(service: Service) -> None:
    """One that is there already is replaced, and started again."""
    remove(service)
    service.file.parent.mkdir(parents=True, exist_ok=True)
    paths.write_atomically(service.file, service.content)
    for command in service.start:
        if problem := _failure_of(command):
            service.file.unlink()
            raise NotReady(
                f"The service could not be set up: {problem}",
                hint="Have this started at login in another way: desktop-agent serve",
            )


def remove(service: Service) -> bool:
    """False if there was none. The system may not know of one whose file is there."""
    if not service.file.exists():
        return False
    for command in service.stop:
        _failure_of(command)
    service.file.unlink(missing_ok=True)
    return True


def _failure_of(command: list[str]) -> str | None:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
    except FileNotFoundError:
        return f"there is no {command[0]}."
    return (done.stderr.strip() or f"{command[0]} failed.") if done.returncode else None
