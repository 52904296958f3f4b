"""Tells the user how a job went. A report for an address is kept until it has arrived."""

import time
from typing import TYPE_CHECKING

from desktop_agent.desktop import notifications
from desktop_agent.errors import AgentError, BadInput, NotReady
from desktop_agent.safety.secrets import Secrets
from desktop_agent.schedules.job import Job
from desktop_agent.store import Store

if TYPE_CHECKING:
    import apprise

_KEPT = 3 * 86_400  # seconds for which a report is tried again


def check_address(name: str, secrets: Secrets) -> None:
    if "://" in name:
        raise BadInput(
            "--notify takes the name of a secret, since an address often holds a password.",
            hint="Store it with `desktop-agent secret set my-mail`, and add: --notify my-mail",
        )
    _service(name, secrets)


def _service(name: str, secrets: Secrets) -> "apprise.Apprise":
    import apprise

    service = apprise.Apprise()
    if not service.add(secrets.value(name)):
        raise BadInput(
            f'The secret "{name}" holds no address that apprise knows.',
            hint="It looks like mailtos://user:password@example.org or ntfys://ntfy.sh/topic",
        )
    return service


class Reports:
    def __init__(self, store: Store) -> None:
        self._store = store

    def send(self, job: Job, title: str, lines: list[str], *, failed: bool) -> list[str]:
        """Gives what kept it from arriving. The desktop is then told in its place."""
        body = "\n".join(lines)
        for name in job.notify:
            insert = "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)"
            self._store.query(insert, name, time.time(), title, body, failed)
        problems = self.deliver() if job.notify else []
        if problems or not job.notify:
            notifications.show(title, "\n".join([body, *problems]))
        return problems

    def deliver(self) -> list[str]:
        """All that are waiting, the oldest first."""
        self._store.query("DELETE FROM reports WHERE written < ?", time.time() - _KEPT)
        secrets, problems = Secrets(self._store), dict[str, str]()
        for number, name, title, body, failed in self._store.query(
            "SELECT id, address, title, body, failed FROM reports ORDER BY id"
        ):
            try:
                if name not in problems:
                    _post(_service(name, secrets), title, body, failed=failed)
                    self._store.query("DELETE FROM reports WHERE id = ?", number)
            except AgentError as error:
                problems[name] = f"The report has yet to reach {name}. {error.message}"
        return list(problems.values())


def _post(service: "apprise.Apprise", title: str, body: str, *, failed: bool) -> None:
    import apprise

    kind = apprise.NotifyType.FAILURE if failed else apprise.NotifyType.SUCCESS
    if not service.notify(body, title, notify_type=kind, body_format=apprise.NotifyFormat.TEXT):
        raise NotReady("Its server did not take it.")
