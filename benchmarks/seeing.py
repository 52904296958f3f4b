"""How fast a window is read: beside other readers, as it grows, and through OCR.

Needs `pip install xa11y` and Debian's python3-pyatspi. Run: python -m benchmarks.seeing
"""

import contextlib
import functools
import json
import statistics
import subprocess
import sys
from pathlib import Path

import openpyxl

from benchmarks import harness
from desktop_agent.cancel import Cancel
from desktop_agent.desktop import open_desktop
from desktop_agent.desktop.base import Reach

PEER = Path(__file__).with_name("peer.py")
PATIENCE = 15
READERS = {
    "ours": sys.executable,
    "xa11y": sys.executable,
    "pyatspi_showing": "/usr/bin/python3",
    "pyatspi": "/usr/bin/python3",
}


def first_look(desk, reader, times=3):
    """The median of fresh processes, or None if the reader gives no answer in time."""
    pid = desk.tool("xdotool", "getactivewindow", "getwindowpid")
    command = [READERS[reader], PEER, reader, pid]
    try:
        runs = [
            subprocess.check_output(command, env=desk.env, timeout=PATIENCE) for _ in range(times)
        ]
    except subprocess.SubprocessError:
        return None
    return sorted(map(json.loads, runs), key=lambda run: run["ms"])[times // 2]


def folder(desk, _, count):
    for n in range(count):
        desk.write(f"many/file-{n:05}.txt")
    desk.do(
        'launch "thunar" with "~/many"',
        'menu "View > List View"',
        f'expect text "{count} files*" within 1m',
    )


def page(desk, site, nodes):
    """Each entry is five nodes: a paragraph, a link with its text, more text, and a button."""
    entries = (
        f"<p><a href=#{n}>Entry {n}</a> of the list <button>Open {n}</button>"
        for n in range(nodes // 5)
    )
    desk.browse(site.page("".join(entries)))
    desk.do('expect link "Entry 3" within 1m')


def sheet(desk, _, rows):
    book = openpyxl.Workbook()
    for n in range(rows):
        book.active.append([f"Item {n}", n, n * 2.5])
    book.save(desk.home / "s.xlsx")
    desk.do(
        'launch "libreoffice-calc" with "~/s.xlsx" within 2m',
        'expect cell "A1" is "Item 0" within 1m',
    )


def plain(*steps):
    return lambda desk, _: desk.do(*steps)


APPS = {
    "Mousepad": plain('launch "mousepad"'),
    "Thunar": functools.partial(folder, count=30),
    "GNOME Calculator": plain('launch "gnome-calculator"'),
    "FeatherPad": plain('launch "featherpad"'),
    "Chromium": functools.partial(page, nodes=100),
    "Writer": plain('launch "libreoffice-writer"', 'if dialog "Tip*" within 5s: click button "OK"'),
    "Calc": functools.partial(sheet, rows=100),
}


def side_by_side(app):
    with harness.desktop() as (desk, site):
        APPS[app](desk, site)
        desk.do('if text "never" within 2s: done')  # lets the application finish starting
        return {reader: first_look(desk, reader) for reader in READERS}


def growth(make, size):
    results = {}
    for count in (size // 10, size):
        with harness.desktop() as (desk, site):
            make(desk, site, count)
            Cancel().sleep(4)
            results[count] = first_look(desk, "ours", 5)
    return results


def ocr():
    with harness.desktop() as (desk, _):
        desk.start(
            "xterm",
            "-T",
            "Text",
            "-fa",
            "Mono",
            "-fs",
            "11",
            "-e",
            "sh",
            "-c",
            "ls -l /usr/bin | head -20; cat",
            title="Text",
        )
        with contextlib.closing(open_desktop(desk.env, Cancel())) as desktop:

            def look():
                return harness.seconds(
                    lambda: desktop.read(desktop.windows()[0], Reach(pixels=True))
                )

            look()  # loads the OCR models
            desk.move_window(10, 30, 800, 500)
            Cancel().sleep(0.5)
            full, same, small = look(), look(), []
            for word in ("one", "two", "three"):
                desk.do(f'type "{word} "')
                small.append(look())
    return {
        "full_ms": round(full * 1000),
        "unchanged_ms": round(same * 1000, 1),
        "small_change_ms": round(statistics.median(small) * 1000),
    }


CASES = {app: functools.partial(side_by_side, app) for app in APPS} | {
    "rows": functools.partial(growth, sheet, 50_000),
    "files": functools.partial(growth, folder, 10_000),
    "nodes": functools.partial(growth, page, 20_000),
    "ocr": ocr,
}

if __name__ == "__main__":
    results = harness.main("seeing", CASES)
    for peer in list(READERS)[1:]:
        both = [results[app] for app in APPS if results.get(app, {}).get(peer)]
        ratio = statistics.geometric_mean(each[peer]["ms"] / each["ours"]["ms"] for each in both)
        print(f"{peer} takes {ratio:.1f} times as long, over the {len(both)} applications it read")
