"""Asks llama.cpp about a model's file and about the GPUs, before anything large is loaded."""

import ctypes
from pathlib import Path

import llama_cpp as llama
import psutil
from llama_cpp._ctypes_extensions import load_shared_library
from llama_cpp._ggml import libggml as ggml
from llama_cpp._ggml import libggml_base_path

from desktop_agent.models import catalogue
from desktop_agent.models.local import fitting

_GPUS = (1, 2)  # ggml's types of device: with memory of its own, and integrated
_KEYS = (
    "block_count", "context_length", "embedding_length", "full_attention_interval",
    "attention.head_count", "attention.head_count_kv", "attention.key_length",
)  # fmt: skip


def fit(path: Path, context: int | None, gpu_layers: int) -> fitting.Fit:
    llama.llama_backend_init()
    files = (path, catalogue.projector_of(path))
    shape = fitting.Shape.of(numbers(path), sum(f.stat().st_size for f in files if f.exists()))
    gpu_free = free_memory(_GPUS) if gpu_layers else 0
    ram_free = psutil.virtual_memory().available
    return fitting.fit(shape, context, gpu_layers, gpu_free=gpu_free, ram_free=ram_free)


def numbers(path: Path) -> dict[str, int]:
    """Those of `_KEYS` that the file has. One that differs from layer to layer is left out."""
    options = llama.llama_model_default_params()
    options.vocab_only = True
    if not (model := llama.llama_model_load_from_file(bytes(path), options)):
        raise ValueError(f"Failed to load model from file: {path}")

    def value(key: str) -> str:
        buffer = ctypes.create_string_buffer(64)
        llama.llama_model_meta_val_str(model, key.encode(), buffer, len(buffer))
        return buffer.value.decode(errors="replace")

    found = {key: value(f"{value('general.architecture')}.{key}") for key in _KEYS}
    llama.llama_model_free(model)
    return {key: int(text) for key, text in found.items() if text.isdigit()}


def free_memory(kinds: tuple[int, ...]) -> int:
    """In bytes, over all devices of these kinds. Windows finds a function only in the very library
    that holds it."""
    base = load_shared_library("ggml-base", libggml_base_path)
    ggml.ggml_backend_dev_get.restype = ctypes.c_void_p
    total = 0
    for index in range(ggml.ggml_backend_dev_count()):
        device = ctypes.c_void_p(ggml.ggml_backend_dev_get(ctypes.c_size_t(index)))
        if base.ggml_backend_dev_type(device) in kinds:
            free, size = ctypes.c_size_t(), ctypes.c_size_t()
            base.ggml_backend_dev_memory(device, ctypes.byref(free), ctypes.byref(size))
            total += free.value
    return total
