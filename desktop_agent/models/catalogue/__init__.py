"""Which models there are, and which file a `--model` value means."""

import importlib.util
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from desktop_agent import embedding, paths
from desktop_agent.errors import BadInput, NotReady, suggest

GET_ENGINE = "Run: desktop-agent model engine"


@dataclass(frozen=True)
class CatalogueEntry:
    name: str
    repo: str
    file: str = ""
    projector: str = ""  # the file that is published, or that the conversion writes
    quantize: str = ""
    pretokenizer: str = ""
    shards: int = 1  # files that hold the publisher's weights
    template: str = ""
    licence: str = ""
    download_gb: float = 0
    memory_gb: float = 0
    planner: bool = True
    about: str = ""

    @property
    def weights(self) -> list[str]:
        if self.shards == 1:
            return ["model.safetensors"]
        return [f"model-{n + 1:05}-of-{self.shards:05}.safetensors" for n in range(self.shards)]

    @property
    def path(self) -> Path:
        stem = self.name.removeprefix("hf:").removesuffix(".gguf").replace("/", "--")
        return paths.models() / f"{stem}.gguf"


def projector_of(model: Path) -> Path:
    """Where the file lies that lets a model see, if it has one."""
    return model.with_suffix(".mmproj")


def entries() -> dict[str, CatalogueEntry]:
    table = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text("utf-8"))
    return {name: CatalogueEntry(name, **fields) for name, fields in table.items()}


def entry(spec: str) -> CatalogueEntry:
    if found := re.fullmatch(r"hf:([\w.-]+/[\w.-]+)/([\w./+-]+\.gguf)", spec):
        return CatalogueEntry(spec, found[1], found[2])
    known = entries()
    if spec in known:
        return known[spec]
    if small := embedding.MODELS.get(spec):
        message = f"{spec} is the model for {small.purpose}, and can't plan."
        raise BadInput(message, hint="Run: desktop-agent model list")
    forms = (
        f"Give one of {', '.join(known)}, a .gguf path, hf:OWNER/REPO/FILE.gguf, "
        "openai:NAME, anthropic:NAME or ollama:NAME"
    )
    raise BadInput(f'Unknown model "{spec}".', hint=suggest(spec, known) or forms)


def downloaded() -> list[CatalogueEntry]:
    """Catalogue entries first, then the files that were pulled as `hf:`."""
    known = [each for each in entries().values() if each.path.exists()]
    files = sorted(paths.models().glob("*--*--*.gguf"))
    return known + [entry("hf:" + file.name.replace("--", "/")) for file in files]


def locate(spec: str | None) -> Path:
    """The file for a model; with no name, for the best one that has been pulled."""
    if not spec:
        if best := next((each for each in downloaded() if each.planner), None):
            return best.path
        raise NotReady("No model yet.", hint="Run: desktop-agent model pull")
    if spec.endswith(".gguf") and not spec.startswith("hf:"):
        path = Path(spec).expanduser().absolute()
        if not path.is_file():
            raise NotReady(f"There is no model file {path}", hint="Run: desktop-agent model list")
        return path
    if not (path := entry(spec).path).exists():
        raise NotReady(f"{spec} is not downloaded.", hint=f"Run: desktop-agent model pull {spec}")
    return path


def has_engine() -> bool:
    return all(importlib.util.find_spec(name) for name in ("llama_cpp", "gguf"))


def require_engine() -> None:
    if not has_engine():
        raise NotReady("Local models need llama.cpp, which is not installed.", hint=GET_ENGINE)
