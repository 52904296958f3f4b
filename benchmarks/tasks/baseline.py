"""The plain way to drive a model: JSON, element numbers, one action a call, no examples.

It sees with the product's `look` and acts with its `do`, so only the planning differs. To be fair
to it, it has a grammar, sees the page without the browser's own controls, is told what its actions
did, and has a prompt whose start stays cached.
"""

import json
import time

from desktop_agent import BadInput, Result
from desktop_agent.models.base import ContextFull, Message, Request
from desktop_agent.steps import printer

_MOST_CALLS = 15
_MOST_REPEATS = 3  # of one reply to one screen
_SYSTEM = """\
You operate a web page to reach a goal. You see the page's elements, each with a number. \
Reply with one action as JSON:
{"action": "click", "element": NUMBER}
{"action": "fill", "element": NUMBER, "text": TEXT} replaces what a text box holds
{"action": "select", "element": NUMBER, "text": OPTION} chooses in a combobox or a list
{"action": "press", "text": KEY}
{"action": "done"} once the goal has been reached
{"action": "fail"} if it can't be reached"""
_GRAMMAR = r"""
root ::= "{\"action\": \"" (click | enter | press | end) "}"
click ::= "click\"" element
enter ::= ("fill" | "select") "\"" element text
press ::= "press\"" text
end ::= ("done" | "fail") "\""
element ::= ", \"element\": " number
text ::= ", \"text\": \"" ([^"\\\x00-\x1f] | "\\" ["\\n])* "\""
number ::= """
_STEPS = {
    "click": "click {target}",
    "fill": "fill {target} with {text}",
    "select": "select {text} in {target}",
    "press": "press {text}",
}


def run(agent, model, goal):
    start, history, seen, steps = time.monotonic(), [], [], 0

    def result(status, error=None):
        seconds = time.monotonic() - start
        return Result(status, steps=steps, model_calls=len(seen), seconds=seconds, error=error)

    while len(seen) < _MOST_CALLS:
        elements = _page(agent.look())
        view = "\n".join(_line(number, element) for number, element in enumerate(elements, 1))
        try:
            reply = model.complete(_request(goal, history, view, len(elements))).text
        except ContextFull:
            return result("failed", "The page doesn't fit the model's context.")
        seen.append((view, reply))
        if seen.count(seen[-1]) >= _MOST_REPEATS:
            return result("failed", "The same reply keeps coming.")
        try:
            action = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
            if action["action"] == "done":
                return result("done")
            if action["action"] == "fail":
                return result("failed", "The model gave up: it replied fail.")
            outcome = agent.do(_step(action, elements))
        except (ValueError, LookupError, TypeError, BadInput) as error:
            history.append(f"{reply} is not a valid action: {_first_line(error)}")
            continue
        if outcome.status == "stopped":
            return result("stopped", outcome.error)
        steps += 1
        on = elements[action["element"] - 1].target if "element" in action else "the page"
        said = "worked" if outcome.ok else f"failed: {_first_line(outcome.error)}"
        history.append(f"{reply} on {on} {said}")
    return result("failed", f"The goal was not reached in {_MOST_CALLS} calls.")


def _page(screen):
    """What lies in the web page and in pop-ups over it; with no page, everything."""
    page = next((element for element in screen.elements if "page" in element.states), None)
    return [e for e in screen.elements if not page or (e != page and e.box[1] >= page.box[1])]


def _line(number, element):
    value = "" if element.value is None else f" value={json.dumps(element.value)}"
    states = "".join(f" {state}" for state in element.states)
    return f"[{number}] {element.role} {json.dumps(element.name)}{value}{states}"


def _request(goal, history, view, count):
    actions = "\n".join(history) or "none"
    turn = f"Goal: {goal}\nActions so far:\n{actions}\nElements:\n{view}\nWhat is the next action?"
    numbers = " | ".join(f'"{number}"' for number in range(1, max(count, 1) + 1))
    # None is fixed, or this prompt would take the place of the planner's on disk.
    return Request([Message("system", _SYSTEM), Message("user", turn)], 0, _GRAMMAR + numbers, 120)


def _step(action, elements):
    targets = dict(enumerate((element.target for element in elements), 1))
    target = targets[action["element"]] if "element" in action else ""
    text = printer.quote(str(action.get("text", "")))
    return _STEPS[action["action"]].format(target=target, text=text)


def _first_line(error):
    return str(error).partition("\n")[0]
