import shlex

import pytest
import typer.main
from typer.testing import CliRunner

from desktop_agent.cli.main import app


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_shows_examples_that_it_accepts(name):
    shown = CliRunner().invoke(app, [*name.split(), "--help"]).output
    examples = shown.partition("For example:\n")[2].splitlines()
    assert examples
    for example in examples:
        arguments = example.strip().removeprefix(f"desktop-agent {name}").partition(" > ")[0]
        COMMANDS[name].make_context(name, shlex.split(arguments))  # raises at bad usage
