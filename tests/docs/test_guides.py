"""Each guide is followed to the letter, and judged by its files and by what the site received."""

import csv
import datetime

import pytest

from desktop_agent import config
from tests.docs.reader import PracticeSite, Reader
from tests.support.desk import cli


@pytest.fixture
def folder(tmp_path, here):
    (work := tmp_path / "work").mkdir()
    yield work
    cli("sandbox", "stop")


@pytest.fixture
def practice_site(request):
    site = PracticeSite(*getattr(request, "param", ()))
    yield site
    site.close()


@pytest.mark.slow
def test_the_first_ten_minutes(folder, data, real_model):
    config.choose_model(real_model)
    Reader(folder).follow("first-ten-minutes.md")
    assert (folder / "door.txt").read_text() == "Back at 3."
    assert (folder / "sign.txt").read_text() == "Gone fishing."
    assert (data / "sandbox-home/shop.txt").read_text() == "Closed on Monday."


@pytest.mark.slow
def test_a_spreadsheet_into_a_form(folder, practice_site):
    Reader(folder, practice_site.port).follow("spreadsheet-into-a-form.md")
    assert practice_site.received() == [
        "Added Ana Lima to Sales",
        "Added Zoë Brandt to Support",
        "That is not an email address",
        "Added Li Wei to Finance",
        "Added Omar Haddad to Sales",
    ]
    with (folder / "result.csv").open(encoding="utf-8-sig") as result:
        assert [row["status"] for row in csv.DictReader(result)] == ["done"] * 3


@pytest.mark.slow
def test_teaching_once(folder, practice_site, provider):
    """A test server stands in for the hosted model, and writes the skill that the guide shows."""
    hosted = {"ANTHROPIC_BASE_URL": provider.url("anthropic"), "ANTHROPIC_API_KEY": "test"}
    reader = Reader(folder, practice_site.port, **hosted)
    [skill] = reader.blocks("teach-once.md", "yaml")
    provider.replies = [
        f'```steps\nlaunch "chromium" with "http://localhost:{practice_site.port}/shop"\n```',
        '```steps\nclick button "Buy" 2\nexpect text "Glass kettle is on its way"\ndone\n```',
        f"Name: buy-cheapest\n```yaml\n{skill}```",
    ]
    reader.follow("teach-once.md")
    bought = ["Glass kettle", "Cork tray", "Tin mug"]
    assert practice_site.received() == [f"{item} is on its way" for item in bought]
    assert len(provider.requests) == 3


@pytest.mark.slow
def test_a_job_every_morning(folder, practice_site):
    Reader(folder, practice_site.port).follow("every-morning.md")
    table = (folder / f"reports/orders-{datetime.date.today()}.csv").read_text("utf-8-sig")
    assert table.splitlines()[-1] == "A-103,Café Zoë,310.25,open"


@pytest.mark.slow
@pytest.mark.parametrize("practice_site", [["--redesigned"]], indirect=True, ids=["redesigned"])
def test_when_a_skill_breaks(folder, practice_site, real_model):
    config.choose_model(real_model)
    reader = Reader(folder, practice_site.port)
    reader.save_files("spreadsheet-into-a-form.md")
    reader.follow("when-a-skill-breaks.md")
    assert practice_site.received() == ["Added Ana Lima to Sales", "Added Li Wei to Finance"]
    assert 'click button "Save contact"' in (folder / "add-contact.yaml").read_text()
    assert "data:image" in (folder / "broken.html").read_text()
