"""Putting files and pages on the desktop, and reading them back without the agent."""

import json
import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import openpyxl

_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_ODT = "application/vnd.oasis.opendocument.text"


def launch(desk, app, name):
    desk.do(f'launch "{app}" with "~/{name}" within 2m')


def open_text(desk, name, text, app="mousepad"):
    desk.write(name, text)
    launch(desk, app, name)


def lines(desk, name):
    return desk.read(name).strip().splitlines()


def open_folder(desk, folder, contents, as_list=False):
    """`contents` is as `tree` returns it. Thunar shows icons unless it is told otherwise."""
    (desk.home / folder).mkdir()
    for name, text in contents.items():
        if text is None:
            (desk.home / folder / name).mkdir()
        else:
            desk.write(f"{folder}/{name}", text)
    launch(desk, "thunar", folder)
    if as_list:
        desk.do('menu "View > List View"')


def tree(desk, folder):
    """The text of each file under a folder, and None for each folder, by relative path."""
    root = desk.home / folder
    return {
        str(p.relative_to(root)): None if p.is_dir() else p.read_text() for p in root.rglob("*")
    }


def write_sheet(desk, name, table):
    book = openpyxl.Workbook()
    book.active.title = "Sheet1"
    for row in table:
        book.active.append(row)
    for column in "ABC":
        book.active.column_dimensions[column].width = 20
    book.save(desk.home / name)


def open_sheet(desk, name, table):
    write_sheet(desk, name, table)
    launch(desk, "libreoffice-calc", name)
    desk.do('expect cell "A1" within 1m')


def rows(desk, name):
    """The first sheet's values, those of formulas included, less the empty cells at the ends."""
    table = []
    for row in openpyxl.load_workbook(desk.home / name, data_only=True).worksheets[0].values:
        cells = list(row)
        while cells and cells[-1] is None:
            cells.pop()
        table.append(cells)
    while table and not table[-1]:
        table.pop()
    return table


def open_document(desk, name, texts):
    body = "".join(f"<text:p>{escape(text)}</text:p>" for text in texts)
    with zipfile.ZipFile(desk.home / name, "w") as package:
        package.writestr("mimetype", _ODT)
        package.writestr(
            "META-INF/manifest.xml",
            f'<m:manifest xmlns:m="{_ODF}:manifest:1.0" m:version="1.2">'
            f'<m:file-entry m:full-path="/" m:media-type="{_ODT}"/>'
            '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        )
        package.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{_ODF}:office:1.0" office:version="1.2" '
            f'xmlns:text="{_ODF}:text:1.0"><office:body><office:text>{body}</office:text>'
            "</office:body></office:document-content>",
        )
    launch(desk, "libreoffice-writer", name)
    desk.do('expect textbox "*LibreOffice Document" within 1m')


def _content(desk, name):
    with zipfile.ZipFile(desk.home / name) as package:
        return ElementTree.fromstring(package.read("content.xml"))


def paragraphs(desk, name):
    found = _content(desk, name).iterfind(".//{*}p")
    return [text for paragraph in found if (text := "".join(paragraph.itertext()).strip())]


def bold_texts(desk, name):
    content = _content(desk, name)
    weight = f"{{{_ODF}:xsl-fo-compatible:1.0}}font-weight"
    styles = {
        style.get(f"{{{_ODF}:style:1.0}}name")
        for style in content.iterfind(".//{*}style")
        if any(properties.get(weight) == "bold" for properties in style)
    }
    styled = (e for e in content.iter() if e.get(f"{{{_ODF}:text:1.0}}style-name") in styles)
    return [text for element in styled if (text := "".join(element.itertext()))]


def page(title, html):
    return f"<script>document.title = {json.dumps(title)}</script><h1>{title}</h1>{html}"


def open_page(desk, site, title, html):
    desk.browse(site.page(page(title, html)))
    desk.do(f'expect text "{title}" 1 within 30s')


def field(label, kind="text"):
    return f"<p><label>{label} <input type={kind} name={label.split()[0].lower()}></label>"


def choice(label, options):
    listed = "".join(f"<option>{option}" for option in options)
    return f"<p><label>{label} <select name={label.split()[0].lower()}>{listed}</select></label>"


def form(*fields, button):
    return (
        f"<form method=post autocomplete=off>{''.join(fields)}<p><button>{button}</button></form>"
    )


def html_table(header, table):
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in table)
    return f"<table cellpadding=6><tr>{''.join(f'<th>{h}' for h in header)}{body}</table>"
