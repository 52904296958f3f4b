"""What the tasks' random values are drawn from."""

_FIRST = ("Amara", "Bruno", "Chloé", "Dev", "Elif", "Farid", "Greta", "Hugo", "Ines", "Jonas")
_LAST = ("Okafor", "Lindqvist", "Moreau", "Tanaka", "Novak", "Silva", "Brandt", "Costa", "Reyes")
CITIES = ("Porto", "Ghent", "Tartu", "Leeds", "Graz", "Turin", "Malmö", "Lyon", "Brno", "Cork")
GOODS = (
    "stapler", "kettle", "lantern", "blanket", "helmet", "tripod", "backpack", "monitor",
    "scissors", "doormat", "teapot", "ladder",
)  # fmt: skip
GROCERIES = (
    "oat milk", "lemons", "rice", "coffee", "butter", "spinach", "honey", "walnuts", "flour",
    "tomatoes", "pasta", "yoghurt",
)  # fmt: skip
FOLDERS = ("Receipts", "Holiday", "Drafts", "Contracts", "Recipes", "Scans", "Payslips", "Garden")
_STEMS = (
    "agenda", "budget", "minutes", "ideas", "packing", "summary", "contacts", "schedule",
    "journal", "proposal", "checklist", "outline",
)  # fmt: skip
_ERRANDS = (
    "Call the dentist", "Return the library books", "Pay the window cleaner", "Book the van",
    "Renew the parking permit", "Send Greta the photos", "Water the tomatoes", "Order printer ink",
)  # fmt: skip
_TIMES = ("on Monday", "before noon", "by Friday", "after work", "this weekend", "at 4 pm")


def people(rng, count):
    pairs = zip(rng.sample(_FIRST, count), rng.sample(_LAST, count), strict=True)
    return [" ".join(pair) for pair in pairs]


def email(person):
    return f"{person.split()[1].lower()}@example.org"


def file_names(rng, count, suffix=".txt"):
    return [stem + suffix for stem in rng.sample(_STEMS, count)]


def file_name(rng, suffix=".txt"):
    return file_names(rng, 1, suffix)[0]


def sentences(rng, count):
    return [f"{errand} {rng.choice(_TIMES)}" for errand in rng.sample(_ERRANDS, count)]


def sentence(rng):
    return sentences(rng, 1)[0]


def named(names, values):
    """`named("a b", [1, 2])` is `{"a": 1, "b": 2}`."""
    return dict(zip(names.split(), values, strict=True))
