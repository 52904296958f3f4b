"""Which GPU this machine has, and how to build llama-cpp-python for it.

The installer runs this before any library is there, so it imports only the standard library:
`python -m desktop_agent.models.gpu` prints the value for CMAKE_ARGS, or nothing.
"""

import platform
import shutil
import subprocess
import sys
from typing import NamedTuple

_TOOLKIT = "/usr/local/cuda/bin"


class Gpu(NamedTuple):
    backend: str  # CUDA or Metal
    name: str

    @property
    def cmake_args(self) -> str | None:
        """None when the compiler for it is missing."""
        if self.backend == "Metal":
            return "-DGGML_METAL=on"
        compiler = shutil.which("nvcc") or shutil.which("nvcc", path=_TOOLKIT)
        return compiler and f"-DGGML_CUDA=on -DCMAKE_CUDA_COMPILER={compiler}"

    @property
    def fix(self) -> str:
        """How to replace a build that runs on the CPU."""
        reinstall = "install --force-reinstall --no-deps --no-cache-dir llama-cpp-python"
        arguments = self.cmake_args or "-DGGML_CUDA=on"
        lead = "Run" if self.cmake_args else "Install NVIDIA's CUDA toolkit, then run"
        return f"{lead}: CMAKE_ARGS='{arguments}' pipx runpip desktop-agent-tui {reinstall}"


def detect() -> Gpu | None:
    if platform.system() == "Darwin":
        return Gpu("Metal", "Apple silicon") if platform.machine() == "arm64" else None
    query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
    try:
        names = subprocess.run(query, capture_output=True, text=True, check=True, timeout=10).stdout
    except (OSError, subprocess.SubprocessError):  # no driver, or a driver with no card
        return None
    return Gpu("CUDA", names.splitlines()[0].strip()) if names.strip() else None


if __name__ == "__main__" and (found := detect()):
    if found.cmake_args:
        print(f"Building llama.cpp for {found.name} ({found.backend}).", file=sys.stderr)
        print(found.cmake_args)
    else:
        print(f"Without nvcc, models will not use the {found.name}. {found.fix}", file=sys.stderr)
