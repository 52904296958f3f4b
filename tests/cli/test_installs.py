"""The product as users get it: installed outside the checkout, from a wheel or a git URL."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.desk import events


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True
    )
    return next(folder.glob("*.whl")).as_uri()


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_main_job_and_a_bundled_skill(desk, real_model, data, tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        tmp_path / "venv/bin/python",
        "install",
        "-q",
        "--no-compile",
    ]
    subprocess.run([*pip, f"desktop-agent-tui[local] @ {source(tmp_path)}"], check=True)
    installed = {"command": [tmp_path / "venv/bin/desktop-agent"], "cwd": tmp_path}
    installed["env"] = {name: value for name, value in desk.env.items() if name != "PYTHONPATH"}

    goal = 'Open Mousepad, write "Back at 3." and save it as door.txt'
    assert desk.cli("run", goal, "--yes", "--model", real_model, **installed).returncode == 0
    assert (
        desk.cli("skill", "run", "save-as", "filename=copy.txt", "--yes", **installed).returncode
        == 0
    )
    assert (desk.read("door.txt"), desk.read("copy.txt")) == ("Back at 3.", "Back at 3.")
    listed = events(desk.cli("skill", "list", "--json", **installed))
    bundled = [path for skill in listed if not (path := Path(skill["path"])).is_relative_to(data)]
    assert len(bundled) >= 20 and all(path.is_relative_to(tmp_path / "venv") for path in bundled)
