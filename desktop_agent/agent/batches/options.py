"""The options of a batch."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

from desktop_agent.errors import BadInput
from desktop_agent.memory.batches import BatchRecord
from desktop_agent.skills.rows import STDIN, Hidden, Reading

MOST_WORKERS = 256


@dataclasses.dataclass(frozen=True)
class Each:
    """The rows to run a skill on, and how. Each field is an option of `skill run`."""

    rows: str | Path
    map: Mapping[str, str] = dataclasses.field(default_factory=dict)  # input: column
    out: str | Path | None = None
    key: str | None = None
    resume: bool = False
    restart: bool = False
    retry: Sequence[str] = ()
    keep_going: bool = False
    sheet: str | None = None
    encoding: str | None = None
    hidden: Hidden | None = None
    every_line: bool = False
    batch: int | None = None
    where: str | None = None
    only_new: bool = False
    settle: float = 0  # seconds for which a file must have been left alone
    workers: int | None = None
    ray: str | None = None


def check(each: Each) -> None:
    if (each.resume and each.restart) or (each.retry and not each.resume):
        raise BadInput("--retry goes with --resume, and --restart with neither.")
    if each.batch is not None and not each.resume:
        raise BadInput("--batch goes with --resume.")
    if each.only_new and each.restart:
        raise BadInput("--restart runs every row, so it does not go with --only-new.")
    if each.workers is not None and not 1 <= each.workers <= MOST_WORKERS:
        raise BadInput(f"--workers must be from 1 to {MOST_WORKERS}.")
    if each.ray and not each.workers:
        raise BadInput("--ray needs to know how many workers to start.", hint="Add: --workers N")


def reading(each: Each) -> Reading:
    return Reading(dict(each.map), each.sheet, each.encoding, each.hidden, each.every_line)


def resuming(record: BatchRecord, retry: Sequence[str]) -> Each:
    if Path(record.rows).name == STDIN.name:
        raise BadInput(
            f"Batch {record.number} had its rows from standard input.",
            hint=f"Pipe them in again, with: --each - --resume --batch {record.number}",
        )
    kept = {name: value for name, value in record.options.items() if name != "given"}
    return Each(record.rows, **kept, key=record.key, resume=True, retry=retry, batch=record.number)


def absolute(path: str | Path) -> Path:
    try:
        return Path(path).expanduser().absolute()
    except RuntimeError:
        raise BadInput(f"{path}: there is no user with the home {Path(path).parts[0]}") from None
