"""Downloads files from the model hub, side by side, going on from where an earlier try ended.

huggingface_hub says where a file is and sends the user's token, but would start it afresh.
"""

import glob
import hashlib
import os
import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.errors import AgentError, NotReady
from desktop_agent.models.catalogue import CatalogueEntry

# What is being done, how much is done, and how much there is.
Progress = Callable[[str, float, float | None], None]
_FRUITLESS_TRIES = 3


class Unavailable(NotReady):
    """The hub does not serve this model."""


@dataclass
class _File:
    name: str
    path: Path
    stop: threading.Event
    done: int = 0  # bytes
    size: int = 0


def download(entry: CatalogueEntry, names: Sequence[str], folder: Path, progress: Progress) -> None:
    """Each file gets its name in the folder once it is whole. `progress` may raise, to stop."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    stop = threading.Event()
    files = [_File(name, folder / name, stop) for name in names if not (folder / name).exists()]
    futures = [_in_the_background(entry, file) for file in files]
    try:
        while (state := wait(futures, 0.1)).not_done and not any(f.exception() for f in state.done):
            size = sum(file.size for file in files) if all(f.size for f in files) else None
            progress(f"Downloading {entry.name}", sum(file.done for file in files), size)
        for future in state.done:
            future.result()
    finally:
        stop.set()


def _in_the_background(entry: CatalogueEntry, file: _File) -> Future[None]:
    """On a thread that does not hold up Ctrl+C, as a pool's would."""
    future: Future[None] = Future()

    def work() -> None:
        try:
            _fetch(entry.repo, file)
            future.set_result(None)
        except Exception as error:  # noqa: BLE001 (the hub lets through those of three libraries)
            future.set_exception(_explained(entry, error))

    threading.Thread(target=work, name="download", daemon=True).start()
    return future


def _explained(entry: CatalogueEntry, error: Exception) -> AgentError:
    answers = (getattr(each, "response", None) for each in (error, error.__cause__))
    status = next((answer.status_code for answer in answers if answer is not None), None)
    if status in (401, 403, 404):
        return Unavailable(f"The hub does not serve {entry.name} (HTTP {status}).")
    return NotReady(
        f"{entry.name} could not be downloaded: {error.__cause__ or error}",
        hint=f"To go on from there, run: desktop-agent model pull {entry.name}",
    )


def _fetch(repo: str, file: _File) -> None:
    import httpx2
    import huggingface_hub as hub

    hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    url = hub.hf_hub_url(repo, file.name)
    about = hub.get_hf_file_metadata(url)
    # A part of another version of the file has another name.
    version = hashlib.sha256(str(about.etag).encode()).hexdigest()[:12]
    part = file.path.with_name(f"{file.path.name}.{version}.part")
    part.parent.mkdir(parents=True, exist_ok=True)
    part.touch()
    for other in set(part.parent.glob(f"{glob.escape(file.path.name)}.*.part")) - {part}:
        other.unlink()
    file.size, file.done, fruitless = about.size or 0, part.stat().st_size, 0
    while not file.size or file.done < file.size:
        before = file.done
        try:
            _append(url, part, file)
            if file.stop.is_set():
                return
            file.size = file.size or file.done
            if file.done == before:
                raise OSError("the server sends nothing more")
        except httpx2.TransportError:
            fruitless = 0 if file.done > before else fruitless + 1
            if fruitless == _FRUITLESS_TRIES or file.stop.wait(fruitless):
                raise
    _check(part, about.etag or "")
    part.replace(file.path)


def _append(url: str, part: Path, file: _File) -> None:
    import huggingface_hub as hub
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    headers |= {"Range": f"bytes={file.done}-"} if file.done else {}
    seconds = hub.constants.HF_HUB_DOWNLOAD_TIMEOUT
    asking = hub.get_session().stream("GET", url, headers=headers, timeout=seconds)
    with asking as answer, part.open("r+b") as out:
        answer.raise_for_status()
        file.done = out.truncate(out.seek(file.done if answer.status_code == 206 else 0))
        for piece in answer.iter_bytes():
            if file.stop.is_set():
                return
            file.done += out.write(piece)


def _check(part: Path, etag: str) -> None:
    """The hub's tag for a large file is its SHA-256."""
    if re.fullmatch(r"[0-9a-f]{64}", etag):
        with part.open("rb") as content:
            is_sound = hashlib.file_digest(content, "sha256").hexdigest() == etag
        if not is_sound:
            part.unlink()
            raise OSError("it arrived damaged")
