"""A `Model` that runs on this machine, in a child process."""

import base64
import re
from collections.abc import Callable
from pathlib import Path

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.config import ModelSettings
from desktop_agent.errors import NotReady, Stopped
from desktop_agent.models import abilities, catalogue
from desktop_agent.models.base import ContextFull, Reply, Request
from desktop_agent.models.local import fitting, gpu
from desktop_agent.models.local.child import Died, ModelProcess
from desktop_agent.models.local.fitting import Fit

_NO_MEMORY = re.compile(r"MemoryError|Failed to create llama_context")


class LocalModel:
    def __init__(
        self,
        path: Path,
        settings: ModelSettings,
        cancel: Cancel,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Returns at once; the model loads while the caller looks at the screen."""
        catalogue.require_engine()
        self.name = path.stem
        self.destination: str | None = None
        self._path, self._settings, self._cancel, self._notify = path, settings, cancel, notify
        self._asked = 0
        self._start(settings.gpu_layers, settings.context)

    def _start(self, gpu_layers: int, context: int | None) -> None:
        self._fit: Fit | None = None
        self._loaded = False
        self._sees_card, self._context = bool(gpu_layers), context
        options = {
            "path": str(self._path),
            "cache": str(paths.models() / "prefixes"),
            "context": context,
            "gpu_layers": gpu_layers,
            "threads": self._settings.threads,
        }
        self._child = ModelProcess(options, self._cancel)

    def wait_until_loaded(self) -> Fit:
        while not (self._loaded and self._fit):
            try:
                line = self._child.next()
            except Died as death:
                self._retreat(death)
                continue
            self._loaded = "ready" in line
            if "fit" in line:
                self._fit = Fit(*line["fit"])
                if self._fit.note:
                    self._notify(self._fit.note)
        return self._fit

    @property
    def on_gpu(self) -> bool:
        return bool(self._fit and self._fit.gpu_layers)

    @property
    def abilities(self) -> abilities.Abilities:
        fit, sees = self.wait_until_loaded(), catalogue.projector_of(self._path).exists()
        settings = self._settings if sees else self._settings.model_copy(update={"vision": False})
        return abilities.settled(
            settings, self.name, large=fit.large, context=fit.context, sees=sees
        )

    def complete(self, request: Request) -> Reply:
        while True:
            self.wait_until_loaded()
            try:
                return self._ask(request)
            except Died as death:
                self._retreat(death)
            except Stopped:
                self._child.send()
                raise

    def _ask(self, request: Request) -> Reply:
        self._asked += 1
        messages = [
            (m.role, m.content, m.picture and base64.b64encode(m.picture).decode())
            for m in request.messages
        ]
        asked = {k: v for k, v in vars(request).items() if k != "on_text"}
        self._child.send(id=self._asked, request=asked | {"messages": messages})
        while True:
            line = self._child.next()
            if line["id"] != self._asked:
                continue
            if "full" in line:
                raise ContextFull
            if "reply" in line:
                return Reply(**line["reply"])
            request.on_text(line["text"])

    def _retreat(self, death: Died) -> None:
        """Starts again with less, if lack of memory can be why the process ended. A GPU that is
        full shows as weights that fail to load, or as an abort."""
        on_card = self.on_gpu and "Failed to load model" in death.words
        short = death.status < 0 or on_card or _NO_MEMORY.search(death.words)
        if short and self._sees_card and not self.on_gpu and gpu.detect():
            # With no layer on it, llama.cpp still takes memory on any card that it can see.
            layers, context, note = 0, self._context, "Trying again with the CPU alone."
        elif short and self._fit and (less := fitting.retreat(self._fit)):
            layers, context, note = less.gpu_layers, less.context, less.note
        else:
            raise self._explained(death) from None
        self._notify(f"{self.name} seems to have run out of memory. {note}")
        self._child.close()
        self._start(layers, context)

    def _explained(self, death: Died) -> NotReady:
        smaller = "close other programs, or pick a smaller model from: desktop-agent model list"
        if death.status < 0:
            return NotReady(
                f"The model process died (signal {-death.status}). {death.words}".strip(),
                hint=f"It may have run out of memory: {smaller}",
            )
        if _NO_MEMORY.search(death.words):
            return NotReady(f"{self.name} does not fit in memory.", hint=f"To go on, {smaller}")
        if self._loaded:
            return NotReady(
                f"The model process failed: {death.words}", hint="Run: desktop-agent doctor"
            )
        if "Failed to load model" not in death.words:
            return NotReady(f"{self._path} could not be loaded: {death.words}")
        name = next((e.name for e in catalogue.downloaded() if e.path == self._path), None)
        again = f"Run: desktop-agent model remove {name} && desktop-agent model pull {name}"
        return NotReady(
            f"{self._path} is cut short, damaged, or not a model that llama.cpp can load.",
            hint=again if name else "Download it again, or run: desktop-agent model pull",
        )

    def close(self) -> None:
        self._child.close()
