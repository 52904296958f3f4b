"""Input for one step. Nothing is sent before the step is approved for what it will reach."""

import contextlib
import dataclasses
import re
import time
from collections.abc import Callable, Iterator

from desktop_agent.desktop.base import VISIBLE, Position, Reach
from desktop_agent.desktop.still import Echo
from desktop_agent.errors import AgentError, TaskFailed
from desktop_agent.runner.finder import Finder
from desktop_agent.runner.workspace import Workspace
from desktop_agent.safety.intent import Intent
from desktop_agent.safety.secrets import Secrets, is_confidential
from desktop_agent.screen.element import FIELDS, Box, Element, Snapshot
from desktop_agent.steps import keys
from desktop_agent.steps import syntax as s
from desktop_agent.steps.text import Text

_TRIES = 40  # to keep the focus in the working window
_RING = 4  # pixels around a field in which its focus is drawn
_UNDOES_A_VALUE = 0.06  # seconds in which a page is watched for that
_FOCUS_MOVES = 2.0  # seconds that a click may take to give a window the focus


def _in_open_menu(snapshot: Snapshot, elements: tuple[Element, ...]) -> bool:
    """One of the application's own, which would have closed had another window taken the focus."""
    around = (outer for e in elements if not e.within("page") for outer in e.ancestors())
    return bool(snapshot.popups) and any(outer.role == "menu" for outer in around)


@dataclasses.dataclass
class Hands:
    workspace: Workspace
    finder: Finder
    intent: Intent
    seconds: float  # how long a target is waited for
    admit: Callable[[Intent], bool]  # raises unless approved; True if the user had to be asked
    check: Callable[[], None]  # raises if the run has been stopped
    secrets: Secrets
    guards_controls: bool  # a deny or an ask rule names a control
    guards_pages: bool  # or an address or a path
    before_click: Callable[[], None] = lambda: None  # once a target is approved and in view
    acted: bool = False
    still: bool = True  # nothing has been sent since the screen was last still

    def __post_init__(self) -> None:
        self.desktop, self.cancel = self.workspace.desktop, self.workspace.cancel
        self._closed_earlier = self.workspace.closed_popup

    def before_input(self) -> None:
        self.check()
        if (closed := self.workspace.closed_popup) is not self._closed_earlier and closed:
            if self.acted or isinstance(self.intent.step, s.Type | s.Press):
                raise TaskFailed(
                    f'The pop-up "{closed.title}" has closed, and this input was meant for it.',
                    hint="To go on in the page that opened it, first `expect` something there.",
                )
            self._closed_earlier = closed
        self.acted, self.still = True, False
        self.workspace.last_input = time.monotonic()

    def approve(self, snapshot: Snapshot, *elements: Element) -> bool:
        """True if the screen may have changed meanwhile, so that targets must be resolved again."""
        self.intent = dataclasses.replace(
            self.intent, window=snapshot.window, snapshot=snapshot, elements=elements
        )
        if self.guards_pages:
            addresses = filter(None, map(self.desktop.link_address, self.intent.links))
            self.intent = dataclasses.replace(self.intent, follows=tuple(addresses))
        asked = self.admit(self.intent)
        if not self.desktop.responds(snapshot.window):
            raise TaskFailed(f"{snapshot.window.app} is not responding.")
        if _in_open_menu(snapshot, elements) and self.desktop.active() is None:
            return asked  # on GNOME, no window is active while a menu holds the keyboard
        return self.workspace.bring_forward() or asked

    def require_clear(self, snapshot: Snapshot, at: Position) -> None:
        if obstacle := self.desktop.obstacle(snapshot.window, None, at):
            raise TaskFailed(f"point {at[0]} {at[1]} is on {obstacle}")

    def approved_view(self, pick: Callable[[Snapshot], Element | None]) -> Snapshot:
        """For steps with no named target: `pick` finds the element that they will reach."""
        for _ in range(_TRIES):
            snapshot = self.look()
            if not self.approve(snapshot, *filter(None, [pick(snapshot)])):
                return snapshot
        raise TaskFailed("The working window keeps losing the focus.")

    def look(self, reach: Reach = VISIBLE) -> Snapshot:
        if not (snapshot := self.finder.look(reach)):
            raise self.workspace.absence()
        if snapshot.partial:
            raise TaskFailed(snapshot.note)
        return snapshot

    def stays_under_pointer(self, element: Element, at: Position | None = None) -> bool:
        """Hovering can shift a layout, or make an application correct its positions."""
        self.check()
        self.desktop.move(at or element.spot)
        return not self.desktop.moved(element)

    def close_popup(self) -> bool:
        """False if none is open once the screen is still: Escape would then close a dialog."""
        self.settle()
        snapshot = self.workspace.look()
        if not snapshot or not snapshot.popups:
            return False
        self.press("escape")
        self.settle()
        return True

    def click(
        self, at: Position, button: str = "left", count: int = 1, holding: tuple[str, ...] = ()
    ) -> None:
        """A click may move the focus between a window and its dialog: keys must wait for that."""
        members = self.workspace.family()
        hit = self.desktop.window_at(members[0], at) if len(members) > 1 else None
        front = hit and self.desktop.active()
        self.before_input()
        self.desktop.click(at, button, count, holding)
        self.workspace.last_click = time.monotonic()
        if hit and hit.id != front:
            for _ in self.cancel.attempts(_FOCUS_MOVES, every=0.01):
                if self.desktop.active() != front:
                    break

    def press(self, chord: str) -> None:
        self.before_input()
        self.desktop.press(keys.chord(chord))

    def text(self) -> str:
        """What the step enters, with its secrets put in."""
        return self.typable(self.reveal(self.intent.next_text))

    def reveal(self, text: Text) -> Text:
        return self.secrets.reveal(text, self.intent)

    def typable(self, text: Text) -> str:
        plain = keys.as_typed(str(text))
        if control := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", plain):
            raise TaskFailed(
                f"The text holds the control character {control[0]!r}, which has no key."
            )
        return plain

    @contextlib.contextmanager
    def entering(self) -> Iterator[None]:
        """If a secret is typed within this, what the field makes of it is hidden as well."""
        try:
            yield
        finally:
            field = next(iter(self.intent.elements), None)
            if self.acted and field and is_confidential(self.intent.next_text, self.intent):
                with contextlib.suppress(AgentError):
                    self.settle()
                    if (now := self.desktop.refresh(field)) and now.value:
                        self.secrets.arrived(now.value.removeprefix(self._kept(field)), self.text())

    def _kept(self, field: Element) -> str:
        return (field.value or "") if isinstance(self.intent.step, s.Type) else ""

    def settle(self) -> None:
        self.desktop.settle(self.workspace.window(), self._echo())
        self.still = True

    def _echo(self) -> Echo | None:
        """The page's field that this step sets, its list, and the field that had the focus."""
        snapshot, step = self.intent.snapshot, self.intent.step
        fields = [e for e in self.intent.elements if e.within("page") and not e.children]
        if not snapshot or not fields or not isinstance(step, s.FieldEdit | s.Check | s.Select):
            return None
        near = (*fields, *fields[0].ancestors(), snapshot.focused)
        boxes = [e.box for e in near if e and e.role in (*FIELDS, "checkbox")]
        box = Box.around([*boxes, *(popup.box for popup in snapshot.popups)])
        place = Box(box.x - _RING, box.y - _RING, box.width + 2 * _RING, box.height + 2 * _RING)
        return Echo(place, _UNDOES_A_VALUE)
