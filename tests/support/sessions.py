"""Real sessions with no screen: X11, sway, and GNOME Shell and KWin with their portals."""

import contextlib
import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import psutil
from dbus_fast import Message
from PIL import Image

from desktop_agent.cancel import Cancel
from desktop_agent.desktop.sandbox import Sandbox
from desktop_agent.desktop.wayland.portal import Portal
from desktop_agent.desktop.wayland.session import SessionBus
from tests.support import consent
from tests.support.desk import until

_MARK = "DESKTOP_AGENT_TEST_SESSION"


class Session:
    """A session bus and a home folder. Closing it ends every process that was started in it."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="session-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
        self.home, self.runtime = self.folder / "home", self.folder / "run"
        self.home.mkdir()
        self.runtime.mkdir(mode=0o700)
        self._started = []
        self.environ = {
            _MARK: str(self.folder),
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_SESSION_TYPE": "wayland",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "QT_QPA_PLATFORM": "wayland",
            "GSK_RENDERER": "cairo",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "GIO_USE_VFS": "local",
        }
        try:
            self.open()
        except BaseException:
            self.close()
            raise

    def open(self):
        self.bus("bus")

    def attended(self):
        """Within this, a user gives the consent that the desktop asks for."""
        return contextlib.nullcontext()

    def start(self, *command, **options):
        with (self.folder / f"{Path(command[0]).name}.log").open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            options = {"env": self.environ, "cwd": self.folder} | streams | options
            self._started.append(subprocess.Popen(command, **options))
        return self._started[-1]

    def tool(self, *command):
        return subprocess.run(command, env=self.environ, capture_output=True, text=True).stdout

    def bus(self, name):
        self.start("dbus-daemon", "--session", f"--address=unix:path={self.runtime / name}")
        until((self.runtime / name).exists)

    def wait_for(self, name):
        command = ["gdbus", "wait", "--session", "--timeout", "90", name]
        subprocess.run(command, env=self.environ, check=True)

    def close(self):
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.pid != os.getpid() and process.environ().get(_MARK) == str(self.folder):
                    process.kill()
        for process in self._started:
            process.kill()
            process.wait()
        self._folder.cleanup()


class X11(Session):
    def open(self):
        self._sandbox = Sandbox.start(self.home)
        self.environ = self._sandbox.environ

    def close(self):
        self._sandbox.stop()
        super().close()


class Sway(Session):
    def open(self):
        settings = self.folder / "sway.conf"
        settings.write_text("xwayland disable\nswaybg_command -\noutput * resolution 1280x800\n")
        own = self.folder / "sway"
        own.mkdir(mode=0o700)
        user = {}
        if os.geteuid() == 0:  # sway refuses to be root, but takes root's programs as clients
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid}
            os.chown(own, nobody.pw_uid, nobody.pw_gid)
            self.folder.chmod(0o711)
        self.environ |= {
            "XDG_CURRENT_DESKTOP": "sway",
            "WAYLAND_DISPLAY": str(own / "wayland-1"),
            "SWAYSOCK": str(own / "ipc"),
            "GTK_USE_PORTAL": "0",
        }
        super().open()
        headless = {
            "XDG_RUNTIME_DIR": str(own),
            "WLR_BACKENDS": "headless",
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }
        self.start("sway", "--config", settings, env=self.environ | headless, **user)
        until(lambda: "HEADLESS" in self.tool("swaymsg", "-t", "get_outputs"), 60)


class WithPortals(Session):
    def open(self):
        self.environ |= {
            "WAYLAND_DISPLAY": "wayland-0",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/system",
        }
        self.bus("system")
        super().open()
        # With no logind to ask, WirePlumber's Bluetooth part would end it.
        rules = self.home / ".config/wireplumber/bluetooth.lua.d"
        rules.mkdir(parents=True)
        (rules / "80-no-logind.lua").write_text('bluez_monitor.properties["with-logind"] = false')
        self.start("pipewire")
        until((self.runtime / "pipewire-0").exists)
        self.start("wireplumber")


class Gnome(WithPortals):
    scale = 1

    def open(self):
        self.environ["XDG_CURRENT_DESKTOP"] = "GNOME"
        super().open()
        self.tool("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
        self.tool("gsettings", "set", "org.gnome.desktop.session", "idle-delay", "0")
        self.tool("gsettings", "set", "org.gnome.desktop.notifications", "show-banners", "false")
        self.tool(
            "gsettings", "set", "org.gnome.desktop.interface", "scaling-factor", str(self.scale)
        )
        size = f"{1280 * self.scale}x{800 * self.scale}"
        self.start("gnome-shell", "--headless", "--wayland", "--no-x11", "--virtual-monitor", size)
        self.wait_for("org.gnome.Shell")
        until(lambda: "GNOME Shell started" in (self.folder / "gnome-shell.log").read_text(), 90)

    def attended(self):
        return consent.answering(self.environ)


class ScaledGnome(Gnome):
    scale = 2


class Kde(WithPortals):
    """Plasma 5's portal asks no consent of a program outside a Flatpak."""

    def open(self):
        self.environ |= {"XDG_CURRENT_DESKTOP": "KDE", "KDE_SESSION_VERSION": "5"}
        super().open()
        # The installed file asks for a capability, which a container may not have. A copy doesn't.
        kwin = shutil.copy(shutil.which("kwin_wayland"), self.folder)
        theirs = ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        own = {name: value for name, value in self.environ.items() if name not in theirs}
        screen = "--virtual", "--width", "1280", "--height", "800", "--socket", "wayland-0"
        own |= {"KWIN_COMPOSE": "O2", "KWIN_SCREENSHOT_NO_PERMISSION_CHECKS": "1"}
        # It tells the display of its Xwayland only to a program that it starts.
        self.start(
            kwin, *screen, "--no-lockscreen", "--xwayland", "sh -c 'echo $DISPLAY >x'", env=own
        )
        told = self.folder / "x"
        self.x_display = until(lambda: told.exists() and told.read_text().strip(), 90)

    @contextlib.contextmanager
    def attended(self):
        """KWin 5's virtual back end opens the portal's stream, and never sends it a frame. So here
        the pictures come from KWin's interface for screenshots."""
        with (
            contextlib.closing(SessionBus(self.environ, Cancel())) as bus,
            mock.patch.object(Portal, "grab", lambda _, box: _screenshot(bus, box)),
        ):
            yield


def _screenshot(bus, box):
    place, interface = "/org/kde/KWin/ScreenShot2", "org.kde.KWin.ScreenShot2"
    ours, theirs = os.pipe()
    fields = {"signature": "iiuua{sv}h", "body": [*box, {}, 0], "unix_fds": [theirs]}
    with open(ours, "rb") as pixels:  # noqa: PTH123
        reply = bus.run(
            bus._bus.call(Message("org.kde.KWin", place, interface, "CaptureArea", **fields)), 30
        )
        os.close(theirs)
        assert not reply.error_name, reply.body
        return Image.frombytes("RGB", box[2:], pixels.read(), "raw", "BGRX")
