"""The stored maps and their search, with no desktop."""

import pytest

from desktop_agent import Agent, BadInput
from desktop_agent.maps import screens, stored
from desktop_agent.maps.owners import Owner
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.store import Store
from tests.support.desk import cli

OPTIONS = 'menu "Tools > Options"'


def screen(tab, *names, structure="a"):
    controls = [MappedControl("checkbox", name, f'checkbox "{name}"') for name in names]
    return MappedScreen(
        (OPTIONS, f'click tab "{tab}"'), ["Tools", "Options", tab], structure, controls
    )


@pytest.fixture
def notes():
    mapped = stored.Map(Store(), Owner("notes", "1", "en"))
    mapped.put(screen("Files", "Keep a backup copy"))
    mapped.put(screen("Files and more", "Show line numbers", structure="b"))
    return mapped


def ways(mapped):
    return [kept.screen.way[-1] for kept in mapped.screens()]


def test_find_prints_steps_and_goes_by_meaning_or_else_by_words(notes, monkeypatch, tmp_path):
    assert cli("look", "--find", "Sicherungskopie").stdout.splitlines()[:3] == [
        '# notes: Tools > Options > Files > checkbox "Keep a backup copy"',
        OPTIONS,
        'click tab "Files"',
    ]
    monkeypatch.setenv("DESKTOP_AGENT_MODELS", str(tmp_path))
    assert "Show line numbers" in cli("look", "--find", 'numbered "lines').stdout


def test_a_search_follows_the_maps_changes_and_takes_the_newest_version(notes):
    with Agent() as agent:
        assert agent.find("backup")[0].trail[-1] == "Files"
        notes.put(screen("Files", "Keep three backups"))
        assert agent.find("backup")[0].name == "Keep three backups"
        stored.Map(Store(), Owner("notes", "2", "en")).put(screen("Saving", "Keep a backup copy"))
        assert [place.trail[-1] for place in agent.find("backup")] == ["Saving"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("look", "--find", "x", "--app", "paint"), "desktop-agent explore paint"),
        (("look", "--find", " "), "nothing to find"),
        (("look", "--app", "notes"), "goes with --find"),
        (("map", "forget", "notes", "note"), "no map of note"),
        (("map", "forget"), "--all"),
        (("explore", "no-such-program"), "No application named"),
        (("explore", "xterm"), "no terminal"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(notes, words, told):
    done = cli(*words)
    assert done.returncode == 2 and told in done.stderr
    assert len(notes.ids()) == 2


def test_a_run_mends_a_way_only_after_it_has_missed(notes):
    renamed = screen("Saving")
    notes.passed_through(renamed)
    assert 'click tab "Saving"' not in ways(notes)
    notes.missed(screen("Files").way)
    notes.passed_through(renamed)
    assert ways(notes) == ['click tab "Files and more"', 'click tab "Saving"']
    assert notes.screens()[-1].screen.controls[0].name == "Keep a backup copy"


def test_two_misses_in_a_row_drop_a_way_and_reopen_it_for_exploring(notes):
    files = screen("Files")
    for way in ((OPTIONS,), files.way, screen("Files and more").way):
        notes.tried(way)
    notes.set_explored("wholly")
    notes.missed(files.way)
    notes.passed_through(files)
    notes.missed(files.way)
    assert len(ways(notes)) == 2
    notes.missed(files.way)
    assert ways(notes) == ['click tab "Files and more"'] and notes.explored == "partly"
    assert notes.tries() == [screen("Files and more").way]


@pytest.mark.parametrize(
    "line",
    [
        'type "rm"',
        'press "enter"',
        "click point 1 2",
        'double-click row "a"',
        'click button "${secret:pin}"',
        f"{OPTIONS}\n{OPTIONS}",
    ],
)
def test_a_way_holds_only_steps_that_open_something(line):
    with pytest.raises(BadInput):
        screens.hop(line)
