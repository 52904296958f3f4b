"""Textual may draw a widget once more after it has been removed."""

import pytest
from textual.app import App
from textual.geometry import Region

from desktop_agent.tui.widgets.field import Field


@pytest.mark.anyio
async def test_a_removed_field_is_drawn_blank():
    async with App().run_test() as pilot:
        field = Field("next")
        await pilot.app.mount(field)
        await field.remove()
        assert [line.text for line in field.render_lines(Region(0, 0, 4, 2))] == ["    "] * 2
