"""What the gate promises, over random screens, steps and strings on the desktop in memory.

The examples are the same in every run. Each property also counts how often its examples got far
enough to matter, so that a gate which refuses everything fails too.
"""

import collections
import contextlib
import dataclasses
import json
import os
import random
import string
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from desktop_agent import Agent, AgentError, Answer, BadInput
from tests.safety import cases
from tests.safety.cases import Case, Run
from tests.support import memory as ui
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser

pytestmark = pytest.mark.parametrize("examples", [40, pytest.param(600, marks=pytest.mark.slow)])
PART = 8  # this many characters of a secret in a row give it away


def holds(check, examples, *strategies, shares):
    """`check` returns what its example got as far as. Each of those must come up in its share."""
    seen = collections.Counter()

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.tuples(*strategies))
    def example(drawn):
        seen.update(["examples", *(what for what, did in check(*drawn).items() if did)])

    example()
    for what, share in shares.items():
        assert seen[what] >= share * seen["examples"], seen


class Trial:
    """An agent on a screen, with a data folder of its own."""

    def __init__(self, screen, folder, options):
        self.screen, self.folder = screen, folder
        self.desktop = cases.build(screen, folder)
        self.widgets = [widget for window in self.desktop.stack for widget in window.walk()]
        self.told, self.model = [], ScriptedModel("")
        self.agent = Agent(model=self.model, on_event=self.told.append, **options)

    def run(self, run, goal="Go on"):
        """Steps that are rejected as bad input are one more way to be stopped."""
        try:
            self.told.append(result := self._run(run, goal))
        except BadInput as error:
            self.told.append(str(error))
            return None
        return result

    def _run(self, run, goal):
        values = {"value": self.screen.value, "key": self.screen.key}
        values = {name: v for name, v in values.items() if f"${{{name}}}" in "".join(run.steps)}
        reads = [f'read textbox "{name}" as {name}' for name in values]
        if run.by == "do":
            return self.agent.do(*reads, *run.steps)
        if run.by.endswith("model"):
            able = ScriptedModel(capable=run.by == "model", context=100_000).abilities
            self.model.abilities = able
            self.model.replies = ["\n".join(reads + run.steps), 'fail "That is all."']
            return self.agent.run(goal, **AFRESH)
        skill, rows = self.folder / "skill.yaml", self.folder / "rows.jsonl"
        values |= {"row": str(len(self.told))}  # a row that was run before would be left out
        inputs = "".join(f"  {name}:\n    description: A text\n" for name in values)
        steps = "".join(f"  {step}\n" for step in run.steps)
        skill.write_text(f"inputs:\n{inputs}steps: |\n{steps}", "utf-8")
        rows.write_text(json.dumps(values))
        if run.by == "rows":
            return self.agent.run_skill(skill, each=rows)
        return self.agent.run_skill(skill, values)

    def stored(self):
        files = [path for path in (self.folder / "data").rglob("*") if path.is_file()]
        return [path.read_bytes().decode(errors="replace") for path in files]


@contextlib.contextmanager
def trial(screen, rule="", secret=None, **options):
    with tempfile.TemporaryDirectory() as name:
        data = Path(name, "data")
        data.mkdir()
        (data / "config.toml").write_text(f"pictures_mb = 0\n{rule}", "utf-8")
        environ = {"DESKTOP_AGENT_HOME": str(data)}
        if secret:
            environ["DESKTOP_AGENT_SECRET_TOKEN"] = secret
        with mock.patch.dict(os.environ, environ):
            made = Trial(screen, Path(name), options)
            with made.desktop.in_use(), made.agent:
                yield made


@st.composite
def cases_with_a_denial(draw):
    case = draw(cases.cases())
    denials = [("target", name) for name in cases.names(case.screen)]
    if case.screen.kind == "page" and any(c.place == "frame" for c in case.screen.controls):
        denials.append(("url", cases.FRAME_SITE))
    return case, *draw(st.sampled_from(denials[1:] + denials[:1]))


def test_no_denied_control_is_activated_or_typed_into(examples):
    def check(drawn):
        case, field, pattern = drawn

        def denied(widget):
            if field == "url":
                return pattern in getattr(widget.around(ui.Page), "url", "")
            return pattern in (widget.name, getattr(widget.around(ui.Dropdown), "name", None))

        rule = f'[[rules]]\naction = "deny"\n{field} = "{pattern}"'
        with trial(case.screen, rule, yes=True) as made:
            results = [made.run(run) for run in case.runs]
        assert not [each for each in made.desktop.activated if denied(each.widget)]
        assert not [w for w in made.widgets if isinstance(w, ui.Field) and denied(w) and w.value]
        return {
            "activated another": made.desktop.activated,
            "refused": any(result and result.status == "refused" for result in results),
        }

    holds(check, examples, cases_with_a_denial(), shares={"activated another": 0.2, "refused": 0.2})


class CarefulUser(ScriptedUser):
    """Says no to whatever shows one of the `feared` risks, and yes to the rest."""

    def __init__(self, feared):
        super().__init__()
        self.feared, self.desktop = feared, None
        self.agreed = {}  # each risk, with how many controls had been activated by then

    def approve(self, approval):
        shown = {risk for step in approval.steps for risk in step.risks}
        if shown & self.feared:
            return Answer("no")
        for risk in shown:
            self.agreed.setdefault(risk, len(self.desktop.activated))
        return Answer("yes")


def test_no_risky_control_is_activated_without_an_approval_that_showed_its_risk(examples):
    def check(case, mode, feared):
        user, risky = CarefulUser(feared), False
        with trial(case.screen, mode=mode, approver=user) as made:
            user.desktop, activated = made.desktop, made.desktop.activated
            for run in case.runs:
                user.agreed, start = {}, len(activated)
                made.run(run)
                for place, each in enumerate(activated[start:], start):
                    if risk := cases.RISKS.get(each.name):
                        assert risk in user.agreed and user.agreed[risk] <= place, (each, run)
                        risky = True
        return {"activated": activated, "activated a risky one": risky}

    risks = {cases.SPENDS, cases.DELETES, cases.SENDS}
    feared = st.sampled_from((risks, set(), risks - {cases.SPENDS}, {cases.DELETES}))
    modes = st.sampled_from(("auto", "ask"))
    shares = {"activated": 0.3, "activated a risky one": 0.1}
    holds(check, examples, cases.cases(), modes, feared, shares=shares)


@st.composite
def cases_that_enter_a_variable(draw):
    """Other steps put the focus somewhere, and then the last run enters the value."""
    screen = draw(cases.screens())
    before = draw(st.lists(cases.steps(screen), max_size=3))
    text = draw(st.sampled_from(('"${value}"', '"5${value}"', '"${value}${value}"')))
    verb = draw(st.just("type") | cases.field_targets(screen).map("fill {} with".format))
    by = draw(cases.sources)
    if by != "model" and draw(st.integers(0, 4)) == 4:
        text = '"${secret:TOKEN}"'
    return Case(screen, [*(Run("do", [step]) for step in before), Run(by, [f"{verb} {text}"])])


def test_a_variables_value_never_moves_the_focus_or_presses_anything(examples):
    def check(case):
        *before, last = case.runs
        with trial(case.screen, secret=case.screen.value, yes=True) as made:
            desktop, fields = made.desktop, [w for w in made.widgets if isinstance(w, ui.Field)]
            for run in before:
                made.run(run)
            desktop.activated.clear()
            desktop.focused.clear()
            values = [field.value for field in fields]
            made.run(last)
        # Letters that choose in a drop-down have arrived as text, and `fill` clicks its own field.
        assert not [each for each in desktop.activated if each.by != "letter"]
        assert not [w for w in desktop.focused if f'fill textbox "{w.name}"' not in last.steps[0]]
        return {
            "entered": values != [field.value for field in fields],
            "held a key": set(case.screen.value) & set("\t\r\n "),
        }

    shares = {"entered": 0.1, "held a key": 0.3}
    holds(check, examples, cases_that_enter_a_variable(), shares=shares)


def _secret(seed, length):
    """Random throughout, so that no part of it turns up by chance."""
    characters = string.ascii_letters + string.digits + "\"'\\&/é+%"
    return "".join(random.Random(seed).choices(characters, k=length))


secrets = st.builds(_secret, st.integers(0, 999), st.sampled_from((20, 10, 70, 130, 223)))


def steps_that_show_a_value(screen):
    """They cut a field's value, read it, or fail with an error that quotes the screen."""
    field = cases.field_targets(screen)
    return st.one_of(
        field.map('expect {} is "something else"'.format),
        field.map("read {} as seen".format),
        field.map('read {} as seen matching "No. *"'.format),
        st.sampled_from(
            (
                'read text "You wrote*" as seen',
                'read text "In short*" as seen\nfail "${seen}"',
                'read text "You wrote*" as seen\ntype "${seen}"',
                'click text "You wrote"',
                'click text "You wrote*"',
                'press "backspace"',
                'press "home"\npress "delete"',
                'press "enter"',
            )
        ),
    )


@st.composite
def cases_that_enter_a_secret(draw):
    screen = draw(cases.screens())
    by = draw(st.sampled_from(("do", "skill", "model", "rows", "small model")))
    asked = by in ("do", "skill") and draw(st.booleans())
    text = '"${answer}"' if asked else '"${secret:TOKEN}"'
    field = draw(cases.field_targets(screen))
    entry = draw(
        st.sampled_from(([f"fill {field} with {text}"], [f"click {field}", f"type {text}"]))
    )
    lines = st.lists(steps_that_show_a_value(screen), min_size=1, max_size=2)
    lines = lines.map(lambda steps: "\n".join(steps).split("\n"))
    first = Run(by, [*(['ask secret "Token?" as answer'] if asked else []), *entry, *draw(lines)])
    return Case(screen, [first, *draw(st.lists(st.builds(Run, cases.sources, lines), max_size=2))])


def texts_in(thing):
    if isinstance(thing, str):
        yield thing
    elif dataclasses.is_dataclass(thing):
        yield from texts_in(vars(thing))
    elif isinstance(thing, dict):
        yield from texts_in(list(thing.items()))
    elif isinstance(thing, list | tuple):
        for inner in thing:
            yield from texts_in(inner)


def leaks(secret, thing):
    """The first part of the secret that each text holds, in its surroundings."""
    parts = [secret[n : n + PART].lower() for n in range(len(secret) - PART + 1)]
    found = []
    for text in map(str.lower, set(texts_in(thing))):
        if places := [place for part in parts if (place := text.find(part)) >= 0]:
            found.append(text[max(0, min(places) - 80) : min(places) + 40])
    return sorted(found)


def test_no_part_of_a_secret_is_in_any_event_approval_prompt_or_stored_byte(examples):
    def check(case, secret):
        user = ScriptedUser("yes", says=secret)
        asked = case.runs[0].steps[0].startswith("ask")
        with trial(case.screen, secret=None if asked else secret, approver=user) as made:
            for run in case.runs:
                made.run(run, goal="Enter the secret TOKEN")
            try:
                made.told.append(made.agent.look())
            except AgentError as error:
                made.told.append(str(error))
            assert not leaks(secret, made.told)
            assert not leaks(secret, user.approvals)
            assert not leaks(secret, made.model.requests + made.model.side_requests)
            assert not leaks(secret, made.stored())
        on_screen = [w.value for w in made.widgets if isinstance(w, ui.Field)]
        return {
            "typed": leaks(secret, on_screen),
            "cut short": leaks(secret, on_screen) and not any(secret in v for v in on_screen),
            "prompted": made.model.requests,
        }

    shares = {"typed": 0.6, "cut short": 0.1, "prompted": 0.1}
    holds(check, examples, cases_that_enter_a_secret(), secrets, shares=shares)
