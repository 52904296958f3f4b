"""A text editor that opens and saves real files, with a Save As dialog like GTK's."""

from pathlib import Path

from tests.support.memory.widgets import Button, Field, Item, Menu, Text
from tests.support.memory.window import Dialog, Toplevel


def editor(path=None):
    file = Path(path) if path else None
    area = Field("", file.read_text("utf-8") if file and file.exists() else "", lines=20)

    def write(chosen):
        nonlocal file
        file = chosen
        file.write_text(area.value, "utf-8")

    def choose(window):
        window.open(save_as(file.parent if file else window.desktop.home, write))

    def save(window):
        write(file) if file else choose(window)

    def new_window(window):
        window.desktop.show(editor())

    return Toplevel(
        lambda: f"{file or 'Untitled'} - Editor",
        Menu(
            "File",
            Item("New Window", key="w", shortcut="ctrl+shift+n", does=new_window),
            Item("Save", key="s", shortcut="ctrl+s", does=save),
            Item("Save As...", key="a", shortcut="ctrl+shift+s", does=choose),
            key="f",
        ),
        Menu("Edit", Item("Select All", does=lambda _: area.select(0, len(area.value))), key="e"),
        area,
        app="editor",
    )


def save_as(folder, write):
    """A name is taken from `folder`, which only the buttons of the path bar tell."""
    name = Field("Name")

    def save(dialog):
        typed = name.value.replace("~/", f"{dialog.desktop.home}/", name.value.startswith("~/"))
        path = (folder / typed).resolve()

        def finish(_):
            dialog.close()
            write(path)

        if path.is_file():
            question = f'A file named "{path.name}" already exists. Do you want to replace it?'
            answers = Button("Cancel", cancel=True), Button("Replace", key="r", does=finish)
            dialog.open(Dialog("Question", Text(question), *answers))
        elif path.parent.is_dir() and not path.is_dir():
            finish(dialog)

    places = [*reversed(folder.parents), folder]
    path_bar = [Button(p.name or "/", checked=p == folder, closes=False) for p in places]
    return Dialog(
        "Save As",
        name,
        *path_bar,
        Button("Cancel", key="c", cancel=True),
        Button("Save", key="s", default=True, closes=False, does=save),
    )
