"""What a skill can do, as far as its steps tell, for somebody who did not write it."""

from collections.abc import Iterator

from desktop_agent.safety import labels
from desktop_agent.safety.words import RISKS, SHORTCUTS
from desktop_agent.skills.program import Program
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s


def of(linked: Program) -> dict[str, list[str]]:
    """For each kind of thing that it does, what it does that to."""
    found: dict[str, list[str]] = {}
    inputs = linked.skill.inputs.values()
    secrets = [
        ("enters the secret", str(i.default or i.name)) for i in inputs if i.type == "secret"
    ]
    for kind, what in (*secrets, *(power for step in linked.walk() for power in _of_step(step))):
        if what not in found.setdefault(kind, []):
            found[kind].append(what)
    return found


def _of_step(step: s.Step) -> Iterator[tuple[str, str]]:
    for variable in s.variables(step):
        if variable.secret:
            yield "enters the secret", variable.secret
    match step:
        case s.Launch(app, argument):
            yield "starts", str(app)
            if argument:
                yield "opens", str(argument)
        case s.GoTo(address):
            yield "opens", str(address)
        case s.ReadFile(path) | s.For(source=s.Rows(path) | s.Files(path)):
            yield "reads", str(path)
        case s.Write(path=path) | s.WriteRow(path=path) | s.ReadTable(path=path):
            yield "writes", str(path)
        case s.MakeFolder(path):
            yield "writes", str(path)
        case s.MoveFile(path, to) | s.CopyFile(path, to):
            yield "moves" if isinstance(step, s.MoveFile) else "copies", f"{path} to {to}"
        case s.TrashFile(path):
            yield "trashes", str(path)
        case s.ChooseFile(path):
            yield "gives an application the file", str(path)
        case s.Delegate(goal):
            yield "lets a model operate the desktop", str(goal)
        case s.Infer(question):
            yield "asks a model", str(question)
    if isinstance(step, s.ByKeys):
        yield "uses", "the keyboard"
    elif isinstance(step, s.ByPointer):
        yield "uses", "the mouse"
    for kind in _risks(step):
        yield RISKS[kind].why, printer.line(step)


def _risks(step: s.Step) -> set[str]:
    if isinstance(step, s.Press):
        return set(filter(None, [SHORTCUTS.get(str(step.keys).replace("mod", "ctrl"))]))
    if isinstance(step, s.Click | s.Menu):
        return {kind for text in s.texts(step) for kind in labels.listed(str(text))}
    return set()
