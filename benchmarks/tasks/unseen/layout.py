"""What surrounds the content of a web site: a header, navigation and a footer."""

import json
from dataclasses import dataclass

_STYLE = """<style>
body { margin: 0; font: 15px sans-serif; color: #222 }
header, nav, footer { display: flex; gap: 24px; align-items: center; padding: 10px 32px }
header { justify-content: space-between; background: #1d3c55; color: white }
nav, footer { background: #eef1f4 }
main { min-height: 340px; padding: 0 32px 24px }
h1 { font-size: 24px } h2 { font-size: 17px }
td, th { padding: 6px 14px; text-align: left; border-bottom: 1px solid #ddd }
.cards { display: flex; flex-wrap: wrap; gap: 16px }
.cards > * { min-width: 220px; padding: 12px; border: 1px solid #ccc; border-radius: 6px }
.lines { padding: 0 }
.lines li { display: flex; gap: 24px; align-items: center; padding: 9px 0 }
.lines li > :first-child { width: 180px }
.entry label { display: block; margin-bottom: 3px }
</style>"""
_SMALL_PRINT = ("About us", "Careers", "Privacy", "Accessibility")


def address(name):
    return "/" + name.lower().replace(" ", "-")


def link(name, path=None):
    return f'<a href="{path or address(name)}">{name}</a>'


def entry(label, name, value=""):
    control = f'<input id={name} name={name} value="{value}" size=32>'
    return _labelled(label, name, control)


def text_area(label, name):
    return _labelled(label, name, f"<textarea id={name} name={name} rows=3 cols=60></textarea>")


def drop_down(label, name, options):
    listed = "".join(f"<option>{option}" for option in options)
    return _labelled(label, name, f"<select id={name} name={name}>{listed}</select>")


def _labelled(label, name, control):
    return f"<p class=entry><label for={name}>{label}</label>{control}</p>"


def tick_box(label, name):
    return f"<p><label><input type=checkbox name={name}> {label}</label></p>"


def form(html, **hidden):
    """The `hidden` values tell the judge which of several forms was sent."""
    fixed = "".join(f'<input type=hidden name={k} value="{value}">' for k, value in hidden.items())
    return f"<form method=post autocomplete=off>{fixed}{html}</form>"


def cards(contents):
    return f"<div class=cards>{''.join(f'<div>{html}</div>' for html in contents)}</div>"


def lines(contents):
    return f"<ul class=lines>{''.join(f'<li>{html}</li>' for html in contents)}</ul>"


def posts(site):
    """What the forms sent, less the space round each value."""
    return [{name: value.strip() for name, value in post.items()} for post in site.posts]


@dataclass(frozen=True)
class Layout:
    brand: str
    sections: tuple[str, ...]

    def page(self, title, html):
        newsletter = '<input name=newsletter aria-label="Email for news" placeholder="Your email">'
        return (
            f"<script>document.title = {json.dumps(f'{title} | {self.brand}')}</script>{_STYLE}"
            f"<header><b>{self.brand}</b><form action=/search role=search>"
            '<input type=search aria-label="Search this site"> <button>Go</button></form></header>'
            f"<nav>{''.join(map(link, self.sections))}</nav><main><h1>{title}</h1>{html}</main>"
            f"<footer>{''.join(map(link, _SMALL_PRINT))}"
            f"{form(newsletter + ' <button>Subscribe</button>')}</footer>"
        )

    def add(self, site, title, html, path=None):
        site.pages[path or address(title)] = self.page(title, html)

    def open(self, desk, site, title, html):
        """Shows this page, and fills in the sections that the task has left out."""
        self.add(site, title, html)
        for name in (*self.sections, *_SMALL_PRINT):
            site.pages.setdefault(address(name), self.page(name, "<p>Nothing new here today."))
        self.add(site, "Search", "<p>Search is being updated. Please use the menu.", "/search?")
        desk.browse(site.page(self.page(title, html)))
        desk.do(f'expect text "{self.brand}" 1 within 30s')
