"""Pages on loopback, and a record of what the browser sends."""

import http.server
import threading
from urllib.parse import parse_qsl, unquote

# `hit("word")` in a page tells the server that something happened, before the page goes on.
_HEAD = """<!doctype html><meta charset=utf-8><title>Page</title>
<script>function hit(what) { const request = new XMLHttpRequest();
request.open("POST", "/hit/" + encodeURIComponent(what), false); request.send() }</script>"""


class Site:
    def __init__(self):
        self.pages, self.posts, self.hits = {}, [], []
        self.after_post = "<h1>Thank you</h1>"
        site = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                if self.path.startswith("/hit/"):
                    site.hits.append(unquote(self.path[5:]))
                self._reply(site.pages.get(self.path, ""))

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"])).decode()
                if self.path.startswith("/hit/"):
                    site.hits.append(unquote(self.path[5:]))
                else:
                    site.posts.append(dict(parse_qsl(body, keep_blank_values=True)))
                self._reply(site.after_post)

            def _reply(self, html):
                content = (_HEAD + html).encode()
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def page(self, html, host="127.0.0.1"):
        path = f"/{len(self.pages) + 1}"
        self.pages[path] = html
        return f"http://{host}:{self._server.server_port}{path}"

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def form(*labels, button="Submit"):
    fields = "".join(f"<p><label>{name} <input name={name.lower()}></label>" for name in labels)
    return f"<form method=post autocomplete=off>{fields}<p><button>{button}</button></form>"


# Tells the server of the first key.
KEY_LOG = """<textarea oninput="if (value.length == 1) hit('typing')"></textarea>"""
