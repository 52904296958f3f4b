"""The models that a user has already: a key, an Ollama, or a file that another program fetched."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import httpx

from desktop_agent.errors import BadInput
from desktop_agent.models.remote.endpoint import PROVIDERS, Endpoint

# LM Studio's, llama.cpp's, the hub's, GPT4All's and Jan's.
_FOLDERS = (
    ".lmstudio/models", ".cache/lm-studio/models", ".cache/llama.cpp", ".cache/huggingface/hub",
    ".local/share/nomic.ai", ".local/share/Jan", "Library/Caches/llama.cpp",
)  # fmt: skip
_SMALLEST = 900e6  # bytes: a smaller model can't plan
_MOST = 4  # of each kind


class Offer(NamedTuple):
    spec: str  # for a key, the model's name is still to be added
    about: str


def offers() -> list[Offer]:
    return [*_keys(), *itertools.islice(_ollamas(), _MOST), *itertools.islice(_files(), _MOST)]


def _keys() -> Iterator[Offer]:
    for name in ("anthropic", "openai"):
        if os.environ.get(variable := PROVIDERS[name].key_variable):
            with contextlib.suppress(BadInput):
                host = Endpoint.of(name).host
                yield Offer(f"{name}:", f"the key in {variable}; your screen's text goes to {host}")


def _ollamas() -> Iterator[Offer]:
    with contextlib.suppress(BadInput, httpx.HTTPError, ValueError, LookupError, TypeError):
        if (server := Endpoint.of("ollama")).on_this_machine:
            listed = httpx.get(f"{server.url}/api/tags", timeout=2, trust_env=False).json()[
                "models"
            ]
            for model in listed:
                if model["size"] >= _SMALLEST and "embed" not in model["name"]:
                    yield Offer(f"ollama:{model['name']}", "in your Ollama")


def _files() -> Iterator[Offer]:
    found = [file for folder in _FOLDERS for file in (Path.home() / folder).rglob("*.gguf")]
    for file in (*found, *Path.home().glob("Downloads/*.gguf")):
        if "mmproj" not in file.name and file.is_file() and file.stat().st_size >= _SMALLEST:
            yield Offer(str(file), f"a file of {file.stat().st_size / 1e9:.1f} GB")
