"""`model check`, with a scripted server in the place of a model."""

import json

import pytest

from desktop_agent import config
from desktop_agent.errors import BadInput
from desktop_agent.models import abilities, checks
from tests.support.desk import cli


def is_capable(**settings):
    own = config.ModelSettings(**settings)
    return abilities.settled(own, "openai:a/b", large=False, context=4096, sees=False).capable


def test_a_check_decides_the_way_of_asking_unless_the_setting_does(data):
    assert not is_capable()
    checks.save("openai:a/b", "capable")
    assert (is_capable(), is_capable(planner="small")) == (True, False)
    next(checks.folder().iterdir()).write_text("{")
    with pytest.raises(BadInput, match="is damaged"):
        is_capable()


@pytest.mark.slow
def test_the_way_that_solves_more_is_stored(data, provider):
    give_up = 'fail "no"'
    provider.replies = [*[give_up] * 4, 'done "cactus"', *[give_up] * 3]
    done = cli("model", "check", "openai:tiny-1b", "--base-url", provider.url(), "--json")
    report = json.loads(done.stdout)
    solved = {way: [t["solved"] for t in own] for way, own in report["trials"].items()}
    assert solved == {"small": [False] * 4, "capable": [True, False, False, False]}
    assert (done.returncode, checks.way_for("openai:tiny-1b")) == (0, "capable")
    assert not (data / "config.toml").exists()
