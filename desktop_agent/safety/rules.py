"""The user's rules, and the denials that hold until a rule lifts them by name.

A deny or an ask rule applies to all that a step might do, whoever says so. An allow rule applies
only to what the step is sure to do, and must cover the whole of that.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from desktop_agent import paths
from desktop_agent.config import Rule
from desktop_agent.errors import Refused
from desktop_agent.safety import effects, files, rule_check, sites, words
from desktop_agent.safety.intent import Intent
from desktop_agent.screen import match
from desktop_agent.screen.element import Element
from desktop_agent.steps import keys, printer
from desktop_agent.steps import syntax as s

# A rule with one of these verbs and a target covers every step that sets that control off.
_SETTING_OFF = {"click", "double-click", "menu", "select", "check", "uncheck"}
_OPPOSITES = {"check": "uncheck", "uncheck": "check"}


class Denied(Refused):
    """A rule forbids this one step. Another way to the goal may be allowed."""


def _fits(pattern: str, values: Iterable[str]) -> bool:
    runs = pattern.casefold().split("*")
    return any(match.captures(runs, value.casefold()) is not None for value in values)


class Rules:
    def __init__(self, rules: Sequence[Rule], home: Path) -> None:
        self._home = home
        self._rules = {
            number: rule
            for number, rule in enumerate(rules, 1)
            if rule.action != "allow" or not rule_check.faults(rule)
        }
        guards = [rule for rule in self._rules.values() if rule.action != "allow"]
        self.guard_controls = any(rule.target for rule in guards)
        self.guard_pages = any(rule.url or rule.path for rule in guards)

    def verdict(self, intent: Intent) -> str | None:
        """`ask`, `allow` or nothing. Raises Denied; deny beats everything."""
        fitting = {n: rule for n, rule in self._rules.items() if self._applies(rule, intent)}
        for number, rule in fitting.items():
            if rule.action == "deny":
                why = _how_reached(rule, intent)
                raise Denied(f"Rule {number} in {paths.config()} denies this{why}.")
        allowing = [rule for rule in fitting.values() if rule.action == "allow"]
        if words.PASSWORD_MANAGERS.match(intent.app) and not any(r.app for r in allowing):
            raise Denied(f"{intent.app} is a password manager.", hint=lift(f'app = "{intent.app}"'))
        lifted = [rule.path for rule in allowing if rule.path]
        if not all(any(self._holds(p, own) for p in lifted) for own in self._own_files(intent)):
            raise Denied("This touches the agent's own files.", hint=lift("that path"))
        if any(rule.action == "ask" for rule in fitting.values()):
            return "ask"
        return "allow" if allowing else None

    def allows_app(self, intent: Intent) -> bool:
        rules = self._rules.values()
        return any(r.action == "allow" and r.app and self._applies(r, intent) for r in rules)

    def _applies(self, rule: Rule, intent: Intent) -> bool:
        if rule.app and not _fits(rule.app, _app_names(intent)):
            return False
        if rule.window and not _fits(rule.window, intent.titles):
            return False
        return self._grants(rule, intent) if rule.action == "allow" else self._guards(rule, intent)

    def _grants(self, rule: Rule, intent: Intent) -> bool:
        if rule.verb and not _fits(rule.verb, [printer.verb(intent.step)]):
            return False
        if rule.target and not _grants_target(rule.target, intent):
            return False
        if rule.url and not _grants_url(rule.url, intent):
            return False
        if not rule.path:
            return True
        found = files.certain(intent, self._home)
        return bool(found) and all(self._holds(rule.path, path) for path in found)

    def _guards(self, rule: Rule, intent: Intent) -> bool:
        if rule.verb and not _fits(rule.verb, _verbs(intent, on_a_control=bool(rule.target))):
            return False
        if rule.target and not _guards_target(rule.target, intent):
            return False
        if rule.url and not _guards_url(rule.url, intent):
            return False
        if not rule.path:
            return True
        found = files.possible(intent, self._home, [files.real(rule.path, self._home)])
        return any(self._holds(rule.path, path) for path in found)

    def _holds(self, pattern: str, path: Path) -> bool:
        """A pattern for a folder also covers what is in it."""
        whole = pattern.rstrip("/") if pattern[0] == "*" else str(files.real(pattern, self._home))
        return _fits(whole.removesuffix("/*"), map(str, (path, *path.parents)))

    def _own_files(self, intent: Intent) -> list[Path]:
        if not (touched := files.possible(intent, self._home, ())):
            return []
        own = [folder.resolve() for folder in (paths.data(), paths.models())]
        sandbox = paths.sandbox_home().resolve()
        return [
            path
            for path in touched
            if any(map(path.is_relative_to, own)) and not path.is_relative_to(sandbox)
        ]


def lift(what: str) -> str:
    return (
        f'To allow it, add a [[rules]] entry with action = "allow" and {what} to {paths.config()}'
    )


def _app_names(intent: Intent) -> list[str]:
    if program := intent.program:
        return [program.name, program.title, program.window_class, Path(program.command[0]).name]
    return [intent.app]


def _activated(intent: Intent) -> tuple[Element, ...]:
    """A guess refuses nothing: the step is judged again when its turn comes."""
    return () if intent.guessed else intent.activates


def _verbs(intent: Intent, *, on_a_control: bool) -> set[str]:
    """The step's verb, and those that would do the same."""
    verb = printer.verb(intent.step)
    verbs = {verb}
    if verb in ("double-click", "right-click") or _activated(intent):
        verbs.add("click")
    presses = isinstance(intent.step, s.ByPointer) and verb not in ("hover", "right-click")
    if on_a_control and (presses or _activated(intent)):
        verbs |= _SETTING_OFF - {_OPPOSITES.get(verb)}
    one_letter = any(len(c.key) == 1 and set(c.modifiers) <= {"shift"} for c in intent.chords)
    if verb in ("move", "copy", "trash", "make") or isinstance(intent.step, s.ReadTable):
        verbs.add("write")
    if verb in ("fill", "type") or (one_letter and any(map(effects.takes_text, intent.elements))):
        verbs |= {"fill", "type"}
    if verb == "type" and any(chord.key == "enter" for chord in intent.chords):
        verbs.add("press")
    return verbs


def _guards_target(pattern: str, intent: Intent) -> bool:
    names = [name for e in (*intent.elements, *_activated(intent)) for name in _names(e)]
    return _names_fit(pattern, [*names, *_written_names(intent)])


def _grants_target(pattern: str, intent: Intent) -> bool:
    if _names_fit(pattern, _written_names(intent)):
        return True
    reached = intent.activates or intent.elements
    return bool(reached) and all(_names_fit(pattern, _names(element)) for element in reached)


def _how_reached(rule: Rule, intent: Intent) -> str:
    for control in _activated(intent):
        if rule.target and _names_fit(rule.target, _names(control)):
            return (
                f": it could set off {printer.target(s.Target.named(control.role, control.name))}"
            )
    return ""


def _names_fit(pattern: str, names: list[tuple[str, str]]) -> bool:
    """`Send` and `button "Send"` both name a target, as loosely as a step does."""
    plain = [(role, match.loose(name)) for role, name in names]
    forms = [form for role, name in plain for form in (name, f'{role}"{name}"')]
    if found := rule_check.ROLE_AND_NAME.fullmatch(pattern.strip()):
        return _fits(f'{found[1]}"{match.loose(found[2])}"', forms)
    return _fits(match.loose(pattern), forms)


def _names(element: Element) -> list[tuple[str, str]]:
    """Each role and name by which a step could reach an element, or the control that holds it."""
    holders = [outer for outer in element.ancestors() if outer.role in ("button", "link", "item")]
    names = [
        (role, name)
        for each in (element, *holders)
        for name in (each.name, each.alias or each.name)
        for role in s.ROLES
        if match.has_role(each, role)
    ]
    names += [(role, words) for words in element.tile for role in ("button", "text")]
    menus = [outer.name for outer in element.ancestors() if outer.role == "menu" and outer.name]
    if menus:
        path = [*reversed(dict.fromkeys(menus)), element.name]
        names += [("menu", " > ".join(path)), ("menu", element.name)]
    return names


def _written_names(intent: Intent) -> list[tuple[str, str]]:
    step = intent.step
    if isinstance(step, s.Menu):
        levels = [str(level[0]) for level in step.path]
        return [("menu", " > ".join(levels)), ("item", levels[-1])]
    if isinstance(step, s.Select):
        listed = [option for element in intent.elements for option in element.options]
        chosen = match.best(step.option, listed, lambda option: (option,))
        return [("item", option) for option in chosen]
    if isinstance(step, s.CloseWindow):
        return [("button", "Close")]
    if isinstance(step, s.Press):
        return [("key", name) for c in intent.chords for name in (str(step.keys), *keys.names(c))]
    return []


def _guards_url(text: str, intent: Intent) -> bool:
    urls = [url for url in (*intent.frames, *intent.follows, intent.destination) if url]
    pattern = sites.Pattern.of(text)
    return _fits(text, urls) or any(pattern and pattern.covers(sites.parse(url)) for url in urls)


def _grants_url(text: str, intent: Intent) -> bool:
    url, pattern = intent.destination or intent.page, sites.Pattern.of(text)
    return bool(url and pattern and pattern.grants(sites.parse(url)))
