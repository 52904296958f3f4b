"""A desktop that lives in memory, for tests that need thousands of steps or an unusual screen.

    amount = Field("Amount")
    shop = browser("Shop", Page("https://shop.example/", Form(amount, Submit("Pay now"))))
    with MemoryDesktop(home, shop).in_use() as desktop, Agent(yes=True) as agent:
        agent.do('fill textbox "Amount" with "5"', 'press "enter"')
    assert [(a.name, a.by) for a in desktop.activated] == [("Pay now", "default")]

It copies what GTK and Chromium do with a key or a click, and knows nothing of the gate. Waits take
no time on it.
"""

from tests.support.memory.desktop import MemoryDesktop
from tests.support.memory.editor import editor, save_as
from tests.support.memory.widgets import (
    Button,
    Checkbox,
    Cover,
    Dropdown,
    Field,
    Form,
    Item,
    Link,
    Menu,
    Page,
    Submit,
    Text,
)
from tests.support.memory.window import Activation, Dialog, Toplevel, browser

__all__ = [
    "Activation", "Button", "Checkbox", "Cover", "Dialog", "Dropdown", "Field", "Form", "Item",
    "Link", "MemoryDesktop", "Menu", "Page", "Submit", "Text", "Toplevel", "browser", "editor",
    "save_as",
]  # fmt: skip
