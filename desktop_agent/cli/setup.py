"""`desktop-agent setup`: from a fresh install to a goal that a model has carried out."""

import contextlib
import sys
from typing import Any

from desktop_agent import config
from desktop_agent.checkup import small_models
from desktop_agent.cli import demo, output
from desktop_agent.cli.fetching import Fetch, show
from desktop_agent.cli.prompt import TerminalApprover
from desktop_agent.errors import BadInput, NotReady, Refused, Stopped
from desktop_agent.models import already_owned, catalogue
from desktop_agent.models.catalogue import pull
from desktop_agent.models.catalogue.download import Progress
from desktop_agent.models.catalogue.pull import Say
from desktop_agent.models.local import builds
from desktop_agent.models.remote import endpoint

_MEANWHILE = """
The model is on its way. Meanwhile these work in another terminal:
  desktop-agent look                       what the agent sees of the window in front
  desktop-agent do 'press "mod+a"'         steps that you write
  desktop-agent record my-task             a skill from what you do by hand
After Ctrl+C, `desktop-agent setup` goes on from where the download is.
"""


NEEDS_A_COMPILER = 5  # an exit status, on which the quickstart offers to install one


def set_up() -> int:
    known = config.load().model.name or _pulled()
    spec = known or _chosen()
    with contextlib.ExitStack() as opened:
        fetches = [opened.enter_context(each) for each in _fetches(spec)]
        private = _place_for_the_demo()
        if private is not None and demo.show_a_skill(private=private) == Stopped.exit_status:
            return Stopped.exit_status
        if not all(each.future.done() for each in fetches[1:]):
            output.say(_MEANWHILE)
        try:
            show(*fetches)
        except builds.NoCompiler as error:
            output.say(str(error), output.RED)
            return NEEDS_A_COMPILER
    status = 0 if private is None else demo.show(spec, as_json=False, private=private)
    if spec and not known and status not in (NotReady.exit_status, BadInput.exit_status):
        config.choose_model(spec)
    if not status:
        output.say("\nAll is set up. To begin, run: desktop-agent", output.GREEN)
    return status


def _fetches(spec: str | None) -> list[Fetch[Any]]:
    """The small models first, and then what this one needs."""

    def get_engine(say: Say, progress: Progress) -> None:
        if not catalogue.has_engine():
            builds.install(say, lambda: progress("Installing llama.cpp", 0, None))

    def get_model(say: Say, progress: Progress) -> None:
        if not spec:
            pull.pull_default(say, progress, engine.future.result)
        elif spec.startswith("hf:") or not spec.endswith(".gguf"):
            pull.pull(catalogue.entry(spec), progress, engine.future.result)

    if endpoint.split(spec):
        return [Fetch(small_models.pull_all)]
    engine = Fetch(get_engine)
    return [Fetch(small_models.pull_all), engine, Fetch(get_model)]


def _place_for_the_demo() -> bool | None:
    """Whether it is a sandbox. None if there is to be no demo, which keeps nothing from coming."""
    try:
        return demo.has_sandbox()
    except (NotReady, Refused) as error:
        output.say(f"There will be no demo. {error.message}", output.YELLOW)
        return None


def _pulled() -> str | None:
    with contextlib.suppress(NotReady):
        return str(catalogue.locate(None))
    return None


def _chosen() -> str | None:
    """One that the user has already. None is the default one, which is then downloaded."""
    if not (offers := already_owned.offers()):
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
    return spec
