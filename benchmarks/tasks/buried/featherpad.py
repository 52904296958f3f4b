"""Held-out tasks in FeatherPad."""

from benchmarks.tasks.buried.kinds import SCROLL, Featherpad, featherpad_tab


class FeatherpadCloseParentheses(Featherpad):
    goal = "When I type an opening parenthesis, put the closing one in for me"
    reference = (*featherpad_tab("Text"), 'check checkbox "Auto-bracket"')
    setting = "text autoBracket"
    wanted = "true"


class FeatherpadWiderCaret(Featherpad):
    goal = "I keep losing the little blinking line where I'm typing. Can you make it fatter?"
    reference = (*featherpad_tab("Text"), SCROLL, 'check checkbox "Thick text cursor"')
    setting = "text thickCursor"
    wanted = "true"


class FeatherpadMarkSameWords(Featherpad):
    goal = "Whenever I select a word, light up the other places where it appears"
    reference = (*featherpad_tab("Text"), 'check checkbox "Selection highlighting"')
    setting = "text selectionHighlighting"
    wanted = "true"


class FeatherpadNoFinalNewline(Featherpad):
    goal = (
        "This editor keeps adding a newline to the bottom of my files when it writes them. Please"
        " make it stop."
    )
    reference = (
        *featherpad_tab("Text"),
        SCROLL,
        'uncheck checkbox "Ensure an empty last line on saving"',
    )
    setting = "text appendEmptyLine"
    wanted = "false"


class FeatherpadAutosave(Featherpad):
    goal = (
        "I lost an hour's work yesterday because I forgot to press Ctrl+S. Turn autosave on for me."
    )
    reference = (*featherpad_tab("Files"), 'check checkbox "Save changes to opened files every"')
    setting = "text autoSave"
    wanted = "true"


class FeatherpadShorterRecentList(Featherpad):
    goal = "Only list the last 6 documents I worked on"
    reference = (
        *featherpad_tab("Files"),
        'click textbox "File Management" 1',
        *['press "down"'] * 4,
    )
    setting = "text recentFilesNumber"
    wanted = "6"


class FeatherpadAllowBinaries(Featherpad):
    goal = "It refuses to show me binary files. I know what I'm doing, so let it."
    reference = (
        *featherpad_tab("Files"),
        'uncheck checkbox "Do not permit opening of non-text files"',
    )
    setting = "text skipNonText"
    wanted = "false"


class FeatherpadTabsBelow(Featherpad):
    goal = "Put the document tabs along the bottom of the window"
    reference = (*featherpad_tab("Window"), 'select "South" in combobox "Window Settings"')
    setting = "window tabPosition"
    wanted = "1"


class FeatherpadBiggerLetters(Featherpad):
    goal = "The letters are tiny on this screen. Make them 14 point for good."
    reference = (
        'menu "Options > Font"',
        'click textbox "Size*"',
        *['press "up"'] * 5,
        'click button "OK"',
    )
    setting = "text font"

    def holds(self, value):
        return value.split(",")[1] == "14"


class FeatherpadRememberOpenFiles(Featherpad):
    goal = (
        'Remember the set of files I have open under the name "chores", so I can get back to it '
        "later"
    )
    reference = (
        'menu "File > Save/Restore Session"',
        'fill textbox "Type a name*" with "chores"',
        'click button "Save" in dialog',
    )
    setting = "sessions chores"

    def holds(self, value):
        return self.file in value
