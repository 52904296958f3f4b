"""A skill that has been written, and is not in the library yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from desktop_agent.skills import writing
from desktop_agent.skills.file import Input
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

REMARKS = ("Always the same", "Never tried")  # how the comments at the top of its file begin


@dataclass(frozen=True)
class Draft:
    name: str
    description: str
    app: str
    wordings: Sequence[Text]
    inputs: Mapping[str, Input]
    steps: Sequence[s.Step]
    controls: set[int] = field(default_factory=set)  # see `track_record.controls`
    constants: Sequence[str] = ()  # values and records that are the same in every run
    untried: Sequence[str] = ()  # steps that the run never took

    @property
    def source(self) -> bytes:
        labelled = zip(REMARKS, (self.constants, self.untried), strict=True)
        remarks = [f"{label}: {each}" for label, items in labelled for each in items]
        comments = "".join(f"# {printer.visible(remark)}\n" for remark in remarks)
        body = writing.source(self.description, self.app, self.wordings, self.inputs, self.steps)
        return comments.encode() + body
