"""The newest picture of one monitor, from a PipeWire stream that GStreamer decodes."""

import os
import subprocess
import threading
from collections.abc import Mapping

from PIL import Image

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.wayland.parts import require
from desktop_agent.errors import NotReady
from desktop_agent.screen.element import Box

_PACKAGES = "gstreamer1.0-tools gstreamer1.0-pipewire gstreamer1.0-plugins-base"


def decoder(environ: Mapping[str, str]) -> str:
    return require("gst-launch-1.0", _PACKAGES, environ)


class Screencast:
    """A frame comes only when the monitor has changed."""

    def __init__(self, remote: int, node: int, box: Box, environ: Mapping[str, str]) -> None:
        """`remote` is a connection to PipeWire, which this takes over."""
        self._size, self._frame = (box.width, box.height), b""
        pipeline = (
            f"pipewiresrc fd={remote} path={node} always-copy=true ! video/x-raw"
            " ! queue max-size-buffers=1 leaky=downstream ! videoconvert ! videoscale"
            f" ! video/x-raw,format=BGRx,width={box.width},height={box.height} ! fdsink sync=false"
        )
        try:
            self._process = subprocess.Popen(
                [decoder(environ), "-q", *pipeline.split()],
                env=dict(environ),
                pass_fds=[remote],
                start_new_session=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        finally:
            os.close(remote)
        self._reader = threading.Thread(target=self._read, name="screencast", daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout
        length = 4 * self._size[0] * self._size[1]
        with self._process.stdout as frames:
            while len(frame := frames.read(length)) == length:
                self._frame = frame

    def picture(self, cancel: Cancel) -> Image.Image:
        for _ in cancel.attempts(20, every=0.01):
            if not self._reader.is_alive():
                break
            if self._frame:
                return Image.frombuffer("RGB", self._size, self._frame, "raw", "BGRX", 0, 1)
        raise NotReady(
            "The shared screen gives no picture.",
            hint=f"PipeWire must be running, and these be installed: {_PACKAGES}",
        )

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()
