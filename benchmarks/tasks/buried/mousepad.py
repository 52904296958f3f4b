"""Held-out tasks in Mousepad."""

from benchmarks.tasks.buried.kinds import SAVE, Mousepad, mousepad_tab


class MousepadUnindentAtOnce(Mousepad):
    goal = (
        "When I indent with spaces I have to rub them out one at a time. Make one press of the "
        "backspace key take away a whole level."
    )
    reference = (*mousepad_tab("Editor"), 'check checkbox "Backspace*"')
    setting = "preferences.view smart-backspace"
    wanted = "true"


class MousepadShortTitle(Mousepad):
    goal = (
        "I don't want the whole folder path at the top of the window, just what the file is called"
    )
    reference = (*mousepad_tab("Window"), 'uncheck checkbox "Show full filename in title bar"')
    setting = "preferences.window path-in-title"
    wanted = "false"


class MousepadKeepTabStrip(Mousepad):
    goal = "Keep the tab strip visible when only a single document is open"
    reference = (*mousepad_tab("Window"), 'check checkbox "Always show tabs*"')
    setting = "preferences.window always-show-tabs"
    wanted = "true"


class MousepadOwnWindows(Mousepad):
    goal = "I'm not a fan of tabs. From now on, could each document I open get a window of its own?"
    reference = (*mousepad_tab("Window"), 'select "new windows" in combobox "tab"')
    setting = "preferences.window opening-mode"
    wanted = "window"


class MousepadKeepBackups(Mousepad):
    goal = "Keep a backup of the old version whenever I save over something"
    reference = (*mousepad_tab("File"), 'check checkbox "Make a copy with*"')
    setting = "preferences.file make-backup"
    wanted = "true"


class MousepadReopenDocuments(Mousepad):
    goal = (
        "It'd be nice to pick up where I left off. Have the editor bring back all my open "
        "documents every time it starts."
    )
    reference = (*mousepad_tab("File"), 'select "always" in combobox "after-a-crash"')
    setting = "preferences.file session-restore"
    wanted = "always"


class MousepadLongerRecentList(Mousepad):
    goal = "Remember the last 25 documents I opened"
    reference = (*mousepad_tab("File"), 'fill textbox "Recent file menu length" with "25"')
    setting = "preferences.window recent-menu-items"
    wanted = "25"


class MousepadWindowsNewlines(Mousepad):
    goal = (
        "This is going to someone who uses Notepad on a PC, so give it the kind of newlines they "
        "use, and save it."
    )
    reference = ('menu "Document > Line Ending > DOS*"', SAVE)
    wanted = Mousepad.text.replace("\n", "\r\n")


class MousepadTrimLines(Mousepad):
    goal = "Get rid of the stray blanks at the ends of the lines and save"
    reference = ('menu "Edit > Convert > Strip Trailing Spaces"', SAVE)
    text = "Call the dentist   \nBook the van \nOrder printer ink  \n"
    wanted = Mousepad.text


class MousepadBlueTheme(Mousepad):
    goal = "All this white is hurting my eyes. Can I have the Cobalt theme?"
    reference = ('menu "View > Color Scheme > Cobalt"',)
    setting = "preferences.view color-scheme"
    wanted = "cobalt"
