import math
from types import SimpleNamespace

import pytest

from desktop_agent.models.remote.odds import at_the_fork

LETTERS = ["Answer: A.", "Answer: B."]


def places(*written):
    """Each is a token, or the chances of several with the written one first."""
    for each in written:
        chances = {each: 1} if isinstance(each, str) else each
        tokens = [SimpleNamespace(token=t, logprob=math.log(c)) for t, c in chances.items()]
        yield SimpleNamespace(**vars(tokens[0]), top_logprobs=tokens)


def test_only_tokens_that_begin_a_choice_share_the_odds():
    fork = {" B": 0.3, " Add": 0.4, " A": 0.05, " A.": 0.05, " ": 0.1, " C": 0.1}
    odds = at_the_fork(LETTERS, places("Answer", ":", fork, {".": 0.5, " A": 0.5}))
    assert odds == pytest.approx({"B": 0.75, "A": 0.125, "A.": 0.125})


def test_a_space_may_be_a_token_of_its_own():
    odds = at_the_fork(LETTERS, places("Answer", ":", " ", {"A": 0.6, "B": 0.2}))
    assert odds == pytest.approx({"A": 0.75, "B": 0.25})


@pytest.mark.parametrize("written", [(), ("I", " choose", {" A": 0.5, " B": 0.5}), ("Answer",)])
def test_a_reply_in_another_form_has_no_odds(written):
    assert at_the_fork(LETTERS, places(*written)) == {}
