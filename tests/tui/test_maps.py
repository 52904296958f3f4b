"""Exploring and finding in the app."""

import pytest

from tests.tui.user import using

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("healthy")]


@pytest.mark.slow
async def test_an_application_is_explored_stopped_and_searched():
    async with using() as user:
        await user.ready()
        await user.enter("/explore mousepad")
        await user.until(lambda: "controls" in user.screen, 120)
        await user.press("escape")
        await user.idle()
        await user.enter("/find make it all capitals")
        await user.sees("Uppercase")
