"""What the second store holds besides: a learned skill with its standing, search cards and notes."""

import shutil
from pathlib import Path

import pytest

from desktop_agent import config
from desktop_agent.store import Store
from tests.formats.stores import tables
from tests.support.desk import cli, events


@pytest.fixture
def old(data):
    return shutil.copytree(Path(__file__).with_name("2"), data, dirs_exist_ok=True)


def test_the_store_keeps_every_row_and_the_settings_their_meaning(old):
    before = tables(old / "store.sqlite3")
    Store().close()
    after = tables(old / "store.sqlite3")
    for name in ("runs", "steps", "skill_versions", "standing", "memories"):
        kept = [{column: row[column] for column in before[name][0]} for row in after[name]]
        assert kept and kept == before[name]
    settings = config.load()
    assert (settings.max_tokens, settings.model.planner) == (50000, "small")
    assert settings.escalation.name == "anthropic:claude-sonnet-4-6"


def test_the_commands_read_it(old):
    skills = {row["name"]: row for row in events(cli("skill", "list", "--json"))}
    assert skills["mousepad-jot"]["standing"] == "proven"
    assert "mousepad-jot" in cli("skill", "search", "jot a note").stdout
    notes = [(note["kind"], note["app"]) for note in events(cli("memory", "list", "--json"))]
    assert notes == [("lesson", "mousepad"), ("fact", None), ("instruction", "libreoffice-writer")]


@pytest.mark.slow
def test_the_learned_skill_is_recalled_and_replays(old, desk):
    done = desk.cli("run", 'In Mousepad, jot "Zoë" into z.txt', "--yes", "--json")
    assert (events(done)[-1]["skill"], desk.read("z.txt")) == ("mousepad-jot", "Zoë")
