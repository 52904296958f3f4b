"""Web applications that keep their address from one process to the next, and show their state."""

import http.server
import threading

from benchmarks.tasks.unseen import layout


class _Pages(dict):
    """A page may be a function, which is called at each request."""

    def get(self, path, default=None):
        page = super().get(path, default)
        return page() if callable(page) else page


def open_site(desk, site, port, look, pages, after_post="/"):
    """Moves `site` to this loopback port, and shows the first of `pages` in Chromium.

    `look` is a `Layout`. `pages` has, by title, functions that give a page's content. A form that
    is sent leads to the path `after_post`.
    """
    handler = site._server.RequestHandlerClass
    try:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise AssertionError(f"port {port}: {error}") from None
    site.close()
    site._server = server
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

    site.pages = _Pages()
    for title in (*look.sections, *layout._SMALL_PRINT):
        look.add(site, title, "<p>Nothing new here today.")
    look.add(site, "Search", "<p>Search is being updated. Please use the menu.", "/search?")
    for title, content in pages.items():
        site.pages[layout.address(title)] = lambda t=title, c=content: look.page(t, c())
    site.pages["/"] = site.pages[layout.address(next(iter(pages)))]
    site.after_post = f'<script>location.replace("{after_post}")</script>'
    desk.browse(f"http://127.0.0.1:{port}/")
    desk.do(f'expect text "{look.brand}" 1 within 30s')


def table(name, header, rows):
    head = "".join(f"<th>{title}" for title in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f'<table aria-label="{name}"><thead><tr>{head}<tbody>{body}</table>'
