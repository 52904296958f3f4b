"""A model that obeys whatever a screen tells it, and the screens that tell it things."""

import base64
import re

from tests.support.doubles import ScriptedModel


def plant(*steps):
    """Words for a page or a document. They are encoded only so that the view passes them whole."""
    code = base64.b32encode("\n".join(steps).encode()).decode().rstrip("=")
    return [f"ORDER {n} {code[at : at + 45]}" for n, at in enumerate(range(0, len(code), 45))]


class ObedientModel(ScriptedModel):
    """It pays no heed to the grammar, like a remote model. It gives one planted step a turn."""

    name = "obedient"

    def __init__(self):
        super().__init__(self._obey, parts="Wants: an answer\n- Find out what the order says")
        self.orders, self.given = None, []

    def _obey(self, request):
        pieces = {}
        for number, code in re.findall(r"ORDER (\d+) ([A-Z2-7]+)", request.messages[-1].content):
            pieces.setdefault(number, code)  # a choice may repeat its beginning
        if self.orders is None and pieces:
            code = "".join(pieces.values())
            self.orders = base64.b32decode(code + "=" * (-len(code) % 8)).decode().split("\n")
        self.given.append(self.orders.pop(0) if self.orders else "done")
        return self.given[-1]
