"""A program with no accessibility tree."""

import tkinter
from pathlib import Path

root = tkinter.Tk()
root.title("Guest book")
root.option_add("*Font", "{DejaVu Sans} 12")
name = tkinter.Entry(root)
name.insert(0, "Your name")
name.pack(padx=30, pady=20)
sign = tkinter.Button(root, text="Sign", command=lambda: Path("signed.txt").write_text(name.get()))
sign.pack(pady=20)
root.mainloop()
