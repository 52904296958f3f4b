from desktop_agent import Agent
from tests.support import memory as ui


def test_an_error_offers_a_control_of_the_wanted_role_among_better_names(tmp_path):
    links = [ui.Link(f"Tickets {number}") for number in range(6)]
    window = ui.browser("Desk", ui.Page("https://desk.example/", *links, ui.Checkbox("Low")))
    with ui.MemoryDesktop(tmp_path, window).in_use(), Agent(yes=True) as agent:
        error = agent.do('check checkbox "Tickets" within 0s').error
    assert 'checkbox "Low"' in error and 'link "Tickets 0"' in error


def test_a_pages_button_is_offered_before_the_browsers_own(tmp_path):
    own = [ui.Button(name) for name in ("Bookmark", "Back", "Look up", "Zoom in", "Log in")]
    window = ui.Toplevel("Stock", *own, ui.Page("https://stock.example/", ui.Button("Record it")))
    with ui.MemoryDesktop(tmp_path, window).in_use(), Agent(yes=True) as agent:
        assert 'button "Record it"' in agent.do('click button "Book in" within 0s').error
