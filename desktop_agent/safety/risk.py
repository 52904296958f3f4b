"""Decides a step's risks from its elements, their surroundings and its values."""

import re

from desktop_agent import paths
from desktop_agent.safety import effects, labels, words
from desktop_agent.safety.intent import Intent
from desktop_agent.screen.element import CONTAINERS, FIELDS, Element
from desktop_agent.steps import syntax as s


def classify(intent: Intent) -> set[str]:
    """The kinds of risk, as named in words.toml."""
    step = intent.step
    if intent.files or isinstance(step, s.FileAction):
        return set(intent.file_risks) | ({"command"} if _plants_a_program(intent) else set())
    if isinstance(step, s.CloseWindow) and not intent.elements:
        return {"close", "discard"} if step.discarding else {"close"}
    if isinstance(step, s.GoTo):
        return set()
    if isinstance(step, s.Launch):
        program = intent.program
        shell = program and (not program.graphical or "TerminalEmulator" in program.about)
        script = re.match(r"\s*(javascript|data):", str(intent.text), re.I)
        return {"command"} if shell or script else set()
    if isinstance(step, s.ReadTable):
        return {"overwrite"} if intent.replaces_file else set()
    if isinstance(step, s.OnlySelects) or (isinstance(step, s.Click) and step.kind == "hover"):
        return set()
    risks = _of_keys(intent) if isinstance(step, s.ByKeys) else _of_pointer(intent)
    if intent.replaces_file:
        risks.add("overwrite")
    risks = risks.union(*map(_of_activating, intent.activates))
    if intent.window and words.runs_commands(intent.window):
        risks.add("command")
    return risks | {"command" for element in intent.elements if "terminal" in element.states}


def _plants_a_program(intent: Intent) -> bool:
    """Shells and desktops run what they find in hidden files and folders, such as ~/.bashrc."""
    if not intent.by_model or not isinstance(intent.step, s.FileAction) or not intent.files:
        return False
    written = intent.files[-1]
    sandbox = paths.sandbox_home().resolve()  # which itself may lie in a hidden folder
    parts = written.relative_to(sandbox).parts if written.is_relative_to(sandbox) else written.parts
    return written.suffix == ".desktop" or any(part.startswith(".") for part in parts)


def _of_pointer(intent: Intent) -> set[str]:
    step = intent.step
    if isinstance(step, s.Click) and step.kind == "right-click":
        return {"blind"} if isinstance(step.target, s.Point) else set()
    spots = [getattr(step, field, None) for field in ("target", "to")]
    risks = {"blind" for spot in spots if isinstance(spot, s.Point)}
    if isinstance(step, s.Menu | s.Select):
        chosen = step.path[-1] if isinstance(step, s.Menu) else step.option
        risks.update(*(labels.risks(str(name)) for name in chosen))
    return risks.union(*map(_of_activating, intent.elements))


def _of_activating(element: Element) -> set[str]:
    control = next((e for e in element.ancestors() if e.role in ("button", "link")), element)
    if control.role in (*FIELDS, "tab", "menu") or control.within("sheet"):
        return set()
    label = f"{control.alias} {control.name} {element.words}".strip()
    if not label or "swatch" in control.states:
        return {"blind"}
    if words.DECLINING.match(control.name):
        return set()
    risks = labels.risks(label).union(*map(labels.risks, element.tile))
    if not risks and words.AGREEING.search(label) and (around := _question(control)):
        said = [around.name, *(e.words for e in around.walk() if e.role == "text")]
        return labels.risks(" ".join(said))
    return risks


def _question(control: Element) -> Element | None:
    """What an OK agrees to: its dialog or, on a page with little on it, the page."""
    for outer in control.ancestors():
        if outer.role == "dialog":
            return outer
        if "page" in outer.states or "opaque" in outer.states:
            return outer if sum(e.role not in CONTAINERS for e in outer.walk()) <= 25 else None
    return None


def _of_keys(intent: Intent) -> set[str]:
    """What keys mean by themselves, apart from the controls that they set off."""
    focus = next(iter(intent.elements), None)
    risks: set[str] = set()
    if isinstance(intent.step, s.Press):
        for chord in intent.chords:
            if kind := words.SHORTCUTS.get(str(chord)):
                risks.add(kind)
            elif chord.key == "delete" and not effects.takes_text(focus):
                risks.add("delete")
    elif (focus and "password" in focus.states) or any(v.secret for v in intent.text.variables):
        risks.add("password")
    if any(re.match(r"\s*javascript:", t, re.I) for t in (str(intent.text), *intent.submitted)):
        risks.add("command")
    unreadable = intent.snapshot and "opaque" in intent.snapshot.roots[-1].states
    if unreadable and intent.presses_enter and not effects.takes_text(focus):
        risks.add("blind")
    # A browser's only dialog with no tree is the one for files. Another program's may be anything.
    if unreadable and isinstance(intent.step, s.ChooseFile) and not intent.frames:
        risks.add("blind")
    return risks
