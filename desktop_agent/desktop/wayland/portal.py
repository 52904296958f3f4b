"""Input and pictures through the RemoteDesktop and ScreenCast portals, which ask the user first."""

import contextlib
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from dbus_fast import Variant
from PIL import Image

from desktop_agent import paths
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import xkb
from desktop_agent.desktop.base import Position
from desktop_agent.desktop.common import held
from desktop_agent.desktop.wayland import layout
from desktop_agent.desktop.wayland.parts import OTHER_WAYS
from desktop_agent.desktop.wayland.screencast import Screencast, decoder
from desktop_agent.desktop.wayland.session import ConsentRefused, SessionBus
from desktop_agent.errors import NotReady, TaskFailed
from desktop_agent.screen.element import Box
from desktop_agent.steps.keys import Chord

_PORTAL = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_REMOTE, _CAST = "org.freedesktop.portal.RemoteDesktop", "org.freedesktop.portal.ScreenCast"
_KEYBOARD_AND_POINTER, _MONITORS, _UNTIL_REVOKED = 3, 1, 2
_CONSENT_SECONDS = 120
_WHAT_TO_ALLOW = "In the desktop's dialog, allow remote interaction and share the screen."


class Portal:
    def __init__(
        self,
        bus: SessionBus,
        environ: Mapping[str, str],
        cancel: Cancel,
        *,
        scale: int = 1,
        steps_a_notch: int = 1,
    ) -> None:
        """`scale` is how many of the portal's pixels make a logical one."""
        self._scale, self._steps_a_notch = scale, steps_a_notch
        self._bus, self._environ, self._cancel = bus, dict(environ), cancel
        try:
            self._remembers = bus.get(_PORTAL, f"{_REMOTE}.version") >= 2
        except ConsentRefused as error:
            raise NotReady(
                f"This Wayland desktop has no RemoteDesktop portal: {error}",
                hint="Install xdg-desktop-portal-gnome or xdg-desktop-portal-kde, and log in "
                f"again. {OTHER_WAYS}",
            ) from None
        decoder(environ)
        asks = "once" if self._remembers else "for every command"
        self.route = f"the RemoteDesktop portal, which asks {asks}"
        self._session = ""
        self._monitors: dict[int, Box] = {}  # by PipeWire node
        self._casts: dict[int, Screencast] = {}
        self._layouts: list[dict[str, layout.Key]] = []
        self._ended = False
        self._opened = contextlib.ExitStack()

    def open(self) -> bool:
        if self._session and not self._ended:
            self._layouts = []  # the user may have changed them since the last input
            return False
        self.close()
        try:
            self._start()
        except ConsentRefused as error:
            self.close()
            message = f"The desktop gave no control of the mouse and the keyboard: {error}."
            raise NotReady(message, hint=f"{_WHAT_TO_ALLOW} {OTHER_WAYS}") from None
        except BaseException:
            self.close()  # which takes the dialog away
            raise
        # The desktop makes each of its virtual devices when that is first used.
        self._call(f"{_REMOTE}.NotifyPointerMotion", "dd", 0.0, 0.0)
        with self.holding(["shift"]):
            return True

    def _start(self) -> None:
        created = self._request(f"{_REMOTE}.CreateSession", "", session_handle_token=_token())
        self._session = session = created["session_handle"]
        self._opened.enter_context(self._bus.hearing(session, "Closed", self._on_closed))
        consent = paths.data() / "portal-consent"
        options: dict[str, Any] = {"persist_mode": _UNTIL_REVOKED} if self._remembers else {}
        if self._remembers and consent.exists():
            options["restore_token"] = consent.read_text("utf-8")
            consent.unlink()  # it works once
        devices = f"{_REMOTE}.SelectDevices"
        self._request(devices, "o", session, types=_KEYBOARD_AND_POINTER, **options)
        self._request(f"{_CAST}.SelectSources", "o", session, types=_MONITORS, multiple=True)
        granted = self._request(f"{_REMOTE}.Start", "os", session, "")
        if granted.get("devices", 0) & _KEYBOARD_AND_POINTER != _KEYBOARD_AND_POINTER:
            raise ConsentRefused("remote interaction was left switched off")
        if not granted.get("streams"):
            raise ConsentRefused("no screen was shared")
        if token := granted.get("restore_token"):
            paths.write_atomically(paths.private(consent.parent) / consent.name, token.encode())
        self._monitors = {
            node: Box(
                *(n // self._scale for n in (*stream.get("position", (0, 0)), *stream["size"]))
            )
            for node, stream in granted["streams"]
        }

    def _request(self, method: str, signature: str, *args: str, **options: Any) -> Any:
        token, sender = _token(), self._bus.name[1:].replace(".", "_")
        kinds = {str: "s", int: "u", bool: "b"}
        options["handle_token"] = token
        typed = {name: Variant(kinds[type(value)], value) for name, value in options.items()}
        outcome, results = self._bus.await_message(
            f"{_PORTAL[1]}/request/{sender}/{token}",
            "Response",
            lambda: self._bus.call(_PORTAL, method, signature + "a{sv}", *args, typed),
            _CONSENT_SECONDS,
        )
        if outcome:
            raise ConsentRefused("it was refused" if outcome == 1 else "the request was ended")
        return results

    def _on_closed(self, _: object) -> None:
        self._ended = True
        if self._monitors:
            self._cancel.stop("Stopped: the screen is no longer shared.")

    def close(self) -> None:
        self._opened.close()
        if self._session:
            with contextlib.suppress(ConsentRefused, NotReady):
                place = _PORTAL[0], self._session
                self._bus.call(place, "org.freedesktop.portal.Session.Close", stoppable=False)
        self._session, self._ended, self._monitors, self._casts = "", False, {}, {}

    def _call(self, method: str, signature: str = "", *args: Any) -> Any:
        """Not stoppable, so that a key that went down also comes up."""
        try:
            return self._bus.call(
                _PORTAL, method, f"oa{{sv}}{signature}", self._session, {}, *args, stoppable=False
            )
        except ConsentRefused as error:
            self._cancel.check()
            raise NotReady(f"The desktop's portal refused: {error}") from None

    def grab(self, box: Box) -> Image.Image:
        """A monitor that the user did not share is black."""
        self.open()
        picture = Image.new("RGB", (box.width, box.height))
        for node, monitor in self._monitors.items():
            if monitor.clip(box).area:
                if node not in self._casts:
                    remote = self._call(f"{_CAST}.OpenPipeWireRemote")
                    self._casts[node] = Screencast(remote, node, monitor, self._environ)
                    self._opened.callback(self._casts[node].close)
                whole = self._casts[node].picture(self._cancel)
                picture.paste(whole, (monitor.x - box.x, monitor.y - box.y))
        return picture

    def move(self, to: Position) -> None:
        for node, monitor in self._monitors.items():
            if monitor.holds(*to):
                within = (float((to[axis] - monitor[axis]) * self._scale) for axis in (0, 1))
                self._call(f"{_REMOTE}.NotifyPointerMotionAbsolute", "udd", node, *within)
                return
        raise TaskFailed(f"point {to[0]} {to[1]} is on a monitor that was not shared")

    def button(self, code: int, down: bool) -> None:
        self._call(f"{_REMOTE}.NotifyPointerButton", "iu", code, int(down))

    def wheel(self, horizontal: bool, notches: int) -> None:
        steps = notches * self._steps_a_notch
        self._call(f"{_REMOTE}.NotifyPointerAxisDiscrete", "ui", int(horizontal), steps)

    def _symbol(self, symbol: int, down: bool) -> None:
        self._call(f"{_REMOTE}.NotifyKeyboardKeysym", "iu", symbol, int(down))

    def _code(self, code: int, down: bool) -> None:
        self._call(f"{_REMOTE}.NotifyKeyboardKeycode", "iu", code, int(down))

    @contextlib.contextmanager
    def holding(self, modifiers: Sequence[str]) -> Iterator[None]:
        with held(self._symbol, [xkb.keysym(name) for name in dict.fromkeys(modifiers)]):
            yield

    def _keys(self, character: str) -> list[layout.Key | None]:
        """Its key in each layout."""
        self._layouts = self._layouts or layout.layouts(self._environ)
        return [keys.get(character) for keys in self._layouts] or [None]

    def press(self, chord: Chord) -> None:
        """A shortcut whose letter only some layouts have goes by its place, as programs expect."""
        send: Callable[[int, bool], None]
        if len(chord.key) > 1:
            send, key, shifted = self._symbol, xkb.keysym(chord.key), False
        elif found := next(filter(None, keys := self._keys(chord.key)), None):
            send, key = (self._symbol, found.symbol) if all(keys) else (self._code, found.code)
            shifted = found.shifted and not all(keys)
        else:
            raise TaskFailed(f'The keyboard layout has no key "{chord.key}".')
        with self.holding([*chord.modifiers, *(["shift"] if shifted else [])]), held(send, [key]):
            pass

    def can_type(self, character: str) -> bool:
        if character in "\n\t":
            return True
        return all(self._keys(character)) and not (character.isalpha() and layout.caps_lock())

    def type(self, text: str, before_each: Callable[[], None]) -> None:
        for character in text:
            before_each()
            key = None if character in "\n\t" else self._keys(character)[0]
            with held(self._symbol, [key.symbol if key else xkb.keysym(character)]):
                pass


def _token() -> str:
    return f"desktop_agent_{secrets.token_hex(8)}"
