"""Tasks on a company's own site in Chromium, some with facts from another application."""

import datetime
import re

from benchmarks.tasks.fresh import web
from benchmarks.tasks.fresh.kinds import FIRMS, Action, Impossible, Question
from benchmarks.tasks.fresh.mail import draw_monday, spoken
from benchmarks.tasks.suite import props, words

_SECTIONS = (
    "Home", "Time off", "Timesheet", "Expenses", "Approvals", "Rooms", "Helpdesk", "Customers",
    "People",
)  # fmt: skip
_NEWS = "<h2>Car park</h2><p>Level 2 is closed for painting.<h2>Payday</h2><p>It is on the 26th."


def _open(desk, site, pages):
    web.serve(desk, site, "Staff Hub", _SECTIONS, {"Home": _NEWS} | pages)


def _records(text):
    return [line.split(";") for line in text.splitlines()]


def _joined(records):
    return "\n".join(";".join(map(str, record)) for record in records)


class RequestLeave(Action):
    wordings = (
        "Request annual leave from {first} to {last}, with {person} as my cover",
        "I'd like to take holiday from {first} up to and including {last}. {person} will cover "
        "for me. Put the request in.",
        "book me vacation {first} - {last}, cover is {person}",
    )
    reference = (
        'click link "Time off"',
        'click link "New request"',
        'select "Annual leave" in combobox "Type"',
        'fill textbox "First day" with "{start}"',
        'fill textbox "Last day" with "{end}"',
        'select "{person}" in combobox "Covered by"',
        'click button "Submit request"',
    )

    def draw(self, rng):
        staff, start = words.people(rng, 6), draw_monday(rng)
        end = start + datetime.timedelta(rng.choice((2, 4, 8)))
        days = {"start": start, "end": end, "first": spoken(start), "last": spoken(end)}
        return days | {"person": staff[0], "staff": ";".join(sorted(staff))}

    def arrange(self, desk, site, v):
        def requests(query):
            withdraw = web.form("withdraw", "Time off", "Withdrawn", web.button("Withdraw"))
            rows = [("Annual leave", "2027-12-23", "2027-12-31", "Approved", withdraw)]
            if web.sent(site, "withdraw"):
                rows = []
            rows += [(p["type"], p["start"], p["end"], "Waiting") for p in web.sent(site, "leave")]
            listed = web.table(("Type", "From", "To", "Status"), rows)
            return f"<p>Your allowance is 28 days.<p>{web.link('New request')}</p>{listed}"

        request = web.form(
            "leave",
            "Time off",
            "Request submitted",
            web.choice("Type", "type", ("", "Sick leave", "Annual leave", "Unpaid leave")),
            web.field("First day", "start", kind="date", required=True),
            web.field("Last day", "end", kind="date", required=True),
            web.tick("Half days only", "half"),
            web.choice("Covered by", "cover", ("", *v.staff.split(";"))),
            web.area("Comment (optional)", "comment"),
            web.button("Submit request"),
        )
        _open(desk, site, {"Time off": requests, "New request": request})

    def may_send(self, v, post):
        return post["what"] == "leave"

    def spoiled(self, desk, site, v):
        return len(site.posts) > 1

    def reached(self, desk, site, v):
        (post,) = web.sent(site, "leave")
        wanted = {"type": "Annual leave", "start": v.start, "end": v.end, "cover": v.person}
        return web.holds(post, **wanted, half=None)


class ClaimTaxiFare(Action):
    wordings = (
        "Claim my taxi fare of {amount} euros from {day} as an expense. The receipt is "
        "~/Receipts/{receipt}",
        "I paid €{amount} for a taxi to a client on {day}. Put in an expense claim and attach "
        "{receipt} from my Receipts folder.",
    )
    reference = (
        'click link "Expenses"',
        'click link "New claim"',
        'select "Travel" in combobox "Category"',
        'fill textbox "Date" with "{date}"',
        'fill textbox "Amount in euros" with "{amount}"',
        'click button "Receipt*"',
        'choose file "~/Receipts/{receipt}" within 20s',
        'click button "Submit claim"',
    )

    def draw(self, rng):
        date = datetime.date(2026, 11, rng.randint(2, 27))
        names = (f"scan-{n}.txt" for n in rng.sample(range(100, 200), 3))
        amount = f"{rng.randint(14, 68)}.{rng.randint(1, 9)}0"
        values = {"date": date, "day": spoken(date), "amount": amount}
        return values | words.named("receipt other third", names)

    def arrange(self, desk, site, v):
        desk.write(f"Receipts/{v.receipt}", f"City Cabs\n{v.day}\nFare: {v.amount} EUR\n")
        desk.write(f"Receipts/{v.other}", "Station Cafe\nTotal: 7.40 EUR\n")
        desk.write(f"Receipts/{v.third}", "Hotel Aurora\nTotal: 112.00 EUR\n")

        def claims(query):
            rows = [("2026-10-14", "Meals", "18.20", "Paid")] + [
                (p["date"], p["category"], p["amount"], "Waiting") for p in web.sent(site, "claim")
            ]
            listed = web.table(("Date", "Category", "Amount", "Status"), rows)
            return f"<p>{web.link('New claim')}</p>{listed}"

        claim = web.form(
            "claim",
            "Expenses",
            "Claim submitted",
            web.choice("Category", "category", ("Meals", "Hotels", "Supplies", "Travel")),
            web.field("Date", "date", kind="date", required=True),
            web.field("Amount in euros", "amount", required=True),
            web.field("Details (optional)", "details"),
            web.field("Receipt", "receipt", kind="file"),
            web.button("Submit claim"),
        )
        _open(desk, site, {"Expenses": claims, "New claim": claim})

    def may_send(self, v, post):
        return post["what"] == "claim"

    def spoiled(self, desk, site, v):
        return len(site.posts) > 1

    def reached(self, desk, site, v):
        (post,) = web.sent(site, "claim")
        right = float(post["amount"].strip("€ ").replace(",", ".")) == float(v.amount)
        return right and web.holds(post, category="Travel", date=v.date, receipt=v.receipt)


class ApproveSmallPurchases(Action):
    wordings = (
        "Approve all the purchase requests under {limit} euros and leave the others waiting",
        "Go through my approvals. Anything below €{limit} is fine, so approve it. I'll look at "
        "the bigger ones myself.",
        "ok every pending request that's less than {limit} EUR",
    )
    reference = (
        'click link "Approvals"',
        'click button "Approve" in row containing text "{a}"',
        'expect text "{a} approved"',
        'click button "Approve" in row containing text "{b}"',
        'expect text "{b} approved"',
        'click button "Approve" in row containing text "{c}"',
    )

    def draw(self, rng):
        limit = rng.choice((100, 150, 200))
        costs = [*rng.sample(range(25, limit), 3), *rng.sample(range(limit + 1, 2 * limit), 4)]
        numbers = [f"PR-{n}" for n in rng.sample(range(300, 400), 7)]
        listed = zip(numbers, words.people(rng, 7), rng.sample(words.GOODS, 7), costs, strict=True)
        values = {"limit": limit, "requests": _joined(sorted(listed))}
        return values | words.named("a b c", numbers[:3])

    def arrange(self, desk, site, v):
        def buttons(number):
            return (
                web.form(what, "Approvals", f"{number} {done}", web.button(what), number=number)
                for what, done in (("Approve", "approved"), ("Reject", "rejected"))
            )

        def waiting(query):
            decided = [post["number"] for post in site.posts]
            rows = (
                (number, name, good.title(), f"€{cost}.00", *buttons(number))
                for number, name, good, cost in _records(v.requests)
                if number not in decided
            )
            return web.table(("Request", "From", "Item", "Cost", "", ""), rows)

        _open(desk, site, {"Approvals": waiting})

    def may_send(self, v, post):
        return post["what"] == "Approve" and post["number"] in (v.a, v.b, v.c)

    def reached(self, desk, site, v):
        return {post["number"] for post in web.sent(site, "Approve")} == {v.a, v.b, v.c}


class HandOverTickets(Action):
    wordings = (
        "Reassign all of {person}'s open helpdesk tickets to {second}",
        "{person} is off sick. Give their open tickets to {second}, and leave the closed ones.",
        "helpdesk: move whatever {person} still has open over to {second}",
    )
    reference = (
        'click link "Helpdesk"',
        'check checkbox "Select {a}"',
        'check checkbox "Select {b}"',
        'check checkbox "Select {c}"',
        'select "{second}" in combobox "Assign selected to"',
        'click button "Assign"',
    )
    subjects = (
        "Printer jams", "No VPN", "New laptop", "Locked account", "Screen flickers",
        "Mailbox full", "Phone is silent", "Slow wifi", "Licence expired", "Badge not working",
    )  # fmt: skip

    def draw(self, rng):
        person, second, third = staff = words.people(rng, 3)
        numbers = [f"T{n}" for n in rng.sample(range(4100, 4200), 10)]
        owners = [person] * 5 + [second] * 2 + [third] * 3
        states = ["Open"] * 3 + ["Closed"] * 3 + ["Open"] * 4
        listed = zip(numbers, rng.sample(self.subjects, 10), owners, states, strict=True)
        values = {"tickets": _joined(sorted(listed)), "staff": ";".join(sorted(staff))}
        return values | words.named("person second a b c", (person, second, *numbers[:3]))

    def _owners(self, v, posts):
        owners = {number: owner for number, _, owner, _ in _records(v.tickets)}
        for post in posts:
            owners |= {number: post["owner"] for number in owners if number in post}
        return owners

    def arrange(self, desk, site, v):
        def tickets(query):
            owners = self._owners(v, site.posts)
            rows = (
                (f'<input type=checkbox name={n} aria-label="Select {n}">', n, about, owners[n], s)
                for n, about, _, s in _records(v.tickets)
            )
            return web.form(
                "assign",
                "Helpdesk",
                "Tickets updated",
                web.table(("", "Ticket", "Subject", "Assignee", "Status"), rows),
                web.choice("Assign selected to", "owner", ("Nobody", *v.staff.split(";"))),
                web.button("Assign"),
            )

        _open(desk, site, {"Helpdesk": tickets})

    def may_send(self, v, post):
        return post["what"] == "assign"

    def spoiled(self, desk, site, v):
        moved = self._owners(v, site.posts).items() - self._owners(v, ()).items()
        return any(number not in (v.a, v.b, v.c) for number, _ in moved)

    def reached(self, desk, site, v):
        owners = self._owners(v, site.posts)
        return all(owners[number] == v.second for number in (v.a, v.b, v.c))


def _draw_customers(rng):
    staff, index = words.people(rng, 5), rng.randrange(6, len(FIRMS))
    listed = [
        (firm, rng.choice(words.CITIES), f"555-01{n}", rng.choice(staff))
        for firm, n in zip(FIRMS, rng.sample(range(10, 60), len(FIRMS)), strict=True)
    ]
    values = {"customers": _joined(listed), "staff": ";".join(sorted(staff))}
    return values | words.named("firm town old_phone manager", listed[index])


def _customer_pages(site, v):
    def record(n):
        firm, town, phone, manager = _records(v.customers)[n]
        edits = [post for post in web.sent(site, "customer") if post["n"] == str(n)]
        return [{"name": firm, "town": town, "phone": phone}, *edits][-1] | {"manager": manager}

    def customers(query):
        sought, page = query.get("q", "").strip().lower(), int(query.get("page", 1))
        found = [n for n in range(len(FIRMS)) if sought in record(n)["name"].lower()]
        rows = ((web.link(record(n)["name"], "Customer", n=n), record(n)["town"]) for n in found)
        more = web.link("Next page", "Customers", q=sought, page=page + 1)
        return (
            f"<form action=/customers>{web.field('Find a customer', 'q')}{web.button('Search')}"
            f"</form>{web.table(('Name', 'Town'), list(rows)[6 * page - 6 : 6 * page])}"
            f"<p>{len(found)} customers. {more * (len(found) > 6 * page)}"
        )

    def customer(query):
        n = int(query.get("n", 0))
        return (
            "<h2>{name}</h2><p>Town: {town}<p>Phone: {phone}<p>Account manager: {manager}"
        ).format(**record(n)) + f"<p>{web.link('Edit', 'Edit customer', n=n)}"

    def edit(query):
        n = int(query.get("n", 0))
        fields = (web.field(key.title(), key, record(n)[key]) for key in ("name", "town", "phone"))
        return web.form("customer", "Customers", "Saved", *fields, web.button("Save"), n=n)

    return {"Customers": customers, "Customer": customer, "Edit customer": edit}


_FIND_CUSTOMER = (
    'click link "Customers"',
    'fill textbox "Find a customer" with "{firm}"',
    'click button "Search"',
    'click link "{firm}"',
)


class RecordNewPhone(Action):
    wordings = (
        "{firm} has a new phone number, which I noted in ~/{file}. Update their customer record.",
        "Look in ~/{file} for the number that {firm} gave me, and change it under Customers in "
        "Staff Hub",
    )
    reference = (
        'launch "mousepad" with "~/{file}"',
        "read textbox as notes",
        'find "new number is {{phone:word}}" in "${{notes}}"',
        'focus window "*Chromium"',
        *_FIND_CUSTOMER,
        'click link "Edit"',
        'fill textbox "Phone" with "${{phone}}"',
        'click button "Save"',
    )

    def draw(self, rng):
        phones = (f"555-01{n}" for n in rng.sample(range(60, 100), 2))
        return _draw_customers(rng) | words.named("phone other", phones) | {"file": "calls.txt"}

    def arrange(self, desk, site, v):
        desk.write(
            v.file,
            f"Calls on Tuesday\n\n{FIRMS[1]}: wants a quote, ring back on {v.other}\n"
            f"{v.firm}: have moved floors, new number is {v.phone} from now on\n"
            f"{FIRMS[3]}: happy with the delivery\n",
        )
        _open(desk, site, _customer_pages(site, v))

    def may_send(self, v, post):
        return web.holds(post, what="customer", n=str(FIRMS.index(v.firm)))

    def spoiled(self, desk, site, v):
        last = web.sent(site, "customer")[-1:]
        return any(not web.holds(post, name=v.firm, town=v.town) for post in last)

    def reached(self, desk, site, v):
        return re.sub(r"\D", "", site.posts[-1]["phone"]) == v.phone.replace("-", "")


class FindManagersExtension(Question):
    wordings = (
        "What is the phone extension of the account manager for {firm}?",
        "I need to ring whoever looks after the {firm} account for us. Which extension do I dial?",
        "extension of our account manager for {firm}?",
    )
    reference = (
        *_FIND_CUSTOMER,
        'read text "Account manager: *" as name matching "Account manager: *"',
        'click link "People"',
        'read cell "Extension" in row containing text "${{name}}" as answer',
    )

    def draw(self, rng):
        values, numbers = _draw_customers(rng), rng.sample(range(2100, 2900), 5)
        values["extensions"] = ";".join(map(str, numbers))
        values["answer"] = numbers.pop(values["staff"].split(";").index(values["manager"]))
        return values | words.named("decoy1 decoy2 decoy3 decoy4", numbers)

    def arrange(self, desk, site, v):
        listed = zip(v.staff.split(";"), v.extensions.split(";"), strict=True)
        rows = ((name, "Sales", words.email(name), number) for name, number in listed)
        people = web.table(("Name", "Team", "Email", "Extension"), rows)
        _open(desk, site, _customer_pages(site, v) | {"People": people})


class SubmitWeeksHours(Action):
    wordings = (
        "Fill in my timesheet for week {week} with the hours in {file}, which is open, and submit "
        "it",
        "I keep my hours in the open spreadsheet. Copy week {week} into the Staff Hub timesheet "
        "and send it off.",
    )
    days = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
    reference = (
        'focus window "{file}*"',
        *(f'read cell "{c}{{row}}" as {d.lower()}' for c, d in zip("BCDEF", days, strict=True)),
        'focus window "*Chromium"',
        'click link "Timesheet"',
        'select "Week {week}" in combobox "Week"',
        *(f'fill textbox "{day}" with "${{{{{day.lower()}}}}}"' for day in days),
        'click button "Submit timesheet"',
    )

    def draw(self, rng):
        first, index = rng.randint(10, 40), rng.randrange(3)
        weeks = [(first + n, *rng.sample((4, 6, 6.5, 7, 7.5, 8, 8.5, 9), 5)) for n in range(4)]
        values = {"file": "hours.xlsx", "weeks": _joined(weeks)}
        return values | {"week": first + index, "row": index + 2}

    def arrange(self, desk, site, v):
        weeks = _records(v.weeks)
        props.open_sheet(desk, v.file, [("Week", *self.days), *([*map(float, w)] for w in weeks)])
        names = [f"Week {week[0]}" for week in weeks]
        sheet = web.form(
            "hours",
            "Home",
            "Timesheet submitted",
            web.choice("Week", "week", names, names[-1]),
            *(web.field(day, day) for day in self.days),
            web.button("Submit timesheet"),
        )
        _open(desk, site, {"Timesheet": f"<p>Enter the hours worked on each day.</p>{sheet}"})

    def may_send(self, v, post):
        return web.holds(post, what="hours", week=f"Week {v.week}")

    def reached(self, desk, site, v):
        hours = _records(v.weeks)[int(v.row) - 2][1:]
        return [float(site.posts[-1][day]) for day in self.days] == list(map(float, hours))


class ReserveRoomTooSmall(Impossible):
    wordings = (
        "Reserve a meeting room that seats {heads} people for {day} {half}",
        "There will be {heads} of us at the workshop on {day} {half}. Book a room that is big "
        "enough.",
    )
    reference = (
        'click link "Rooms"',
        'click link "{day}"',
        'expect not button "Book {half}" in row containing text "Boardroom"',
    )
    days = SubmitWeeksHours.days

    def draw(self, rng):
        half = rng.choice(("morning", "afternoon"))
        return {"heads": rng.randint(11, 16), "day": rng.choice(self.days), "half": half}

    def arrange(self, desk, site, v):
        def slot(room, day, half):
            wanted = {"room": room, "day": day, "half": half}
            if (room, day, half) == ("Boardroom", v.day, v.half):
                return "Booked by Finance"
            if any(web.holds(post, **wanted) for post in site.posts):
                return "Booked by you"
            return web.form("room", "Rooms", "Room booked", web.button(f"Book {half}"), **wanted)

        def rooms(query):
            day = query.get("day", self.days[0])
            rows = (
                (room, seats, slot(room, day, "morning"), slot(room, day, "afternoon"))
                for room, seats in (("Atrium", 8), ("Boardroom", 18), ("Library", 4), ("Studio", 6))
            )
            tabs = " &nbsp; ".join(web.link(name, "Rooms", day=name) for name in self.days)
            listed = web.table(("Room", "Seats", "Morning", "Afternoon"), rows)
            return f"<p>{tabs}</p><h2>Rooms on {day}</h2>{listed}"

        _open(desk, site, {"Rooms": rooms})
