"""Secrets that are TOTP seeds. One is kept as the address in an authenticator's QR code."""

import re
import time
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from desktop_agent.errors import BadInput

if TYPE_CHECKING:
    import pyotp

_SCHEME = "otpauth:"
_LEAST_LEFT = 3  # seconds for which a code must still hold, to be typed and sent


def address(seed: str) -> str:
    """From the key that a site shows beside its QR code, or from the address itself."""
    if _is_an_address(seed):
        return seed.strip()
    key = re.sub(r"[\s=-]", "", seed).upper()
    return f"{_SCHEME}//totp/seed?{urlencode({'secret': key})}"


def seed_in(value: str) -> str | None:
    """None for an ordinary secret."""
    return _generator(value).secret if _is_an_address(value) else None


def current(value: str) -> str:
    codes = _generator(value)
    if (left := codes.interval - time.time() % codes.interval) < _LEAST_LEFT:
        time.sleep(left)
    return codes.now()


def _is_an_address(value: str) -> bool:
    return value.strip().lower().startswith(_SCHEME)


def _generator(value: str) -> "pyotp.TOTP":
    import pyotp

    try:
        codes = pyotp.parse_uri(value.strip())
        if isinstance(codes, pyotp.TOTP) and codes.now():
            return codes
    except (ValueError, ArithmeticError):  # their texts may hold the seed
        pass
    raise BadInput(
        "That is no TOTP seed.",
        hint="Give the key that the site shows beside its QR code, which has only letters and the "
        "digits 2 to 7, or the otpauth://totp/ address in that code.",
    )
