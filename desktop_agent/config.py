"""`config.toml`: its settings, their checks, and changing one without disturbing the rest."""

import re
import tomllib
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from desktop_agent import paths
from desktop_agent.errors import BadInput, Location, suggest

Mode = Literal["read-only", "ask", "auto"]
Coordinates = Literal["pixels", "thousandths", "thousandths-yx"]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class ModelSettings(_Table):
    name: str | None = None
    base_url: str | None = None
    context: int | None = Field(default=None, ge=2048, le=1_000_000)  # None is what suits it
    gpu_layers: int = Field(default=-1, ge=-1)  # -1 is all of them
    threads: int = Field(default=0, ge=0, le=256)  # 0 is one for each core
    timeout: float = Field(default=300, gt=0, le=86_400)  # seconds of silence from a server
    leads: bool = True  # accepted for older files; it has no effect
    # None leaves these three to what is known of the model.
    planner: Literal["small", "capable"] | None = None
    vision: bool | None = None
    coordinates: Coordinates | None = None


class SandboxSettings(_Table):
    size: str = Field(default="1280x800", pattern=r"^[1-9]\d{2,3}x[1-9]\d{2,3}$")


class Rule(_Table):
    """Applies to a step when every pattern that it has fits. `*` is the only wildcard."""

    action: Literal["allow", "ask", "deny"]
    app: str | None = None
    window: str | None = None
    verb: str | None = None
    target: str | None = None
    path: str | None = None
    url: str | None = None


class Config(_Table):
    format: Literal[1] = 1
    mode: Mode = "ask"
    max_steps: int = Field(default=30, ge=1)
    max_tokens: int = Field(default=300_000, ge=0)  # from servers in one run; 0 is no limit
    stop_key: str = "ctrl+alt+escape"
    pictures_mb: int = Field(default=200, ge=0)  # 0 keeps no pictures of runs
    model: ModelSettings = ModelSettings()
    escalation: ModelSettings = ModelSettings()  # the model to offer when that one is stuck
    sandbox: SandboxSettings = SandboxSettings()
    rules: list[Rule] = []


def checked_mode(mode: Mode) -> Mode:
    if mode not in get_args(Mode):
        raise BadInput(f'Unknown mode "{mode}".', hint="The modes are: read-only, ask, auto")
    return mode


def _text() -> str:
    try:
        return paths.config().read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"{paths.config()} can't be read as UTF-8 text: {error}") from None


def load() -> Config:
    try:
        return Config.model_validate(tomllib.loads(_text()))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{paths.config()}: {error}") from None
    except ValidationError as error:
        known = [key for table in _Table.__subclasses__() for key in table.model_fields]
        lines = []
        for problem in error.errors():
            key = ".".join(str(p + 1 if isinstance(p, int) else p) for p in problem["loc"])
            unknown = f"no such setting here. {suggest(str(problem['loc'][-1]), known)}".strip()
            said = unknown if problem["type"] == "extra_forbidden" else problem["msg"]
            lines.append(f"{paths.config()}: {key}: {said}")
        raise BadInput("\n".join(lines)) from None


def place_of_rule(number: int, key: str) -> Location | None:
    """Where a rule's pattern stands. Rules are counted from 1."""
    starts = list(re.finditer(r"^\s*\[\[\s*rules\s*\]\]", text := _text(), re.M))
    starts = starts or list(re.finditer(r"\{(?=[^{}]*\baction\s*=)", text))  # written inline
    setting = re.compile(rf"^[^#\n]*?\b{key}\s*=\s*", re.M)
    if number > len(starts):
        return None
    if not (found := setting.search(text, text.rfind("\n", 0, starts[number - 1].end()) + 1)):
        return None
    above = text[: found.end()].split("\n")
    line = text.split("\n")[len(above) - 1]
    return Location(str(paths.config()), len(above), len(above[-1]) + 1, line)


def choose_model(
    name: str | None,
    base_url: str | None = None,
    *,
    role: Literal["model", "escalation"] = "model",
) -> None:
    change(role, name=name or None, base_url=base_url or None)


def change(section: str, **settings: str | bool | None) -> None:
    """None takes a setting out."""
    import tomlkit

    load()
    document = tomlkit.parse(_text())
    table = document.setdefault(section, tomlkit.table())
    for key, value in settings.items():
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
    paths.private(paths.data())
    paths.write_atomically(paths.config(), tomlkit.dumps(document).encode())
