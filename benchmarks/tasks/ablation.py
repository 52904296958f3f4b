"""The product with one technique taken out, to see what that one is worth."""

import contextlib
import dataclasses
from unittest import mock

from desktop_agent.planner import asking, choice
from desktop_agent.learning.goal import Goal
from desktop_agent.planner.leads import comparing, counting, facts, guide, pairing


def _no_leads():
    """The model plans every round from the whole view, and says when it is done."""
    return mock.patch.object(choice, "Guide", lambda _: None)


@contextlib.contextmanager
def _no_helpers():
    """Copying, pairing, sums, counting, comparing and changes of case are left to the model."""
    order = tuple(find for find in guide.ORDER if find not in (facts.taking, counting.leads))
    with (
        mock.patch.object(guide, "ORDER", order),
        mock.patch.object(pairing, "pairs", lambda *_: {}),
        mock.patch.object(comparing, "extreme", lambda *_: None),
        mock.patch.object(Goal, "as_asked", lambda _, value: value),
    ):
        yield


def _asking(change):
    ask = asking.step_lines
    return mock.patch.object(
        asking, "step_lines", lambda brief, request, read: ask(brief, change(request), read)
    )


def _no_grammar():
    return _asking(lambda request: dataclasses.replace(request, grammar=""))


def _no_examples():
    def cut(request):
        messages = [request.messages[0], *request.messages[request.fixed :]]
        return dataclasses.replace(request, messages=messages, fixed=1)

    return _asking(cut)


PASSES = {
    "no-leads": _no_leads,
    "no-helpers": _no_helpers,
    "no-grammar": _no_grammar,
    "no-examples": _no_examples,
}
