"""Starts an application afresh, on loopback."""

import contextlib
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import django_admin
from tests.support.desk import until

DJANGO = "django-admin"
PASSWORD = "for-the-benchmark"

# The applications' servers would listen on every interface.
_ON_LOOPBACK = """import runpy, socketserver
bind = socketserver.TCPServer.server_bind
def on_loopback(server):
    server.server_address = "127.0.0.1", server.server_address[1]
    bind(server)
socketserver.TCPServer.server_bind = on_loopback
runpy.run_path("server.py", run_name="__main__")"""


@contextlib.contextmanager
def serving(checkout: Path, app: str):
    """Gives the application's address."""
    if app == DJANGO:
        with (
            tempfile.TemporaryDirectory() as folder,
            django_admin.serving(Path(folder, "site.sqlite3"), PASSWORD) as site,
        ):
            yield f"{site}/admin/"
        return
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()

    def listening():
        assert server.poll() is None, f"The server of {app} has ended."
        with socket.socket() as client:
            return client.connect_ex((host, port)) == 0

    command = [sys.executable, "-c", _ON_LOOPBACK, "--port", str(port)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=checkout / "apps" / app, **quiet) as server:
        try:
            until(listening, 30)
            yield f"http://{host}:{port}"
        finally:
            server.kill()
