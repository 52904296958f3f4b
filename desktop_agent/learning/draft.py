"""A skill that has been written, and is not in the library yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from desktop_agent.skills import writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text


@dataclass(frozen=True)
class Draft:
    name: str
    description: str
    app: str
    wordings: Sequence[Text]
    inputs: Mapping[str, Input]
    steps: Sequence[s.Step]
    controls: set[int] = field(default_factory=set)  # see `standing.controls`
    constants: Sequence[str] = ()  # values and records that are the same in every run
    untried: Sequence[str] = ()  # steps that the run never took

    @property
    def source(self) -> bytes:
        remarks = [
            *(f"Always the same: {each}" for each in self.constants),
            *(f"Never tried: {each}" for each in self.untried),
        ]
        comments = "".join(f"# {printer.visible(remark)}\n" for remark in remarks)
        body = writing.source(self.description, self.app, self.wordings, self.inputs, self.steps)
        return comments.encode() + body
