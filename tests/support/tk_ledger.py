"""A program with no accessibility tree, whose labels stand close together and beside icons."""

import functools
import tkinter
from pathlib import Path

ICONS = Path("/usr/share/icons/Adwaita/16x16")


def note(words):
    with Path("clicked.txt").open("a") as file:
        print(words, file=file)


def row():
    frame = tkinter.Frame(root)
    frame.pack(pady=6)
    return frame


def button(parent, words, **options):
    command = functools.partial(note, words)
    made = tkinter.Button(parent, text=words, relief="flat", padx=3, command=command, **options)
    made.pack(side="left")


root = tkinter.Tk()
root.title("Ledger")
for line in ("Ref: IO10-l0O1", "Invoice 100811 saved"):
    tkinter.Label(root, text=line).pack(anchor="w", padx=10, pady=4)
words = row()
for each in ("Settings", "Comments", "Info"):
    button(words, each)
names = ("system-search", "view-refresh", "edit-copy", "user-trash", "edit-cut")
icons = [tkinter.PhotoImage(file=next(ICONS.glob(f"*/{name}-symbolic*.png"))) for name in names]
button(row(), "Preferences", image=icons[0], compound="left")
toolbar = row()
for icon in icons:
    tkinter.Button(toolbar, image=icon, relief="flat").pack(side="left", padx=4)
root.geometry("360x220")
root.mainloop()
