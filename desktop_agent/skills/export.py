"""Writes a skill as an Agent Skills folder: SKILL.md, and the skill files that it runs."""

import re
import shlex
import unicodedata
from pathlib import Path

import yaml

from desktop_agent.errors import BadInput
from desktop_agent.skills.file import Input, Skill
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer

_LONGEST_NAME, _LONGEST_DESCRIPTION = 64, 1024  # the format's limits
_RESULT = """\
The last line of the output is a JSON object. Its `status` is done, failed, refused or stopped, and
`error` says why. `verified` is true only if the outcome was seen on the screen or on disk.

It moves the user's mouse and presses keys. With no terminal to ask at, it is refused (exit status
3) until the user has read it and run `desktop-agent skill trust {file}`. Don't trust
it or add `--yes` on their behalf. After a failure some steps may have run, so look before you run
it again: `desktop-agent look`."""


def write(program: Program, parent: Path, *, force: bool) -> Path:
    files = _files(program)
    folder = parent / _name(program.skill)
    if folder.exists() and not force:
        raise BadInput(f"{folder} exists.", hint="Add --force to write over it, or choose --out.")
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        (folder / "scripts" / name).write_bytes(source)
    (folder / "SKILL.md").write_text(_page(program, folder.name), "utf-8")
    return folder


def _name(skill: Skill) -> str:
    plain = unicodedata.normalize("NFKD", skill.name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_NAME].strip("-") or "desktop-skill"


def _files(program: Program) -> dict[str, bytes]:
    """Side by side, which is where `use` looks first."""
    files = {program.skill.path.name: program.skill.source}
    for written, used in program.used.items():
        if written not in (used.skill.name, used.skill.path.name):
            raise BadInput(
                f"{program.skill.name} uses {written} by its path, which would not travel with it.",
                hint=f"Put it beside the file or in your library, and write: use {used.skill.name}",
            )
        for name, source in _files(used).items():
            if files.setdefault(name, source) != source:
                raise BadInput(f"Two different skills that it needs are both called {name}.")
    return files


def _page(program: Program, name: str) -> str:
    skill = program.skill
    what = " ".join((skill.description or f"The desktop task {skill.name}").split()).rstrip(".")
    where = f" in {skill.app}" if skill.app else ""
    when = f". Use it when the user wants this done{where} on their own desktop."
    head = {
        "name": name,
        "description": what[: _LONGEST_DESCRIPTION - len(when)] + when,
        "compatibility": f"Needs the desktop-agent command and {skill.app or 'a desktop'}.",
    }
    file = shlex.quote(f"scripts/{skill.path.name}")
    required = [f"{n}='…'" for n, spec in skill.inputs.items() if spec.default is None]
    command = " ".join(["desktop-agent skill run", file, *required, "--json"])
    steps = printer.lines((*skill.setup, *skill.steps))
    parts = [
        f"---\n{yaml.safe_dump(head, sort_keys=False, allow_unicode=True, width=2000)}---",
        f"# {name}",
        f"{what}. Run this, with the file's path taken from this folder:",
        f"```sh\n{command}\n```",
        "\n".join(["Inputs, each given as `name=value`:\n", *map(_input, skill.inputs.values())])
        * bool(skill.inputs),
        f"Its `outputs` hold: {', '.join(program.outputs)}." if program.outputs else "",
        _RESULT.format(file=file),
        "Its steps, for reference:",
        "\n".join(f"    {line}" for line in steps),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _input(spec: Input) -> str:
    need = "required" if spec.default is None else f"default {printer.quote(spec.default)}"
    about = ", ".join(filter(None, (spec.kind, need)))
    return f"- `{spec.name}` ({about}) {' '.join(spec.description.split())}".rstrip()
