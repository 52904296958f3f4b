"""Desktop entries, by which `launch` finds a test's own programs."""


def add_entry(home, name, command):
    entry = home / f".local/share/applications/{name}.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(f"[Desktop Entry]\nType=Application\nName={name}\nExec={command}\n")
