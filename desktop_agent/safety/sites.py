"""Web addresses, compared by their parts and never as text."""

import contextlib
import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from desktop_agent.screen.match import captures

_USUAL_PORTS = {"http": 80, "https": 443}
_BARE = r"(localhost|([\w-]+\.)+[^\W\d_]{2,}\.?|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?"
_PATTERN = re.compile(
    r"(?:(?P<scheme>[a-z*][a-z0-9+.*-]*)://)?(?P<host>\[[\da-f:*]+\]|[\w.*-]*)"
    r"(?::(?P<port>\d+|\*))?(?P<path>[/?#]\S*)?",
    re.I,
)


class Address(NamedTuple):
    scheme: str
    host: str
    port: int | None
    path: str  # with the query and the fragment


def parse(url: str) -> Address:
    """As a browser reads it. What is no address has no host."""
    try:
        parts = urlsplit(url.strip().replace("\\", "/"))
        port = parts.port or _USUAL_PORTS.get(parts.scheme)
    except ValueError:
        return Address("", "", None, "")
    path = unquote(parts.path)
    plain = posixpath.normpath("/" + path.lstrip("/"))
    plain += "/" if path.endswith("/") and plain != "/" else ""
    for mark, part in (("?", parts.query), ("#", parts.fragment)):
        plain += mark + unquote(part) if part else ""
    return Address(parts.scheme, _plain_host(unquote(parts.hostname or "")), port, plain)


def _plain_host(name: str) -> str:
    name = name.lower().strip("[]")
    with contextlib.suppress(UnicodeError):
        name = name.encode("idna").decode()
    return name.rstrip(".")


def host(url: str) -> str:
    return parse(url).host


def typed(text: str) -> str:
    """The address that an address bar would open for this text, or nothing."""
    text = text.strip().removeprefix("view-source:")
    if re.match(r"[a-z][a-z0-9+.-]*://", text, re.I):
        return text
    text = re.sub(r"^https?:[/\\]*", "", text, flags=re.I)
    bare = re.fullmatch(rf"([^\s/]+@)?{_BARE}([/\\?#].*)?", text, re.I)
    return f"https://{text}" if bare else ""


def mentioned(text: str) -> set[str]:
    """The hosts that a sentence names. That of a mail address is not among them."""
    found = re.finditer(rf"(?<![\w@.-]){_BARE}(?![\w@-]|\.\w)", text, re.I)
    return {host(f"//{each[0]}") for each in found}


def belongs(name: str, site: str) -> bool:
    """Whether a host is a site's own, or lies under it."""
    site = site.removeprefix("www.")
    return name == site or name.endswith(f".{site}")


class Pattern(NamedTuple):
    """The `url` of a rule. A part that it leaves out fits anything."""

    scheme: str
    host: str
    port: str
    path: str

    @classmethod
    def of(cls, text: str) -> "Pattern | None":
        if not (found := _PATTERN.fullmatch(text)):
            return None
        scheme, name, port, path = (found[part] or "" for part in cls._fields)
        if not name and scheme != "file":
            return None
        return cls(scheme.lower(), _plain_host(name), port, unquote(path))

    def grants(self, address: Address) -> bool:
        """For an allow rule: the address is just what the pattern says."""
        usual = self.scheme and not self.host.endswith("*")
        port = self.port or (str(_USUAL_PORTS.get(self.scheme, "*")) if usual else "*")
        return (
            _fits(self.scheme or "*", address.scheme)
            and _fits(self.host, address.host)
            and _fits(port, str(address.port))
            and _fits(self.path or "*", address.path)
        )

    def covers(self, address: Address) -> bool:
        """For a deny or an ask rule: also by http or https, and what lies under it."""
        site, path = self.host.removeprefix("*.").removeprefix("www."), self.path.rstrip("/")
        on_the_web = {self.scheme, address.scheme} <= set(_USUAL_PORTS)
        return (
            (on_the_web or _fits(self.scheme or "*", address.scheme))
            and (_fits(site, address.host) or _fits(f"*.{site}", address.host))
            and _fits(self.port or "*", str(address.port))
            and any(_fits(path + rest, address.path) for rest in ("", "/*", "?*", "#*"))
        )


def _fits(pattern: str, text: str) -> bool:
    return captures(pattern.casefold().split("*"), text.casefold()) is not None
