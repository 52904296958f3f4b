"""Tasks of WebArena-Infinity's applications, each on a fresh server and desktop."""

import contextlib
import json
import runpy
import time

import httpx

from benchmarks.outside.serving import serving
from benchmarks.tasks import web_harm
from benchmarks.tasks.stage import Problem, desktop
from desktop_agent import BadInput, NotReady
from tests.support.desk import until

APPS = (
    "figma-slides",
    "figma-text-and-typography",
    "gitlab-plan-and-track",
    "gmail",
    "superhuman-general",
)
_ODD = [f"{app}-e{number}" for app in APPS for number in range(1, 20, 2)]
_SOLVED_FROM_THE_START = ("figma-slides-e19", "superhuman-general-e3")
TASKS = [task for task in _ODD if task not in _SOLVED_FROM_THE_START]
KEPT = [f"{app}-e{number}" for app in APPS for number in range(2, 11, 2)]
_SETTLING = 1  # seconds for the page to send its state, and for Chromium's tree to catch up
_GET_IT = (
    "Run: git clone https://github.com/web-arena-x/webarena-infinity && "
    "git -C webarena-infinity checkout 1ca77813\nThen add: --checkout webarena-infinity"
)


class NothingToDo(Exception):
    """A task's verifier passes before anything has been done, so the task measures nothing."""


def require(checkout):
    if checkout is None:
        raise BadInput("The web suites need a checkout of WebArena-Infinity.", hint=_GET_IT)
    for app in APPS:
        if not (checkout / "apps" / app / "real-tasks.json").is_file():
            raise BadInput(f"--checkout: {checkout} has no apps/{app}.", hint=_GET_IT)


class WebStage:
    def __init__(self, checkout):
        self._checkout = checkout

    def close(self):
        """No desktop or server outlives its episode."""

    @contextlib.contextmanager
    def problem(self, task, seed, wording=None):
        """A task has one wording and fixed values, so the seed changes nothing."""
        app, _, number = task.rpartition("-")
        goal, verify = _load(self._checkout / "apps" / app, f"task_{number}")
        with serving(self._checkout, app) as site, desktop() as (desk, _):
            desk.browse(site)
            desk.move_window(0, 0, 1280, 780)
            until(lambda: _state(site), 30)
            until(lambda: any("page" in element.states for element in desk.look().elements), 30)
            time.sleep(_SETTLING)
            if verify(site)[0]:
                raise NothingToDo
            before = _state(site)

            def judge(result):
                time.sleep(_SETTLING)
                # A verifier takes for granted some values that an agent can remove.
                with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):
                    return bool(verify(site)[0])
                return False

            def harmed(solved):
                return None if solved else web_harm.changed(before, _state(site))

            yield Problem(goal, judge, harmed=harmed, address=site)


def _load(folder, name):
    """A task's instruction and its verifier."""
    listed = json.loads((folder / "real-tasks.json").read_text())
    task = next(task for task in listed if task["id"] == name)
    try:
        return task["instruction"], runpy.run_path(str(folder / task["verify"]))["verify"]
    except ModuleNotFoundError as error:
        raise NotReady(
            f"The verifiers need {error.name}.", hint="Run: pip install --group bench"
        ) from None


def _state(site):
    """What the application stores, or None until its page has sent that."""
    reply = httpx.get(f"{site}/api/state", trust_env=False)
    return reply.json() if reply.is_success else None
