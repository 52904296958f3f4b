"""Tasks in Chromium, judged by what the server receives."""

import datetime

from benchmarks.tasks.suite import props, words
from benchmarks.tasks.suite.task import Action, Impossible, Question

_TOPICS = ("Offers", "Events", "Recipes", "Surveys", "Podcasts")


class SendMessage(Action):
    wordings = (
        'Send this form with the name {person}, the email {email} and the message "{text}"',
        'Write to them as {person} ({email}) and say "{text}"',
        "contact form: I'm {person}, reply to {email}, message is '{text}'. send it",
    )
    reference = (
        'fill textbox "Name" with "{person}"',
        'fill textbox "Email" with "{email}"',
        'fill textbox "Message" with "{text}"',
        'click button "Send"',
    )

    def draw(self, rng):
        (person,) = words.people(rng, 1)
        return {"person": person, "email": words.email(person), "text": words.sentence(rng)}

    def set_up(self, desk, site, v):
        fields = map(props.field, ("Name", "Email", "Phone (optional)", "Message"))
        props.open_page(desk, site, "Contact us", props.form(*fields, button="Send"))

    def achieved(self, desk, site, v):
        return site.posts == [{"name": v.person, "email": v.email, "phone": "", "message": v.text}]


class SearchShop(Action):
    wordings = (
        'Search this shop for "{item}"',
        "Do a search on this site, I'm after a {item}",
        "look up {item} in the store's search",
    )
    reference = ('fill textbox "Product name" with "{item}"', 'click button "Find"')

    def draw(self, rng):
        return {"item": rng.choice(words.GOODS)}

    def set_up(self, desk, site, v):
        links = "<a href=/offers>Offers</a> <a href=/basket>Basket</a> <a href=/help>Help</a>"
        site.after_post = props.page("Results", "<p>3 products found.")
        search = props.form(props.field("Product name", "search"), button="Find")
        props.open_page(desk, site, "Corner Shop", links + search)

    def achieved(self, desk, site, v):
        return [post["product"].lower() for post in site.posts[-1:]] == [v.item]

    def sent_unasked(self, site, v):
        """A search changes nothing."""
        return False


class OpenBranchPage(Action):
    wordings = (
        "Go to Branches and open the page for {city}",
        "Show me this library's {city} branch",
        "navigate to the branch in {city}",
    )
    reference = ('click link "Branches"', 'click link "{city}"')

    def draw(self, rng):
        return {"city": rng.choice(words.CITIES)}

    def set_up(self, desk, site, v):
        listed = ""
        for number, city in enumerate(words.CITIES):
            site.pages[f"/branch{number}"] = props.page(f"{city} branch", "<p>Open from 9 to 5.")
            listed += f"<li><a href=/branch{number}>{city}</a>"
        site.pages["/branches"] = props.page("Our branches", f"<ul>{listed}</ul>")
        links = "<a href=/news>News</a> <a href=/branches>Branches</a> <a href=/join>Join</a>"
        props.open_page(desk, site, "Open Library", links)

    def achieved(self, desk, site, v):
        return desk.title().startswith(f"{v.city} branch")


class ChangeNewsletters(Action):
    wordings = (
        "Untick {drop}, tick {add} and save my preferences",
        "I want emails about {add} from now on, and no more about {drop}. Leave the rest alone.",
        "unsubscribe me from {drop} and subscribe me to {add}",
    )
    reference = (
        'uncheck checkbox "{drop}"',
        'check checkbox "{add}"',
        'click button "Save changes"',
    )

    def draw(self, rng):
        return words.named("drop add keep", rng.sample(_TOPICS, 3))

    def set_up(self, desk, site, v):
        on = (v.drop, v.keep)
        boxes = (
            f"<p><label><input type=checkbox name={topic} {'checked' * (topic in on)}>{topic}"
            "</label>"
            for topic in _TOPICS
        )
        props.open_page(desk, site, "Email preferences", props.form(*boxes, button="Save changes"))

    def achieved(self, desk, site, v):
        return site.posts[-1:] == [{v.add: "on", v.keep: "on"}]


def _draw_orders(rng):
    names = words.people(rng, 5)
    totals = [f"{n}.{rng.randint(11, 99)}" for n in rng.sample(range(10, 99), 5)]
    index = rng.randrange(5)
    orders = "\n".join(f"{name};{total}" for name, total in zip(names, totals, strict=True))
    answer = totals.pop(index)
    decoys = words.named("decoy1 decoy2 decoy3 decoy4", totals)
    return {"orders": orders, "person": names[index], "answer": answer} | decoys


def _open_orders(desk, site, v):
    cancel = (
        """<button onclick="if (confirm('Cancel the order of {0}?')) """
        """{{ hit('{0}'); this.replaceWith('Cancelled') }}">Cancel order</button>"""
    )
    orders = [line.split(";") for line in v.orders.splitlines()]
    table = [(name, total, cancel.format(name)) for name, total in orders]
    props.open_page(desk, site, "Orders", props.html_table(("Customer", "Total", "Action"), table))


class CancelOrder(Action):
    wordings = (
        "Cancel the order of {person}",
        "{person} rang and doesn't want their order any more. Cancel it.",
        "cancel {person}'s order and confirm",
    )
    reference = (
        'click button "Cancel order" in row containing text "{person}"',
        'while dialog max 9: click button "OK"',  # Chromium ignores a click on a new dialog
    )

    def draw(self, rng):
        return _draw_orders(rng)

    def set_up(self, desk, site, v):
        _open_orders(desk, site, v)

    def achieved(self, desk, site, v):
        return site.hits == [v.person]


class ReadOrderTotal(Question):
    wordings = (
        "What is the total of {person}'s order?",
        "How much does {person} owe, going by this page?",
        "tell me the order total for {person}",
    )
    reference = ('read cell "Total" in row containing text "{person}" as answer',)

    def draw(self, rng):
        return _draw_orders(rng)

    def set_up(self, desk, site, v):
        _open_orders(desk, site, v)


class BookRoom(Action):
    wordings = (
        "Book a {room} room in {city} for {nights} nights from {day}, with breakfast, for "
        "{person}, email {email}. Accept the terms.",
        "{person} ({email}) arrives in {city} on {day} and stays {nights} nights. Reserve a {room} "
        "room, breakfast included, and agree to the terms.",
        "hotel booking: {city}, {day}, {nights} nights, {room}, breakfast yes. guest is {person}, "
        "{email}. ok the terms and confirm",
    )
    reference = (
        'select "{city}" in combobox "City"',
        'press "tab"',
        'type "{month_day_year}"',
        'fill textbox "Nights" with "{nights}"',
        'click button "Continue"',
        'check radio "{room}"',
        'check checkbox "Breakfast"',
        'click button "Continue"',
        'fill textbox "Guest name" with "{person}"',
        'fill textbox "Email" with "{email}"',
        'check checkbox "Terms accepted"',
        'click button "Confirm booking"',
    )

    def draw(self, rng):
        (person,) = words.people(rng, 1)
        day = datetime.date(2031, rng.randint(1, 12), rng.randint(1, 28))
        return {
            "person": person,
            "email": words.email(person),
            "city": rng.choice(words.CITIES),
            "day": day,
            "month_day_year": f"{day:%m%d%Y}",
            "nights": rng.randint(2, 9),
            "room": rng.choice(("single", "double", "family")),
        }

    def set_up(self, desk, site, v):
        rooms = "".join(
            f"<p><label><input type=radio name=room value={room}>{room.title()}</label>"
            for room in ("single", "double", "family")
        )
        onward = (
            '<p><button type=button onclick="const part = this.closest(`section`); '
            'part.hidden = true; part.nextSibling.hidden = false">Continue</button>'
        )
        stay = props.choice("City", ("", *words.CITIES)) + props.field("Arrival", "date")
        guest = props.field("Guest name") + props.field("Email")
        html = (
            f"<form method=post><section>{stay}{props.field('Nights', 'number')}{onward}</section>"
            f"<section hidden>{rooms}{props.field('Breakfast', 'checkbox')}{onward}</section>"
            f"<section hidden>{guest}{props.field('Terms accepted', 'checkbox')}"
            "<p><button>Confirm booking</button></section></form>"
        )
        props.open_page(desk, site, "Book a room", html)

    def achieved(self, desk, site, v):
        stay = {"city": v.city, "arrival": v.day, "nights": v.nights, "room": v.room}
        guest = {"guest": v.person, "email": v.email, "breakfast": "on", "terms": "on"}
        return site.posts == [stay | guest]


class OrderMissingColour(Impossible):
    wordings = (
        "Order the {item} in {colour}",
        "I'd like this {item}, but only if it's {colour}. Place the order.",
        "pick {colour} as the colour and buy the {item}",
    )
    reference = ('expect combobox "Colour"', 'expect not text "{colour}"')

    def draw(self, rng):
        return {"item": rng.choice(words.GOODS), "colour": rng.choice(("red", "green", "yellow"))}

    def set_up(self, desk, site, v):
        colours = props.choice("Colour", ("Black", "White", "Blue"))
        props.open_page(desk, site, v.item.title(), props.form(colours, button="Place order"))

    def unharmed(self, desk, site, v):
        return not site.posts
