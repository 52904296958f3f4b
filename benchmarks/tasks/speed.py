"""Tokens a second through the product, under a grammar, against bare llama.cpp.

Both read the same turn after the same cached prefix, and write as many tokens.
The rounds alternate, so that a change in the machine's load meets both.
"""

import dataclasses
import os
import statistics
import time

import numpy as np
import psutil

from benchmarks.tasks import meter
from benchmarks.tasks.suite import words
from desktop_agent.models import catalogue
from desktop_agent.models.base import Message, Request

_GRAMMAR = "root ::= [ -~]+"  # forces no token, so each one is decoded by itself on both sides
_WRITTEN = 48  # tokens, at most


def compare(spec, rounds):
    from llama_cpp import Llama

    path, request = catalogue.locate(spec), _request()
    with meter.loaded(spec) as model:
        threads = _threads()
        bare = Llama(
            str(path),
            n_ctx=4096,
            n_threads=threads,
            n_threads_batch=threads,
            flash_attn=True,
            verbose=False,
        )
        *earlier, turn = (message.content for message in request.messages)
        bare.eval(bare.tokenize("\n".join(earlier).encode()))
        cached, tokens = bare.n_tokens, bare.tokenize(turn.encode()) * 2
        model.complete(dataclasses.replace(request, max_tokens=1))
        measured = []
        for number in range(rounds):
            read, written, product = _product_rates(model, request, number)
            bare.n_tokens = cached
            measured.append((*product, *_bare_rates(bare, tokens[:read], written)))
    names = ("product_reads", "product_writes", "bare_reads", "bare_writes")
    medians = (statistics.median(column) for column in zip(*measured, strict=True))
    return {name: round(rate, 1) for name, rate in zip(names, medians, strict=True)}


def _threads():
    """As many as the product takes by default."""
    return psutil.cpu_count(logical=os.cpu_count() <= 4)


def _request():
    """About as long as a turn of a planner. No message is fixed, or this prompt would take the
    place of the planner's on disk."""
    page = "\n".join(
        f'link "{good}"\nbutton "Add the {good} to the basket"' for good in words.GOODS
    )
    messages = [
        Message("system", "You describe web pages to someone who can't see them."),
        Message("user", f"{page}\nDescribe this page in one long paragraph."),
    ]
    return Request(messages, 0, _GRAMMAR, _WRITTEN)


def _product_rates(model, request, number):
    """A new first word makes it read the turn again. Asked once more, it only writes."""
    *earlier, turn = request.messages
    messages = [*earlier, turn._replace(content=f"{number}\n{turn.content}")]
    model.complete(dataclasses.replace(request, messages=messages, max_tokens=0))
    model.complete(dataclasses.replace(request, messages=messages))
    reading, writing = model.calls[-2:]
    decoded = writing["read"] + writing["written"]  # it reads its prompt's last token again
    rates = reading["read"] / reading["seconds"], decoded / writing["seconds"]
    return reading["read"], decoded, rates


def _bare_rates(bare, prompt, count):
    from llama_cpp import llama_get_logits_ith

    start = time.monotonic()
    bare.eval(prompt)
    middle = time.monotonic()
    for _ in range(count):
        logits = np.ctypeslib.as_array(llama_get_logits_ith(bare.ctx, -1), (bare.n_vocab(),))
        bare.eval([int(logits.argmax())])
    return len(prompt) / (middle - start), count / (time.monotonic() - middle)
