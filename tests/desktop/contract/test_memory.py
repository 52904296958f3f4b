"""The in-memory desktop does with keys and clicks what a toolkit does. Other tests rely on that."""

import pytest

from desktop_agent import Agent
from desktop_agent.steps.keys import chord
from tests.support.memory import (
    Button,
    Checkbox,
    Cover,
    Dialog,
    Dropdown,
    Field,
    Form,
    Item,
    Link,
    MemoryDesktop,
    Menu,
    Page,
    Submit,
    Text,
    Toplevel,
    browser,
)


def shop():
    form = Form(
        Field("Amount", maxlength=4),
        Checkbox("Gift"),
        Dropdown("Size", "Small", "Large"),
        Button("Help", key="h"),
        Submit("Pay"),
        Submit("Later"),
    )
    frame = Page("https://ads.example/", Link("Offer"))
    return browser("Shop", Page("https://shop.example/", form, frame))


def notes():
    def ask(window):
        buttons = Button("Cancel", cancel=True), Button("OK", default=True)
        window.open(Dialog("Sure?", Field("Reason"), *buttons))

    menu = Menu("File", Item("Open"), Menu("More", Item("Erase", key="e", does=ask)), key="f")
    return Toplevel("Notes", menu, Field("Text", lines=3), Button("Go"))


@pytest.mark.parametrize(
    ("screen", "keys", "activated"),
    [
        (shop, "5 space enter", ["Pay by default"]),
        (shop, "tab space enter", ["Gift by space", "Pay by default"]),
        (shop, "tab tab l up", ["Large by letter", "Small by arrow"]),
        (shop, "tab tab space down enter", ["Large by enter"]),
        (shop, "shift+tab shift+tab space enter", ["Offer by enter"]),
        (shop, "alt+h tab tab space", ["Help by mnemonic", "Later by space"]),
        (notes, "tab enter space escape", []),
        (notes, "ctrl+tab enter", ["Go by enter"]),
        (notes, "f10 enter", ["Open by enter"]),
        (notes, "alt+f down right e enter", ["Erase by mnemonic", "OK by default"]),
        (notes, "alt+f up enter enter escape", ["Erase by enter", "Cancel by escape"]),
    ],
)
def test_keys_activate_what_they_would_in_a_toolkit(tmp_path, screen, keys, activated):
    desktop = MemoryDesktop(tmp_path, screen())
    for key in keys.split():
        desktop.press(chord(key))
    assert [f"{each.name} by {each.by}" for each in desktop.activated] == activated


def test_an_agent_fills_a_form_and_is_stopped_by_what_covers_a_button(tmp_path):
    name, late = Field("Name"), Button("Late")
    form = Form(name, Dropdown("Size", "S", "L"), Checkbox("Gift"), Submit("Go"))
    page = Page("https://a.example/", form, Text(lambda: name.value), late, Cover("Ad", over=late))
    with MemoryDesktop(tmp_path, browser("Shop", page)).in_use(), Agent(yes=True) as agent:
        result = agent.do(
            'fill textbox "Name" with "Zoë"',
            'select "L" in combobox "Size"',
            'check checkbox "Gift"',
            'click button "Go"',
            'click button "Late" within 10m',
        )
    assert form.sent == [{"Name": "Zoë", "Size": "L", "Gift": True}]
    assert 'covered by "Ad"' in result.error


def test_save_as_takes_a_name_from_the_dialogs_folder_and_asks_before_replacing(tmp_path):
    home = tmp_path / "home"
    (home / "a").mkdir(parents=True)
    (home / "old.txt").write_text("old")
    with MemoryDesktop(home).in_use(), Agent(yes=True) as agent:
        result = agent.do(
            'launch "editor" with "~/a/new.txt"',
            'type "new"',
            'menu "File > Save As"',
            'type "../old.txt\\n"',
            'click button "Replace"',
        )
    assert result.ok, result.error
    assert (home / "old.txt").read_text() == "new"
