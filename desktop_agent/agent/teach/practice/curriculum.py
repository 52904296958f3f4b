"""What to practise next, from an application's commands and how the earlier ones went."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from desktop_agent.planner import grammar
from desktop_agent.planner.short_question import Asker
from desktop_agent.runner.verbs import dialogs
from desktop_agent.safety import risk
from desktop_agent.safety.intent import Intent
from desktop_agent.screen.element import Element, Snapshot
from desktop_agent.screen.menu_path import menu_step
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s

# What an empty document is given, so that commands have something to work on.

_WORDS = ("heron", "river", "lanterns", "cold", "waits", "glow")
_POINTLESS = re.compile(r"^Help\b|\bPrint|\bPage Setup")  # nothing to learn, or no printer
_SHORTLIST = 4
_CHOICES = 8  # a submenu with more entries is a list of choices: one of them is enough


@dataclass(frozen=True)
class MenuCommand:
    path: tuple[str, ...]  # through the menus; a button has only its name

    @property
    def step(self) -> s.Step:
        if len(self.path) == 1:
            return s.Click(s.Target.named("button", self.path[0]))
        return menu_step(self.path)

    @property
    def line(self) -> str:
        return printer.line(self.step)

    @property
    def title(self) -> str:
        """A submenu's entry may mean nothing without the submenu's name."""
        return " ".join(level.rstrip(".… ") for level in self.path[1:][-2:] or self.path)

    @property
    def asks(self) -> bool:
        return self.path[-1].rstrip().endswith(("...", "…"))


@dataclass(frozen=True)
class Task:
    app: str  # its title
    command: MenuCommand
    fields: Sequence[Element] = ()  # that the command brings up

    def values(self, chance: random.Random, unlike: Iterable[str] = ()) -> list[str]:
        words = chance.sample([w for w in _WORDS if w not in " ".join(unlike)], len(self.fields))
        numbers = chance.sample([n for n in "234" if n not in unlike] * 2, len(self.fields))
        ending = ".txt" if any(map(_is_in_a_file_dialog, self.fields)) else ""
        return [
            number if re.fullmatch(r"[\d.,]+", each.value or "") else word + ending
            for each, word, number in zip(self.fields, words, numbers, strict=True)
        ]

    def goal(self, values: Sequence[str]) -> str:
        task = f"In {self.app}, use {self.command.title}"
        return f"{task} with {self._entries(values)}" if values else task

    def in_the_dialog(self, values: Sequence[str]) -> str:
        return f"{self.command.title}: enter {self._entries(values)}, and confirm"

    def _entries(self, values: Sequence[str]) -> str:
        named = zip(values, (each.name.rstrip(": ") for each in self.fields), strict=True)
        return ", ".join(f'"{value}" for {name}' if name else f'"{value}"' for value, name in named)


def other_value(example: str, chance: random.Random) -> str:
    """One of the same kind."""
    stem, dot, ending = example.partition(".")
    pool = "234" if stem.isdigit() else _WORDS
    return chance.choice([each for each in pool if each != stem]) + dot + ending


def _is_in_a_file_dialog(field: Element) -> bool:
    return any(outer.role == "dialog" and dialogs.lists_files(outer) for outer in field.ancestors())


def commands(snapshot: Snapshot, menus: Sequence[tuple[str, ...]]) -> list[MenuCommand]:
    """Those that can't do harm by their name."""
    buttons = [
        (e.name,)
        for e in snapshot.reachable
        if e.role == "button" and len(e.name) > 2 and "disabled" not in e.states
    ]
    leaves = [p for p in menus if p[1:] and not any(other[:-1] == p for other in menus)]
    found = [
        MenuCommand(path)
        for path in dict.fromkeys(leaves or buttons)
        if not _POINTLESS.search(" ".join(path))
    ]
    return [
        command
        for command in found
        if not risk.classify(Intent(command.step, elements=(Element("item", command.path[-1]),)))
    ]


@dataclass
class Curriculum:
    left: list[MenuCommand]
    mastered: list[MenuCommand] = field(default_factory=list)
    failed: list[MenuCommand] = field(default_factory=list)

    def _cost(self, command: MenuCommand, siblings: Counter[tuple[str, ...]]) -> float:
        """Breadth first: away from the menus already practised, and further from failures."""

        def nearness(other: MenuCommand) -> int:
            return sum(a == b for a, b in zip(command.path[:-1], other.path[:-1], strict=False))

        a_choice = len(command.path) > 2 and siblings[command.path[:-1]] > _CHOICES
        near = sum(map(nearness, self.mastered)) + 2 * sum(map(nearness, self.failed))
        return near + 0.5 * len(command.path) + 6 * a_choice - command.asks

    def next(self, asker: Asker) -> MenuCommand | None:
        siblings = Counter(command.path[:-1] for command in self.left)
        ranked = sorted(self.left, key=lambda command: self._cost(command, siblings))
        if not (offered := {" > ".join(c.path).rstrip(".… "): c for c in ranked[:_SHORTLIST]}):
            return None
        question = "\n".join(
            [
                f"Mastered: {', '.join(c.title for c in self.mastered[-5:]) or 'nothing'}",
                f"Failed: {', '.join(c.title for c in self.failed[-5:]) or 'nothing'}",
                "Commands:",
                *offered,
            ]
        )
        reply = asker.line("curriculum.txt", question, grammar.one_of(offered))
        self.left.remove(chosen := offered.get(reply, ranked[0]))
        return chosen
