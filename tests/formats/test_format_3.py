"""What the third store holds besides: a batch of files, with the step at which one failed."""

import shutil
from pathlib import Path

from tests.support.desk import cli, events


def test_the_batch_and_its_skill_open(data):
    shutil.copytree(Path(__file__).with_name("3"), data, dirs_exist_ok=True)
    (batch,) = events(cli("runs", "batch", 1, "--json"))
    assert batch["rows"] == {"done": 1, "failed": 1, "uncertain": 0, "pending": 0}
    (row,) = batch["troubles"]
    assert (Path(row["file"]).name, row["step"]) == ("b.txt", "expect 9 < 5")
    assert cli("skill", "check", "check").returncode == 0
