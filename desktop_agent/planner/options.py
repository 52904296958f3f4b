"""The steps that make sense on the current screen. The prompt and the grammar offer these."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from desktop_agent import paths
from desktop_agent.desktop.base import Application
from desktop_agent.planner.goal import Goal, is_file_name
from desktop_agent.screen import view
from desktop_agent.screen.element import Snapshot, Window
from desktop_agent.steps import printer
from desktop_agent.steps import syntax as s
from desktop_agent.steps.ranges import ADDRESS
from desktop_agent.steps.text import Text

VIEW_TOKENS = 260
_MENU_ITEMS = 4
_LABEL_WORDS = 3
_POINTING = re.compile(r"\b(focus|cursor|caret)\b", re.I)


@dataclass
class Situation:
    """Everything that the planner may know about the desktop at one moment."""

    snapshot: Snapshot | None
    menus: list[tuple[str, ...]]
    windows: list[Window]  # the other ones
    apps: list[Application]
    home: Path
    secrets: list[str]


@dataclass
class Options:
    lines: list[str] = field(default_factory=list)  # what the model reads
    left_out: int = 0
    fields: list[str] = field(default_factory=list)  # targets that take a value
    documents: list[str] = field(default_factory=list)  # those of them that hold running text
    empty_fields: list[str] = field(default_factory=list)  # and those of a form that hold nothing
    settings: list[str] = field(default_factory=list)  # steps that leave the screen as it is
    keypad: list[str] = field(default_factory=list)  # clicks that may come many in a row
    confirming: list[str] = field(default_factory=list)  # clicks that complete a dialog or form
    last: list[str] = field(default_factory=list)  # steps after which the screen must be read again
    asked: list[str] = field(default_factory=list)  # settings that the goal names: a plan begins so
    fill_first: bool = False
    typing: bool = False
    commands: list[str] = field(default_factory=list)  # the names of its buttons and menu items

    @property
    def empty(self) -> bool:
        return not (self.fields or self.settings or self.keypad or self.last or self.typing)


def named_apps(goal: Goal, apps: list[Application]) -> dict[Application, str]:
    """The applications that the goal names, each with that name; of "LibreOffice Calc" and
    "LibreOffice", the longer."""

    def said(app: Application) -> str:
        names = (
            app.title,
            app.name,
            app.title.removesuffix(" Web Browser"),
            app.name.partition("office-")[2],
        )
        found = (
            n
            for n in names
            if n and re.search(rf"(?<![\w-]){re.escape(n)}(?![\w-])", goal.wording, re.I)
        )
        return next(found, "").casefold()

    hits = {app: name for app in apps if (name := said(app))}
    return {a: n for a, n in hits.items() if not any(n != o and n in o for o in hits.values())}


def suited_apps(goal: Goal, apps: list[Application]) -> list[Application]:
    wish = goal.wording + " web browser" * any("://" in value for value in goal.values)
    scores = {app: view.overlap(f"{app.title} {app.about}", wish) for app in apps}
    return sorted((app for app in apps if scores[app]), key=lambda app: -scores[app])[:3]


def is_window_of(app: Application, window: Window) -> bool:
    return window.app.casefold() in (app.name.casefold(), app.window_class.casefold())


def build(goal: Goal, now: Situation, unused: list[str], seen: set[str], *, wide: bool) -> Options:
    """With `wide`, nothing is held back for seeming beside the point."""
    options = Options()
    if now.snapshot:
        if wide or not _only_menus_can_help(goal, now):
            _add_elements(options, goal, now.snapshot, seen)
        _add_menus(options, goal, now, unused)
    _add_windows(options, goal, now, unused, wide and bool(now.snapshot))
    return options


def _only_menus_can_help(goal: Goal, now: Situation) -> bool:
    """There are menus whose items are unknown, nothing to type into, and no control that the goal
    speaks of."""
    assert now.snapshot
    if goal.is_question or "/" in goal.text or all(len(path) > 1 for path in now.menus):
        return False
    return not any(
        e.value == "" if e.role == "textbox" else view.stems(e.name) <= view.stems(goal.text)
        for e in now.snapshot.reachable
        if e.role == "textbox"
        or (view.stems(e.name) and (e.role in ("row", "tab", "link") or "ocr" in e.states))
    )


def _add_elements(options: Options, goal: Goal, snapshot: Snapshot, seen: set[str]) -> None:
    wish = goal.text
    for page in filter(None, (element.url for element in snapshot.elements)):
        wish = wish.replace(page.rstrip("/"), "")  # already there, so the address bar is not needed
    shown, options.left_out = view.select(snapshot, wish, VIEW_TOKENS, seen)
    worded = {e.element.name for e in shown if e.element.role != "text"}
    for entry in shown:
        options.lines.append(entry.line)
        element, target = entry.element, entry.target
        in_form = any(outer.role == "dialog" or outer.url for outer in element.ancestors())
        if in_form and element.role == "button" and element.states & {"default", "disabled"}:
            options.confirming.append(f"click {target}")  # filling the form is what enables it
        if "disabled" in element.states:
            continue
        options.commands += [element.name] * (element.role in ("button", "tab", "link"))
        if element.role == "textbox" and _POINTING.search(goal.wording) and not goal.values:
            options.last.append(f"click {target}")
            continue
        if element.role == "combobox":
            ranked = sorted(element.options, key=lambda o: -view.overlap(o, goal.text))[:30]
            steps = {o: f"select {printer.quote(o, '*')} in {target}" for o in ranked}
            options.settings += [steps[o] for o in ranked if o != element.value]
            named = [o for o in ranked if goal.wants(o)]
            rivals = (e.element for e in shown if e.element is not element)
            if len(named) == 1 and not any(named[0] in rival.options for rival in rivals):
                options.asked.append(steps[named[0]])
        if element.role in ("textbox", "slider", "cell", "combobox"):
            needless = "optional" in element.name.lower() and not view.overlap(element.name, wish)
            needless |= bool("multiline" in element.states and element.value and not goal.writes)
            options.fields += [target] * ("readonly" not in element.states and not needless)
            options.empty_fields += [target] * (element.role == "textbox" and not element.value)
            options.documents += [target] * ("multiline" in element.states)
        elif element.role in ("checkbox", "radio"):
            checked = "checked" in element.states
            wanted = goal.wants(element.name)
            if not (checked and element.role == "radio") and wanted != checked:
                options.settings.append(f"{'uncheck' if checked else 'check'} {target}")
                options.asked += options.settings[-1:] * (wanted is not None)
        else:
            # On a page, a word or two may be a link that does not say so. A sentence is not.
            is_label = element.within("page") and len(element.name.split()) <= _LABEL_WORDS
            is_label = is_label and element.name not in worded and element.name[-1:] not in ":!?"
            if element.role != "text" or is_label or element.states & {"ocr", "clickable"}:
                keypad = element.role == "button" and (
                    len(element.name) == 1 or not element.name.isalpha()
                )
                keypad = keypad and len(element.name) <= 2
                (options.keypad if keypad else options.last).append(f"click {target}")
            if element.role == "row" or "ocr" in element.states:
                options.last += [f"double-click {target}", f"right-click {target}"]
    if any("sheet" in e.states for e in snapshot.reachable):
        cells = (
            word.upper() for word in re.findall(r"\w+", goal.wording) if ADDRESS.fullmatch(word)
        )
        options.fields = list(dict.fromkeys([*(f'cell "{c}"' for c in cells), *options.fields]))
    options.typing = not options.fields and "opaque" in snapshot.roots[-1].states
    asked = re.findall(r"\b(?:ctrl|alt|shift|cmd)(?:\+\w+)+", goal.wording.lower())
    focus = snapshot.focused
    if options.typing or (focus and focus.value and "multiline" not in focus.states):
        asked.append("enter")
    if len(snapshot.roots) > 1:
        asked.append("escape")
    options.last += [f'press "{key}"' for key in asked]
    options.last += ["scroll down"] * snapshot.clipped


def _add_menus(options: Options, goal: Goal, now: Situation, unused: list[str]) -> None:
    """Matching items of closed menus. A menu that is built only as it opens is offered whole."""
    assert now.snapshot
    opened = [
        (*(a.name for a in reversed(list(e.ancestors())) if a.role == "menu" and a.name), e.name)
        for e in now.snapshot.reachable
        if e.parent and e.parent.role == "menu" and e.name and "disabled" not in e.states
    ]
    known = [tuple(level.rstrip(".… ") for level in path) for path in (*opened, *now.menus)]

    # A file's name that has yet to be entered goes into a dialog, most often for saving.
    naming = any(map(is_file_name, unused))
    wish = goal.wording + " save as" * naming
    if goal.adds and options.documents:  # that is typing, and no "New" of a menu
        wish = re.sub(r"\b(add|new)\b", "", wish, flags=re.I)
    if not naming and not re.search(r"\bas\b|\bcopy\b", wish, re.I):
        # Save is not listed until there is a change to save, and the plan is about to make one.
        known = [(*path[:-1], "Save") if path[-1] == "Save As" else path for path in known]

    def worth(path: tuple[str, ...]) -> float:
        leaf = view.overlap(path[-1], wish)
        return leaf and leaf + 0.2 * view.overlap(" ".join(path[:-1]), wish) - 0.3 * len(path)

    matching = sorted(dict.fromkeys(p for p in known if worth(p) > 0), key=worth, reverse=True)
    matching = [path for path in matching if len(path) > 1 and worth(path) * 2 > worth(matching[0])]
    # With "Save" there, "Save All" is only a way to go wrong.
    said = view.stems(wish)
    whole = [view.stems(path[-1]) for path in matching if view.stems(path[-1]) <= said]
    matching = [
        p for p in matching if view.stems(p[-1]) <= said or view.stems(p[-1]) & said not in whole
    ]
    unopened = [path for path in known if len(path) == 1]
    chosen = matching[:_MENU_ITEMS] or [*known[: len(opened)][:12], *unopened]
    for path in dict.fromkeys(chosen):
        line = printer.line(s.Menu(tuple((Text.of(level),) for level in path)))
        options.lines.append(line)
        options.last.append(line)
        options.commands += path[1:][-1:]


def _add_windows(
    options: Options, goal: Goal, now: Situation, unused: list[str], wide: bool
) -> None:
    working = now.snapshot and now.snapshot.window
    named = named_apps(goal, now.apps)
    at_work = bool(now.menus) and not any("/" in value for value in unused)  # in an application
    at_work |= bool(now.snapshot and now.snapshot.roots[-1].role == "dialog")
    apps = list(named) or suited_apps(goal, now.apps) * bool((unused or not wide) and not at_work)
    on_page = now.snapshot and any(element.url for element in now.snapshot.elements)
    if on_page and not named and not any("://" in v or is_file_name(v) for v in goal.values):
        controls = (e for e in now.snapshot.reachable if e.within("page")) if now.snapshot else ()
        if options.fields or any(view.overlap(e.name, goal.text) for e in controls):
            apps = []  # the goal is about the page in front
    if working and not named and any(is_window_of(app, working) for app in apps):
        apps = [app for app in apps if is_window_of(app, working)]
    openable = [
        v for v in unused if "://" in v or ("/" in v and paths.expand(v, now.home).exists())
    ]
    steps: list[s.Step] = []
    for app in apps:
        running = any(is_window_of(app, w) for w in (working, *now.windows) if w)
        steps += [s.Launch(Text.of(app.name), Text.of(value)) for value in openable]
        steps += [s.Launch(Text.of(app.name))] * (not running and not openable)
    for window in now.windows:
        if view.overlap(window.title, goal.text) or any(is_window_of(app, window) for app in apps):
            steps.append(s.Focus(s.Target.named("window", window.title)))
    lines = list(dict.fromkeys(map(printer.line, steps)))[:6]
    options.lines += lines
    options.last += lines
