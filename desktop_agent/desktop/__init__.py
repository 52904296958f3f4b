"""Desktops: the seam that the runner works through, and what stands behind it."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from desktop_agent.cancel import Cancel
from desktop_agent.errors import NotReady

if TYPE_CHECKING:
    from desktop_agent.desktop.base import Desktop


def open_desktop(environ: Mapping[str, str], cancel: Cancel) -> Desktop:
    if sys.platform != "linux":
        raise NotReady("desktop-agent can operate only Linux desktops on X11.")
    from desktop_agent.desktop.x11.desktop import X11Desktop

    return X11Desktop(environ, cancel)
