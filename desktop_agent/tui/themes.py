"""The two themes. Their colours are all among the 256 that tmux and xterm show by default."""

from textual.theme import Theme


def _theme(name: str, *, muted: str, string: str, line: str, **colours: str) -> Theme:
    primary, background, panel = colours["primary"], colours["background"], colours["panel"]
    scrollbar = {
        f"scrollbar{part}{state}": colour
        for part, colour in (("", line), ("-background", background))
        for state in ("", "-hover", "-active")
    }
    variables = scrollbar | {
        "muted": muted,
        "string": string,
        "line": line,
        "footer-background": background,
        "footer-key-foreground": primary,
        "footer-description-foreground": muted,
        "block-cursor-background": panel,
        "block-cursor-foreground": colours["foreground"],
        "block-cursor-blurred-background": panel,
    }
    return Theme(name, dark=name == "dark", variables=variables, accent=primary, **colours)  # type: ignore[arg-type]


THEMES = (
    _theme(
        "dark",
        background="#121212",
        surface="#1c1c1c",
        panel="#303030",
        foreground="#dadada",
        muted="#949494",
        line="#4e4e4e",
        primary="#5fafff",
        secondary="#d7afff",
        string="#afd7af",
        success="#5fd787",
        warning="#ffaf5f",
        error="#ff8787",
    ),
    _theme(
        "light",
        background="#ffffff",
        surface="#eeeeee",
        panel="#e4e4e4",
        foreground="#262626",
        muted="#6c6c6c",
        line="#bcbcbc",
        primary="#005faf",
        secondary="#8700af",
        string="#005f00",
        success="#008700",
        warning="#af5f00",
        error="#d70000",
    ),
)
