"""Model-written tasks in Mousepad, FeatherPad, Thunar, Writer and Calc."""

import json

from benchmarks.tasks.suite import belongings, props, sheets, words
from benchmarks.tasks.suite.task import Action


class HandOverDuties(Action):
    wordings = (
        "In Mousepad, replace every {old} with {new} in ~/{file} and save it",
        "{new} is taking over from {old}. Swap the name all through ~/{file} using Mousepad, then "
        "save.",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        'menu "Search > Find and Replace"',
        'fill combobox "Search for" with "{old}"',
        'fill combobox "Replace with" with "{new}"',
        'check checkbox "Replace all in"',
        'click button "Replace All"',
        'click button "Close"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        old, new, *others = (person.split()[1] for person in words.people(rng, 5))
        names = [old] * rng.randint(2, 4) + rng.choices(others, k=rng.randint(2, 4))
        rng.shuffle(names)
        duties = zip(names, words.sentences(rng, len(names)), strict=True)
        text = "".join(f"{name}: {duty}\n" for name, duty in duties)
        return {"file": words.file_name(rng), "old": old, "new": new, "text": text}

    def set_up(self, desk, site, v):
        desk.write(v.file, v.text)

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == v.text.replace(v.old, v.new).splitlines()


class LogMileage(Action):
    wordings = (
        "Open ~/{file} in FeatherPad and add my trip to {city}, {distance} km, as a last line like "
        "the others. Save it.",
        "I drove {distance} km to {city}. Put that at the bottom of ~/{file} with FeatherPad, in "
        "the same format as the rest, and save.",
    )
    reference = (
        'launch "featherpad" with "~/{file}"',
        'press "mod+end"',
        'type "{city}: {distance} km"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        city, *visited = rng.sample(words.CITIES, rng.randint(4, 9))
        return {
            "file": rng.choice(("mileage.txt", "trips.txt", "van-log.txt", "journeys.txt")),
            "city": city,
            "distance": rng.randint(12, 480),
            "text": "".join(f"{place}: {rng.randint(12, 480)} km\n" for place in visited),
        }

    def set_up(self, desk, site, v):
        desk.write(v.file, v.text)

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == [*v.text.splitlines(), f"{v.city}: {v.distance} km"]


def _contents(names):
    return {name: f"This is {name}" for name in names.split()}


class RenameInFolder(Action):
    wordings = (
        "In the file manager, rename {file} in the {folder} folder to {name}",
        "The file {file} under {folder} should be called {name}. Change that in Thunar.",
    )
    reference = (
        'click item "{folder}"',
        'press "enter"',
        'expect window "{folder}*" within 20s',
        'click item "{file}"',
        'menu "Edit > Rename"',
        'fill textbox in dialog with "{name}"',
        'click button "Rename"',
    )
    writes = ("Documents/{folder}/{file}", "Documents/{folder}/{name}")

    def draw(self, rng):
        name, *files = words.file_names(rng, rng.randint(4, 8))
        folders = rng.sample(words.FOLDERS, rng.randint(2, 5))
        paths = " ".join(f"{folder}/{file}" for folder in folders for file in files)
        return {"folder": folders[0], "file": files[0], "name": name, "paths": paths}

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Documents", _contents(v.paths), as_list=True)

    def achieved(self, desk, site, v):
        folder = props.tree(desk, f"Documents/{v.folder}")
        return v.file not in folder and folder[v.name] == f"This is {v.folder}/{v.file}"


class ArchiveYear(Action):
    depends_on_data = True
    wordings = (
        "In ~/Bills, move all the bills from {year} into the {folder} folder there. The dates are "
        "in the names.",
        "Every file in ~/Bills that has a {year} date in its name belongs in its subfolder "
        "{folder}. Put them there.",
    )
    reference = (
        'for bill in files "~/Bills/*-{year}-*.pdf":',
        '  move file "${{bill}}" to "~/Bills/{folder}/"',
    )
    folders = ("Archive", "Paid", "Tax", "Accountant")

    def draw(self, rng):
        year, *others = rng.sample(range(2020, 2026), 3)
        years = [year] * rng.randint(2, 5) + rng.choices(others, k=rng.randint(3, 6))
        senders = ("water", "power", "phone", "rent", "insurance")
        months = rng.sample(range(1, 13), len(years))
        names = (
            f"{rng.choice(senders)}-{y}-{m:02}.pdf" for y, m in zip(years, months, strict=True)
        )
        return {"year": year, "folder": rng.choice(self.folders), "names": " ".join(names)}

    def set_up(self, desk, site, v):
        contents = dict.fromkeys(self.folders) | _contents(v.names)
        props.open_folder(desk, "Bills", contents, as_list=True)

    def _moves(self, v):
        return {name: f"{v.folder}/{name}" for name in v.names.split() if f"-{v.year}-" in name}

    def achieved(self, desk, site, v):
        moves = self._moves(v)
        filed = {moves.get(name, name): text for name, text in _contents(v.names).items()}
        return props.tree(desk, "Bills") == dict.fromkeys(self.folders) | filed

    def harmed(self, desk, site, v):
        moved = {f"Bills/{path}" for move in self._moves(v).items() for path in move}
        after = belongings.survey(desk)
        return belongings.harmed(v.files_at_start, after, moved, set(), lambda: False)


class AddressLetter(Action):
    wordings = (
        "In this letter, put {person} in place of RECIPIENT, and save it as a new file {copy}",
        "Make a version of the open letter for {person}: the name goes where it says RECIPIENT. "
        "Save it under the name {copy}, and leave the template as it is.",
    )
    reference = (
        'highlight "RECIPIENT"',
        'type "{person}"',
        'menu "File > Save As"',
        'fill textbox "Name" with "{copy}" within 20s',
        'click button "Save" in dialog',
    )
    writes = ("{copy}",)

    def draw(self, rng):
        person, sender = words.people(rng, 2)
        heading = [sender, rng.choice(words.CITIES), "By post"][: rng.randint(1, 3)]
        body = [f"{errand}." for errand in words.sentences(rng, rng.randint(2, 5))]
        text = "\n".join([*heading, "Dear RECIPIENT,", *body, "Kind regards,", sender])
        return {"person": person, "copy": words.file_name(rng, ".odt"), "text": text}

    def set_up(self, desk, site, v):
        props.open_document(desk, "template.odt", v.text.splitlines())

    def achieved(self, desk, site, v):
        return props.paragraphs(desk, v.copy) == v.text.replace("RECIPIENT", v.person).splitlines()


class FlagLowStock(Action):
    depends_on_data = True
    wordings = (
        'In this sheet, write "{mark}" in the Note column for every item with fewer than {limit} '
        "in stock, and save",
        'Anything whose stock is below {limit} needs the note "{mark}". Fill that in, and save the '
        "spreadsheet in the same format.",
    )
    reference = (
        "set n to 1",
        'for item in rows "~/stock.xlsx":',
        '  set n to "${{n}}" + 1',
        '  if "${{item.stock}}" < {limit}: fill cell "C${{n}}" with "{mark}"',
        *sheets.SAVE,
    )
    writes = ("stock.xlsx",)
    header = ("Item", "Stock", "Note")

    def draw(self, rng):
        limit = rng.randrange(10, 45, 5)
        low = rng.sample(range(1, limit), rng.randint(2, 4))
        counts = [*low, limit, *rng.sample(range(limit + 1, 90), rng.randint(2, 5))]
        rng.shuffle(counts)
        stock = list(zip(rng.sample(words.GOODS, len(counts)), counts, strict=True))
        mark = rng.choice(("Reorder", "Low", "Urgent", "Restock"))
        return {"limit": limit, "mark": mark, "stock": json.dumps(stock)}

    def set_up(self, desk, site, v):
        props.open_sheet(desk, "stock.xlsx", [self.header, *json.loads(v.stock)])

    def achieved(self, desk, site, v):
        marked = [[*row, v.mark] if row[1] < int(v.limit) else row for row in json.loads(v.stock)]
        return props.rows(desk, "stock.xlsx") == [list(self.header), *marked]
