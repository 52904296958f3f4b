"""A small site to try the guides on. Only this machine can reach it.

    python3 practice_site.py [--port 8000] [--redesigned]

/contacts is a form, /orders a table, and /shop a table with buttons. The site prints what it is
sent. With --redesigned, the form's button has another name.
"""

import argparse
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

ORDERS = [
    ("A-101", "Mill Lane Bakery", "120.50", "paid"),
    ("A-102", "Harbour Books", "89.00", "open"),
    ("A-103", "Café Zoë", "310.25", "open"),
]
OFFERS = [
    ("Steel kettle", "40.00"),
    ("Glass kettle", "25.50"),
    ("Oak tray", "12.00"),
    ("Cork tray", "8.99"),
    ("Tin mug", "3.00"),
    ("Stone mug", "7.50"),
]
FORM = """<form method=post autocomplete=off>
<p><label>Name <input name=name required></label>
<p><label>Email <input name=email required></label>
<p><label>Team <select name=team><option>Sales<option>Support<option>Finance</select></label>
<p><button>{button}</button></form>"""
BUY = '<form method=post><button name=item value="{item}">Buy</button></form>'


def table(name, header, rows):
    head = "".join(f"<th>{cell}" for cell in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<table aria-label={name} cellpadding=6><tr>{head}{body}</table>"


def pages(redesigned):
    offers = [(item, price, BUY.format(item=item)) for item, price in OFFERS]
    return {
        "/contacts": FORM.format(button="Save contact" if redesigned else "Add contact"),
        "/orders": table("Orders", ("Order", "Customer", "Amount", "State"), ORDERS),
        "/shop": table("Offers", ("Item", "Price", "Order"), offers),
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.show("")

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if "item" in sent:
            message = f"{sent['item']} is on its way"
        elif "@" in sent.get("email", ""):
            message = f"Added {sent.get('name')} to {sent.get('team')}"
        else:
            message = "That is not an email address"
        print(f"Site: {message}", flush=True)
        self.show(f"<p>{escape(message)}</p>")

    def show(self, message):
        if self.path not in self.server.pages:
            self.send_error(404, f"Try {', '.join(self.server.pages)}")
            return
        title = self.path[1:].title()
        page = f"<!doctype html><title>{title}</title><h1>{title}</h1>{message}"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write((page + self.server.pages[self.path]).encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A small site to try the guides on.")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--redesigned", action="store_true")
    options = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", options.port), Handler)
    server.pages = pages(options.redesigned)
    print(f"Open http://localhost:{options.port}/contacts, /orders or /shop", flush=True)
    server.serve_forever()
