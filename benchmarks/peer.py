"""One reader's first look at one window, in a process of its own: `peer.py READER PID`.

Start-up, imports and connecting are left out. Each reader gets every object's role, name, states
and box. All but `pyatspi`, which walks the whole tree, leave out what is not showing.
"""

import json
import os
import sys
import time
from pathlib import Path


def ours(pid):
    from desktop_agent.cancel import Cancel
    from desktop_agent.desktop import open_desktop

    desktop = open_desktop(os.environ, Cancel())

    def look():
        snapshot = desktop.read(desktop.windows()[0])
        assert not snapshot.partial
        return len(snapshot.elements)

    return look


def pyatspi_showing(pid):
    return pyatspi(pid, showing_only=True)


def pyatspi(pid, showing_only=False):
    import pyatspi

    def walk(node):
        if node is None:
            return 0
        states, _ = node.getState(), (node.getRole(), node.name)
        shown = states.contains(pyatspi.STATE_VISIBLE if gtk4 else pyatspi.STATE_SHOWING)
        if showing_only and not shown:
            return 0
        if "Component" in node.get_interfaces():
            node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
        return 1 + sum(map(walk, node))

    apps = [app for app in pyatspi.Registry.getDesktop(0) if app.get_process_id() == pid]
    gtk4 = apps[0].toolkitVersion.startswith("4")
    return lambda: sum(walk(window) for app in apps for window in app)


def xa11y(pid):
    import xa11y

    def walk(element):
        _ = element.role, element.name, element.bounds
        return 1 + sum(walk(child) for child in element.children() if child.visible)

    app = xa11y.App.by_pid(pid)
    return lambda: sum(map(walk, app.children()))


if __name__ == "__main__":
    look = globals()[sys.argv[1]](int(sys.argv[2]))
    start = time.perf_counter()
    count = look()
    elapsed = time.perf_counter() - start
    # Not ru_maxrss, which starts from the parent's.
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    print(json.dumps({"ms": round(elapsed * 1000, 1), "elements": count, "mb": round(peak, 1)}))
