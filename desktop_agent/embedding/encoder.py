"""Runs an embedding model. Its libraries are imported only when one is loaded."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

WIDTH = 384
_MOST_TOKENS = 128

Tokenize = Callable[[str], Sequence[int]]


def word_pieces(file: Path) -> Tokenize:
    """From a `tokenizer.json`."""
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(file)
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
    compiled = tokenizer.compile()
    return lambda text: compiled.encode(text).ids


def sentence_pieces(file: Path) -> Tokenize:
    """From XLM-R's SentencePiece file. As a `tokenizer.json` it takes six times the memory."""
    import sentencepiece

    tokenizer = sentencepiece.SentencePieceProcessor(model_proto=file.read_bytes())
    start, end, unknown = 0, 2, 3

    def tokenize(text: str) -> list[int]:
        # XLM-R numbers each piece one higher than the file does, where 0 is the unknown piece.
        pieces = tokenizer.encode(text)[: _MOST_TOKENS - 2]
        return [start, *(piece + 1 if piece else unknown for piece in pieces), end]

    return tokenize


class Encoder:
    def __init__(self, graph: Path, tokenize: Tokenize) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # its idle threads would spin, and slow the planner
        self._session = onnxruntime.InferenceSession(graph, options)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenize = tokenize

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors. One text at a time: a quantized model's result depends on its batch."""
        import numpy as np

        vectors = np.empty((len(texts), WIDTH), np.float32)
        for row, text in enumerate(texts):
            ids = np.array([self._tokenize(text)], np.int64)
            feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
            mean = states[0].mean(axis=0)
            vectors[row] = mean / np.linalg.norm(mean)
        return vectors
