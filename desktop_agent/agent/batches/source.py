"""Where a batch's rows come from: a file, standard input, or the files that fit a pattern."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

from desktop_agent import paths
from desktop_agent.agent.batches import file_marks, options
from desktop_agent.agent.batches.options import Each
from desktop_agent.errors import AgentError, BadInput, Location, TaskFailed, require_utf8
from desktop_agent.runner import file_steps
from desktop_agent.runner.comparing import Comparisons
from desktop_agent.skills import rows, variables
from desktop_agent.skills.file import Skill
from desktop_agent.skills.rows import Row, Table
from desktop_agent.skills.variables import Variables
from desktop_agent.steps import syntax as s
from desktop_agent.steps import values
from desktop_agent.steps.line import LineParser
from desktop_agent.steps.text import Text
from desktop_agent.steps.typed import Cells, meaning_of, simplified
from desktop_agent.store import Store


def is_pattern(each: Each) -> bool:
    return "*" in str(each.rows) and not options.absolute(each.rows).is_file()


def read(skill: Skill, each: Each, store: Store, home: Path) -> Table:
    if is_pattern(each):
        table = _files(skill, each, store, home)
    else:
        path = rows.STDIN if str(each.rows) == "-" else options.absolute(each.rows)
        table = rows.read(path, skill, options.reading(each))
    return _chosen(table, skill, each.where, home) if each.where else table


def file_input(skill: Skill, mapping: Mapping[str, str]) -> str:
    """The input that takes the file, where each file is a row."""
    variables.check_names(skill, mapping)
    takers = list(mapping) or [name for name, spec in skill.inputs.items() if spec.type == "path"]
    required = [name for name in takers if skill.inputs[name].default is None]
    if len(takers := required or takers) != 1:
        raise BadInput(
            f"It is not clear which input of {skill.name} takes the file.",
            hint="Name it: --map INPUT=file",
        )
    return takers[0]


def fitting(pattern: Path) -> tuple[Path, set[str]]:
    """The pattern with the links in its folders followed, and the files that fit it."""
    folder = next(above for above in pattern.parents if "*" not in str(above))
    rest, folder = pattern.relative_to(folder), folder.resolve()
    try:
        return folder / rest, set(map(str, file_steps.fitting(folder, str(rest).split("*"))))
    except OSError as error:
        raise BadInput(f"{folder} can't be read: {error.strerror}") from None
    except TaskFailed as error:
        raise BadInput(error.message) from None


def _files(skill: Skill, each: Each, store: Store, home: Path) -> Table:
    """A skill may move its files away. On a resume, those that have run are still its rows."""
    taker = file_input(skill, each.map)
    pattern, found = fitting(paths.expand(str(each.rows), home))
    if each.settle:
        found = file_marks.settled(found, each.settle)
    if each.resume:
        last = "(SELECT max(id) FROM batches WHERE file = ?2 AND skill = ?3)"
        query = (
            f"SELECT file FROM batch_rows WHERE batch = coalesce(?1, {last}) "
            "AND file NOT NULL AND (acted OR status = 'done')"
        )
        found |= {path for (path,) in store.query(query, each.batch, str(pattern), str(skill.path))}
    for path in found:
        require_utf8(path, "The name of a file")
    listed = [Row(line, [path]) for line, path in enumerate(sorted(found), 1)]
    return Table(pattern, ["file"], rows=listed, columns={taker: 0}, of_files=True)


def _chosen(table: Table, skill: Skill, where: str, home: Path) -> Table:
    parser = LineParser(where, Location("--where", 1, 1, where))
    try:
        test = s.If(parser.condition())
    except BadInput as error:
        error.hint = """A column is a variable in quotes: --where '"${amount}" > 100'"""
        raise
    if parser.next.kind != "end":
        raise parser.expected("the end of the condition")
    kept = []
    for row in table.rows:
        try:
            bound = _variables(test, table, row, skill, home).bound(test)
            if Comparisons().holds(bound.condition):
                kept.append(row)
        except AgentError as error:
            where_it_is = f"--where, on {table.path.name}:{row.line}"
            raise BadInput(f"{where_it_is}: {error.message}", hint=error.hint) from None
    return dataclasses.replace(table, rows=kept, left_out=len(table.rows) - len(kept))


def _variables(test: s.If, table: Table, row: Row, skill: Skill, home: Path) -> Variables:
    """Each is an input that has a column, with its type, or else a column."""
    cells, found = meaning_of(table.cells(row)), Variables()
    assert isinstance(cells, Cells)
    inputs = {simplified(name): name for name in table.columns}
    for variable in s.variables(test):
        name = values.split_format(variable.name)[0].partition(".")[0]
        if name in values.DAYS or name in s.assigned(test):
            continue
        if own := inputs.get(simplified(name)):
            value = row.value(table.columns[own])
            spec = skill.inputs[own]
            found.values[name] = variables.converted(value, spec, home) if value.parts else Text()
        else:
            found.values[name] = cells.under(name)
    return found
