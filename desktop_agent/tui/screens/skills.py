"""The library of skills: to search, read, run, edit and trust."""

from collections.abc import Callable, Sequence
from contextlib import closing

from textual.binding import Binding
from textual.content import Content

from desktop_agent.errors import BadInput
from desktop_agent.skills import library, program, search, track_record
from desktop_agent.skills.file import Skill
from desktop_agent.store import Store
from desktop_agent.tui import narration, text
from desktop_agent.tui.screens.browser import Browser, matching
from desktop_agent.tui.screens.form import Form, FormEntry, Values
from desktop_agent.tui.screens.skill_editor import SkillEditor
from desktop_agent.tui.screens.versions import VersionsScreen
from desktop_agent.tui.widgets.lines import GAP, Entry
from desktop_agent.tui.widgets.listing import Row

_WIDE = 120  # columns from which the list has room for descriptions
_STANDINGS = {"proven": text.GOOD, "draft": text.WARN, "demoted": text.BAD}


def _own(skill: Skill) -> bool:
    return skill.path.parent.resolve() == library.own_folder().resolve()


class Skills(Browser[Skill]):
    BINDINGS = [  # noqa: RUF012
        Binding("enter", "run", "run"),
        Binding("d", "debug", "debug"),
        Binding("e", "edit", "edit"),
        Binding("t", "trust", "trust"),
        Binding("v", "versions", "versions"),
        Binding("n", "new", "new"),
        Binding("r", "record", "record"),
    ]

    def __init__(self) -> None:
        super().__init__("Skills")

    def fetch(self, query: str) -> Sequence[Skill]:
        everything = sorted(library.everything(), key=lambda skill: not _own(skill))
        if not query:
            return everything
        named = [skill for skill in everything if matching(query, skill.name)]
        return list({skill.name: skill for skill in (*named, *search.search(query))}.values())

    def row(self, item: Skill) -> Row:
        note = "broken" if item.errors else "yours" if _own(item) else ""
        about = text.one_line(item.description) if self.size.width >= _WIDE else ""
        return Content.assemble(
            text.one_line(item.name).ljust(20 if about else 0), (f" {about}", text.MUTED)
        ), note

    def detail(self, item: Skill) -> tuple[str, list[Entry]]:
        badges = [Content.styled("yours" if _own(item) else "bundled", text.MUTED)]
        problems: list[Entry] = []
        try:
            linked = program.load(str(item.path))
        except BadInput as error:
            problems = narration.problem(error)
        else:
            with closing(Store()) as store:
                if state := track_record.of(store, linked):
                    badges.append(Content.styled(state, _STANDINGS[state]))
                if linked.trusted(store):
                    badges.append(Content.styled("trusted: runs without asking", text.WARN))
        if not library.installed(item):
            badges.append(text.said(f"{item.app} is not installed", text.WARN))
        heading = Entry(Content.styled(" · ", text.MUTED).join(badges))
        return item.name, [
            heading,
            *problems,
            GAP,
            *map(narration.source_line, text.lines_of(item.source)),
        ]

    def _show(self, name: str) -> Callable[[object], None]:
        return lambda _: self.reload(lambda skill: skill.name == name)

    def action_run(self) -> None:
        if skill := self.chosen:
            with self.reporting():
                self.app.controls.run(skill.name)

    def action_debug(self) -> None:
        if skill := self.chosen:
            with self.reporting():
                self.app.controls.debug(skill.name)

    def action_edit(self) -> None:
        if skill := self.chosen:
            self._edit(skill.name)

    def _edit(self, name: str) -> None:
        with self.reporting():
            self.app.push_screen(SkillEditor(name), self._show(name))

    def action_trust(self) -> None:
        """It is given only to the content that is on the screen."""
        if skill := self.chosen:
            with self.reporting(), closing(Store()) as store:
                linked = program.load(str(skill.path))
                if linked.skill.source != skill.source:
                    self._show(skill.name)(None)
                    raise BadInput(f"{skill.name} has just changed. Read it again first.")
                linked.set_trust(store, trusted := not linked.trusted(store))
                self.app.tell(
                    f"{skill.name} now runs without asking, until it changes. t withdraws that."
                    if trusted
                    else f"{skill.name} asks first again."
                )
            self.on_listing_moved()

    def action_versions(self) -> None:
        if skill := self.chosen:
            self.app.push_screen(VersionsScreen(skill.name), self._show(skill.name))

    def action_new(self) -> None:
        self._ask_name("New skill", "The editor opens with an example to change.", self._edit)

    def action_record(self) -> None:
        about = "Do the task by hand. Then come back and press esc, or press the stop key."
        self._ask_name("Record a skill", about, self.app.controls.record)

    def _ask_name(self, heading: str, about: str, then: Callable[[str], None]) -> None:
        def check(values: Values) -> None:
            with closing(Store()) as store:
                library.Versions(store).require_free(values["name"])

        def named(values: Values | None) -> None:
            if values:
                then(values["name"])

        blank = FormEntry("name", "letters, digits, _ and -")
        self.app.push_screen(Form(heading, about, [blank], check), named)
