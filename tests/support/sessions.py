"""Real sessions with no screen: X11, sway, and GNOME Shell with its portals."""

import contextlib
import os
import pwd
import subprocess
import tempfile
from pathlib import Path

import psutil

from desktop_agent.desktop.sandbox import Sandbox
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


class Gnome(Session):
    def open(self):
        self.environ |= {
            "XDG_CURRENT_DESKTOP": "GNOME",
            "WAYLAND_DISPLAY": "wayland-0",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.runtime}/system",
        }
        self.bus("system")
        super().open()
        self.pipewire()
        self.tool("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
        self.tool("gsettings", "set", "org.gnome.desktop.session", "idle-delay", "0")
        self.tool("gsettings", "set", "org.gnome.desktop.notifications", "show-banners", "false")
        self.start(
            "gnome-shell", "--headless", "--wayland", "--no-x11", "--virtual-monitor", "1280x800"
        )
        self.wait_for("org.gnome.Shell")
        until(lambda: "GNOME Shell started" in (self.folder / "gnome-shell.log").read_text(), 90)

    def attended(self):
        return consent.answering(self.environ)

    def pipewire(self):
        # With no logind to ask, WirePlumber's Bluetooth part would end it.
        rules = self.home / ".config/wireplumber/bluetooth.lua.d"
        rules.mkdir(parents=True)
        (rules / "80-no-logind.lua").write_text('bluez_monitor.properties["with-logind"] = false')
        self.start("pipewire")
        until((self.runtime / "pipewire-0").exists)
        self.start("wireplumber")
