"""What every worker of a batch is told at its start."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from desktop_agent import paths
from desktop_agent.agent.batches.batch import Batch
from desktop_agent.agent.batches.workers.messages import Orders
from desktop_agent.agent.session import Session
from desktop_agent.config import ModelSettings
from desktop_agent.desktop.sandbox import profiles
from desktop_agent.safety.gate import Gate
from desktop_agent.skills.program import Program
from desktop_agent.steps import syntax as s


@contextlib.contextmanager
def written(batch: Batch, session: Session, gate: Gate) -> Iterator[Orders]:
    program, home = batch.program, paths.private(session.home)
    settings = {"mode": session.mode or session.config.mode, "escalation": ModelSettings()}
    with tempfile.NamedTemporaryFile(dir=home, prefix=".workers-") as witness:
        yield Orders(
            program,
            batch.frame(batch.due[0]).variables,
            session.config.model_copy(update=settings),
            session.yes,
            gate.trusted,
            gate.attended,
            gate.approved,
            session.secrets.all(),
            profiles.packed(home) if program.needs_screen else b"",
            Path(witness.name),
            batch.table.of_files or _names_files(program),
            Path.cwd(),
        )


def _names_files(program: Program) -> bool:
    def names_one(step: s.Step) -> bool:
        if isinstance(step, s.Expect | s.If | s.While):
            return any(isinstance(clause, s.File) for clause in s.clauses(step.condition))
        if isinstance(step, s.For):
            return isinstance(step.source, s.Rows | s.Files)
        return isinstance(step, s.FileAction | s.ReadFile | s.ChooseFile | s.ReadTable)

    has_a_path = any(spec.type == "path" for spec in program.skill.inputs.values())
    return has_a_path or any(map(names_one, program.walk()))
