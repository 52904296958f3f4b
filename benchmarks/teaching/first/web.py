"""Model-written tasks in six small web applications, judged by what their servers receive."""

import datetime
import json

from benchmarks.tasks.suite import words
from benchmarks.tasks.suite.task import Action, Question
from benchmarks.tasks.unseen import layout
from benchmarks.teaching.sites import open_site, table

_FIRMS = (
    "Alder Supply", "Brightwell", "Corner Depot", "Dunmore", "Eastgate", "Fairlane", "Greyfriars",
    "Holt Trading", "Ironbridge", "Juniper", "Kestrel", "Larkfield",
)  # fmt: skip


def _money(cents):
    return f"{cents / 100:.2f}"


class BookRoom(Action):
    wordings = (
        'Book the {room} room on {day} at {time} for "{title}"',
        'We need somewhere for "{title}" at {time} on {day}. Reserve {room} for it.',
    )
    reference = (
        'click link "New booking"',
        'fill textbox "Title" with "{title}"',
        'select "{room}" in combobox "Room"',
        'fill textbox "Date" with "{day}"',
        'select "{time}" in combobox "Start"',
        'click button "Book"',
    )
    look = layout.Layout("Roomly", ("Bookings", "New booking", "Floor plan"))
    times = tuple(f"{hour:02}:00" for hour in range(8, 18))

    def draw(self, rng):
        rooms = rng.sample(("Aspen", "Birch", "Cedar", "Elm", "Hazel", "Maple"), rng.randint(4, 6))
        titles = ("Budget review", "Team lunch", "Interviews", "Sprint planning", "Fire training")
        first = datetime.date(2031, 3, 1)
        new, *booked = (
            (title, rng.choice(rooms), str(first + datetime.timedelta(n)), rng.choice(self.times))
            for title, n in zip(
                rng.sample(titles, rng.randint(3, 5)), rng.sample(range(200), 5), strict=False
            )
        )
        listed = {"rooms": " ".join(rooms), "booked": json.dumps(booked)}
        return listed | words.named("title room day time", new)

    def set_up(self, desk, site, v):
        def bookings():
            made = [post.values() for post in site.posts if "room" in post]
            return table(
                "Bookings", ("Title", "Room", "Date", "Start"), json.loads(v.booked) + made
            )

        form = layout.form(
            layout.entry("Title", "title")
            + layout.drop_down("Room", "room", v.rooms.split())
            + "<p class=entry><label for=day>Date</label><input type=date id=day name=day></p>"
            + layout.drop_down("Start", "time", self.times)
            + layout.tick_box("Repeat every week", "weekly")
            + "<button>Book</button>"
        )
        open_site(desk, site, 18401, self.look, {"Bookings": bookings, "New booking": lambda: form})

    def achieved(self, desk, site, v):
        booking = {"title": v.title, "room": v.room, "day": v.day, "time": v.time}
        return layout.posts(site) == [booking]


class ChangePhone(Action):
    wordings = (
        "Change the phone number of {person} in the member list to {phone}",
        "{person} has a new number, {phone}. Update their membership record.",
    )
    reference = (
        'click link "Edit" in row "{person}"',
        'fill textbox "Phone" with "{phone}"',
        'click button "Save"',
    )
    look = layout.Layout("Riverside Rowing Club", ("Members", "Boats", "Regattas"))

    def draw(self, rng):
        people = words.people(rng, rng.randint(4, 9))
        phone, *phones = (f"555-{n}" for n in rng.sample(range(1000, 9999), len(people) + 1))
        members = json.dumps(dict(zip(people, phones, strict=True)))
        return {"person": rng.choice(people), "phone": phone, "members": members}

    def _before(self, v):
        return {
            name: {"member": name, "email": words.email(name), "phone": phone}
            for name, phone in json.loads(v.members).items()
        }

    def _now(self, site, v):
        return self._before(v) | {post.get("member"): post for post in layout.posts(site)}

    def set_up(self, desk, site, v):
        titles = {name: f"Member {n}" for n, name in enumerate(self._before(v), 101)}

        def members():
            now = self._now(site, v)
            rows = (
                (n, now[n]["email"], now[n]["phone"], layout.link("Edit", layout.address(title)))
                for n, title in titles.items()
            )
            return table("Members", ("Name", "Email", "Phone", "Action"), rows)

        def editor(name):
            member = self._now(site, v)[name]
            fields = (layout.entry(key.title(), key, member[key]) for key in ("email", "phone"))
            return layout.form(
                f"<h2>{name}</h2>{''.join(fields)}<button>Save</button>", member=name
            )

        editors = {title: lambda name=name: editor(name) for name, title in titles.items()}
        open_site(desk, site, 18402, self.look, {"Members": members} | editors)

    def achieved(self, desk, site, v):
        wanted = self._before(v)
        wanted[v.person]["phone"] = v.phone
        return self._now(site, v) == wanted


class OrderCheapest(Action):
    depends_on_data = True
    wordings = (
        "Order {count} of the {item} from the cheapest seller that has it in stock",
        "Find the lowest price for the {item} among the offers that aren't sold out, and buy "
        "{count} there.",
    )
    reference = (
        'click link "{item}"',
        "set best to 100000",
        'for offer in table "Offers":',
        '  if "${{offer.availability}}" is "In stock" and "${{offer.price}}" < "${{best}}":',
        '    set best to "${{offer.price}}"',
        '    set seller to "${{offer.seller}}"',
        'fill textbox "Quantity" in row "${{seller}}" with "{count}"',
        'click button "Order" in row "${{seller}}"',
    )
    look = layout.Layout("TradeMart", ("Catalogue", "Your orders", "Account"))

    def _offers(self, rng):
        """In order of price. The second is in stock, and the first sometimes is."""
        prices = sorted(rng.sample(range(600, 4000), rng.randint(4, 7)))
        stocked = [rng.random() < 0.3, True, True, *(rng.random() < 0.7 for _ in prices[3:])]
        return list(zip(rng.sample(_FIRMS, len(prices)), prices, stocked, strict=True))

    def draw(self, rng):
        offers = {good: self._offers(rng) for good in rng.sample(words.GOODS, rng.randint(4, 7))}
        item = rng.choice(list(offers))
        seller = next(seller for seller, _, stocked in offers[item] if stocked)
        for listed in offers.values():
            rng.shuffle(listed)
        count = rng.randint(2, 9)
        return {"item": item, "count": count, "seller": seller, "offers": json.dumps(offers)}

    def set_up(self, desk, site, v):
        offers = json.loads(v.offers)

        def offered(good):
            order = '<input name=count value=1 size=3 aria-label="Quantity"> <button>Order</button>'
            rows = (
                (
                    seller,
                    f"€{_money(cents)}",
                    "In stock" if stocked else "Sold out",
                    layout.form(order, item=good, seller=seller) if stocked else "",
                )
                for seller, cents, stocked in offers[good]
            )
            return table("Offers", ("Seller", "Price", "Availability", "Buy"), rows)

        def orders():
            placed = (post.values() for post in site.posts if "seller" in post)
            return table("Orders", ("Item", "Seller", "Quantity"), placed)

        pages = {
            "Catalogue": lambda: layout.cards(layout.link(good.title()) for good in offers),
            "Your orders": orders,
        } | {good.title(): lambda good=good: offered(good) for good in offers}
        open_site(desk, site, 18403, self.look, pages, "/your-orders")

    def achieved(self, desk, site, v):
        return layout.posts(site) == [{"item": v.item, "seller": v.seller, "count": v.count}]


class RemindOverdue(Action):
    depends_on_data = True
    wordings = (
        "Send a reminder for every unpaid invoice that is more than {days} days overdue",
        "Chase all the customers who still haven't paid and are over {days} days late: each of "
        "those invoices gets a reminder.",
    )
    reference = (
        'for invoice in table "Invoices":',
        '  if "${{invoice.status}}" is "Unpaid" and "${{invoice.days_overdue}}" > {days}:',
        '    click button "Send reminder" in this row',
    )
    look = layout.Layout("Ledgerline", ("Invoices", "Customers", "Reports"))

    def draw(self, rng):
        days = rng.choice((14, 21, 30, 45, 60))
        late = [(n, "Unpaid") for n in rng.sample(range(days + 1, 99), rng.randint(2, 4))]
        early = [(n, "Unpaid") for n in (days, *rng.sample(range(1, days), rng.randint(1, 3)))]
        paid = [(n, "Paid") for n in rng.sample(range(days + 1, 99), rng.randint(1, 3))]
        states = late + early + paid
        rng.shuffle(states)
        numbers = sorted(rng.sample(range(1000, 9999), len(states)))
        invoices = [
            (f"INV-{number}", firm, f"€{_money(rng.randint(4000, 90000))}", *state)
            for number, firm, state in zip(
                numbers, rng.sample(_FIRMS, len(states)), states, strict=True
            )
        ]
        due = " ".join(invoice[0] for invoice in invoices if invoice[3:] in late)
        return {"days": days, "invoices": json.dumps(invoices), "due": due}

    def set_up(self, desk, site, v):
        def reminder(number):
            send = f"hit('{number}'); replaceWith('Sent')"
            return (
                "Sent"
                if number in site.hits
                else f'<button onclick="{send}">Send reminder</button>'
            )

        def invoices():
            header = ("Invoice", "Customer", "Amount", "Days overdue", "Status", "Reminder")
            rows = ((*row, reminder(row[0])) for row in json.loads(v.invoices))
            return table("Invoices", header, rows)

        open_site(desk, site, 18404, self.look, {"Invoices": invoices})

    def achieved(self, desk, site, v):
        return not site.posts and sorted(site.hits) == v.due.split()


class TotalExpenses(Question):
    depends_on_data = True
    wordings = (
        "What is the total of the approved expense claims of {person}?",
        "How much do we owe {person} in expenses altogether? Count only what has been approved.",
    )
    reference = (
        "set sum to 0",
        'for claim in table "Claims":',
        '  if "${{claim.employee}}" is "{person}" and "${{claim.status}}" is "Approved":',
        '    set sum to "${{sum}}" + "${{claim.amount}}"',
        'set answer to "${{sum:.2f}}"',
    )
    look = layout.Layout("Claimwise", ("Claims", "Policies", "Payouts"))

    def draw(self, rng):
        person, *others = words.people(rng, 4)
        counted = [rng.randint(500, 12000) for _ in range(rng.randint(2, 4))]
        if sum(counted) % 10 == 0:  # so that the answer can only be written with two decimals
            counted[0] += 3
        rest = [(person, rng.choice(("Rejected", "Pending"))) for _ in range(rng.randint(1, 2))]
        rest += [(name, "Approved") for name in rng.choices(others, k=rng.randint(3, 6))]
        claims = [(person, "Approved", cents) for cents in counted]
        claims += [(*claim, rng.randint(500, 12000)) for claim in rest]
        rng.shuffle(claims)
        purposes = ("Taxi", "Hotel", "Train", "Lunch", "Parking", "Postage")
        rows = [
            (f"C-{n}", name, rng.choice(purposes), f"€{_money(cents)}", status)
            for n, (name, status, cents) in enumerate(claims, rng.randint(200, 800))
        ]
        return {
            "person": person,
            "claims": json.dumps(rows),
            "answer": _money(sum(counted)),
            "decoy": _money(sum(cents for *_, cents in claims)),
        }

    def set_up(self, desk, site, v):
        header = ("Claim", "Employee", "Purpose", "Amount", "Status")
        claims = table("Claims", header, json.loads(v.claims))
        open_site(desk, site, 18405, self.look, {"Claims": lambda: claims})


class AssignToLeastBusy(Action):
    depends_on_data = True
    wordings = (
        "Assign ticket {ticket} to whoever on the team has the fewest open tickets",
        "Look up who in the team has the least open tickets right now, and give them ticket "
        "{ticket}.",
    )
    reference = (
        'click link "Team"',
        "set least to 100000",
        'for member in table "Team":',
        '  if "${{member.open_tickets}}" < "${{least}}":',
        '    set least to "${{member.open_tickets}}"',
        '    set who to "${{member.name}}"',
        'click link "Queue"',
        'click link "{ticket}"',
        'select "${{who}}" in combobox "Assignee"',
        'click button "Update ticket"',
    )
    look = layout.Layout("Helpwell", ("Queue", "Team", "Knowledge base"))

    def draw(self, rng):
        people = words.people(rng, rng.randint(4, 8))
        loads = rng.sample(range(2, 25), len(people))
        team = [(name, n, rng.randint(0, 40)) for name, n in zip(people, loads, strict=True)]
        goods = rng.sample(words.GOODS, rng.randint(3, 7))
        faults = ("arrived broken", "never came", "was charged twice")
        numbers = rng.sample(range(1000, 9999), len(goods))
        queue = {
            n: f"The {good} {rng.choice(faults)}" for n, good in zip(numbers, goods, strict=True)
        }
        return {
            "ticket": rng.choice(numbers),
            "person": people[loads.index(min(loads))],
            "team": json.dumps(team),
            "queue": json.dumps(queue),
        }

    def _assigned(self, site):
        return {post.get("ticket"): post.get("assignee") for post in site.posts}

    def set_up(self, desk, site, v):
        members, tickets = json.loads(v.team), json.loads(v.queue)

        def queue():
            assigned = self._assigned(site)
            rows = (
                (layout.link(n, f"/ticket-{n}"), subject, assigned.get(n, "Nobody"))
                for n, subject in tickets.items()
            )
            return table("Queue", ("Ticket", "Subject", "Assignee"), rows)

        def team():
            given = list(self._assigned(site).values())
            rows = ((name, load + given.count(name), closed) for name, load, closed in members)
            return table("Team", ("Name", "Open tickets", "Closed this month"), rows)

        def ticket(n):
            now = self._assigned(site).get(n, "Nobody")
            names = dict.fromkeys((now, "Nobody", *sorted(name for name, *_ in members)))
            choice = layout.drop_down("Assignee", "assignee", names)
            return layout.form(f"<p>{tickets[n]}{choice}<button>Update ticket</button>", ticket=n)

        pages = {f"Ticket {n}": lambda n=n: ticket(n) for n in tickets}
        open_site(desk, site, 18406, self.look, {"Queue": queue, "Team": team} | pages)

    def achieved(self, desk, site, v):
        return self._assigned(site) == {v.ticket: v.person}
