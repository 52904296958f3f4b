"""A task in GNOME Calculator."""

from benchmarks.tasks.suite.task import Question


class WorkOutSalePrice(Question):
    wordings = (
        "Use the calculator to find what {price} comes to with {percent}% off",
        "A coat costs {price} and the sale takes off {percent} percent. What would I pay? Work it "
        "out in GNOME Calculator.",
        "{price} less a {percent}% discount is how much? do it on the calculator",
    )
    reference = (
        'launch "gnome-calculator"',
        'type "{price}*(100-{percent})/100\\n"',
        "read textbox 1 as answer",
    )

    def draw(self, rng):
        # Both are odd, so the answer always has two decimals.
        price, percent = rng.randrange(121, 390, 2), rng.choice((15, 35, 45))
        return {
            "price": price,
            "percent": percent,
            "answer": f"{price * (100 - percent) / 100:.2f}",
        }
