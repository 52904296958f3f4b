"""Reading and checking skill files, and the upkeep of the library. None of this needs a desktop."""

import json
import re
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

from desktop_agent import Agent, paths
from desktop_agent.errors import BadInput
from desktop_agent.skills import file, program
from desktop_agent.steps import printer
from desktop_agent.steps.parser import parse
from tests.support import ROOT
from tests.support.desk import cli, events, headless

BROKEN = sorted((ROOT / "tests/skills/broken").glob("*.yaml"))
GOOD = 'description: One.\n# my comment\nsteps: |\n  press "enter"  # go\n'


@pytest.mark.parametrize("path", BROKEN, ids=lambda path: path.stem)
def test_a_broken_file_gets_the_messages_that_it_lists(path):
    with pytest.raises(BadInput) as caught:
        program.load(str(path))
    expected = re.findall(r"^# says: (.*)", path.read_text(), re.MULTILINE)
    assert expected and [text for text in expected if text not in str(caught.value)] == []


def test_scalars_stay_as_they_were_typed(skill):
    values = ["No", "01234", "1.10", "12:30", "$A$1", "~"]
    head = "inputs:\n" + "".join(
        f"  v{n}:\n    default: {value}\n" for n, value in enumerate(values)
    )
    path = skill(*(f'type "${{v{n}}}"' for n in range(len(values))), head=head)
    assert cli("skill", "run", path, "--dry-run").stdout.splitlines() == [
        f'type "{v}"' for v in values
    ]


def test_a_list_of_steps_is_the_same_as_a_block():
    listed = b"""\xef\xbb\xbfsteps:\r\n- fill textbox "To: all" with "a #1"\r\n- if button "OK":\r\n  - 'press "enter"'\r\n"""
    expected = ['fill textbox "To: all" with "a #1"', 'if button "OK":', '  press "enter"']
    assert printer.lines(file.parse(listed, Path("a.yaml")).steps) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"#" * 300_000, "256 KiB"),
        (b"steps: " + b"[" * 50, "at most 6 deep"),
        (b"a: \xe9", "not UTF-8"),
    ],
    ids=["size", "nesting", "encoding"],
)
def test_limits(content, message):
    assert message in str(file.parse(content, Path("a.yaml")).errors[0])


@pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85"])
def test_only_a_line_break_ends_a_line(mark):
    source = f'description: "a{mark}b{mark}c"\nsteps: |\n  type "1{mark}"\n  type "2"\n  type "3"\n'
    skill = file.parse(source.encode(), Path("a.yaml"))
    assert skill.description == f"a{mark}b{mark}c"
    assert [str(step.text) for step in skill.steps] == [f"1{mark}", "2", "3"]


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ('steps: |\n\xa0\xa0type "a"\n', "a.yaml:2:1: YAML takes this no-break space"),
        ("steps:\xa0|\n  done\n", "a.yaml:1:7: YAML takes this no-break space"),
        ("inputs:\n\u3000a:\nsteps: done\n", "a.yaml:2:1: YAML takes this ideographic space"),
        ('steps: |\n  done\ntype "a"\n\n', "a.yaml:3:1: not valid YAML"),
        ('description: "open\nsteps: |\n  done\n', "a.yaml:1:14: not valid YAML"),
        ("app: a\ndescription: b\x0c\nsteps: done", "a.yaml:2:15: not valid YAML"),
    ],
)
def test_an_error_points_at_the_line_to_mend(source, start):
    assert str(file.parse(source.encode(), Path("a.yaml")).errors[0]).startswith(start)


@pytest.mark.parametrize(
    ("value", "dropped"),
    [
        ("Order #12", "#12"),
        ("Order # 12", "# 12"),
        ("#ff0000", "#ff0000"),
        ("&Co Ltd", "&Co"),
        ("!urgent call", "!urgent"),
        ("Paris  # the usual city", None),
        ('"Order #12"', None),
    ],
)
def test_what_yaml_drops_from_a_value_gets_a_warning(skill, value, dropped):
    path, told = skill('type "${a}"', head=f"inputs:\n  a:\n    default: {value}"), []
    with Agent(on_event=told.append) as agent:
        agent.run_skill(path, dry_run=True)
    notices = [event.text for event in told if event.kind == "notice"]
    assert len(notices) == bool(dropped)
    assert all(":3:" in text and f"`{dropped}`" in text for text in notices)


def doubling(first):
    later = (f"  a{n + 1}:\n    default: ${{a{n}}}${{a{n}}}\n" for n in range(60))
    return f"inputs:\n  a0:\n    {first}\n{''.join(later)}steps: done"


LAUGHS = ", ".join(f"&a{n + 1} [*a{n}, *a{n}, *a{n}]" for n in range(40))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (doubling("default: x"), "characters"),
        (doubling("type: text"), "characters"),
        (f"app: &a {'x' * 99_999}\ngoals: [{'*a,' * 40_000}]\nsteps: done", "aliases"),
        (f"goals: [&a0 x, {LAUGHS}]\nsteps: done", "aliases"),
        ("goals: &a [*a]\nsteps: done", "aliases"),
        (f'steps:\n  - "a": [&a0 x, {LAUGHS}]', "unexpected"),
    ],
    ids=["defaults", "defaults of an input", "wide", "deep", "circle", "in a list of steps"],
)
def test_a_small_file_that_stands_for_a_huge_one_is_refused(source, message):
    with pytest.raises(BadInput, match=message):
        program.link(file.parse(source.encode(), Path("a.yaml")))


def test_values_that_grow_through_use_are_refused(skill):
    head = "inputs:\n  a:\n    default: xxxxxxxx"
    path = skill('type "${a}"', head=head, name="s0")
    for n in range(8):
        path = skill(f'use s{n} with a="{"${a}" * 100}"', head=head, name=f"s{n + 1}")
    with Agent() as agent, pytest.raises(BadInput, match="characters"):
        agent.run_skill(path, dry_run=True)


def test_an_alias_stands_for_its_anchor():
    source = b"inputs:\n  a: &same\n    default: x\n  b: *same\nsetup: &s |\n  done\nsteps: *s\n"
    skill = file.parse(source, Path("a.yaml"))
    assert (str(skill.inputs["b"].default), printer.lines(skill.steps)) == ("x", ["done"])
    assert not skill.errors and not skill.warnings


def test_the_schema_and_the_reader_agree():
    schema = json.loads(cli("skill", "schema").stdout)
    details = schema["properties"]["inputs"]["additionalProperties"]["properties"]
    assert (set(schema["properties"]), set(details)) == (set(file.KEYS), set(file.INPUT_KEYS))
    for path in paths.bundled("skills").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
        assert program.load(str(path)).skill.goals
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"step": "done"}, schema)


def test_every_skill_and_step_in_the_docs_is_valid():
    text = "".join(page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")))
    skills, steps = (
        re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL) for kind in ("yaml", "steps")
    )
    assert skills and steps
    for source in skills:
        assert program.link(file.parse(source.encode(), ROOT / "example.yaml")).size
    for source in steps:
        assert (parsed := parse(source))
        assert parse("\n".join(printer.lines(parsed))) == parsed


def test_every_version_is_kept_and_a_removed_skill_comes_back(tmp_path, data):
    (tmp_path / "mine.yaml").write_text(GOOD)
    own = Path(cli("skill", "add", tmp_path / "mine.yaml").stdout.strip())
    own.write_text(by_hand := GOOD.replace("One", "Two"))
    assert "Two." in cli("skill", "list").stdout
    assert cli("skill", "remove", "mine").returncode == 0 and not own.exists()
    cli("skill", "revert", "mine")
    assert cli("skill", "show", "mine").stdout == by_hand
    cli("skill", "revert", "mine")
    assert own.read_text() == GOOD
    notes = [version["note"] for version in events(cli("skill", "history", "mine", "--json"))]
    assert notes == ["added", "edited outside", "reverted to 1"]


def test_an_edit_with_a_mistake_loses_neither_the_skill_nor_the_edit(tmp_path):
    def edit(old, new):
        script = tmp_path / "editor.py"
        script.write_text(
            f"import sys, pathlib\np = pathlib.Path(sys.argv[1])\np.write_text(p.read_text().replace({old!r}, {new!r}))"
        )
        return cli(
            "skill", "edit", "save-as", env=headless() | {"VISUAL": f"{sys.executable} {script}"}
        )

    assert edit('menu "File > Save As"', 'clik button "Keep"').returncode == 2
    assert "Keep" not in cli("skill", "show", "save-as").stdout
    assert edit("clik", "click").returncode == 0
    assert 'click button "Keep"' in cli("skill", "show", "save-as").stdout
    assert "Keep" not in (paths.bundled("skills") / "save-as.yaml").read_text()


def test_a_broken_file_hides_no_other_and_missing_applications_come_last(data):
    (data / "skills").mkdir()
    (data / "skills/bad.yaml").write_text("steps: [")
    (data / "skills/a-rename.yaml").write_text("app: absent\ngoals: [rename a file]\n" + GOOD)
    (data / "skills/dangling.yaml").symlink_to("nowhere")
    listed = {skill["name"]: skill for skill in events(cli("skill", "list", "--json"))}
    assert listed["bad"]["error"] and listed["dangling"]["error"] and not listed["save-as"]["error"]
    assert list(listed)[-1] == "a-rename"
    found = [skill["name"] for skill in events(cli("skill", "search", "renaming", "--json"))]
    assert (found[0], found[-1]) == ("rename-file", "a-rename")
