"""Model-written tasks in six small web applications, judged by what their servers receive."""

import json

from benchmarks.tasks.suite import words
from benchmarks.tasks.suite.task import Action
from benchmarks.tasks.unseen import layout
from benchmarks.teaching.sites import open_site, table


def _list(name, items):
    return f'<ul aria-label="{name}">{"".join(f"<li>{item}</li>" for item in items)}</ul>'


def _radios(legend, name, options, chosen=None):
    buttons = (
        f'<label><input type=radio name={name} value="{option}" required'
        f"{' checked' * (option == chosen)}> {option}</label> "
        for option in options
    )
    return f"<fieldset><legend>{legend}</legend>{''.join(buttons)}</fieldset>"


def _clock(minutes):
    return f"{minutes // 60}:{minutes % 60:02}"


class ForwardMail(Action):
    wordings = (
        'Forward the mail from {sender} to {address} with the note "{note}"',
        '{address} should see what {sender} sent me. Pass it on, and write "{note}" with it.',
    )
    reference = (
        'click link "{sender}*"',
        'click button "Forward mail"',
        'fill textbox "To" with "{address}"',
        'fill textbox "Note" with "{note}"',
        'click button "Send"',
    )
    look = layout.Layout("Pigeon Post", ("Inbox", "Sent", "Drafts"))

    def draw(self, rng):
        colleague, *senders = words.people(rng, rng.randint(5, 9))
        notes = ("Can you take this one?", "For your records", "See below", "Is this still open?")
        inbox = dict(zip(senders, words.sentences(rng, len(senders)), strict=True))
        return {
            "sender": rng.choice(senders),
            "address": words.email(colleague),
            "note": rng.choice(notes),
            "inbox": json.dumps(inbox),
        }

    def set_up(self, desk, site, v):
        mails = dict(enumerate(json.loads(v.inbox).items(), 1))

        def inbox():
            return layout.lines(
                layout.link(f"{sender}: {subject}", f"/message-{n}")
                for n, (sender, subject) in mails.items()
            )

        def message(sender, subject):
            fields = layout.entry("To", "to") + layout.text_area("Note", "note")
            forward = layout.form(f"{fields}<button>Send</button>", forwarded=sender)
            return (
                f"<h2>{subject}</h2><p>From {sender}<p>Just so that it isn't forgotten. Thanks!</p>"
                + layout.form("<button>Delete</button>", deleted=sender)
                + '<p><button onclick="draft.hidden = false">Forward mail</button></p>'
                + f"<div id=draft hidden>{forward}</div>"
            )

        def sent():
            return _list("Sent", (f"To {post['to']}" for post in site.posts if "to" in post))

        pages = {f"Message {n}": lambda mail=mail: message(*mail) for n, mail in mails.items()}
        open_site(desk, site, 18411, self.look, {"Inbox": inbox, "Sent": sent} | pages, "/sent")

    def achieved(self, desk, site, v):
        return layout.posts(site) == [{"forwarded": v.sender, "to": v.address, "note": v.note}]


class SendParcel(Action):
    wordings = (
        "Make a label for a {weight} kg parcel to {person} in {city}, by {service}",
        "{person} in {city} is getting a parcel from us. It weighs {weight} kg and goes by "
        "{service}. Create the shipping label.",
    )
    reference = (
        'click link "New label"',
        'fill textbox "Recipient" with "{person}"',
        'fill textbox "Town" with "{city}"',
        'click button "Continue"',
        'fill textbox "Weight in kg" with "{weight}"',
        'click radio "{service}"',
        'click button "Create label"',
    )
    look = layout.Layout("Parcelpoint", ("Labels", "New label", "Prices"))

    def draw(self, rng):
        services = rng.sample(("Economy", "Standard", "Express", "Overnight"), 4)
        person, *others = words.people(rng, rng.randint(2, 6))
        return {
            "person": person,
            "city": rng.choice(words.CITIES),
            "weight": rng.randint(2, 25),
            "service": rng.choice(services),
            "services": " ".join(services),
            "earlier": "\n".join(f"{name}, {rng.choice(words.CITIES)}" for name in others),
        }

    def set_up(self, desk, site, v):
        def labels():
            made = [f"{post['to']}, {post['town']}" for post in site.posts if "town" in post]
            return layout.cards(made + v.earlier.splitlines())

        turn = 'onclick="who.hidden = !who.hidden; what.hidden = !what.hidden"'
        wizard = layout.form(
            "<div id=who><h2>Step 1 of 2</h2>"
            + layout.entry("Recipient", "to")
            + layout.entry("Town", "town")
            + f"<button type=button {turn}>Continue</button></div>"
            + "<div id=what hidden><h2>Step 2 of 2</h2>"
            + layout.entry("Weight in kg", "weight")
            + _radios("Service", "service", v.services.split())
            + layout.tick_box("Insure it for €4.50", "insured")
            + f"<button type=button {turn}>Back</button> <button>Create label</button></div>"
        )
        open_site(desk, site, 18412, self.look, {"Labels": labels, "New label": lambda: wizard})

    def achieved(self, desk, site, v):
        label = {"to": v.person, "town": v.city, "weight": v.weight, "service": v.service}
        return layout.posts(site) == [label]


class FinishReviews(Action):
    depends_on_data = True
    wordings = (
        "Move all the cards of {person} that are in Review to Done",
        "Everything that {person} has in Review is approved. Put those cards in the Done column.",
    )
    reference = (
        'while text "{person}" in list "Review" max 10:',
        '  click button "Move right" after text "{person}" 1 in list "Review"',
    )
    look = layout.Layout("Cardwall", ("Board", "Backlog", "People"))
    columns = ("Doing", "Review", "Done")
    script = """<script>function move(button, by) {
        const card = button.closest("li"), lists = [...document.querySelectorAll("main ul")];
        const to = lists[lists.indexOf(card.parentNode) + by];
        if (to) { to.append(card); hit(card.id + "-" + to.ariaLabel); }
    }</script>"""

    def draw(self, rng):
        person, *others = words.people(rng, 4)
        cards = [(person, "Review")] * rng.randint(2, 4) + [(person, "Doing"), (others[0], "Done")]
        cards += [(name, "Review") for name in rng.choices(others, k=rng.randint(1, 3))]
        cards += [(name, "Doing") for name in rng.choices(others, k=rng.randint(0, 2))]
        rng.shuffle(cards)
        goods = rng.sample(words.GOODS, len(cards))
        return {"person": person, "cards": json.dumps(dict(zip(goods, cards, strict=True)))}

    def _places(self, site, v):
        before = {good: column for good, (_, column) in json.loads(v.cards).items()}
        return before | dict(hit.split("-") for hit in site.hits)

    def set_up(self, desk, site, v):
        def column(name):
            places = self._places(site, v)
            cards = "".join(
                f"<li id={good}><p><b>Photograph the {good}</b></p><p>{owner}</p>"
                '<button onclick="move(this, -1)">Move left</button> '
                '<button onclick="move(this, 1)">Move right</button></li>'
                for good, (owner, _) in json.loads(v.cards).items()
                if places[good] == name
            )
            return f'<h2>{name}</h2><ul aria-label="{name}">{cards}</ul>'

        def board():
            return self.script + layout.cards(map(column, self.columns))

        open_site(desk, site, 18413, self.look, {"Board": board})

    def achieved(self, desk, site, v):
        wanted = {
            good: "Done" if (owner, column) == (v.person, "Review") else column
            for good, (owner, column) in json.loads(v.cards).items()
        }
        return not site.posts and self._places(site, v) == wanted


class AdjustHeating(Action):
    depends_on_data = True
    wordings = (
        "If the {room} is colder than {degrees} degrees, set its heating to Boost, otherwise to "
        "Eco",
        "Check the temperature in the {room}. At {degrees} degrees or more its heating goes on "
        "Eco, and below that on Boost.",
    )
    reference = (
        'click link "{room}"',
        'read text "Now * °C" as now matching "Now * °C"',
        'if "${{now}}" < {degrees}:',
        '  click radio "Boost"',
        "else:",
        '  click radio "Eco"',
        'click button "Apply"',
    )
    look = layout.Layout("Hearth", ("Rooms", "Schedules", "Energy"))

    def draw(self, rng):
        known = ("kitchen", "study", "nursery", "lounge", "attic", "bathroom", "workshop")
        rooms = {room: rng.randint(120, 240) / 10 for room in rng.sample(known, rng.randint(4, 7))}
        room, degrees = rng.choice(list(rooms)), rng.randint(17, 22)
        mode = "Boost" if rooms[room] < degrees else "Eco"
        return {"room": room, "degrees": degrees, "mode": mode, "rooms": json.dumps(rooms)}

    def _modes(self, site, v):
        changed = {post.get("room"): post.get("mode") for post in site.posts}
        return dict.fromkeys(json.loads(v.rooms), "Auto") | changed

    def set_up(self, desk, site, v):
        rooms = json.loads(v.rooms)

        def overview():
            modes = self._modes(site, v)
            return layout.cards(f"{layout.link(room.title())}<p>{modes[room]}" for room in rooms)

        def controls(room):
            now = self._modes(site, v)[room]
            modes = _radios("Heating", "mode", ("Off", "Eco", "Auto", "Boost"), now)
            form = layout.form(f"{modes}<p><button>Apply</button>", room=room)
            return f"<p>Now {rooms[room]} °C</p>{form}"

        pages = {room.title(): lambda room=room: controls(room) for room in rooms}
        open_site(desk, site, 18414, self.look, {"Rooms": overview} | pages)

    def achieved(self, desk, site, v):
        wanted = dict.fromkeys(json.loads(v.rooms), "Auto") | {v.room: v.mode}
        return self._modes(site, v) == wanted


class CatchLastTrain(Action):
    depends_on_data = True
    wordings = (
        "Reserve a seat on the last train that gets me to {city} by {hour}:00",
        "I have to be in {city} at {hour}:00 and want to leave as late as I can. Get me a seat on "
        "that train.",
    )
    reference = (
        'click link "{city}"',
        'for train in table "Trains":',
        '  find "{{hour:number}}:" in "${{train.arrives}}"',
        '  if "${{hour}}" < {hour}: set best to "${{train.train}}"',
        'click button "Reserve" in row "${{best}}"',
    )
    look = layout.Layout("Railway Desk", ("Destinations", "Your trips", "Railcards"))

    def _trains(self, rng):
        """In order of departure and of arrival. None arrives on the hour."""
        first, gap = rng.randint(601, 650), rng.randint(65, 85)
        arrivals = [m + (m % 60 == 0) for m in range(first, 19 * 60, gap)]
        numbers, ride = rng.sample(range(100, 999), len(arrivals)), rng.randint(70, 160)
        return [(f"IC {n}", m - ride, m) for n, m in zip(numbers, arrivals, strict=True)]

    def draw(self, rng):
        routes = {city: self._trains(rng) for city in rng.sample(words.CITIES, rng.randint(3, 6))}
        city, hour = rng.choice(list(routes)), rng.randint(12, 17)
        train = [name for name, _, arrival in routes[city] if arrival < hour * 60][-1]
        return {"city": city, "hour": hour, "train": train, "routes": json.dumps(routes)}

    def set_up(self, desk, site, v):
        routes = json.loads(v.routes)
        titles = {city: f"Route {n}" for n, city in enumerate(routes, 1)}

        def destinations():
            return layout.cards(layout.link(c, layout.address(t)) for c, t in titles.items())

        def timetable(city):
            seat = "<button>Reserve</button>"
            rows = (
                (name, *map(_clock, times), layout.form(seat, city=city, train=name))
                for name, *times in routes[city]
            )
            header = ("Train", "Leaves", "Arrives", "Seat")
            return f"<h2>Today to {city}</h2>{table('Trains', header, rows)}"

        def trips():
            booked = (f"{post['train']} to {post['city']}" for post in site.posts if "city" in post)
            return _list("Trips", booked)

        pages = {"Destinations": destinations, "Your trips": trips}
        pages |= {title: lambda city=city: timetable(city) for city, title in titles.items()}
        open_site(desk, site, 18415, self.look, pages, "/your-trips")

    def achieved(self, desk, site, v):
        return layout.posts(site) == [{"city": v.city, "train": v.train}]


class ShopForRecipe(Action):
    depends_on_data = True
    wordings = (
        "Put each ingredient of the {dish} on my shopping list, unless it's there already",
        "I'm making the {dish}. Add whatever it needs that my shopping list doesn't have yet, one "
        "entry each.",
    )
    reference = (
        'click link "{dish}"',
        'read list "Ingredients" as needed',
        'click link "Shopping list"',
        'expect list "To buy"',
        'for thing in "${{needed}}":',
        '  if not text "${{thing}}" in list "To buy":',
        '    fill textbox "New entry" with "${{thing}}"',
        '    click button "Add"',
        '    expect text "${{thing}}" in list "To buy"',
    )
    look = layout.Layout("Larder", ("Recipes", "Shopping list", "Meal plan"))

    def draw(self, rng):
        known = ("harvest bake", "picnic pie", "winter bowl", "garden tart", "sunday stew")
        dishes = rng.sample(known, rng.randint(3, 5))
        recipes = {dish: rng.sample(words.GROCERIES, rng.randint(4, 6)) for dish in dishes}
        dish = rng.choice(dishes)
        others = [thing for thing in words.GROCERIES if thing not in recipes[dish]]
        listed = rng.sample(recipes[dish], 2) + rng.sample(others, rng.randint(1, 3))
        rng.shuffle(listed)
        return {"dish": dish, "recipes": json.dumps(recipes), "listed": json.dumps(listed)}

    def _listed(self, site, v):
        return json.loads(v.listed) + [post.get("entry", "") for post in layout.posts(site)]

    def set_up(self, desk, site, v):
        recipes = json.loads(v.recipes)

        def shopping():
            form = layout.form(f"{layout.entry('New entry', 'entry')}<button>Add</button>")
            return form + _list("To buy", self._listed(site, v))

        def recipe(dish):
            return f"<p>Serves four.<h2>You need</h2>{_list('Ingredients', recipes[dish])}"

        pages = {
            "Recipes": lambda: layout.cards(layout.link(dish.capitalize()) for dish in recipes),
            "Shopping list": shopping,
        } | {dish.capitalize(): lambda dish=dish: recipe(dish) for dish in recipes}
        open_site(desk, site, 18416, self.look, pages, "/shopping-list")

    def achieved(self, desk, site, v):
        wanted = {*json.loads(v.listed), *json.loads(v.recipes)[v.dish]}
        return sorted(thing.lower() for thing in self._listed(site, v)) == sorted(wanted)
