"""Firefox and Thunderbird, with profiles that reach only the test's own servers."""

import contextlib
import email
import email.policy
import sqlite3
from urllib.parse import urlsplit

import psutil
import pytest
from aiosmtpd.controller import Controller

from desktop_agent.desktop.sandbox import is_running
from tests.support import mozilla
from tests.support.desk import until
from tests.support.llama_server import free_port

pytestmark = pytest.mark.slow

ORDER = """<h1>Order</h1><p>Your number is <b>4711</b>, see the <a href=#terms>terms</a> first.
<div>Pay by Friday</div><div onclick="hit('tile')">Gift wrap</div>
<table><tr><th>Part<th>Count<tr><td>bolts<td>7</table>
<form method=post><p><label>Name <input name=name></label>
<p><label>Size <select name=size><option>Small<option>Large</select></label>
<p><label><input type=checkbox name=rush> Rush</label>
<p><label>Due <input type=date name=due></label> <label>Boxes <input type=number name=boxes></label>
<p><label>Notes <textarea name=notes></textarea></label>
<p><input type=file aria-label=Photo name=photo>
<div style="height: 2500px"></div><button>Send</button></form>"""


@pytest.fixture
def proxy_port(site):
    """The site passes nothing on, so as a proxy it is a dead end."""
    return urlsplit(site.page("")).port


@pytest.fixture
def post_office():
    class Handler:
        def __init__(self):
            self.port, self.received = free_port(), []

        async def handle_DATA(self, server, session, envelope):
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            self.received.append((envelope.rcpt_tos, message))
            return "250 OK"

    handler = Handler()
    server = Controller(handler, "127.0.0.1", handler.port, server_hostname="localhost")
    server.start()
    yield handler
    server.stop()


def test_firefox(desk, site, proxy_port):
    mozilla.firefox(desk.home, proxy_port)
    desk.write("photo.txt")
    order = site.page(ORDER)
    result = desk.do(
        f'launch "firefox-esr" with "{site.page("<h1>Start</h1>")}" within 2m',
        f'go to "{order}"',
        "read address as address",
        'read text "Your number*" as number matching "Your number is *, see the terms first."',
        'read text "Pay by *" as day matching "Pay by *"',
        'read cell "Count" in row "bolts" as bolts',
        'click text "Gift wrap"',
        'fill textbox "Name" with "Zoë Ray"',
        'select "Large" in combobox "Size"',
        'check checkbox "Rush"',
        'fill textbox "Due" with "2026-03-04"',
        'fill textbox "Boxes" with "12"',
        'fill textbox "Notes" with "two\\nlines"',
        'click button "Photo*"',
        'choose file "~/photo.txt"',
        'click button "Send"',
        'expect text "Thank you"',
    )
    assert result.outputs == {"address": order, "number": "4711", "day": "Friday", "bolts": "7"}
    assert site.hits == ["tile"]
    assert {
        "name": "Zoë Ray",
        "size": "Large",
        "rush": "on",
        "due": "2026-03-04",
        "boxes": "12",
        "notes": "two\r\nlines",
        "photo": "photo.txt",
    } in site.posts


def test_thunderbird(desk, proxy_port, post_office):
    profile = mozilla.thunderbird(desk.home, proxy_port, post_office.port)
    desk.write("figures.txt", "north 12")
    desk.do(
        'launch "thunderbird" within 2m',
        'click button "New Message" within 30s',
        'fill textbox "To" with "ana@example.org" within 30s',
        'fill textbox "Subject" with "Q3 figures"',
        'fill textbox "Message body" with "Dear Zoë,\\nhere they are."',
        'menu "Options > Priority > High"',
        'menu "File > Attach > File(s)"',
        'choose file "~/figures.txt"',
        'click button "Send"',
        'expect window "Write*" gone within 30s',
    )
    [(recipients, message)] = post_office.received
    assert (recipients, message["Subject"]) == (["ana@example.org"], "Q3 figures")
    assert message["X-Priority"] == "2 (High)"
    assert message.get_body(("plain",)).get_content().split() == [
        "Dear",
        "Zoë,",
        "here",
        "they",
        "are.",
    ]
    assert [part.get_content() for part in message.iter_attachments()] == ["north 12"]

    thunderbird = psutil.Process(int(desk.tool("xdotool", "getwindowpid", desk.active())))
    desk.do(
        'focus window "*Mozilla Thunderbird"',
        'click button "Address Book*"',
        'click button "New Contact" 1 within 20s',
        'fill textbox "First name" with "Li"',
        'fill textbox "Last name" with "Wen"',
        'fill textbox "Email address" with "li@example.org"',
        'select "Work" in combobox "Type"',
        'click button "Save"',
        'expect button "Edit"',
        'click button "Settings"',
        'select "Composition" in list "Categories" within 20s',
        'select "As Attachment" in combobox "Forward messages"',
        'check checkbox "Check spelling before sending"',
        'press "mod+q"',
    )
    until(lambda: not is_running(thunderbird), 60)
    settings = (profile / "prefs.js").read_text()
    assert '"mail.forward_message_mode", 0' in settings
    assert '"mail.SpellCheckBeforeSend", true' in settings
    with contextlib.closing(sqlite3.connect(profile / "abook.sqlite")) as book:
        cards = book.execute("select value from properties where name = '_vCard'").fetchall()
    [card] = [card for (card,) in cards if "Wen" in card]
    assert "N:Wen;Li;" in card and "TYPE=work:li@example.org" in card
