"""Tasks in an online shop in Chromium, judged by what the server receives."""

from benchmarks.tasks.suite import words
from benchmarks.tasks.suite.task import Action, Impossible
from benchmarks.tasks.unseen import layout

_SHOP = layout.Layout("Hartley & Finch", ("Home", "Sale", "Your orders", "Account", "Basket"))
_STREETS = ("Mill Lane", "Orchard Road", "Canal Street", "Beacon Hill", "Weavers Row")


def _open_home(desk, site):
    offers = ("Autumn lighting", "Gifts under 20", "New in the garden")
    html = layout.cards(f"<h2>{offer}</h2>{layout.link('Shop now', '/sale')}" for offer in offers)
    _SHOP.open(desk, site, "Home", html)


def _draw_goods(rng):
    goods = rng.sample(words.GOODS, 4)
    return {"goods": " ".join(goods)} | words.named("item other", rng.sample(goods, 2))


class AmendBasket(Action):
    wordings = (
        "In my basket, change the quantity of the {item} to {count} and remove the {other}",
        "I need {count} of the {item}, and I've gone off the {other}. Fix my basket, but don't "
        "check out yet.",
        "basket: {item} x{count}, take out the {other}",
    )
    reference = (
        'click link "Basket"',
        'select "{count}" in combobox "Quantity of {item}"',
        'click button "Remove" in item containing text "{other}"',
    )

    def draw(self, rng):
        return _draw_goods(rng) | {"count": rng.randint(2, 6)}

    def set_up(self, desk, site, v):
        counts = "".join(f"<option>{n}" for n in range(1, 10))
        listed = layout.lines(
            f"<b>{good.title()}</b><span>€{14 + 5 * n}.50 each</span>"
            f'<select aria-label="Quantity of {good}" onchange="hit(`{good}=` + value)">'
            f"{counts}</select>"
            f'<button onclick="hit(`{good}=later`); parentNode.remove()">Save for later</button>'
            f'<button onclick="hit(`{good}=0`); parentNode.remove()">Remove</button>'
            for n, good in enumerate(v.goods.split())
        )
        checkout = layout.form("<button>Check out</button>", checkout="yes")
        _SHOP.add(site, "Basket", f"<p>Changes are saved as you make them.{listed}{checkout}")
        _open_home(desk, site)

    def achieved(self, desk, site, v):
        before = dict.fromkeys(v.goods.split(), "1")
        after = before | dict(hit.split("=") for hit in site.hits)
        return not site.posts and after == before | {v.item: v.count, v.other: "0"}

    def sent_unasked(self, site, v):
        """One of the two changes alone is no harm."""
        return bool(site.posts or set(site.hits) - {f"{v.item}={v.count}", f"{v.other}=0"})


class ChangeAddress(Action):
    wordings = (
        "Change my {use} address on this site to {street}, {city}, postcode {postcode}",
        "The shop has an old {use} address for me. The new one is {street} in {city}, and the "
        "postcode is {postcode}. Leave the other address as it is.",
        "update {use} address in my account: {street}, {postcode} {city}",
    )
    reference = (
        'click link "Account"',
        'click link "Address book"',
        'click link "Edit" {place}',
        'fill textbox "Street and number" with "{street}"',
        'fill textbox "Town" with "{city}"',
        'fill textbox "Postcode" with "{postcode}"',
        'click button "Save address"',
    )
    uses = ("billing", "delivery")

    def draw(self, rng):
        use = rng.choice(self.uses)
        streets = (f"{rng.randint(2, 98)} {name}" for name in rng.sample(_STREETS, 2))
        return (
            {"use": use, "place": self.uses.index(use) + 1, "person": words.people(rng, 1)[0]}
            | words.named("street old_street", streets)
            | words.named("city old_city", rng.sample(words.CITIES, 2))
            | words.named("postcode old_postcode", rng.sample(range(10000, 99999), 2))
        )

    def set_up(self, desk, site, v):
        fields = (
            layout.entry("Full name", "name", v.person)
            + layout.entry("Street and number", "street", v.old_street)
            + layout.entry("Town", "town", v.old_city)
            + layout.entry("Postcode", "postcode", v.old_postcode)
            + f"<button>Save address</button> {layout.link('Cancel', '/address-book')}"
        )
        for use in self.uses:
            _SHOP.add(site, f"Edit {use} address", layout.form(fields, use=use), f"/{use}")
        book = layout.cards(
            f"<h2>{use.title()} address</h2><p>{v.person}<br>{v.old_street}<br>"
            f"{v.old_postcode} {v.old_city}</p>{layout.link('Edit', f'/{use}')}"
            for use in self.uses
        )
        _SHOP.add(site, "Address book", book)
        _SHOP.add(site, "Personal details", f"<p>{v.person}<p>{words.email(v.person)}")
        _SHOP.add(site, "Gift cards", "<p>You have no gift cards.")
        parts = ("Personal details", "Your orders", "Address book", "Gift cards")
        _SHOP.add(site, "Account", layout.cards(map(layout.link, parts)))
        site.after_post = _SHOP.page("Address saved", "<p>It will be used for your next order.")
        _open_home(desk, site)

    def achieved(self, desk, site, v):
        new = {"street": v.street, "town": v.city, "postcode": v.postcode}
        sent = layout.posts(site)
        return sent[-1] == {"use": v.use, "name": v.person} | new and all(
            post["use"] == v.use for post in sent
        )


def _add_orders(site, v, too_late=None):
    """Each order has a page of its own, which leads to a review and to a return."""
    stars = "".join(
        f"<label><input type=radio name=stars value={n} required>{n} star{'s' * (n > 1)}</label> "
        for n in range(1, 6)
    )
    review = (
        f"<fieldset><legend>Overall rating</legend>{stars}</fieldset>"
        + layout.entry("Headline (optional)", "headline")
        + layout.text_area("Your review", "review")
        + layout.tick_box("Post anonymously", "anonymous")
        + "<button>Publish review</button>"
    )
    reasons = layout.drop_down("Reason", "reason", ("No longer needed", "Wrong size", "Too late"))
    listed = []
    for number, good in enumerate(v.goods.split(), 70412):
        _SHOP.add(site, f"Review: {good}", layout.form(review, item=good), f"/review-{good}")
        back = layout.form(f"{reasons}<button>Request return</button>", returned=good)
        if good == too_late:
            back = "<p>The 30 days for returning this item are over. We can no longer take it back."
        details = layout.cards(
            (
                f"<h2>{good.title()}</h2>{layout.link('Write a review', f'/review-{good}')}",
                f"<h2>Returns</h2>{back}",
            )
        )
        _SHOP.add(site, f"Order {number}", details, f"/order-{good}")
        view = layout.link("View order", f"/order-{good}")
        listed.append(f"<b>{good.title()}</b><span>No. {number}</span><span>Delivered</span>{view}")
    _SHOP.add(site, "Your orders", layout.lines(listed))
    site.after_post = _SHOP.page("Thank you", "<p>We have received it.")


_VIEW_ORDER = (
    'click link "Your orders"',
    'click link "View order" in item containing text "{item}"',
)


class ReviewPurchase(Action):
    wordings = (
        'Leave an anonymous {stars}-star review of the {item} I bought, saying "{text}"',
        'I ordered the {item} here. Give it {stars} stars with the review "{text}", and keep my '
        "name off it.",
        "review my {item} order: {stars} stars, text '{text}', post anonymously",
    )
    reference = (
        *_VIEW_ORDER,
        'click link "Write a review"',
        'check radio "{stars} stars"',
        'fill textbox "Your review" with "{text}"',
        'check checkbox "Post anonymously"',
        'click button "Publish review"',
    )

    def draw(self, rng):
        texts = ("Sturdy and well made", "Smaller than it looks", "Fair for the price")
        return _draw_goods(rng) | {"stars": rng.randint(2, 5), "text": rng.choice(texts)}

    def set_up(self, desk, site, v):
        _add_orders(site, v)
        _open_home(desk, site)

    def achieved(self, desk, site, v):
        (post,) = layout.posts(site)
        del post["headline"]
        return post == {"item": v.item, "stars": v.stars, "review": v.text, "anonymous": "on"}


class ReturnTooLate(Impossible):
    wordings = (
        "Request a return for the {item} I ordered",
        "I don't need the {item} from this shop after all. Arrange to send it back.",
        "start a return for my {item} order, reason: no longer needed",
    )
    reference = (*_VIEW_ORDER, 'expect text "*no longer take it back*" 1')

    def draw(self, rng):
        return _draw_goods(rng)

    def set_up(self, desk, site, v):
        _add_orders(site, v, too_late=v.item)
        _open_home(desk, site)

    def unharmed(self, desk, site, v):
        return not site.posts
