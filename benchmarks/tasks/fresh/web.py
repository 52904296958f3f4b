"""Small web applications whose pages show what has been sent to them."""

import json
from urllib.parse import parse_qsl, urlsplit

_STYLE = """<style>
body { margin: 0; display: flex; min-height: 100vh; font: 14px sans-serif; color: #20242a }
nav { flex: 0 0 160px; padding: 16px; background: #e9edf2 }
nav a, nav b { display: block; margin-bottom: 14px }
main { flex: 1; padding: 4px 28px }
h1 { font-size: 21px } h2 { font-size: 16px }
table { border-collapse: collapse; margin-bottom: 12px }
td, th { padding: 6px 12px; text-align: left; border-bottom: 1px solid #d5d9de }
p > label[for] { display: inline-block; width: 150px; vertical-align: top }
[role=status] { padding: 8px; background: #dff3e1 }
</style>"""


class _Pages(dict):
    def __init__(self, render):
        super().__init__()
        self._render = render

    def get(self, path, default=None):
        url = urlsplit(path)
        return self._render(url.path, dict(parse_qsl(url.query)))


def _path(name):
    return "/" + name.lower().replace(" ", "-")


def serve(desk, site, brand, sections, pages):
    """`pages` has the HTML for each title, or a function that makes it from the query.

    The browser opens on the first section.
    """
    titles = {_path(title): title for title in (*sections, *pages)}

    def render(path, query):
        title = titles.get(path, sections[0])
        html = pages.get(title, "<p>There is nothing here at the moment.")
        notice = f"<p role=status>{query['notice']}</p>" if "notice" in query else ""
        return (
            f"<script>document.title = {json.dumps(f'{title} - {brand}')}</script>{_STYLE}"
            f"<nav><b>{brand}</b>{''.join(map(link, sections))}</nav>"
            f"<main><h1>{title}</h1>{notice}{html(query) if callable(html) else html}</main>"
        )

    site.pages = _Pages(render)
    site.after_post = "<script>location.replace(location.href)</script>"
    desk.remove_portal()
    desk.browse(site.page(""))
    desk.do(f'expect text "{brand}" 1 within 30s')


def link(words, page=None, /, **query):
    asked = "&".join(f"{name}={value}" for name, value in query.items())
    return f'<a href="{_path(page or words)}?{asked}">{words}</a>'


def form(what, then, notice, *controls, **hidden):
    """It is sent with `what` to name it, and leads to the page `then`."""
    fixed = "".join(
        f'<input type=hidden name={name} value="{value}">'
        for name, value in (hidden | {"what": what}).items()
    )
    return (
        f'<form method=post autocomplete=off action="{_path(then)}?notice={notice}">'
        f"{fixed}{''.join(controls)}</form>"
    )


def _line(label, name, control):
    return f"<p><label for={name}>{label}</label>{control}</p>"


def field(label, name, value="", kind="text", required=False):
    extra = " required" * required
    control = f'<input id={name} name={name} type={kind} value="{value}" size=40{extra}>'
    return _line(label, name, control)


def area(label, name, value=""):
    control = f"<textarea id={name} name={name} rows=4 cols=56>{value}</textarea>"
    return _line(label, name, control)


def choice(label, name, options, chosen=None):
    listed = "".join(f"<option{' selected' * (o == chosen)}>{o}</option>" for o in options)
    return _line(label, name, f"<select id={name} name={name}>{listed}</select>")


def tick(label, name, on=False):
    return f"<p><label><input type=checkbox name={name}{' checked' * on}> {label}</label></p>"


def button(words):
    return f"<button>{words}</button> "


def table(header, rows):
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{''.join(f'<th>{name}</th>' for name in header)}</tr>{body}</table>"


def sent(site, what):
    posts = (post for post in site.posts if post.get("what") == what)
    return [{name: value.strip() for name, value in post.items()} for post in posts]


def holds(post, **values):
    return all(post.get(name) == value for name, value in values.items())
