"""Which GPU this machine has, and which builds of llama.cpp can use it."""

import platform
import re
import shutil
import subprocess
from typing import NamedTuple

_TOOLKIT = "/usr/local/cuda/bin"
# The versions of CUDA that llama-cpp-python's makers build for, with the oldest card of each.
_CUDA_WHEELS = {(13, 2): 7.5, (13, 0): 7.5, (12, 5): 6, (12, 4): 6, (12, 1): 6, (11, 8): 6}
FIX = "Run: desktop-agent model engine"


class Gpu(NamedTuple):
    backend: str  # CUDA or Metal
    name: str
    cuda: tuple[int, int] = (0, 0)  # the newest version that its driver takes
    capability: float = 0

    @property
    def wheels(self) -> list[str]:
        """The newest of each major version: the machine may have the libraries of only one."""
        if self.backend == "Metal":
            return ["metal"]
        newest: dict[int, str] = {}
        for (major, minor), oldest_card in _CUDA_WHEELS.items():
            if (major, minor) <= self.cuda and self.capability >= oldest_card:
                newest.setdefault(major, f"cu{major}{minor}")
        return list(newest.values())[:2]

    @property
    def cmake_args(self) -> str | None:
        """None when the compiler for it is missing."""
        if self.backend == "Metal":
            return "-DGGML_METAL=on"
        compiler = shutil.which("nvcc") or shutil.which("nvcc", path=_TOOLKIT)
        return compiler and f"-DGGML_CUDA=on -DCMAKE_CUDA_COMPILER={compiler}"


def detect() -> Gpu | None:
    if platform.system() == "Darwin":
        return Gpu("Metal", "Apple silicon") if platform.machine() == "arm64" else None
    if not (name := _nvidia("name")):
        return None
    cuda = re.search(r"CUDA[ A-Z]* Version *: *(\d+)\.(\d+)", _ask_nvidia())
    capability = re.match(r"\d+\.\d+", _nvidia("compute_cap"))
    version = (int(cuda[1]), int(cuda[2])) if cuda else (0, 0)
    return Gpu("CUDA", name, version, float(capability[0]) if capability else 0)


def _nvidia(field: str) -> str:
    """Of the first card."""
    return _ask_nvidia(f"--query-gpu={field}", "--format=csv,noheader").partition("\n")[0].strip()


def _ask_nvidia(*options: str) -> str:
    try:
        return subprocess.check_output(["nvidia-smi", *options], text=True, timeout=10)
    except (OSError, subprocess.SubprocessError):  # no driver, or a driver with no card
        return ""
