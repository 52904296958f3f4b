"""Exploring real applications, and using what was found. The model is scripted."""

import psutil
import pytest

from desktop_agent import Agent, Explored, Learned
from desktop_agent.maps import owners, stored
from desktop_agent.maps.screens import MappedControl, MappedScreen
from desktop_agent.store import Store
from tests.support.desk import cli, events, until
from tests.support.doubles import ScriptedModel, ScriptedUser, choice, listed

EDITOR = ['menu "Edit > Preferences"', 'click tab "Editor"']
INDENT = "Enable automatic indentation"
NONE = choice("None of these")


def go_to(name):
    """A small model's choice of the place with this name."""

    def reply(request):
        (move,) = (
            line for line in listed(request) if line.startswith("Go to the") and name in line
        )
        return choice(move, {move: 1})(request)

    return reply


def found(words, *options):
    return events(cli("look", "--find", words, "--json", *options))


def test_mousepad_is_explored_in_two_sittings_and_a_model_is_walked_to_a_setting(desk):
    seen = []

    def stop_in_the_preferences(event):
        seen.append(event)
        if isinstance(event, Explored) and event.trail[-1:] == ["Editor"]:
            agent.stop()

    with Agent(on_event=stop_in_the_preferences) as agent:
        assert agent.explore("mousepad").outputs["explored"] == "partly"
    assert ["File", "Print", "General"] in [e.trail for e in seen if isinstance(e, Explored)]

    def stop_after_the_preferences(event):
        seen.append(event)
        if isinstance(event, Explored) and event.trail[:1] == ["Search"]:
            agent.stop()

    seen.clear()
    with Agent(on_event=stop_after_the_preferences) as agent:
        agent.explore("mousepad")
    again = [event.trail for event in seen if isinstance(event, Explored)]
    assert ["Edit", "Preferences", "Window"] in again and ["File", "Print", "General"] not in again

    best = found("how wide a tab is")[0]
    assert (best["target"], best["steps"]) == ('textbox "Tab width"', EDITOR)

    desk.do('launch "mousepad"')
    replies = go_to(INDENT), choice(f'Tick "{INDENT}"'), NONE
    desk.agent(model=ScriptedModel(*replies)).run("indent new lines automatically", skills=False)
    query = "gsettings", "get", "org.xfce.mousepad.preferences.view", "auto-indent"
    assert until(lambda: desk.tool(*query) == "true")


@pytest.mark.slow
def test_a_stuck_model_is_offered_a_map_and_its_skill_needs_none(desk):
    def reply(request):
        moves = listed(request)
        if f'Tick "{INDENT}"' in moves:
            return choice(f'Tick "{INDENT}"')(request)
        return (go_to(INDENT) if INDENT in "".join(moves) else NONE)(request)

    desk.do('launch "mousepad"')
    user, seen = ScriptedUser("yes"), []
    model = ScriptedModel(reply, finished=["Do it: done by step 2"])
    agent = desk.agent(model=model, yes=False, approver=user, on_event=seen.append)
    assert agent.run("indent new lines automatically", skills=False).ok
    assert "Make a map of mousepad" in user.approvals[0].title
    (learned,) = (event for event in seen if isinstance(event, Learned))
    assert cli("map", "forget", "mousepad").returncode == 0
    desk.do(f'uncheck checkbox "{INDENT}"', 'press "escape"')
    assert desk.agent().run_skill(learned.skill).ok
    desk.do(f'expect checkbox "{INDENT}" checked')


@pytest.mark.slow
def test_a_crash_costs_the_explorer_only_a_restart():
    seen = []

    def kill_once(event):
        seen.append(event)
        if isinstance(event, Explored) and event.trail[-1:] == ["View"] and "killed" not in seen:
            seen.append("killed")
            (app,) = (p for p in psutil.Process().children(True) if p.name() == "mousepad")
            app.kill()

    with Agent(on_event=kill_once) as agent:
        assert agent.explore("mousepad").outputs["explored"] == "wholly"
        assert "killed" in seen and agent.find("tab width")[0].steps == EDITOR


def mousepad_map(desk, *way):
    """A map with one setting in it, behind this way."""
    with Agent(sandbox=True) as agent:
        app = agent._session.desktop.application("mousepad")
    mapped = stored.Map(Store(), owners.of_application(app, desk.env))
    control = MappedControl("checkbox", INDENT, f'checkbox "{INDENT}"')
    mapped.put(MappedScreen(way, ["Edit", "Preferences", "Typing"], "", [control]))
    return mapped


def test_a_way_that_no_longer_fits_hands_back_and_is_dropped_the_second_time(desk):
    desk.do('launch "mousepad"')
    mapped = mousepad_map(desk, EDITOR[0], 'click tab "Typing" within 200ms')
    for is_kept in (True, False):
        model = ScriptedModel(go_to(INDENT), NONE)
        desk.agent(model=model).run("indent new lines automatically", skills=False, learn=False)
        assert "failed: Nothing matches" in model.prompts[1]
        assert not any(line.startswith("Go to the") for line in listed(model.requests[1]))
        assert bool(mapped.ids()) == is_kept
        desk.do('press "escape"', "expect dialog gone")


def test_a_capable_model_is_told_the_way_once(desk):
    desk.do('launch "mousepad"')
    mousepad_map(desk, *EDITOR)
    model = ScriptedModel(
        '```steps\ntype "a"\n```', "```steps\ndone\n```", capable=True, context=99_000
    )
    assert (
        desk.agent(model=model).run("indent new lines automatically", skills=False, learn=False).ok
    )
    told = f'checkbox "{INDENT}": {EDITOR[0]}, then {EDITOR[1]}'
    assert [told in prompt for prompt in model.prompts] == [True, False]


SITE = """<nav><a href=# onclick="show('home')">Home</a> <a href=# onclick="show('own')">Account</a></nav>
<main><div id=home><label>Search <input></label></div>
<div id=own hidden><label>Phone <input value="555 0134"></label>
<label>Branch <select><option>Ghent North</select></label>
<label><input type=checkbox onclick="hit('news')"> Weekly newsletter</label>
<table><tr><td>Ana Reis<td><button>Call Ana Reis</button></table></div></main>
<script>function show(id) { for (const d of document.querySelectorAll("div")) d.hidden = d.id != id }</script>"""


def test_a_sites_map_grows_from_a_run_without_its_records_and_can_be_forgotten(desk, site, data):
    desk.browse(address := site.page(SITE))
    plan = '```steps\nclick link "Account"\n```', "```steps\ndone\n```"
    for learn in (False, True):
        assert not events(cli("map", "list", "--json"))
        desk.do('click link "Home"')
        model = ScriptedModel(*plan, capable=True, context=99_000)
        assert desk.agent(model=model).run("show my account", skills=False, learn=learn).ok
    (listing,) = events(cli("map", "list", "--json"))
    assert listing["name"] in address and listing["explored"] == "no"
    kept = str(
        [tuple(row) for row in Store().query("SELECT way, trail, controls FROM map_screens")]
    )
    assert "Phone" in kept and not any(own in kept for own in ("555", "Ghent", "Ana"))

    desk.do('click link "Home"')
    replies = (
        go_to("Weekly newsletter"),
        choice('Tick "Weekly newsletter"'),
        '"Weekly newsletter": on',
    )
    desk.agent(model=ScriptedModel(*replies, NONE)).run("I want the newsletter", skills=False)
    assert until(lambda: site.hits) == ["news"]

    assert cli("map", "forget", listing["name"]).returncode == 0
    assert not Store().query("SELECT * FROM map_screens")


PANEL = """<nav><button title=Settings onclick="panel.hidden = false">⚙</button></nav><main>
<p><input type=checkbox aria-label="Ana Reis"> <button>Star</button>
<p><input type=checkbox aria-label="Bo Lind"> <button>Star</button></main>
<div id=panel hidden><p><button onclick="tab(1)">General</button> <button onclick="tab(2)">Calendar</button>
<button onclick="hit('sync')">Sync</button></p><div id=page><label><input type=checkbox> Sound</label></div></div>
<script>function tab(n) { page.innerHTML = `<label><input type=checkbox> ${n == 1 ? "Sound" : "Week numbers"}</label>` }</script>"""


def test_buttons_that_are_tabs_are_a_way_and_the_records_behind_a_panel_are_not_kept(desk, site):
    desk.browse(site.page(PANEL))
    clicks = (f'```steps\nclick button "{name}"\n```' for name in ("Settings", "Calendar", "Sync"))
    model = ScriptedModel(*clicks, "```steps\ndone\n```", capable=True, context=99_000)
    assert desk.agent(model=model).run("look around", skills=False).ok
    assert found("week numbers")[0]["steps"] == [
        'click button "Settings"',
        'click button "Calendar"',
    ]
    kept = str([tuple(row) for row in Store().query("SELECT way, controls FROM map_screens")])
    assert "Sound" in kept and not any(word in kept for word in ("Ana", "Lind", "Sync"))

    desk.do('click button "General"')
    model = ScriptedModel(go_to("Week numbers"), NONE)
    heard = []
    agent = desk.agent(model=model, on_event=heard.append)
    agent.run("show week numbers", skills=False, learn=False, max_steps=1)
    assert next(e.step for e in heard if e.kind == "step") == 'click button "Calendar"'
    assert sum(line.startswith("Go to the") for line in listed(model.requests[0])) == 1
