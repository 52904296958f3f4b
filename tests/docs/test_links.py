import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_within_the_manual_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_file_that_the_developers_page_names_exists():
    named = re.findall(r"`([\w/]+(?:/|\.py))`", (ROOT / "docs/development.md").read_text())
    folders = ROOT, ROOT / "desktop_agent", ROOT / "desktop_agent/agent"
    assert named
    assert [name for name in named if not any((f / name).exists() for f in folders)] == []
