"""Held-out tasks in LibreOffice Writer."""

from benchmarks.tasks.buried.kinds import OK, SAVE, Writer, attribute, office_page, office_tab


class WriterMetricUnits(Writer):
    goal = "I don't think in inches. Have Writer show margins, indents and so on in millimetres."
    reference = (
        *office_page("LibreOffice Writer", "General"),
        'select "Millimeter" in combobox "Measurement unit"',
        OK,
    )
    setting = "Writer/Layout/Other/MeasureUnit"
    wanted = "1"


class WriterPlainNewTables(Writer):
    goal = "From now on, tables that I insert should come without any lines around the cells"
    reference = (*office_page("LibreOffice Writer", "Table"), 'uncheck checkbox "Border"', OK)
    setting = "Writer/Insert/Table/Border"
    wanted = "false"


class WriterSpareColourInk(Writer):
    goal = "Colour cartridges cost a fortune. By default, coloured words should go on paper black."
    reference = (
        *office_page("LibreOffice Writer", "Print"),
        'check checkbox "Print text in black"',
        OK,
    )
    setting = "Writer/Print/Content/PrintBlack"
    wanted = "true"


class WriterNoGuessedWords(Writer):
    goal = "Stop suggesting the rest of a word while I'm still typing it"
    reference = (
        *office_tab("Tools > AutoCorrect > AutoCorrect Options", "Word Completion"),
        'uncheck checkbox "Enable word completion"',
        OK,
    )
    setting = "Writer/AutoFunction/Completion/Enable"
    wanted = "false"


class WriterStraightQuotes(Writer):
    goal = (
        'Every time I type a " it turns into a curly one, which ruins my code samples. Leave them'
        " straight."
    )
    reference = (
        *office_tab("Tools > AutoCorrect > AutoCorrect Options", "Localized Options"),
        'uncheck checkbox "Replace" in group "Double Quotes"',
        OK,
    )
    setting = "Common/AutoCorrect/ReplaceDoubleQuote"
    wanted = "false"


class WriterHeadingStaysWithText(Writer):
    goal = (
        "Make sure the first line can never end up on a different page from the one after it, and"
        " save"
    )
    reference = (
        *office_tab("Format > Paragraph", "Text Flow"),
        'check checkbox "Keep with next paragraph"',
        OK,
        SAVE,
    )

    def formatted(self, desk):
        return self.texts_with(desk, "keep-with-next", "always") == [self.texts[0]]


class WriterLikeANewspaper(Writer):
    goal = (
        "I'd like the pages laid out like a newspaper, with the text in two strips side by side. "
        "Save it afterwards."
    )
    reference = (
        *office_tab("Format > Page Style", "Columns"),
        'fill textbox "Columns" with "2"',
        'press "tab"',
        OK,
        SAVE,
    )

    def formatted(self, desk):
        parts = (self.part(desk, name) for name in ("styles", "content"))
        found = (columns for part in parts for columns in part.iterfind(".//{*}columns"))
        return any(attribute(columns, "column-count") == "2" for columns in found)


class WriterLogEdits(Writer):
    goal = (
        "Any edits made to this from now on should be marked up so that I can review them. Save "
        "it like that."
    )
    reference = ('menu "Edit > Track Changes > Record"', SAVE)

    def formatted(self, desk):
        changes = self.part(desk, "content").find(".//{*}tracked-changes")
        return changes is not None and attribute(changes, "track-changes") != "false"


class WriterCountInMargin(Writer):
    goal = "Put a running count of the lines down the margin, as in a court filing, and save"
    reference = (
        'menu "Tools > Line Numbering"',
        'check checkbox "Show numbering" within 20s',
        OK,
        SAVE,
    )

    def formatted(self, desk):
        numbering = self.part(desk, "styles").find(".//{*}linenumbering-configuration")
        return numbering is not None and attribute(numbering, "number-lines") != "false"


class WriterAreaAtFoot(Writer):
    goal = "Give the pages an area at the bottom where I can put my address later, and save"
    reference = ('menu "Insert > Header and Footer > Footer > Default Page Style"', SAVE)

    def formatted(self, desk):
        footers = self.part(desk, "styles").iterfind(".//{*}master-page/{*}footer")
        return any(attribute(footer, "display") != "false" for footer in footers)
