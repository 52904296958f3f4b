"""What must not become a skill, or an input, or be dropped."""

from pathlib import Path

import pytest

from desktop_agent.agent.learn import detours
from desktop_agent.agent.learn.distil import distil
from desktop_agent.agent.learn.run_record import RunRecord
from desktop_agent.agent.replay import fixes
from desktop_agent.runner.trace import Moment, Trace
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps import parser, printer


def step(line):
    return parser.parse(line)[0]


def screen(*children, dialog=()):
    roots = [Element("window", "Main", children=list(children))]
    roots += [Element("dialog", "Ask", children=list(dialog))] * bool(dialog)
    return Snapshot(Window(1, "Main", "app", Box()), roots)


def learned(goal, *lines, elements=(), **ending):
    trace = Trace([*(Moment(step(line), None, elements) for line in lines), Moment()])
    return distil(RunRecord(goal, trace, Path("/home/me"), "app", **ending), str.istitle)


@pytest.mark.parametrize(
    ("goal", "lines", "inputs"),
    [
        (
            "Put 5 in B2 and double it in B3",
            ['fill cell "B2" with "5"', 'fill cell "B3" with "=B2*2"'],
            ["5", "B3"],
        ),
        (
            "Search for Ana and drop her",
            ['fill textbox with "Ana"', 'click link "Drop Ana Silva"'],
            [],
        ),
        ('Write "Save" and save it', ['fill textbox with "Save"', 'click button "Save"'], []),
    ],
)
def test_a_value_is_an_input_only_if_every_step_can_follow_it(goal, lines, inputs):
    assert [spec.example for spec in learned(goal, *lines).inputs.values()] == inputs


def test_a_file_given_by_its_whole_path_is_expected_there():
    lines = 'launch "app"', 'fill textbox with "/srv/out/a.txt"', 'click button "Save"'
    draft = learned("keep it in /srv/out/a.txt", *lines, made=[Path("/srv/out/a.txt")])
    assert printer.line(draft.steps[-1]) == 'expect file "${path}"'


def test_a_document_is_filled_only_while_it_is_as_empty_as_it_was():
    blank = Element("textbox", value="", states={"multiline"})
    draft = learned('note "milk"', 'fill textbox with "milk"', elements=(blank,))
    assert printer.line(draft.steps[0]) == 'expect textbox is "" within 0s'


@pytest.mark.parametrize(("button", "kept"), [("Close", 3), ("Cancel", 0)])
def test_settings_that_apply_at_once_are_no_detour(button, kept):
    main, dialog = screen(), screen(dialog=[Element("button", button)])
    lines = 'menu "Edit > Preferences"', 'check checkbox "Wrap"', 'press "escape"'
    moments = list(map(Moment, map(step, lines), (main, dialog, dialog)))
    assert len(detours.direct([*moments, Moment(None, main)])) == kept
    saving = [Moment(step(line), main) for line in ('menu "File > Save"', 'press "escape"')]
    assert len(detours.direct([*saving, Moment(None, main)])) == 2


@pytest.mark.parametrize("line", ['click button "Edit" in group "Ana"', 'menu "Row > Delete"'])
def test_a_repair_never_turns_to_another_record(line):
    now = screen(Element("group", "Bob", children=[Element("button", "Edit")]))
    scene = fixes.FailedStep(now, [("Sheet", "Delete")], [], [], None, set())
    assert fixes.possible(step(line), step(line), scene) == []
