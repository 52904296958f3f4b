"""The commands that start with a slash: what they are, and how they are completed."""

from typing import NamedTuple

from desktop_agent.errors import BadInput, suggest
from desktop_agent.tui.widgets.composer import Completion
from desktop_agent.tui.widgets.status import MODES

THEMES = {"dark": "light on dark", "light": "dark on light", "auto": "as the terminal is"}


class Command(NamedTuple):
    """`Controls` has a method of the command's name, which takes its argument."""

    about: str
    argument: str = ""  # in brackets if it may be left out
    key: str = ""


COMMANDS = {
    "look": Command("List what the agent sees", key="ctrl+l"),
    "skills": Command("Browse, run and edit skills", key="ctrl+s"),
    "runs": Command("Browse past runs, with their pictures", key="ctrl+r"),
    "do": Command('Run a step, such as: click button "Save"', "STEP"),
    "run": Command("Run a skill", "SKILL"),
    "debug": Command("Run a skill step by step", "SKILL"),
    "batches": Command("Browse batches and their failed rows, and resume one"),
    "schedules": Command("List the schedules, with their last and next runs"),
    "record": Command("Make a skill from what you do by hand", "NAME"),
    "learn": Command("Turn the last run into a skill"),
    "find": Command("Search the maps for a setting or a command", "WORDS"),
    "explore": Command("Map an application's menus and dialogs", "APP"),
    "new": Command("Start a new conversation"),
    "mode": Command("Choose when the agent asks", "MODE"),
    "model": Command("Choose the model", "[SPEC]"),
    "sandbox": Command("Switch between your desktop and a private one"),
    "picture": Command("Show or hide the working window", key="ctrl+o"),
    "theme": Command("Choose the colours", "THEME"),
    "doctor": Command("Check this machine"),
    "help": Command("Show the keys"),
    "quit": Command("Leave", key="ctrl+q"),
}


def is_command(line: str) -> bool:
    """A goal may start with a path."""
    return line.startswith("/") and "/" not in line.split()[0][1:]


def parse(line: str) -> tuple[str, list[str]]:
    """The command's name, and its argument if it has one."""
    name, argument = [*line[1:].split(None, 1), "", ""][:2]
    if not (command := COMMANDS.get(name)):
        hint = suggest(f"/{name}", (f"/{each}" for each in COMMANDS))
        raise BadInput(f"There is no command /{name}.", hint=hint or "Type / to list them.")
    needed = command.argument.isalpha()
    if (needed and not argument) or (argument and not command.argument):
        raise BadInput(f"Write it as: /{name} {command.argument}".strip())
    return name, [argument] if argument else []


def complete(line: str, skills: dict[str, str]) -> list[Completion]:
    if not is_command(line) or "\n" in line:
        return []
    name, space, start = line[1:].partition(" ")
    if not space:
        return [_offered(each) for each in _fitting(list(COMMANDS), name)]
    modes = {mode: f"The agent {about}" for mode, (about, _) in MODES.items()}
    values = {"mode": modes, "theme": THEMES, "run": skills, "debug": skills}.get(name, {})
    return [Completion(f"/{name} {v}", v, values[v]) for v in _fitting(list(values), start)]


def _offered(name: str) -> Completion:
    about, argument, _ = COMMANDS[name]
    return Completion(
        f"/{name}" + (" " if argument.isalpha() else ""), f"/{name} {argument}", about
    )


def _fitting(words: list[str], typed: str) -> list[str]:
    fitting = (word for word in words if typed in word)
    return sorted(fitting, key=lambda word: (word != typed, not word.startswith(typed)))
