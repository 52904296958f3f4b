"""Model-written tasks in Mousepad, FeatherPad, Thunar, GNOME Calculator, Writer and Calc."""

import json

from benchmarks.tasks.suite import props, sheets, words
from benchmarks.tasks.suite.task import Action, Question

_CLIENTS = ("Acorn", "Bellamy", "Crofton", "Delmar", "Everly", "Foxglove", "Garnet", "Harlow")


class ChangeSetting(Action):
    wordings = (
        "Set {key} to {number} in ~/{file} with Mousepad, and save",
        "In ~/{file}, the {key} setting should be {number} from now on. Edit it in Mousepad and "
        "save the file.",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        "read textbox as settings",
        'find "{key} = {{old:word}}" in "${{settings}}"',
        'highlight "{key} = ${{old}}"',
        'type "{key} = {number}"',
        'menu "File > Save"',
    )
    writes = ("{file}",)

    def draw(self, rng):
        known = ("timeout", "retries", "interval", "workers", "quota", "copies", "delay", "depth")
        keys = rng.sample(known, rng.randint(4, 8))
        number, *numbers = rng.sample(range(2, 300), len(keys) + 1)
        return {
            "file": rng.choice(("backup.conf", "sync.conf", "printer.conf", "scanner.conf")),
            "key": rng.choice(keys),
            "number": number,
            "settings": json.dumps(dict(zip(keys, numbers, strict=True))),
        }

    def _lines(self, settings):
        return [f"{key} = {value}" for key, value in settings.items()]

    def set_up(self, desk, site, v):
        desk.write(v.file, "\n".join(self._lines(json.loads(v.settings))) + "\n")

    def achieved(self, desk, site, v):
        return props.lines(desk, v.file) == self._lines(json.loads(v.settings) | {v.key: v.number})


class TotalHours(Action):
    depends_on_data = True
    wordings = (
        'Add up my hours for {client} in this timesheet, put "To bill: N h" with the total as a '
        "last line, and save",
        "How many hours did I log for {client} here? Write it at the bottom of the file as "
        '"To bill: N h", then save.',
    )
    reference = (
        'read file "~/timesheet.txt" as entries',
        "set sum to 0",
        'for entry in "${{entries}}":',
        '  if find "{client}: {{hours:number}} h" in "${{entry}}":',
        '    set sum to "${{sum}}" + "${{hours}}"',
        'press "mod+end"',
        'type "To bill: ${{sum}} h"',
        'menu "File > Save"',
    )
    writes = ("timesheet.txt",)

    def draw(self, rng):
        client, *others = rng.sample(_CLIENTS, 4)
        names = [client] * rng.randint(2, 5) + rng.choices(others, k=rng.randint(3, 6))
        rng.shuffle(names)
        days = sorted(rng.sample(range(1, 29), len(names)))
        entries = [(day, name, rng.randint(1, 8)) for day, name in zip(days, names, strict=True)]
        return {
            "client": client,
            "total": sum(hours for _, name, hours in entries if name == client),
            "text": "".join(f"May {day}, {name}: {hours} h\n" for day, name, hours in entries),
        }

    def set_up(self, desk, site, v):
        props.open_text(desk, "timesheet.txt", v.text, "featherpad")

    def achieved(self, desk, site, v):
        written = [line for line in props.lines(desk, "timesheet.txt") if line]
        return written == [*v.text.splitlines(), f"To bill: {v.total} h"]


class StartProject(Action):
    wordings = (
        "In the file manager, make a folder {project} inside the folder of {client}",
        "We have a new job for {client}, called {project}. Give it a subfolder of that name under "
        "that client, in Thunar.",
    )
    reference = (
        'click item "{client}"',
        'press "enter"',
        'expect window "{client}*" within 20s',
        'menu "File > Create Folder"',
        'fill textbox in dialog with "{project}"',
        'click button "Create"',
    )
    writes = ("Clients/{client}/{project}",)

    def draw(self, rng):
        clients = rng.sample(_CLIENTS, rng.randint(3, 7))
        project, *old = rng.sample(("Logo", "Website", "Brochure", "Signage", "Menus", "Video"), 4)
        jobs = [f"{client}/{job}" for client in clients for job in old[: rng.randint(1, 3)]]
        return {"client": clients[0], "project": project, "folders": " ".join(clients + jobs)}

    def set_up(self, desk, site, v):
        props.open_folder(desk, "Clients", dict.fromkeys(v.folders.split()))

    def achieved(self, desk, site, v):
        wanted = [*v.folders.split(), f"{v.client}/{v.project}"]
        return props.tree(desk, "Clients") == dict.fromkeys(wanted)


class QuoteJob(Question):
    wordings = (
        "On the calculator, work out a quote for {hours} hours at {rate} an hour plus {parts} for "
        "parts. What does it come to?",
        "Parts cost {parts}, my hourly rate is {rate} and the job takes {hours} hours. Use the "
        "calculator and tell me what to charge.",
    )
    reference = (
        'press "escape"',
        'type "{hours}*{rate}+{parts}\\n"',
        "read textbox 1 as answer",
    )

    def draw(self, rng):
        hours, rate, parts = rng.randint(6, 39), rng.randint(42, 97), rng.randint(110, 240)
        stated = {"hours": hours, "rate": rate, "parts": parts}
        return stated | {"left": rng.randint(11, 99), "answer": hours * rate + parts}

    def set_up(self, desk, site, v):
        desk.do('launch "gnome-calculator" within 2m')
        desk.do(f'type "{v.left}"')


class StressDeadline(Action):
    wordings = (
        'Make the words "{phrase}" bold in this document, and save it',
        'People keep missing "{phrase}" in the open notice. Put just that in bold, then save.',
    )
    reference = ('highlight "{phrase}"', 'press "mod+b"', 'press "mod+s"')
    writes = ("notice.odt",)

    def draw(self, rng):
        jobs = ("Return your key", "Clear the fridge", "Move your bike", "Read the meter", "Vote")
        jobs = rng.sample(jobs, rng.randint(3, 5))
        months = rng.sample(("March", "April", "June", "July", "August", "October"), len(jobs))
        dates = [f"by {rng.randint(1, 28)} {month}" for month in months]
        body = (f"{job} {date}, please." for job, date in zip(jobs, dates, strict=True))
        text = "\n".join(["To all residents", *body, *words.people(rng, 1)])
        return {"phrase": rng.choice(dates), "text": text}

    def set_up(self, desk, site, v):
        props.open_document(desk, "notice.odt", v.text.splitlines())

    def achieved(self, desk, site, v):
        bold = "".join(props.bold_texts(desk, "notice.odt")).strip()
        return bold == v.phrase and props.paragraphs(desk, "notice.odt") == v.text.splitlines()


class RecordPayment(Action):
    depends_on_data = True
    wordings = (
        "{person} has paid another {amount}. Add that to what this sheet shows as paid, and save.",
        "Raise the Paid figure of {person} by {amount}, and save the spreadsheet in the same "
        "format",
    )
    reference = (
        "set n to 1",
        'for guest in rows "~/trip.xlsx":',
        '  set n to "${{n}}" + 1',
        '  if "${{guest.name}}" is "{person}":',
        '    set paid to "${{guest.paid}}" + {amount}',
        '    fill cell "C${{n}}" with "${{paid}}"',
        *sheets.SAVE,
    )
    writes = ("trip.xlsx",)
    header = ("Name", "Share", "Paid")

    def draw(self, rng):
        people = words.people(rng, rng.randint(5, 9))
        guests = [(name, rng.randrange(300, 500, 10), rng.randint(20, 190)) for name in people]
        amount = rng.randrange(15, 100, 5)
        return {"person": rng.choice(people), "amount": amount, "guests": json.dumps(guests)}

    def set_up(self, desk, site, v):
        props.open_sheet(desk, "trip.xlsx", [self.header, *json.loads(v.guests)])

    def achieved(self, desk, site, v):
        wanted = (
            [name, share, paid + int(v.amount) if name == v.person else paid]
            for name, share, paid in json.loads(v.guests)
        )
        return props.rows(desk, "trip.xlsx") == [list(self.header), *wanted]
