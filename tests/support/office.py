"""A site with a form behind a login, and a skill that fills the form in, for unattended work."""

import http.server
import threading
import time
from collections import Counter
from urllib.parse import parse_qsl

import pyotp

SEED = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
PASSWORD = "open-sesame-42"
ENTER = """\
inputs:
  name:
setup: |
  launch "chromium" with "{address}" within 2m
  expect textbox "Name" within 1m
steps: |
  fill textbox "Name" with "${{name}}"
  click button "Add"
  read text "Saved ${{name}}" as receipt within 1m
"""
_FORM = """<form method=post autocomplete=off><label>Name <input name=name></label>
<button>Add</button></form>"""
_LOGIN = """<form method=post action=/login><label>Password <input name=password type=password
autofocus onkeydown="fetch('/key')"></label>{code}<button>Log in</button></form>"""
_CODE = "<label>Code <input name=code></label>"


class Office:
    """`received` counts each name that was sent, and `logins` has the fields of each good login.
    `takes_keys` is true once a key has reached the password field."""

    def __init__(self, *, seconds=0, login=False, second_factor=False):
        self.received, self.logins, self.visits = Counter(), [], 0
        self.takes_keys = False
        self.on_row = lambda name: None
        self.at_once = self.most_at_once = 0
        office, counting = self, threading.Lock()

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                office.visits += self.path == "/"
                office.takes_keys |= self.path == "/key"
                shut = login and "pass=good" not in self.headers.get("Cookie", "")
                self._reply(_LOGIN.format(code=_CODE if second_factor else "") if shut else _FORM)

            def do_POST(self):
                fields = dict(
                    parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())
                )
                if self.path == "/login":
                    self._log_in(fields)
                    return
                with counting:
                    office.received[name := fields.get("name", "")] += 1
                    office.at_once += 1
                    office.most_at_once = max(office.most_at_once, office.at_once)
                office.on_row(name)
                time.sleep(seconds)
                with counting:
                    office.at_once -= 1
                self._reply(f"<p>Saved {name}</p>{_FORM}")

            def _log_in(self, fields):
                has_code = pyotp.TOTP(SEED).verify(fields.get("code", ""), valid_window=1)
                if fields.get("password") != PASSWORD or (second_factor and not has_code):
                    self._reply("<p>Wrong</p>")
                    return
                office.logins.append(fields)
                self._reply("", 303, Location="/", **{"Set-Cookie": "pass=good; Max-Age=86400"})

            def _reply(self, html, status=200, **headers):
                content = f"<!doctype html><meta charset=utf-8><title>Office</title>{html}".encode()
                self.send_response(status)
                headers |= {"Content-Type": "text/html", "Content-Length": str(len(content))}
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # browsers get killed
        self.address = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def skill(self, folder, text=ENTER):
        (path := folder / "enter.yaml").write_text(text.format(address=self.address))
        return path

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def rows(folder, count):
    names = [f"Person {number:04}" for number in range(count)]
    (path := folder / "people.csv").write_text("\n".join(["name", *names]))
    return path, names
