"""The dialogs that Chromium itself puts over a page."""

import base64
import http.server
import threading

import pytest

from tests.support.desk import until

pytestmark = pytest.mark.slow


@pytest.fixture
def guarded():
    """An address that asks for a name and a password, and the pairs that it was given."""
    given = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if credentials := self.headers["Authorization"]:
                given.append(base64.b64decode(credentials.split()[1]).decode())
            self.send_response(200 if credentials else 401)
            self.send_header("WWW-Authenticate", 'Basic realm="Stock"')
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", given
        server.shutdown()


def test_signing_in(desk, site, guarded):
    address, given = guarded
    desk.browse(site.page(f'<a href="{address}">Stock</a>'))
    desk.do(
        'click link "Stock"',
        'fill textbox "Username" with "ana" within 15s',
        'fill textbox "Password" with "open sesame"',
        'click button "Sign in"',
    )
    assert until(lambda: given)[0] == "ana:open sesame"


def test_a_file_is_picked_by_sight(desk, site):
    desk.remove_portal()
    desk.write("report.txt")
    field = '<input id=f type=file hidden onchange="hit(files[0].name)">'
    desk.browse(site.page(f'<button onclick="f.click()">Attach</button>{field}'))
    desk.do(
        'click button "Attach"',
        'expect dialog "Open File" within 15s',
        'click text "Home"',
        'click item "report.txt"',
        'click text "Open"',
    )
    assert until(lambda: site.hits) == ["report.txt"]
