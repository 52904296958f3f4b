"""Tasks in LibreOffice Calc and Writer."""

import zipfile
from xml.etree import ElementTree

import openpyxl

from benchmarks.tasks.suite import props, sheets, words
from benchmarks.tasks.suite.task import Action


def _draw_timesheet(rng):
    listed = zip(
        words.people(rng, 6), rng.sample(range(8, 45), 6), rng.sample(range(14, 60), 6), strict=True
    )
    staff = "\n".join(f"{name};{hours};{rate}" for name, hours, rate in listed)
    return {"file": words.file_name(rng, ".xlsx"), "staff": staff}


def _staff(v):
    listed = (line.split(";") for line in v.staff.splitlines())
    return [[name, int(hours), int(rate)] for name, hours, rate in listed]


_HEADER = ("Name", "Hours", "Rate")


class RankRows(Action):
    wordings = (
        "Sort this table by {header}, largest first, and save",
        "Reorder the people so that the {header} column runs from highest to lowest. Then save "
        "the file in the same format.",
        "sort rows by {header} descending, headings stay on top. save",
    )
    reference = ('click cell "{column}2"', 'menu "Data > Sort Descending"', *sheets.SAVE)
    writes = ("{file}",)

    def draw(self, rng):
        column, header = rng.choice((("B", "Hours"), ("C", "Rate")))
        values = _draw_timesheet(rng)
        staff = values["staff"].splitlines()
        numbers = [int(line.split(";")[_HEADER.index(header)]) for line in staff]
        if numbers == sorted(numbers, reverse=True):
            values["staff"] = "\n".join(reversed(staff))
        return values | {"column": column, "header": header}

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, [_HEADER, *_staff(v)])

    def achieved(self, desk, site, v):
        ranked = sorted(_staff(v), key=lambda row: -row[_HEADER.index(v.header)])
        return props.rows(desk, v.file) == [list(_HEADER), *ranked]


class AddPayColumn(Action):
    wordings = (
        'Add a column headed "{title}" in D, with a formula for hours times rate on every row, and '
        "save",
        'I need to see what each person has earned. Call the next free column "{title}", fill it '
        "with formulas that multiply their hours by their rate, and save.",
        "new column D '{title}' = Hours * Rate, as formulas, for everyone. then save",
    )
    reference = (
        'fill cell "D1" with "{title}"',
        *(f'fill cell "D{row}" with "=B{row}*C{row}"' for row in range(2, 8)),
        *sheets.SAVE,
    )
    writes = ("{file}",)

    def draw(self, rng):
        return _draw_timesheet(rng) | {"title": rng.choice(("Pay", "Earned", "Wages", "Gross"))}

    def set_up(self, desk, site, v):
        props.open_sheet(desk, v.file, [_HEADER, *_staff(v)])

    def achieved(self, desk, site, v):
        paid = [[name, hours, rate, hours * rate] for name, hours, rate in _staff(v)]
        cells = openpyxl.load_workbook(desk.home / v.file).active["D"][1:7]
        formulas = all(cell.data_type == "f" for cell in cells)
        return formulas and props.rows(desk, v.file) == [[*_HEADER, v.title], *paid]


def _draw_notice(rng):
    return {"file": words.file_name(rng, ".odt"), "city": rng.choice(words.CITIES)} | words.named(
        "a b c", (good.title() for good in rng.sample(words.GOODS, 3))
    )


def _notice(v):
    return [f"Club weekend in {v.city}", "Please bring:", v.a, v.b, v.c, "See you at the station."]


def _part(desk, name, part):
    with zipfile.ZipFile(desk.home / name) as package:
        return ElementTree.fromstring(package.read(part))


def _attribute(element, name):
    """Whatever its namespace."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


class BulletItems(Action):
    wordings = (
        "Turn the lines {a}, {b} and {c} into a bulleted list and save",
        "The three things to bring should be bullet points. Format them that way, then save.",
        "put bullets on the 3 items under 'Please bring' and save",
    )
    reference = (
        'press "mod+end"',
        'press "home"',
        'press "left"',
        'press "shift+up"',
        'press "shift+up"',
        'menu "Format > Lists > Unordered List"',
        'press "mod+s"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return _draw_notice(rng)

    def set_up(self, desk, site, v):
        props.open_document(desk, v.file, _notice(v))

    def achieved(self, desk, site, v):
        content, styles = (_part(desk, v.file, part) for part in ("content.xml", "styles.xml"))
        bulleted = {
            _attribute(style, "name")
            for root in (content, styles)
            for style in root.iterfind(".//{*}list-style")
            if style[0].tag.endswith("bullet")
        }
        items = [
            "".join(paragraph.itertext()).strip()
            for listed in content.iterfind(".//{*}list")
            if _attribute(listed, "style-name") in bulleted
            for paragraph in listed.iterfind(".//{*}p")
        ]
        return items == [v.a, v.b, v.c] and props.paragraphs(desk, v.file) == _notice(v)


class TurnPageSideways(Action):
    wordings = (
        "Change the page orientation of {file} to landscape and save",
        "This notice is going to be printed sideways. Set the page to landscape, then save it.",
        "landscape instead of portrait for this document, and save",
    )
    reference = (
        'menu "Format > Page Style"',
        'click tab "Page" in dialog within 20s',
        'check radio "Landscape"',
        'click button "OK"',
        'press "mod+s"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        return _draw_notice(rng)

    def set_up(self, desk, site, v):
        props.open_document(desk, v.file, _notice(v))

    def achieved(self, desk, site, v):
        content, styles = (_part(desk, v.file, part) for part in ("content.xml", "styles.xml"))
        chosen = (_attribute(s, "master-page-name") for s in content.iterfind(".//{*}style"))
        layouts = {
            _attribute(master, "name"): _attribute(master, "page-layout-name")
            for master in styles.iterfind(".//{*}master-page")
        }
        orientations = {
            _attribute(page, "name"): _attribute(page[0], "print-orientation")
            for page in styles.iterfind(".//{*}page-layout")
        }
        orientation = orientations[layouts[next(filter(None, chosen), "Standard")]]
        return orientation == "landscape" and props.paragraphs(desk, v.file) == _notice(v)
