"""Tasks in Mousepad, FeatherPad and galculator."""

from benchmarks.tasks.fresh.kinds import Action, Question
from benchmarks.tasks.suite import props, words

_JOBS = (
    "update the price list", "book the photographer", "chase the late invoices",
    "draft the newsletter", "order name badges", "check the fire exits", "renew the domain",
    "collect the survey results",
)  # fmt: skip


def _lines(desk, name):
    return [line.strip() for line in props.lines(desk, name) if line.strip()]


class MoveJobToDone(Action):
    wordings = (
        'Move "{job}" from To do to the Done section and save',
        'I have finished "{job}". Shift it down to the things that are done, and save the list.',
        "'{job}' is done, move it under Done + save",
    )
    reference = (
        'highlight "- {job}"',
        'press "mod+x"',
        'press "delete"',
        'press "mod+end"',
        'press "mod+v"',
        'menu "File > Save"',
    )

    def draw(self, rng):
        jobs = rng.sample(_JOBS, 7)
        listed = [f"- {job}\n" for job in jobs]
        text = "".join(("To do\n", *listed[:5], "\nDone\n", *listed[5:]))
        return {"target": "this week.txt", "text": text, "job": rng.choice(jobs[:4])}

    def arrange(self, desk, site, v):
        props.open_text(desk, v.target, v.text)

    def spoiled(self, desk, site, v):
        def rest(text):
            return text.replace(v.job, "").replace("-", " ").split()

        return rest(desk.read(v.target)) != rest(v.text)

    def reached(self, desk, site, v):
        lines = [line.lstrip("- ") for line in _lines(desk, v.target)]
        return desk.read(v.target).count(v.job) == 1 and lines.index(v.job) > lines.index("Done")


class ListOnesActions(Action):
    wordings = (
        "Copy {person}'s action points from these minutes into a new file, ~/{target}, one per "
        "line",
        "{person} asked what they have to do after the meeting. Save just their actions as "
        "{target} in my home folder.",
    )
    reference = (
        'menu "File > New"',
        'type "{a}\\n{b}\\n"',
        'menu "File > Save As"',
        'fill textbox "File name" with "{target}"',
        'click button "Save" in dialog',
    )

    def draw(self, rng):
        person, *others = (name.split()[0] for name in words.people(rng, 3))
        jobs = rng.sample(_JOBS, 6)
        owners = (others[0], person, others[1], others[0], person, others[1])
        actions = [f"Action {owner}: {job}\n" for owner, job in zip(owners, jobs, strict=True)]
        text = "".join(
            (
                f"Team meeting\nPresent: {', '.join(sorted(owners[:3]))}\n\n",
                f"1. Last month\n{person} reported that sales were steady.\n",
                *actions[:3],
                "\n2. Open day\nThe date is agreed.\n",
                *actions[3:],
            )
        )
        values = {"person": person, "text": text, "target": "actions.txt"}
        return values | {"a": jobs[1], "b": jobs[4]}

    def arrange(self, desk, site, v):
        props.open_text(desk, "minutes.txt", v.text, "featherpad")

    def reached(self, desk, site, v):
        lines = [line.lower() for line in _lines(desk, v.target)]
        found = [[job for job in _JOBS if job in line] for line in lines]
        return sorted(filter(None, found)) == sorted(([v.a], [v.b]))


class WorkOutMileage(Question):
    wordings = (
        "Add up the kilometres in ~/{file} and work out on galculator what I can claim at {rate} "
        "euros per km",
        "My trips are listed in ~/{file}, and I get €{rate} a kilometre. How much is that "
        "altogether? The calculator is open.",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        'expect textbox contains "{a} km"',
        'focus window "galculator"',
        # galculator drops keys that are typed quickly.
        *(f"click button '{{keys[{n}]}}'" for n in range(18)),
        "read textbox 1 as answer",
    )

    def draw(self, rng):
        # An odd sum at an odd number of cents always gives two decimals.
        trips = [*rng.sample(range(24, 99, 2), 3), rng.randrange(25, 99, 2)]
        cents = rng.choice((27, 33, 37))
        return words.named("a b c d", trips) | {
            "file": "trips.txt",
            "cities": ";".join(rng.sample(words.CITIES, 4)),
            "rate": f"0.{cents}",
            "keys": f"{'+'.join(map(str, trips))}=*0.{cents}=",
            "answer": f"{sum(trips) * cents / 100:.2f}",
        }

    def arrange(self, desk, site, v):
        trips = zip((3, 9, 17, 24), v.cities.split(";"), (v.a, v.b, v.c, v.d), strict=True)
        desk.write(v.file, "".join(f"{day} May, {city}: {km} km\n" for day, city, km in trips))
        desk.do('launch "galculator"')
