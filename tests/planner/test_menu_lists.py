"""What a capable model is told of an application's menus."""

import re

from desktop_agent.planner.menu_list import MenuList
from desktop_agent.screen.element import Box, Snapshot, Window
from desktop_agent.screen.menu_path import MenuPath

SCREEN = Snapshot(Window(1, "Notes", "notes", Box()), [])
MANY = [(f"Menu {menu}", f"Command {menu}.{item}") for menu in range(10) for item in range(30)]


def test_a_tick_is_told_again_whenever_it_changes():
    menus = MenuList("wrap the lines", 1000)
    told = [
        menus.lines(SCREEN, [("File", "Open…"), MenuPath(("View", "Wrap"), checked)])
        for checked in (False, False, True, False)
    ]
    off, on = 'menu "View > Wrap" (not checked)', 'menu "View > Wrap" (checked)'
    assert told == [['menu "File > Open"', off], [], [on], [off]]


def test_a_long_list_is_whole():
    told = "\n".join(MenuList("print it", 3000).lines(SCREEN, [*MANY, ("File", "Print")]))
    assert told.startswith('menu "File > Print"\n')
    assert all(f'"{item}"' in told for _, item in MANY)
    assert "not listed" not in told


def test_a_list_that_does_not_fit_says_what_is_missing():
    *listed, last = MenuList("print it", 600).lines(SCREEN, MANY)
    missing = [(menu, item) for menu, item in MANY if f'"{item}"' not in "".join(listed)]
    assert last.startswith(f"{len(missing)} more items are not listed.")
    assert set(re.findall('"(.*?)"', last)) == {menu for menu, _ in missing}


def test_menus_that_are_empty_until_opened_say_so():
    told = MenuList("rename it", 1000).lines(SCREEN, [("File",), ("Edit",)])
    assert told[-1] == 'These menus tell their items only while open: "File", "Edit"'
