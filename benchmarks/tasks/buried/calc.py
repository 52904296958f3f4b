"""Held-out tasks in LibreOffice Calc."""

from benchmarks.tasks.buried.kinds import OK, SAVE, Calc, office_page, office_tab


class CalcEnterGoesAcross(Calc):
    goal = (
        "I type my data in row by row, so after I hit Return I want to land in the next cell "
        "across, not the one below."
    )
    reference = (
        *office_page("LibreOffice Calc", "General"),
        'select "Right" in combobox 2 in dialog',
        OK,
    )
    setting = "Calc/Input/MoveSelectionDirection"
    wanted = "1"


class CalcThreeSheetsAtFirst(Calc):
    goal = "Every workbook I create should start with 3 tabs"
    reference = (
        *office_page("LibreOffice Calc", "Defaults"),
        'fill textbox "Number of worksheets*" with "3"',
        OK,
    )
    setting = "Calc/Defaults/Sheet/SheetCount"
    wanted = "3"


class CalcBlankNoughts(Calc):
    goal = "On screen, leave a cell looking empty whenever it comes to 0"
    reference = (*office_page("LibreOffice Calc", "View"), 'uncheck checkbox "Zero values"', OK)
    setting = "Calc/Content/Display/ZeroValue"
    wanted = "false"


class CalcAllowCircles(Calc):
    goal = (
        "My loan model has circular references on purpose. Let Calc work them out instead of "
        "giving an error."
    )
    reference = (*office_page("LibreOffice Calc", "Calculate"), 'check checkbox "Iterations"', OK)
    setting = "Calc/Calculate/IterativeReference/Iteration"
    wanted = "true"


class CalcLaterCentury(Calc):
    goal = (
        "When I type a date ending in 35 it thinks I mean 1935. Short years should run from 1950 "
        "onwards."
    )
    reference = (
        *office_page("LibreOffice", "General"),
        'fill textbox "Interpret as years between*" with "1950"',
        'press "tab"',
        OK,
    )
    setting = "Common/DateFormat/TwoDigitYear"
    wanted = "1950"


class CalcLinesOnPaper(Calc):
    goal = "I want the faint lines between the cells to come out on paper too. Save it afterwards."
    reference = (*office_tab("Format > Page Style", "Sheet"), 'check checkbox "Grid"', OK, SAVE)

    def formatted(self, sheet):
        return bool(sheet.print_options.gridLines)


class CalcSqueezeText(Calc):
    goal = "Have the text in A1 get smaller by itself if it's ever too long for its box, and save"
    reference = (
        *office_tab("Format > Cells", "Alignment"),
        'check checkbox "Shrink to fit cell size"',
        OK,
        SAVE,
    )

    def formatted(self, sheet):
        return bool(sheet["A1"].alignment.shrink_to_fit)


class CalcPinHeadings(Calc):
    goal = "Keep the headings in sight when I scroll down, and save"
    reference = ('menu "View > Freeze Cells > Freeze First Row"', SAVE)

    def formatted(self, sheet):
        pane = sheet.sheet_view.pane
        return bool(pane) and (pane.state, pane.ySplit, pane.xSplit or 0) == ("frozen", 1, 0)


class CalcPricesOutOfSight(Calc):
    goal = (
        "A customer is about to look at this. Tuck column C out of sight without deleting it, "
        "then save."
    )
    reference = ('click cell "C1"', 'menu "Format > Columns > Hide"', SAVE)

    def formatted(self, sheet):
        hidden = [(c.min, c.max) for c in sheet.column_dimensions.values() if c.hidden]
        return hidden == [(3, 3)]


class CalcLockAgainstEdits(Calc):
    goal = (
        "Lock this sheet so that nobody types over it by accident. No password needed. Then save."
    )
    reference = ('menu "Tools > Protect Sheet"', 'click button "OK" within 20s', SAVE)

    def formatted(self, sheet):
        return bool(sheet.protection.sheet)
