"""`desktop-agent model check`: tries both ways of asking a model, and stores the better."""

import dataclasses
import shutil
from collections.abc import Sequence

from desktop_agent import config, paths
from desktop_agent.checkup import model_trials
from desktop_agent.cli import output, scratch
from desktop_agent.desktop import sandbox
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.models import checks, opening

_WAYS = {"small": "Narrow questions", "capable": "Whole plans"}


def run(spec: str | None, base_url: str | None, seconds: float, as_json: bool) -> None:
    sandbox.require()
    if not shutil.which("mousepad"):
        raise NotReady("The check uses the Mousepad editor.", hint="Run: sudo apt install mousepad")
    settings = opening.settings_for(spec, config.load().model)
    outcomes: dict[checks.Way, Sequence[model_trials.TrialOutcome]] = {}
    with scratch.data_folder() as folder:
        config.choose_model(settings.name, base_url or settings.base_url)
        for way in checks.WAYS:
            config.change("model", planner=way, vision=settings.vision)
            output.say(f"{_WAYS[way]}:", output.BOLD)
            outcomes[way] = [
                _shown(model_trials.attempt(trial, paths.private(folder / f"{way}-{n}"), seconds))
                for n, trial in enumerate(model_trials.TRIALS)
            ]
    model = max(each.model for own in outcomes.values() for each in own)
    if best := model_trials.better(outcomes):
        checks.save(model, best)
    if as_json:
        tried = {way: list(map(dataclasses.asdict, own)) for way, own in outcomes.items()}
        output.out_json({"model": model, "planner": best, "trials": tried})
    else:
        output.table([_summary(way, own) for way, own in outcomes.items()])
    if not best:
        raise TaskFailed(
            f"{model} solved none of the tasks, so nothing was stored.",
            hint="Allow more --seconds, or pick another model from: desktop-agent model list",
        )
    output.say(f"{_WAYS[best]} suit {model}. That is stored.", output.GREEN)
    if settings.planner not in (None, best):
        output.say(f'planner = "{settings.planner}" in {paths.config()} overrides it.')


def _shown(outcome: model_trials.TrialOutcome) -> model_trials.TrialOutcome:
    reason = (outcome.error or "").partition("\n")[0]
    verdict = "solved" if outcome.solved else "not solved"
    output.say(f"  {outcome.trial}: {verdict}, {outcome.seconds:.0f} s. {reason}".rstrip())
    return outcome


def _summary(way: checks.Way, outcomes: Sequence[model_trials.TrialOutcome]) -> tuple[str, ...]:
    solved = [each for each in outcomes if each.solved]
    pace = f"{sum(e.seconds for e in solved) / len(solved):.0f} s a solved task" if solved else ""
    return _WAYS[way], f"{len(solved)} of {len(outcomes)} solved", pace
