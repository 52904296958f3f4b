"""`close window`."""

from desktop_agent.errors import TaskFailed
from desktop_agent.runner.finder import in_the_way
from desktop_agent.runner.input import aiming
from desktop_agent.runner.input.hands import Hands
from desktop_agent.safety import labels
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.steps import syntax as s


def close(hands: Hands, step: s.CloseWindow) -> None:
    snapshot = hands.approved_view(lambda _: None)
    window, may_discard = snapshot.window, step.discarding
    hands.before_input()
    hands.desktop.close_window(window)
    for _ in hands.cancel.attempts(hands.seconds):
        if window.id not in (each.id for each in hands.workspace.windows()):
            hands.still = True
            return
        if may_discard and len(hands.workspace.family()) > 1:
            hands.settle()
            if button := _discarding(hands.workspace.look()):
                hands.click(aiming.aim(hands, s.Target.named("button", button.name)).element.spot)
                may_discard = False
    now = hands.workspace.look()
    can_discard = _discarding(now) and not step.discarding
    raise TaskFailed(
        f'"{window.title}" did not close{in_the_way(now) if now else ""}',
        hint="Save it first, or add `discarding`." if can_discard else "",
    )


def _discarding(snapshot: Snapshot | None) -> Element | None:
    dialogs = [e for e in snapshot.reachable if e.role == "dialog"] if snapshot else []
    buttons = (e for dialog in dialogs[-1:] for e in dialog.walk() if e.role == "button")
    found = [button for button in buttons if "discard" in labels.listed(button.name)]
    return found[0] if len(found) == 1 else None
