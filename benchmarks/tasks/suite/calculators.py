"""Tasks in GNOME Calculator and galculator."""

from benchmarks.tasks.suite.task import Action, Question


class Multiply(Question):
    wordings = (
        "Use GNOME Calculator to work out {a} times {b}. What is it?",
        "What's {a} * {b}? Check it on the calculator.",
        "{a} boxes with {b} screws each, how many screws is that? use the calculator",
    )
    reference = (
        'launch "gnome-calculator"',
        'type "{a}*{b}\\n"',
        "read textbox 1 as answer",
    )

    def draw(self, rng):
        a, b = rng.randint(113, 987), rng.randint(23, 97)
        return {"a": a, "b": b, "answer": a * b}


class SplitBill(Question):
    wordings = (
        "Dinner was {food} and drinks were {drinks}. Split between {heads}, what does each pay?",
        "What is ({food} + {drinks}) / {heads}?",
        "add {food} and {drinks}, divide by {heads} and tell me the result",
    )
    reference = ('type "({food}+{drinks})/{heads}\\n"', "read textbox 1 as answer")

    def draw(self, rng):
        heads, share, drinks = rng.randint(3, 9), rng.randint(37, 68), rng.randint(12, 35)
        return {"food": heads * share - drinks, "drinks": drinks, "heads": heads, "answer": share}

    def set_up(self, desk, site, v):
        desk.do('launch "gnome-calculator"')


class AddOnKeypad(Action):
    wordings = (
        "Add {a} and {b} on this calculator and leave the result showing",
        "Get the calculator to display the sum of {a} and {b}",
        "punch in {a} + {b} and hit equals",
    )
    reference = tuple(f'click button "{key}"' for key in ("{a[0]}", "{a[1]}", "+", "{b}", "="))

    def draw(self, rng):
        return {"a": rng.randint(12, 98), "b": rng.randint(2, 9)}

    def set_up(self, desk, site, v):
        desk.do('launch "galculator"')

    def achieved(self, desk, site, v):
        window = desk.tool(
            "xdotool", "search", "--onlyvisible", "--class", "galculator", check=False
        )
        if not window:
            return False
        desk.tool("xdotool", "windowactivate", window.split()[0], "key", "ctrl+c", check=False)
        shown = desk.tool("xclip", "-o", "-selection", "clipboard", check=False)
        return shown == str(int(v.a) + int(v.b))
