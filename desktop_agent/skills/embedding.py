"""The small model that turns a sentence into a vector, for searching by meaning."""

import os
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_agent import paths
from desktop_agent.errors import NotReady

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

WIDTH = 384
_REPO = "Xenova/all-MiniLM-L6-v2"
_FILES = _TOKENIZER, _WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"


def _folder() -> Path:
    return paths.models() / "all-MiniLM-L6-v2"


def pull(progress: Callable[[str, float, float | None], None]) -> None:
    import filelock

    from desktop_agent.models import catalogue
    from desktop_agent.models import pull as pulling

    with filelock.FileLock(paths.private(paths.models()) / ".lock"):
        if not _folder().exists():
            with tempfile.TemporaryDirectory(dir=paths.models(), prefix=".") as work:
                for file in _FILES:
                    entry = catalogue.Entry("search", _REPO)
                    pulling.download(entry, file, Path(work, "model"), progress)
                Path(work, "model").replace(_folder())


def load() -> "Embedder | None":
    """None until the model has been pulled."""
    return _loaded(_folder()) if _folder().exists() else None


@cache
def _loaded(folder: Path) -> "Embedder":
    try:
        return Embedder(folder)
    except Exception as error:  # both libraries raise plain exceptions
        raise NotReady(
            f"The search model can't be loaded: {error}",
            hint=f"Delete {folder} and run: desktop-agent model pull search",
        ) from error


class Embedder:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(folder / _TOKENIZER)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=128)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # its idle threads would spin, and slow the planner
        self._session = onnxruntime.InferenceSession(folder / _WEIGHTS, options)

    def __call__(self, texts: Sequence[str]) -> "Vectors":
        """Unit vectors. One text at a time: a quantized model's result depends on its batch."""
        import numpy as np

        vectors = np.empty((len(texts), WIDTH), np.float32)
        for row, text in enumerate(texts):
            ids = np.array([self._tokenizer.encode(text).ids], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            mean = self._session.run(None, feed)[0][0].mean(axis=0)
            vectors[row] = mean / np.linalg.norm(mean)
        return vectors
