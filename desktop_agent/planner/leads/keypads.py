"""A calculator: the sum is typed whole, and the answer is what its display then shows."""

import re
from collections.abc import Iterator

from desktop_agent.planner import grammar
from desktop_agent.planner.leads import answers
from desktop_agent.planner.leads.scene import Lead, Scene, giving_up, only
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

_NUMBER = r"\d+(?:\.\d+)?"
_WRITTEN = re.compile(rf"\(*{_NUMBER}\)*(?:\s*[-+*/x×÷]\s*\(*{_NUMBER}\)*)+")
_MORE_THAN_SIGNS = r"\b(root|squared?|cubed?|power|sin|cos|tan|log)\b|[√^]|(?<![\d)] )(?<![\d)])-\d"
_SIGNS = str.maketrans("x×÷", "**/", " ")
_WORDS = {
    "+": "plus|add|sum",
    "*": "times|multipl(y|ied)|product",
    "/": "divided? by|over",
    "-": "minus|subtract",
}


def is_there(scene: Scene) -> bool:
    return {*"0123456789="} <= {button.name for button in scene.having("button")}


def leads(scene: Scene) -> Iterator[Lead]:
    if not is_there(scene):
        return
    numbers = re.findall(_NUMBER, scene.goal.text)
    if any(isinstance(step, s.Type) for step in scene.steps):
        shown = [e.words.strip() for e in scene.having("textbox") if re.search(r"\d", e.words)]
        yield from (only(answers.done(text)) for text in shown[:1])
    elif re.search(_MORE_THAN_SIGNS, scene.goal.text, re.I):
        yield giving_up("Write the sum with numbers, brackets and + - * / alone.")
    elif (written := _WRITTEN.search(scene.goal.text)) and re.findall(
        _NUMBER, written[0]
    ) == numbers:
        yield only(_typing(written[0].translate(_SIGNS)))
    elif len(numbers) == 2 and (share := re.search(rf"({_NUMBER}) ?(%|percent)", scene.goal.text)):
        whole = numbers[numbers[0] == share[1]]
        sign = "100-" if scene.says("off|less|discount") else "100+" * scene.says("plus|add|on top")
        yield only(_typing(f"{whole}*({sign}{share[1]})/100"))
    elif len(numbers) in (2, 3):
        numbers = numbers[::-1] if scene.says("(subtract|take) .* from") else numbers
        signs = [sign for sign, words in _WORDS.items() if scene.says(words)]
        signs = signs if len(signs) == len(numbers) - 1 else list(_WORDS)
        sums = [f"{numbers[0]}{sign}{numbers[1]}" for sign in signs]
        if numbers[2:]:
            sums = [f"({part}){sign}{numbers[2]}" for part in sums for sign in signs]
        yield Lead([*map(_typing, sums)], [f"button {grammar.literal(sign)}" for sign in signs])


def _typing(sum_: str) -> str:
    return f"type {printer.quote(sum_ + chr(10))}"
