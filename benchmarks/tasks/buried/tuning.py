"""Tasks for tuning, three in each application. None is about a setting of the held-out ones."""

from benchmarks.tasks.buried.kinds import (
    OK,
    SAVE,
    SCROLL,
    Calc,
    Featherpad,
    Mousepad,
    Writer,
    featherpad_tab,
    mousepad_tab,
    office_page,
)


class MousepadSameSpot(Mousepad):
    goal = (
        "I always drag this to the corner of my screen. Can it come up in the same spot next time?"
    )
    reference = (*mousepad_tab("Window"), 'check checkbox "Remember window position"')
    setting = "preferences.window remember-position"
    wanted = "true"


class MousepadFewerSearches(Mousepad):
    goal = "Only keep the last 5 things I looked for"
    reference = (*mousepad_tab("File"), 'fill textbox "Search history size" with "5"')
    setting = "state.search history-size"
    wanted = "5"


class MousepadSwapLines(Mousepad):
    goal = "Shift the line I'm on one place lower and save"
    reference = ('menu "Edit > Move > Line Down"', SAVE)
    wanted = "Book the van\nCall the dentist\nOrder printer ink\n"


class FeatherpadGlide(Featherpad):
    goal = "I'd like the page to keep gliding for a moment after I flick the wheel, as on a phone."
    reference = (
        *featherpad_tab("Text"),
        SCROLL,
        'check checkbox "Inertial scrolling with mouse wheel"',
    )
    setting = "text inertialScrolling"
    wanted = "true"


class FeatherpadSaveAnyTime(Featherpad):
    goal = "Let me save even when I haven't changed anything"
    reference = (*featherpad_tab("Files"), 'check checkbox "Allow saving unmodified files"')
    setting = "text saveUnmodified"
    wanted = "true"


class FeatherpadNoFindBox(Featherpad):
    goal = (
        "That find box is always sitting there when the editor starts. I'd rather it stayed away "
        "until I need it."
    )
    reference = (*featherpad_tab("Window"), 'check checkbox "Hide search bar by default"')
    setting = "window hideSearchbar"
    wanted = "true"


class WriterLongerHints(Writer):
    goal = "I'm new to this program. Give me fuller explanations when I hover over a button."
    reference = (*office_page("LibreOffice", "General"), 'check checkbox "Extended tips"', OK)
    setting = "Common/Help/ExtendedTip"
    wanted = "true"


class WriterPicturesInLine(Writer):
    goal = "Pictures that I add from now on should sit in the line like a letter does"
    reference = (
        *office_page("LibreOffice Writer", "Formatting Aids"),
        'select "As Character" in combobox "Anchor"',
        OK,
    )
    setting = "Writer/Content/Display/DefaultAnchor"
    wanted = "2"


class WriterDoubleSpaced(Writer):
    goal = "Double-space the whole thing and save"
    reference = ('press "mod+a"', 'menu "Format > Spacing > Line Spacing: 2"', SAVE)

    def formatted(self, desk):
        return self.texts_with(desk, "line-height", "200%") == list(self.texts)


class CalcPasteWithoutAsking(Calc):
    goal = (
        "It nags me every time I paste on top of cells that already have something in them. Make "
        "it stop asking."
    )
    reference = (
        *office_page("LibreOffice Calc", "General"),
        'uncheck checkbox "Show overwrite warning when pasting data"',
        OK,
    )
    setting = "Calc/Input/ReplaceCellsWarning"
    wanted = "false"


class CalcFreshResults(Calc):
    goal = "Work all the formulas out afresh whenever I open an xlsx file"
    reference = (
        *office_page("LibreOffice Calc", "Formula"),
        'select "Always recalculate" in combobox "Excel 2007 and newer"',
        OK,
    )
    setting = "Calc/Formula/Load/OOXMLRecalcMode"
    wanted = "0"


class CalcCrossOut(Calc):
    goal = "We don't sell the kettle any more. Cross out its name in A2 and save."
    reference = ('click cell "A2"', 'menu "Format > Text > Strikethrough"', SAVE)

    def formatted(self, sheet):
        return [c.coordinate for row in sheet for c in row if c.font.strike] == ["A2"]
