"""Fitting a model to memory, and finding the GPU. Figures and a script stand in for a card."""

import contextlib
import os
import resource

import psutil
import pytest

from desktop_agent import config
from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.errors import NotReady
from desktop_agent.models import catalogue, report
from desktop_agent.models.base import Message, Request
from desktop_agent.models.local import fitting, gpu, survey
from desktop_agent.models.local.fitting import Fit, Shape
from desktop_agent.models.local.local_model import LocalModel

pytestmark = pytest.mark.alone

EIGHT_BILLION = Shape(33, 5_000_000_000, 131_072, 131_072)


@pytest.mark.parametrize(
    ("context", "layers", "gpu", "ram", "expected", "words"),
    [
        (None, -1, 24, 16, (33, 16384, True), ""),
        (None, -1, 7, 16, (33, 4096, False), ""),
        (None, -1, 4, 16, (19, 4096, False), "holds 19 of the model's 33 layers"),
        (None, 10, 24, 16, (10, 4096, False), ""),
        (None, -1, 0, 16, (0, 4096, False), ""),
        (65536, 0, 24, 9, (0, 16384, False), "16,384 tokens and not 65,536"),
    ],
)
def test_fit(context, layers, gpu, ram, expected, words):
    fit = fitting.fit(EIGHT_BILLION, context, layers, gpu_free=gpu * 1e9, ram_free=ram * 1e9)
    assert fit[:3] == expected
    assert words in fit.note and bool(words) == bool(fit.note)


def test_the_retreat_ends():
    tried = [Fit(33, 16384)]
    while less := fitting.retreat(tried[-1]):
        tried.append(less)
    assert [fit[:2] for fit in tried[1:]] == [(16, 16384), (8, 16384), (0, 16384), (0, 4096)]


def test_a_real_file_and_device_are_surveyed(tiny_model):
    shape = Shape.of(survey.numbers(catalogue.locate(tiny_model)), 0)
    assert shape == (31, 0, 30 * 3 * 64 * 4, 8192)
    assert 1e9 < survey.free_memory((0,)) < 1e14  # the CPU, asked as a GPU would be


@pytest.mark.slow
def test_running_out_of_memory_is_retreated_from(tiny_model):
    notices, settings = [], ModelSettings(context=131_072, threads=1)  # 3 GB of cache
    model = LocalModel(catalogue.locate(tiny_model), settings, Cancel(), notices.append)
    with contextlib.closing(model):
        children = psutil.Process().children()
        (worker,) = (c for c in children if "desktop_agent.models.local.worker" in c.cmdline())
        worker.rlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        reply = model.complete(Request([Message("user", "Go")], 0, 'root ::= "yes"', 5))
        assert (reply.text, model.abilities.context <= 32_768) == ("yes", True)
    assert "run out of memory. Trying again with a context of" in notices[-1]


def test_a_card_too_full_for_any_layer_is_hidden_after_a_crash(tiny_model, monkeypatch):
    def worker():
        children = psutil.Process().children()
        return next(c for c in children if "desktop_agent.models.local.worker" in c.cmdline())

    monkeypatch.setattr(gpu, "detect", lambda: gpu.Gpu("CUDA", "Card 9"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "99")  # none, so no layer goes to a real one
    notices = []
    model = LocalModel(catalogue.locate(tiny_model), ModelSettings(), Cancel(), notices.append)
    with contextlib.closing(model):
        model.wait_until_loaded()
        worker().kill()
        assert (
            model.complete(Request([Message("user", "Go")], 0, 'root ::= "yes"', 5)).text == "yes"
        )
        assert worker().environ()["CUDA_VISIBLE_DEVICES"] == "" and "CPU alone" in notices[-1]
        worker().kill()
        with pytest.raises(NotReady, match="died"):
            model.complete(Request([Message("user", "Go")], 0, 'root ::= "yes"', 5))


@pytest.mark.parametrize("works", [True, False])
def test_a_gpu_that_the_build_cannot_use_is_named(works, tiny_model, tmp_path, monkeypatch):
    for name in ("nvidia-smi", "nvcc"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho Card 9\nexit {int(not works)}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    config.choose_model(tiny_model)
    assert ("not use the Card 9. Run: desktop-agent model engine" in report.model()) == works
