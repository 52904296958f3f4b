"""Which embedding models there are, and how each is installed and loaded."""

import json
import zlib
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path

from desktop_agent import paths
from desktop_agent.embedding.encoder import Encoder, sentence_pieces, word_pieces
from desktop_agent.errors import NotReady


class EmbeddingModel(ABC):
    name: str
    repo: str
    files: tuple[str, ...]  # as they are published
    download_gb: float
    memory_gb: float
    purpose: str
    without: str  # what is different while it is missing
    licence = "Apache-2.0"

    @property
    def path(self) -> Path:
        """A folder, which is there only when the model is whole."""
        return paths.models() / self.repo.partition("/")[2]

    @property
    def about(self) -> str:
        return f"For {self.purpose}; it does not plan."

    @property
    def pull_command(self) -> str:
        return f"desktop-agent model pull {self.name}"

    def load(self) -> Encoder | None:
        """None until the model has been pulled. Raises if it is damaged."""
        return _loaded(self, self.path) if self.path.exists() else None

    @abstractmethod
    def install(self, downloads: Path, folder: Path) -> None:
        """Makes `folder` out of the published files."""

    @abstractmethod
    def open(self, folder: Path) -> Encoder:
        """Loads it afresh."""


@cache
def _loaded(model: EmbeddingModel, folder: Path) -> Encoder:
    try:
        return model.open(folder)
    except Exception as error:  # the libraries raise plain exceptions
        raise NotReady(
            f"The {model.name} model can't be loaded: {error}",
            hint=f"Run: desktop-agent model remove {model.name}, and then: {model.pull_command}",
        ) from error


class _Search(EmbeddingModel):
    name = "search"
    repo = "Xenova/all-MiniLM-L6-v2"
    _TOKENIZER, _GRAPH = "tokenizer.json", "onnx/model_quantized.onnx"
    files = (_TOKENIZER, _GRAPH)
    download_gb, memory_gb = 0.03, 0.1
    purpose = "searching skills"
    without = "Skills are found by their words alone."

    def install(self, downloads: Path, folder: Path) -> None:
        downloads.replace(folder)

    def open(self, folder: Path) -> Encoder:
        return Encoder(folder / self._GRAPH, word_pieces(folder / self._TOKENIZER))


class _Multilingual(EmbeddingModel):
    """Safety rests on it, and damaged weights still give vectors: hence the checksums."""

    name = "multilingual"
    repo = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    _TOKENIZER, _CONFIG, _WEIGHTS = "sentencepiece.bpe.model", "config.json", "model.safetensors"
    _GRAPH, _CHECKSUMS = "model.onnx", "checksums.json"
    files = (_TOKENIZER, _CONFIG, _WEIGHTS)
    download_gb, memory_gb = 0.5, 0.2
    purpose = "noticing risky labels, and searching skills in other languages"
    without = "Risk is judged by the word list alone."

    def install(self, downloads: Path, folder: Path) -> None:
        from desktop_agent.embedding import convert

        folder.mkdir()
        convert.to_onnx(downloads / self._CONFIG, downloads / self._WEIGHTS, folder / self._GRAPH)
        (downloads / self._TOKENIZER).replace(folder / self._TOKENIZER)
        checksums = {file.name: _checksum(file) for file in folder.iterdir()}
        (folder / self._CHECKSUMS).write_text(json.dumps(checksums))

    def open(self, folder: Path) -> Encoder:
        for name, expected in json.loads((folder / self._CHECKSUMS).read_bytes()).items():
            if _checksum(folder / name) != expected:
                raise ValueError(f"{folder / name} is damaged.")
        return Encoder(folder / self._GRAPH, sentence_pieces(folder / self._TOKENIZER))


def _checksum(file: Path) -> int:
    total = 0
    with file.open("rb") as content:
        while part := content.read(1 << 20):
            total = zlib.crc32(part, total)
    return total


SEARCH, MULTILINGUAL = _Search(), _Multilingual()
MODELS: dict[str, EmbeddingModel] = {model.name: model for model in (SEARCH, MULTILINGUAL)}
