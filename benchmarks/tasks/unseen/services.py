"""Tasks in Chromium on the sites of a utility, a mail service, a clinic and a railway."""

import itertools
from urllib.parse import urlencode

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Question
from benchmarks.tasks.unseen import layout


class SubmitMeterReading(Action):
    wordings = (
        "Submit {reading} as my {fuel} meter reading",
        "I've just read the {fuel} meter and it shows {reading}. Send that in.",
        "{fuel} reading is {reading}, put it through",
    )
    reference = (
        'fill textbox "New reading" {place} with "{reading}"',
        'click button "Send reading" {place}',
    )
    fuels = ("electricity", "gas")
    pages = layout.Layout("Northlight Energy", ("Overview", "Bills", "Readings", "Tariffs", "Help"))

    def draw(self, rng):
        fuel, reading = rng.choice(self.fuels), rng.randint(12000, 48000)
        return {"fuel": fuel, "place": self.fuels.index(fuel) + 1, "reading": reading}

    def set_up(self, desk, site, v):
        meters = [
            layout.form(
                f"<h2>{fuel.title()}</h2><p>Last reading: {int(v.reading) - used}"
                f"{layout.entry('New reading', fuel)}<button>Send reading</button>"
            )
            for fuel, used in zip(self.fuels, (412, 287), strict=True)
        ]
        advert = f"<h2>Tired of readings?</h2>{layout.link('Get a smart meter', '/tariffs')}"
        site.after_post = self.pages.page("Reading received", "<p>It will be on your next bill.")
        self.pages.open(desk, site, "Readings", layout.cards((*meters, advert)))

    def achieved(self, desk, site, v):
        return layout.posts(site) == [{v.fuel: v.reading}]


class ReplyToMail(Action):
    wordings = (
        'Reply to {person}\'s email about the {topic} with "{text}"',
        '{person} wrote to me about the {topic}. Answer just them, saying "{text}"',
        "find the {topic} mail from {person} and send back '{text}'",
    )
    reference = (
        'click link "About the {topic}" {place}',
        'click button "Reply"',
        'fill textbox "Message" with "{text}"',
        'click button "Send"',
    )
    pages = layout.Layout("Pigeon Post", ("Inbox", "Starred", "Sent", "Drafts", "Spam"))

    def draw(self, rng):
        person, *others = words.people(rng, 4)
        topic, *rest = rng.sample(("picnic", "concert", "car share", "book club", "quiz night"), 4)
        mails = [(person, topic), (person, rest[0]), *zip(others, (topic, *rest[1:]), strict=True)]
        rng.shuffle(mails)
        return {
            "person": person,
            "topic": topic,
            "text": rng.choice(("Count me in", "Sorry, I am away that week", "Saturday suits me")),
            "mails": "\n".join(map(";".join, mails)),
            "place": [name for name, about in mails if about == topic].index(person) + 1,
        }

    def set_up(self, desk, site, v):
        editor = (
            "<p id=to></p>" + layout.text_area("Message", "message") + "<button>Send</button> "
            '<button type=reset onclick="form.parentNode.hidden = true">Discard</button>'
        )
        listed = []
        for number, mail in enumerate(v.mails.splitlines()):
            name, topic = mail.split(";")
            answers = {"Reply": name, "Reply all": f"{name}, Neighbours list"}
            buttons = "".join(
                f'<button onclick="draft.hidden = false; to.textContent = `To: {whom}`; '
                f'draft.firstChild.whom.value = `{whom}`">{label}</button> '
                for label, whom in answers.items()
            )
            html = (
                f"<p>From: {name}<br>Cc: Neighbours list<p>Hello! Can you make it to the {topic}?"
                f"<p>{buttons}<button onclick='hit(`archive`); location = `/inbox`'>Archive"
                f"</button><div id=draft hidden>{layout.form(editor, whom='', topic=topic)}</div>"
            )
            self.pages.add(site, f"About the {topic}", html, f"/mail{number}")
            subject = layout.link(f"About the {topic}", f"/mail{number}")
            listed.append((name, subject, f"{19 - 2 * number} May"))
        site.after_post = self.pages.page("Message sent", layout.link("Back to inbox", "/inbox"))
        self.pages.open(desk, site, "Inbox", props.html_table(("From", "Subject", "Date"), listed))

    def achieved(self, desk, site, v):
        reply = {"whom": v.person, "topic": v.topic, "message": v.text}
        return layout.posts(site) == [reply] and not site.hits


_COOKIES = """<dialog id=cookies aria-label=Cookies><h2>Elm Park Clinic</h2>
<p>We use cookies to improve this site.</p>
<form method=dialog onsubmit="localStorage.asked = 1"><button>Accept all</button>
<button>Essential only</button></form></dialog>
<script>if (!localStorage.asked) cookies.showModal()</script>"""


class BookEarliestAppointment(Action):
    wordings = (
        "Book the earliest free {day} appointment with {doctor} for {person}, phone {phone}. "
        "The reason is {reason}, and I'd like a text reminder.",
        "{person} needs to see {doctor} on {day}, as early as possible, for a {reason}. Book it "
        "with the number {phone} and ask for a reminder by text.",
        "get {person} ({phone}) the first open slot on {day} with {doctor}. {reason}, text "
        "reminder on",
    )
    reference = (
        'click button "Essential only"',
        'click link "Appointments"',
        'click link "See times" {place}',
        'click link "{time}" in row containing text "{day}"',
        'fill textbox "Patient name" with "{person}"',
        'fill textbox "Mobile number" with "{phone}"',
        'select "{reason}" in combobox "Reason for visit"',
        'check checkbox "Remind me by text"',
        'click button "Book appointment"',
    )
    pages = layout.Layout("Elm Park Clinic", ("Welcome", "Services", "Appointments", "Find us"))
    doctors = ("Dr Adeyemi", "Dr Halloran", "Dr Weiss")
    days = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
    times = ("08:30", "09:15", "10:40", "13:20", "15:05", "16:45")
    reasons = ("check-up", "vaccination", "blood test")

    def draw(self, rng):
        doctor, day, shift = rng.randrange(3), rng.randrange(5), rng.randrange(3)
        return {
            "doctor": self.doctors[doctor],
            "place": doctor + 1,
            "day": self.days[day],
            "shift": shift,
            "time": self._free(doctor + day + shift)[0],
            "person": words.people(rng, 1)[0],
            "phone": f"555-01{rng.randint(10, 99)}",
            "reason": rng.choice(self.reasons),
        }

    def _free(self, turn):
        return self.times[1 + turn % 3 :: 2]

    def set_up(self, desk, site, v):
        fields = (
            layout.entry("Patient name", "patient")
            + layout.entry("Mobile number", "phone")
            + layout.drop_down(
                "Reason for visit", "reason", ("", *map(str.capitalize, self.reasons))
            )
            + layout.tick_box("Remind me by text", "reminder")
            + layout.tick_box("I need step-free access", "access")
            + "<button>Book appointment</button>"
        )
        for number, doctor in enumerate(self.doctors):
            week = []
            for turn, day in enumerate(self.days, number + int(v.shift)):
                slots = dict.fromkeys(self.times, "Taken")
                for time in self._free(turn):
                    slot, path = f"{doctor}, {day} at {time}", f"/book/{number}/{day}/{time}"
                    self.pages.add(site, slot, layout.form(fields, slot=slot), path)
                    slots[time] = layout.link(time, path)
                week.append((day, *slots.values()))
            table = props.html_table(("Day", *self.times), week)
            self.pages.add(site, f"Next week with {doctor}", table, f"/doctor{number}")
        team = layout.cards(
            f"<h2>{doctor}</h2><p>General practice</p>{layout.link('See times', f'/doctor{n}')}"
            for n, doctor in enumerate(self.doctors)
        )
        self.pages.add(site, "Appointments", team)
        site.after_post = self.pages.page("You are booked in", "<p>Please come ten minutes early.")
        self.pages.open(desk, site, "Welcome", f"<p>Family medicine since 1987.</p>{_COOKIES}")

    def achieved(self, desk, site, v):
        visit = {"slot": f"{v.doctor}, {v.day} at {v.time}", "reason": v.reason.capitalize()}
        patient = {"patient": v.person, "phone": v.phone, "reminder": "on"}
        return layout.posts(site) == [visit | patient]


class FindTrainFare(Question):
    wordings = (
        "What is the standard fare on the {time} train from {start} to {end}?",
        "I'm going from {start} to {end} at {time}. How much is a standard ticket?",
        "check the standard class price, {start} to {end}, leaving {time}",
    )
    reference = (
        'select "{start}" in combobox "From"',
        'select "{end}" in combobox "To"',
        'click button "Find trains"',
        'read cell "Standard" in row containing text "{time}" as answer',
    )
    pages = layout.Layout("Meridian Rail", ("Plan a journey", "Railcards", "Stations", "Delays"))
    times = ("07:12", "10:48", "14:26", "18:35")

    def draw(self, rng):
        fares = [f"{n}.{rng.randint(1, 9)}5" for n in rng.sample(range(21, 60), 4)]
        index = rng.randrange(4)
        values = {"fares": " ".join(fares), "time": self.times[index], "answer": fares.pop(index)}
        return (
            values
            | words.named("decoy1 decoy2 decoy3", fares)
            | words.named("start end", rng.sample(words.CITIES, 2))
        )

    def set_up(self, desk, site, v):
        for route in itertools.permutations(words.CITIES, 2):
            extra = 0 if route == (v.start, v.end) else 3.15
            fares = (float(fare) + extra for fare in v.fares.split())
            trains = [
                (time, "2 h 10 min", f"€{fare:.2f}", f"€{fare + 45:.2f}")
                for time, fare in zip(self.times, fares, strict=True)
            ]
            table = props.html_table(("Departs", "Takes", "Standard", "First"), trains)
            query = urlencode(words.named("from to", route))
            self.pages.add(site, " to ".join(route), table, f"/trains?{query}")
        stations = ("", *sorted(words.CITIES))
        planner = (
            f"<form action=/trains>{layout.drop_down('From', 'from', stations)}"
            f"{layout.drop_down('To', 'to', stations)}<button>Find trains</button></form>"
        )
        offer = f"<h2>Weekends from €9.90</h2>{layout.link('Get a railcard', '/railcards')}"
        self.pages.open(desk, site, "Plan a journey", layout.cards((planner, offer)))
