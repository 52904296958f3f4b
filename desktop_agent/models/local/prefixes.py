"""Keeps on disk the state that a model is in after each of its fixed prefixes."""

import contextlib
import ctypes
import hashlib
import os
from pathlib import Path

import llama_cpp as llama

KEPT = 20  # for each model: the most recently used


class Prefixes:
    def __init__(self, llm: llama.Llama, model: Path, folder: Path, on_gpu: bool) -> None:
        self._llm, self._folder, self._stem = llm, folder, model.stem
        stat = model.stat()
        self._identity = (stat.st_size, stat.st_mtime_ns, llama.__version__, on_gpu)

    def _file(self, prefix: list[int]) -> Path:
        key = repr((*self._identity, prefix))
        return self._folder / f"{self._stem}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"

    def has(self, prefix: list[int]) -> bool:
        return self._file(prefix).exists()

    def load(self, prefix: list[int]) -> bool:
        """Into an empty context."""
        file = self._file(prefix)
        with contextlib.suppress(OSError):
            os.utime(file)
        tokens, count = (llama.llama_token * len(prefix))(), ctypes.c_size_t()
        size = llama.llama_state_seq_load_file(
            self._llm.ctx, bytes(file), 0, tokens, len(prefix), ctypes.byref(count)
        )
        return bool(size)

    def save(self, prefix: list[int]) -> None:
        """A folder that can't be written only costs time."""
        file = self._file(prefix)
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            others = self._folder.glob(f"{self._stem}-{'[0-9a-f]' * 16}*")
            for old in sorted(others, key=lambda path: -path.stat().st_mtime_ns)[KEPT - 1 :]:
                old.unlink()
            partial = Path(f"{file}.{os.getpid()}")
            tokens = (llama.llama_token * len(prefix))(*prefix)
            if llama.llama_state_seq_save_file(
                self._llm.ctx, bytes(partial), 0, tokens, len(prefix)
            ):
                partial.replace(file)
