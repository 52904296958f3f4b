"""What a small model is offered, and what it is held to."""

from pathlib import Path

from desktop_agent.desktop.base import Application
from desktop_agent.planner import grammar, options
from desktop_agent.planner.goal import Goal
from desktop_agent.planner.progress import Progress
from desktop_agent.screen.element import Box, Element, Snapshot, Window
from desktop_agent.steps import parser

EDITOR = Application("inkwell", "Inkwell", ("inkwell",), about="text page editor")


def offered(text, *elements, menus=(), page=True, done=()):
    goal, children = Goal(text), list(elements)
    if page:
        children = [Element("group", "Site", states={"page"}, url="http://a/", children=children)]
    snapshot = Snapshot(Window(1, "W", "app", Box()), [Element("window", "W", children=children)])
    progress = Progress(goal)
    progress.saw(snapshot)
    for line in done:
        progress.ran(parser.parse(line)[0])
    now = options.Situation(snapshot, list(menus), [], [EDITOR], Path("/"), [])
    found = options.build(goal, now, progress.unused, set(), wide=True)
    progress.prune(found, snapshot)
    return found, progress


def first_steps(found):
    rules = grammar.build(found, grammar.Values([], [], [], free=True), ["done"])
    return next(line for line in rules.split("\n") if line.startswith("root"))


def test_a_label_may_be_clicked_but_not_prose_nor_the_goal_itself():
    goal = "go to the page Offers"
    texts = (goal, "Offers", "We ship to all of Europe by rail.")
    found, _ = offered(goal, *(Element("text", text) for text in texts))
    assert found.last == ['click text "Offers"'] and not any(goal in x for x in found.lines)


def test_the_choices_that_a_goal_names_come_first_and_the_right_way_round():
    found, _ = offered(
        "Untick Recipes and Offers, tick Surveys, by Post",
        Element("checkbox", "Recipes", states={"checked"}),
        Element("checkbox", "Offers"),
        Element("checkbox", "Surveys"),
        Element("combobox", "By", value="Email", options=("Email", "Post")),
        Element("button", "Save"),
    )
    assert found.asked == [
        'uncheck checkbox "Recipes"',
        'check checkbox "Surveys"',
        'select "Post" in combobox "By"',
    ]
    assert first_steps(found).startswith('root ::= "uncheck') and "done" not in first_steps(found)
    assert 'check checkbox "Offers"' not in found.settings


def test_a_waiting_field_comes_before_the_button_and_an_optional_one_is_left():
    fields = (Element("textbox", name, value="") for name in ("Code", "Phone (optional)"))
    found, _ = offered('redeem "AB12"', *fields, Element("button", "Redeem"))
    assert found.fields == ['textbox "Code"'] and first_steps(found).count("|") == 0


def test_a_goal_that_says_save_is_not_done_before_it_has_saved():
    document = Element("textbox", value="tea", states={"multiline"})
    menus = [("File", "New"), ("File", "Save As")]
    steps = ['fill textbox with "rice"']
    found, progress = offered('add "rice" and save', document, menus=menus, page=False, done=steps)
    assert (found.last, progress.endings()) == (['menu "File > Save"'], [])
    steps.append('menu "File > Save"')
    _, progress = offered('add "rice" and save', document, menus=menus, page=False, done=steps)
    assert progress.endings() == ["done"]


def test_a_document_is_not_offered_for_filling_to_a_goal_that_writes_nothing():
    document = Element("textbox", value="minutes", states={"multiline"})
    assert offered("export this as a.pdf", document, page=False)[0].fields == []
