"""`skill add` with several files, a folder, a zip and a repository."""

import shutil
import subprocess

import pytest

from desktop_agent.skills import program
from desktop_agent.store import Store
from tests.support.desk import cli


@pytest.fixture
def pack(tmp_path):
    files = {
        "pay.yaml": 'description: Pays.\nsteps: |\n  use lib/log-in.yaml  # first\n  click button "Pay now"\n',
        "lib/log-in.yaml": 'steps: |\n  launch "chromium"\n  type "${secret:bank}"\n',
        "mkdocs.yml": "site_name: Skills\n",
        ".github/ci.yml": "steps: [{run: make}]\n",
    }
    for name, text in files.items():
        (tmp_path / "pack" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "pack" / name).write_text(text)
    return tmp_path / "pack"


def as_repository(pack):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "Add skills")):
        subprocess.run(["git", *command], cwd=pack, check=True, capture_output=True)
    return pack.as_uri()


def as_zip(pack):
    return shutil.make_archive(str(pack), "zip", pack.parent, pack.name)


def library(data):
    return sorted(path.stem for path in data.glob("skills/*"))


@pytest.mark.parametrize("source", [str, as_zip, as_repository, lambda pack: pack / "pay.yaml"])
def test_skills_arrive_with_those_they_use_and_none_is_trusted(pack, data, source):
    done = cli("skill", "add", source(pack))
    assert done.returncode == 0, done.stderr
    for power in ("starts: chromium", "enters the secret: bank", 'click button "Pay now"'):
        assert power in done.stderr
    shutil.rmtree(pack)
    assert library(data) == ["log-in", "pay"]
    assert b"use log-in  # first" in program.load("pay").skill.source
    assert not program.load("pay").trusted(Store())


def test_a_pack_takes_no_skill_s_place_unless_told_to(pack, data):
    (pack / "save-as.yaml").write_text("steps: done")
    done = cli("skill", "add", pack)
    assert done.returncode == 2 and "save-as" in done.stderr and not library(data)
    assert cli("skill", "add", pack, "--replace").returncode == 0
    assert library(data) == ["log-in", "pay", "save-as"]


@pytest.mark.parametrize(
    ("steps", "error"), [("clik button", "unknown step"), ("use {outside}", "did not come with it")]
)
def test_a_pack_with_one_bad_skill_adds_none(pack, data, skill, steps, error):
    (pack / "bad.yaml").write_text(f"steps: |\n  {steps.format(outside=skill('done'))}\n")
    done = cli("skill", "add", as_zip(pack))
    assert done.returncode == 2 and error in done.stderr and not library(data)


def test_what_is_no_pack_gets_a_message(tmp_path):
    (tmp_path / "a.zip").write_text("no archive")
    (tmp_path / "empty").mkdir()
    for source, error in {
        tmp_path / "a.zip": "not a zip file",
        tmp_path / "empty": "There is no skill in",
        (tmp_path / "empty").as_uri(): "could not be cloned",
        tmp_path / "missing": "There is no file",
    }.items():
        done = cli("skill", "add", source)
        assert done.returncode == 2 and error in done.stderr
