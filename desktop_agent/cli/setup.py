"""`desktop-agent setup`: from a fresh install to a goal that a model has carried out."""

import contextlib
import sys

from desktop_agent import config
from desktop_agent.agent import small_models
from desktop_agent.cli import demo, output
from desktop_agent.cli.fetching import Fetch, show
from desktop_agent.cli.prompt import TerminalApprover
from desktop_agent.errors import NotReady
from desktop_agent.models import at_hand, builds, catalogue, endpoint, pull
from desktop_agent.models.download import Progress
from desktop_agent.models.pull import Say

_MEANWHILE = """
The model is on its way. Meanwhile these work in another terminal:
  desktop-agent look                       what the agent sees of the window in front
  desktop-agent do 'press "mod+a"'         steps that you write
  desktop-agent record my-task             a skill from what you do by hand
After Ctrl+C, `desktop-agent setup` goes on from where the download is.
"""


def set_up() -> int:
    spec = config.load().model.name or _pulled() or _chosen()

    def get_model(say: Say, progress: Progress) -> None:
        if not endpoint.split(spec) and not catalogue.has_engine():
            progress("Installing llama.cpp", 0, None)
            builds.install(say)
        if not spec:
            pull.pull_default(say, progress)

    private = demo.has_sandbox()
    model, small = Fetch(get_model), Fetch(small_models.pull_all)
    if status := demo.show_a_skill(private=private):
        return status
    if not model.future.done():
        output.say(_MEANWHILE)
    show(model, small)
    return demo.show(None, as_json=False, private=private)


def _pulled() -> str | None:
    with contextlib.suppress(NotReady):
        return str(catalogue.locate(None))
    return None


def _chosen() -> str | None:
    """One that the user has already. None is the default one, which is then downloaded."""
    if not (offers := at_hand.offers()):
        return None
    output.say("You have models already, so there may be no need to download one:", output.BOLD)
    for number, offer in enumerate(offers, 1):
        output.say(f"  {number}. {offer.spec}  ({offer.about})")
    if not (sys.stdin and sys.stdin.isatty()):
        output.say("To use one, run: desktop-agent model use MODEL")
        return None
    user, numbers = TerminalApprover(), {str(n): offer for n, offer in enumerate(offers, 1)}
    question = "Which? Enter downloads one that runs on this machine."
    while (answer := user.ask(question, False).strip()) and answer not in numbers:
        continue
    if not answer:
        return None
    spec = numbers[answer].spec
    while spec.endswith(":"):
        spec += user.ask("The model's name, as its provider lists it:", False).strip()
    config.choose_model(spec)
    return spec
