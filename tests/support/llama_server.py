"""llama.cpp's own server, on loopback."""

import contextlib
import shutil
import socket
import subprocess
import urllib.request

from desktop_agent import paths
from tests.support.desk import until


def program(name, package):
    """From PATH, or else conda-forge's build, installed once beside the models."""
    folder = paths.models().parent / name
    if not shutil.which(name) and not (folder / "bin" / name).exists():
        create = ["micromamba", "create", "-yq", "-p", folder, "-c", "conda-forge"]
        subprocess.run([*create, f"{package}=*=cpu*"], check=True)
    return shutil.which(name) or folder / "bin" / name


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command, ready_url, env=None):
    def answers():
        assert server.poll() is None, "the server ended"
        with contextlib.suppress(OSError), urllib.request.urlopen(ready_url):
            return True

    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(list(map(str, command)), env=env, **quiet) as server:
        try:
            until(answers, 120)
            yield
        finally:
            server.terminate()


@contextlib.contextmanager
def serving(model, *options):
    """Gives its base URL."""
    port = free_port()
    command = [program("llama-server", "llama.cpp"), "-m", model, "-c", 4096, "-np", 1, *options]
    root = f"http://127.0.0.1:{port}"
    with running([*command, "--host", "127.0.0.1", "--port", port], f"{root}/health"):
        yield f"{root}/v1"
