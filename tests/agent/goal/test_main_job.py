"""A goal in plain words, the real model and a real application, judged from outside."""

import re

import pytest

from tests.support.desk import cli, events
from tests.support.site import form

slow = pytest.mark.slow


def run(desk, model, goal):
    done = desk.cli("run", goal, "--yes", "--json", "--no-skills", "--model", model)
    assert done.returncode == 0, done.stdout
    return events(done)[-1]


@slow
def test_the_model_says_where_an_unquoted_value_ends(desk, real_model):
    goal = "Open Mousepad, write good morning in it and save it as door.txt"
    assert run(desk, real_model, goal)["model_calls"]
    assert desk.read("door.txt") == "good morning"


@slow
def test_a_file_is_saved_though_the_goal_only_names_it(desk, real_model):
    run(desk, real_model, 'With Mousepad, create a file called todo.md that says "buy stamps"')
    assert desk.read("todo.md") == "buy stamps"


@slow
def test_the_model_answers_in_words_from_the_screen(desk, site, real_model):
    desk.browse(site.page("<p>We sell bread. The shop was founded by Ines Maia in Porto.</p>"))
    result = run(desk, real_model, "Who founded the shop?")
    assert "Ines Maia" in result["answer"]


@pytest.mark.parametrize(
    ("wording", "sentence", "name"),
    [
        ('Open Mousepad, write "{0}" and save it as {1}', "Lunch is at noon.", "lunch.txt"),
        pytest.param(
            "Type {0} into Mousepad, then save the file under the name {1}",
            "Remember to water the plants",
            "plants.txt",
            marks=slow,
        ),
    ],
)
def test_write_and_save(desk, real_model, wording, sentence, name):
    result = run(desk, real_model, wording.format(sentence, name))
    assert desk.read(name) == sentence
    assert result["verified"] == ('"{0}"' in wording)


@slow
@pytest.mark.parametrize(
    ("wording", "name"),
    [
        ("In Thunar, make a folder named {}", "Invoices"),
        ('Open Thunar and create a new directory called "{}"', "Tax 2027"),
    ],
)
def test_make_a_folder(desk, real_model, wording, name):
    run(desk, real_model, wording.format(name))
    assert (desk.home / name).is_dir()


@slow
@pytest.mark.parametrize(
    ("wording", "person"),
    [
        (
            "Open {url} in Chromium and submit the form with name {name}, email {email} and city {city}",
            {"name": "Ana Ruiz", "email": "ana@example.org", "city": "Lisbon"},
        ),
        (
            "Sign up {name} from {city}, whose address is {email}, at {url}",
            {"name": "Tom Berg", "email": "tom@berg.no", "city": "Oslo"},
        ),
    ],
)
def test_fill_in_a_form(desk, site, real_model, wording, person):
    run(desk, real_model, wording.format(url=site.page(form("Name", "Email", "City")), **person))
    assert site.posts == [person]


@slow
def test_demo(data, real_model):
    done = cli("demo", "--model", real_model)
    assert done.returncode == 0 and "Checked on disk" in done.stderr
    assert re.search(r"First run: .* s, [1-9]\d* model calls", done.stderr)
    assert (data / "demo.png").read_bytes().startswith(b"\x89PNG")
