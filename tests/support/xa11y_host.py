"""An X11 desktop as the host of the adapter for macOS and Windows, to run that on real programs.

Like macOS, it lists surfaces and leaves it to xa11y to say which are windows and dialogs.
"""

import dataclasses
import threading

from desktop_agent.desktop.entries import Entries
from desktop_agent.desktop.mouse import Mouse
from desktop_agent.desktop.native.desktop import NativeDesktop
from desktop_agent.desktop.native.host import Host
from desktop_agent.desktop.x11.connection import connect
from desktop_agent.desktop.x11.deadline import Deadline
from desktop_agent.desktop.x11.keyboard import Keyboard
from desktop_agent.desktop.x11.manager import Manager
from desktop_agent.desktop.x11.pointer import Pointer
from desktop_agent.desktop.x11.windows import X11Windows
from desktop_agent.desktop.xkb import keysym


class PlainMouse(Pointer):
    """Clicks and scrolls through pyautogui, as on Windows, with the window manager kept out."""

    def _alone(self, act, *args):
        self.move(args[0])  # pyautogui connects to the display as it is first imported
        self._display.grab_server()
        try:
            act(self, *args)
        finally:
            self._display.ungrab_server()
        for _ in range(args[-1]):
            self._await_press()

    def click(self, *args):
        self._alone(Mouse.click, *args)

    def scroll(self, *args):
        self._alone(Mouse.scroll, *args)


class X11Host(Host):
    name, lists_surfaces = "X11", True

    def __init__(self, environ, cancel):
        deadline = Deadline(environ["DISPLAY"], cancel)
        self._display, self._watched = connect(environ, deadline), connect(environ, deadline)
        self._manager = Manager(self._display, cancel)
        self._lock = threading.Lock()  # the watch asks from its own thread
        self._windows = X11Windows(self._display, cancel)
        self.mouse = PlainMouse(self._display, environ, cancel, self._manager, deadline)
        self.launcher = Entries(environ)

    def windows(self):
        unknown = {"owner": None, "dialog": False, "modal": False}
        return [dataclasses.replace(window, **unknown) for window in self._windows.all()]

    def focus(self):
        return self._windows.focus()

    def screen(self):
        return self._windows.screen()

    def pointer(self):
        with self._lock:
            at = self._watched.screen().root.query_pointer()
        return at.root_x, at.root_y

    def down(self):
        with self._lock:
            keys = self._watched.query_keymap()
        return {code for code in range(256) if keys[code // 8] >> code % 8 & 1}

    def codes(self, key):
        return {self._display.keysym_to_keycode(keysym(key))}

    def type(self, character):
        """On X11, unlike macOS and Windows, xa11y types only what the layout has."""
        if character.isascii():
            return super().type(character)

        def catch_up(sure):
            for _ in range(1 + sure):
                self._windows.ping(self._windows.active(), 10)

        Keyboard(self._display, catch_up).type(character, lambda: None)
        return self._manager.catch_up(30)


def open_desktop(environ, cancel):
    return NativeDesktop(X11Host(environ, cancel), environ, cancel)
