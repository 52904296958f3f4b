"""The system's keyring."""

import concurrent.futures
import threading
from typing import Any

from desktop_agent.errors import NotReady

_UNLOCK_SECONDS = 30


def call(method: str, service: str, name: str, *args: str, instead: str) -> Any:
    """On a thread of its own, because a locked keyring may never answer. `instead` names the
    environment variables that do without one."""
    import keyring
    import keyring.errors

    future: concurrent.futures.Future[Any] = concurrent.futures.Future()

    def run() -> None:
        try:
            future.set_result(getattr(keyring, method)(service, name, *args))
        except Exception as error:  # noqa: BLE001 (each backend has its own; passed on below)
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return future.result(_UNLOCK_SECONDS)
    except (keyring.errors.KeyringLocked, TimeoutError) as error:
        raise NotReady("The keyring is locked.", hint=f"Unlock it, or set {instead}") from error
    except Exception as error:
        raise NotReady(
            f"The keyring is missing or locked ({type(error).__name__}).",
            hint=f"Install or unlock one (gnome-keyring, KWallet), or set {instead}",
        ) from error
