"""The planner for capable models, and escalation to one, on a real desktop."""

import json
import signal
from itertools import pairwise

import pytest

from desktop_agent import NotReady
from desktop_agent.errors import TaskFailed
from desktop_agent.models.base import ContextFull, Reply, estimate
from desktop_agent.planner import reply
from tests.agent.learn.test_writing_skills import written
from tests.support.desk import events, finish, until
from tests.support.doubles import AFRESH, ScriptedModel, ScriptedUser
from tests.support.providers import Fails, Says

COUNTER = "<button onclick='hit(++n.textContent)'>Add</button><p id=n>0</p>"
A, B = 'click button "A"', 'press "enter"'


def capable(*replies, context=100_000):
    return ScriptedModel(*replies, capable=True, context=context)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"I will click it.\n\n```steps\n{A}\n# why\n{B}\n```\nThat is all.", [A, B]),
        (f"```\nThe screen\n```\r\n  ```steps\r\n  {A}\r\n  ```", [A]),
        (f"~~~text\n{A}\n~~~", [A]),
        (f"```\n{A}```", [A]),
        (f"Click the first one, then confirm:\n1. `{A}`\n- {B}", [A, B]),
        (f'Click button "A".\n{B}', [A, B]),
        (f'<think>\npress "f1"\n</think>{A}', [A]),
        (f'press "f1"\n</think>\n{A}', [A]),
        (f'- [x] click button "Old"\n- [ ] press "f1"\n{A}', [A]),
        ('```steps\ntype "``` </think>"\n```', ['type "``` </think>"']),
        ("Done.", ["done"]),
        (f"<think>\n{A}", []),
    ],
)
def test_steps_are_found_in_prose_and_fences(text, lines):
    assert reply.step_lines(text) == lines


@pytest.mark.parametrize(
    "text",
    [f"click the button\n{B}", f"```\n{A}\n```\nor\n```\n{B}\n```", 'agent "do it"', "Hello"],
)
def test_no_part_of_a_doubtful_reply_is_taken(text):
    with pytest.raises(TaskFailed):
        reply.steps(reply.step_lines(text), "plan")


@pytest.mark.slow
def test_a_goal_through_anthropics_format_with_faults_on_the_way(desk, provider):
    provider.replies = [
        '- [ ] Write\n- [ ] Save\n```steps\nlaunch "mousepad"\n```',
        Fails(529, headers={"retry-after": "0.1"}),
        Says('```steps\ntype "never"\n```', "cut"),
        '```steps\ntype "Hi"\nclick buton "x"\n```',
        Says('```steps\ntype "Hi"\n```', "dropped"),
        'Now the text.\n- [x] Write\n- [ ] Save\n```steps\ntype "Hi"\nmenu "File > Save As"\n```',
        '```steps\nfill textbox "Name" with "a.txt"\nclick button "Save"\n```',
        "- [x] Write\n- [x] Save\n```steps\ndone\n```",
    ]
    done = desk.cli(
        "run", 'In Mousepad write "Hi" and save it as a.txt', "--no-learn", "--yes", "--json", "--no-skills",
        "--model", "anthropic:big", "--base-url", provider.url("anthropic"),
    )  # fmt: skip
    told = events(done)
    assert (desk.read("a.txt"), told[-1]["status"]) == ("Hi", "done")
    assert told[-1]["tokens"] == {"read": 240, "cached": 360, "written": 42}
    assert [e["done"] for e in told if e["event"] == "outlined"] == [
        [],
        ["Write"],
        ["Write", "Save"],
    ]
    assert "overloaded" in done.stdout and "dropped" in done.stdout
    prompts = [sent["messages"][-1]["content"][-1]["text"] for sent in provider.requests]
    assert 'menu "Search > Find and Replace"' in prompts[1]  # nothing to do with the goal
    assert "cut off" in prompts[3] and "Did you mean button?" in prompts[4]


def test_the_tokens_of_each_run_are_capped(desk, provider, data):
    (data / "config.toml").write_text("max_tokens = 90")
    provider.replies = ["Let me think."]
    agent = desk.agent(**provider.options())
    for runs in (1, 2):
        assert "94 tokens, and its limit is 90" in agent.run("Go", **AFRESH).error
        assert len(provider.requests) == 2 * runs


def test_invalid_replies_and_a_context_too_small_end_the_run(desk):
    def overflow(_):
        raise ContextFull

    model = capable("```\nfly away\n```")
    assert "going nowhere" in desk.agent(model=model).run("Go", **AFRESH).error
    assert len(model.requests) == 4
    assert "don't fit the context" in desk.agent(model=capable(overflow)).run("Go", **AFRESH).error


def test_what_ran_what_was_read_and_the_nearest_targets_go_back(desk, site):
    desk.browse(site.page(f"{COUNTER}<p>Order {'7' * 200}"))
    plan = 'read text "Order*" as order\nclick button "Add"\nclick button "Ad" within 1ms'
    model = capable(plan, 'focus button "Add"', 'done "${order}"')
    result = desk.agent(model=model).run("Count, and tell me the order", **AFRESH)
    assert (result.answer, site.hits) == (f"Order {'7' * 200}", ["1"])
    for words in ("7" * 200, 'Ran: click button "Add"', 'The nearest are:\n  button "Add"'):
        assert words in model.prompts[1]
    assert "`focus` takes a window" in model.prompts[2]


@pytest.mark.parametrize("steps", [12, pytest.param(100, marks=pytest.mark.slow)])
def test_a_long_run_stays_inside_the_context(desk, site, steps):
    desk.browse(site.page(f"{COUNTER}<p>Code K-42"))
    first = '- [x] Note the code\n- [ ] Count\n```steps\nread text "Code*" as code\n```'
    click = f'{"Hm. " * 500}\n```steps\nclick button "Add"\n```'
    model = capable(first, *[click] * steps, "done", context=8000)
    assert desk.agent(model=model).run("Count", max_steps=steps + 1, **AFRESH).ok
    assert site.hits == [str(n + 1) for n in range(steps)]
    assert max(estimate(r.messages) + r.max_tokens for r in model.requests) <= 8000
    fresh = [b for a, b in pairwise(model.requests) if b.messages[: len(a.messages)] != a.messages]
    assert 0 < len(fresh) < steps / 3  # all the others extend the one before, so the cache serves
    summary = fresh[-1].messages[-1].content
    assert '${code} is "Code K-42"' in summary and "- [x] Note the code" in summary


def stuck_agent(desk, provider, data, **options):
    """A model at Ollama's cloud leaves the machine, though its server is on loopback."""
    settings = {"name": "ollama:big-cloud", "base_url": provider.url("ollama")}
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
    (data / "config.toml").write_text(f'mode = "auto"\n[escalation]\n{lines}')
    model = ScriptedModel('fill textbox with "Hi"', 'fail "too hard"')
    return desk.agent(model=model, **{"yes": False} | options)


def test_a_stuck_run_is_handed_over_only_with_consent(desk, provider, data):
    desk.do('launch "mousepad"')
    provider.replies = ['type "!"', "done"]
    assert "--yes" in stuck_agent(desk, provider, data).run("Greet", **AFRESH).error
    user = ScriptedUser("no")
    assert (
        "too hard" in stuck_agent(desk, provider, data, approver=user).run("Greet", **AFRESH).error
    )
    assert not provider.headers
    shown = " ".join(f"{step.line} {step.risks}" for step in user.approvals[0].steps)
    assert all(words in shown for words in ("the goal", "text", "pictures", "ollama.com"))

    desk.do('fill textbox with ""')
    agent = stuck_agent(desk, provider, data, approver=ScriptedUser("yes"))
    result = agent.run("Greet", **AFRESH)
    assert (result.status, result.steps) == ("done", 2)
    assert (
        'Already done:\nfill textbox with "Hi"' in provider.requests[0]["messages"][-1]["content"]
    )
    assert "Hi!" in [element.value for element in desk.look().elements]


@pytest.mark.slow
def test_what_the_stronger_model_works_out_runs_without_it(desk, provider, data):
    provider.replies = [
        'launch "mousepad"',
        'fill textbox with "Hi"\nmenu "File > Save As"',
        'fill textbox "Name" with "a.txt"\nclick button "Save"',
        "done",
    ]
    steps = "\n".join(provider.replies[:-1]).replace("Hi", "${text}").replace("a.txt", "${file}")
    steps += '\nexpect file "~/${file}"'
    inputs = "text: {example: Hi}, file: {example: a.txt}"
    provider.replies.append(written(steps, "In Mousepad jot ${text} down in ${file}", inputs))
    (data / "config.toml").write_text(
        f'[escalation]\nname = "openai:big"\nbase_url = "{provider.url()}"'
    )
    agent, goal = desk.agent(model=ScriptedModel('fail "no"')), 'In Mousepad jot "{}" down in {}'
    assert agent.run(goal.format("Hi", "a.txt"), skills=False).ok
    desk.do('menu "File > Quit"')
    assert agent.run(goal.format("Bye", "b.txt")).model_calls == 0
    assert desk.read("b.txt") == "Bye"


@pytest.mark.slow
def test_a_key_in_a_real_keyring_and_ctrl_c(desk, provider):
    desk.start_keyring()
    provider.gate, provider.key, provider.replies = Fails(401), "k-1", [Says("Hm", "hangs")]
    server = "--base-url", provider.url()
    run = "run", "Go", "--no-skills", "--model", "openai:big", *server
    assert desk.cli("model", "key", "openai", *server, feed="k-1\n").returncode == 0
    running = desk.spawn(*run)
    assert provider.hanging.wait(60)
    running.send_signal(signal.SIGINT)
    assert finish(running).returncode == 130
    assert desk.cli("model", "key", "openai", *server, "--remove").returncode == 0
    assert desk.cli(*run).returncode == 4


def test_a_missing_model_for_escalation_matters_only_when_stuck(desk, data):
    (data / "config.toml").write_text('[escalation]\nname = "none.gguf"')
    assert desk.agent(model=ScriptedModel('done "4"')).run("What is 2 + 2?", **AFRESH).ok
    with pytest.raises(NotReady, match="no model file"):
        desk.agent(model=ScriptedModel(Reply('fail "no"'))).run("Go", **AFRESH)


def test_a_model_writes_loops_and_sums_and_is_asked_about_a_file_that_the_goal_does_not_name(desk):
    desk.write("bills.csv", "Name,Sum\nAna,1.50\nBob,2.25\n")
    desk.write("private.txt", "hunter2")
    plan = 'set all to 0\nfor bill in rows "~/bills.csv":\n  set all to "${all}" + "${bill.sum}"'
    model = capable(f"```steps\n{plan}\n```", 'done "${all}"')
    result = desk.agent(model=model, yes=False, mode="auto").run("What do bills.csv come to?")
    assert result.answer == "3.75" and '${all} is "3.75"' in model.prompts[-1]
    model = capable('read file "~/private.txt" as words', "done")
    result = desk.agent(model=model, yes=False, mode="auto").run("Sum up bills.csv", **AFRESH)
    assert result.status == "refused" and "hunter2" not in "".join(model.prompts)


@pytest.mark.slow
def test_a_choice_that_only_a_style_shows_counts_as_a_change(desk, site):
    choose = "document.querySelector('.on')?.classList.remove('on'); className = 'on'; blur()"
    buttons = "".join(f'<button onclick="{choose}">{name}</button>' for name in ("Cold", "Warm"))
    desk.browse(site.page(f"<style>.on {{color: teal}}</style>{buttons}"))
    model = capable(*(f'click button "{name}"' for name in ("Warm", "Cold", "Cold")), "done")
    desk.agent(model=model).run("Go", **AFRESH)
    assert ["Nothing changed." in prompt for prompt in model.prompts[1:4]] == [False, False, True]


def test_a_list_that_is_filtered_late_is_seen_and_a_look_reads_the_text_again(desk, site):
    html = """<input aria-label=Find oninput="setTimeout(() => pear.hidden = true, 400)">
    <p id=pear>pear<p id=plum>plum<script>const timer = setInterval(async () => {
    if (!(await (await fetch("/news")).text()).endsWith("sloe")) return;
    clearInterval(timer); plum.innerText = "sloe"; setTimeout(hit, 500, "shown") }, 50)</script>"""
    desk.browse(site.page(html))

    def look_after_a_change(_):
        site.pages["/news"] = "sloe"
        until(lambda: site.hits)
        return "look"

    model = capable('fill textbox "Find" with "p"', look_after_a_change, "done")
    desk.agent(model=model).run("Go", **AFRESH)
    assert 'Gone: text "pear"' in model.prompts[1]
    assert 'text "sloe"' in model.prompts[2]
