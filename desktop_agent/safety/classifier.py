"""Tells a label's kind from labelled examples, by kernel ridge regression on their vectors."""

import contextlib
import hashlib
import io
import zipfile
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from desktop_agent import paths
from desktop_agent.embedding.encoder import Encoder

# These three were chosen by cross-validation, leaving out whole applications.
_SHARPNESS = 3.0  # how fast an example's influence fades with distance
_SMOOTHING = 0.2  # how far a single example may be overruled by its neighbours
_RISKY_FROM = 0.5  # harmless examples are fitted to 0, and risky ones to 1


class Classifier:
    def __init__(
        self, encode: Encoder, examples: dict[str, str], harmless: str, folder: Path
    ) -> None:
        """Fitting takes some seconds, so its result is kept in `folder`."""
        self._encode, self._harmless = encode, harmless
        self._kinds = sorted(set(examples.values()) - {harmless})
        digest = hashlib.sha256(repr((examples, _SHARPNESS, _SMOOTHING)).encode()).hexdigest()
        file = folder / f"risk-{digest[:16]}.npz"
        try:
            with np.load(file) as kept:
                self._vectors, self._weights = kept["vectors"], kept["weights"]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            self._fit(examples)
            self._keep(file)
        self.kind = lru_cache(maxsize=10_000)(self._kind)

    def _fit(self, examples: dict[str, str]) -> None:
        self._vectors = self._encode(list(examples))
        wanted = np.array([[kind == each for each in self._kinds] for kind in examples.values()])
        nearness = _nearness(self._vectors @ self._vectors.T)
        nearness[np.diag_indices_from(nearness)] += _SMOOTHING
        self._weights = np.linalg.solve(nearness, wanted.astype(np.float32))

    def _keep(self, file: Path) -> None:
        content = io.BytesIO()
        np.savez(content, vectors=self._vectors, weights=self._weights)
        with contextlib.suppress(OSError):  # in a read-only folder, each command fits anew
            paths.write_atomically(file, content.getvalue())

    def _kind(self, label: str) -> str:
        # einsum uses one thread. The threads of `@` would go on spinning, and slow the step.
        likeness = np.einsum("ed,d->e", self._vectors, self._encode([label])[0])
        scores = np.einsum("e,ek->k", _nearness(likeness), self._weights)
        return self._harmless if scores.sum() < _RISKY_FROM else self._kinds[int(scores.argmax())]


def _nearness(likeness: NDArray[np.float32]) -> NDArray[np.float32]:
    nearness: NDArray[np.float32] = np.exp(_SHARPNESS * (likeness - 1))
    return nearness
