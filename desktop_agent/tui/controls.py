"""What each command does, and what happens when the app starts."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from desktop_agent.errors import AgentError, BadInput
from desktop_agent.tui import background, commands, narration, preferences
from desktop_agent.tui.text import MUTED
from desktop_agent.tui.widgets.lines import GAP
from desktop_agent.tui.widgets.status import MODES

if TYPE_CHECKING:
    from desktop_agent.agent.api import Agent
    from desktop_agent.checkup.machine import Finding
    from desktop_agent.memory.batches import BatchRecord
    from desktop_agent.tui.base_app import BaseApp
    from desktop_agent.tui.screens.conversation import Conversation
    from desktop_agent.tui.widgets.composer import Completion

T = TypeVar("T")


class Controls:
    def __init__(self, app: BaseApp, conversation: Conversation) -> None:
        self._app, self._talk, self._agent_thread = app, conversation, app.agent_thread
        self._follow_up = False
        self._skills: dict[str, str] | None = None

    def start_up(self) -> None:
        self._aside(_earlier_goals, self._talk.composer.remember)
        if preferences.load().get("welcomed"):
            self._open_agent()
        else:
            self._aside(_load_setup, lambda _: self._set_up(first=True))

    def complete(self, line: str) -> list[Completion]:
        """The skills are read afresh while the name of the command is still being typed."""
        if line in ("/r", "/de") or (line.startswith(("/run", "/debug")) and self._skills is None):
            self._skills = self._skills or {}
            self._aside(_skills, self._know_skills)
        return commands.complete(line, self._skills or {})

    def _know_skills(self, skills: dict[str, str]) -> None:
        self._skills = skills
        if self._talk.composer.text.startswith(("/run ", "/debug ")):
            self._talk.composer.complete_again()

    def obey(self, line: str) -> None:
        try:
            if commands.is_command(line):
                name, arguments = commands.parse(line)
                getattr(self, name)(*arguments)
            else:
                follow_up, self._follow_up = self._follow_up, True
                self._talk.begin(line, lambda agent: agent.run(line, follow_up=follow_up))
        except (AgentError, OSError) as error:
            self._talk.fail(background.as_error(error))

    def suggest(self, line: str) -> None:
        """Puts a line into the input, for the user to finish."""
        self._talk.composer.put(line)

    def look(self) -> None:
        from desktop_agent.tui.screens.elements import Elements

        self._require_idle()
        self._app.push_screen(Elements())

    def skills(self) -> None:
        from desktop_agent.tui.screens.skills import Skills

        self._app.push_screen(Skills())

    def runs(self) -> None:
        from desktop_agent.tui.screens.runs import Runs

        self._app.push_screen(Runs())

    def help(self) -> None:
        from desktop_agent.tui.screens.keys import Keys

        self._app.push_screen(Keys())

    def do(self, steps: str) -> None:
        self._talk.begin(f"/do {steps}", lambda agent: agent.do(steps))

    def run(self, name: str) -> None:
        repair = bool(self._talk.facts.model)
        self._with_inputs(
            name, f"/run {name}", lambda agent, given: agent.run_skill(name, given, repair=repair)
        )

    def debug(self, name: str) -> None:
        def work(agent: Agent, given: dict[str, str]) -> object:
            from desktop_agent import Debug

            return agent.run_skill(name, given, debug=Debug(step=True))

        self._with_inputs(name, f"/debug {name}", work)

    def _with_inputs(
        self, name: str, title: str, work: Callable[[Agent, dict[str, str]], object]
    ) -> None:
        from desktop_agent.skills import program
        from desktop_agent.tui.screens.form import for_skill

        def begin(inputs: dict[str, str] | None) -> None:
            if inputs is not None:
                self._talk.begin(title, lambda agent: work(agent, inputs))

        if (skill := program.load(name).skill).inputs:
            self._app.push_screen(for_skill(skill), begin)
        else:
            begin({})

    def batches(self) -> None:
        from desktop_agent.tui.screens.batches import BatchesScreen

        self._app.push_screen(BatchesScreen())

    def schedules(self) -> None:
        from desktop_agent.tui.screens.schedules import SchedulesScreen

        self._app.push_screen(SchedulesScreen())

    def resume(self, batch: BatchRecord) -> None:
        from desktop_agent.tui.screens.form import Form, FormEntry

        def begin(inputs: dict[str, str] | None) -> None:
            if inputs is not None:
                title = f"Resume batch {batch.number}: {batch.title}"
                self._talk.begin(title, lambda agent: agent.resume(batch.number, inputs))

        if batch.given:
            about = "These inputs were given for all rows, and were not kept."
            self._app.push_screen(
                Form(batch.title, about, list(map(FormEntry, batch.given))), begin
            )
        else:
            begin({})

    def record(self, name: str) -> None:
        self._talk.begin(f"/record {name}", lambda agent: agent.record(name), recording=True)

    def learn(self, run: str = "last") -> None:
        self._talk.begin("/learn", lambda agent: agent.learn(run))

    def find(self, words: str) -> None:
        def search(agent: Agent) -> None:
            self._talk.call_later(self._talk.say, *narration.places(agent.find(words)))

        self._talk.begin(f"/find {words}", search)

    def explore(self, app: str) -> None:
        self._talk.begin(f"/explore {app}", lambda agent: agent.explore(app))

    def new(self) -> None:
        self._require_idle()
        self._follow_up = False
        self._talk.clear()

    def mode(self, mode: str) -> None:
        if mode not in MODES:
            raise BadInput(f'Unknown mode "{mode}".', hint=f"The modes are: {', '.join(MODES)}")
        self._agent_thread.mode = mode  # type: ignore[assignment]
        self._talk.show_facts()
        when = "From the next goal on, the" if self._talk.busy else "The"
        self._talk.hint(f"{when} agent {MODES[mode][0]}.")

    def model(self, spec: str = "") -> None:
        self._require_idle()
        if spec:
            provider = str(self._agent_thread.options.get("model")).partition(":")[0]
            same = spec.startswith(f"{provider}:")  # an address holds for its own provider only
            self._open_agent(model=spec, **({} if same else {"base_url": None}))
        else:
            self._set_up(first=False)

    def sandbox(self) -> None:
        self._require_idle()
        wanted = not self._agent_thread.options["sandbox"]
        where = "in the sandbox, which stays open until you quit" if wanted else "on your desktop"
        self._talk.say(GAP, narration.note(f"The agent now works {where}.", MUTED))
        self._open_agent(sandbox=wanted, sandbox_home=None)

    def picture(self) -> None:
        self._talk.toggle_picture()

    def theme(self, name: str) -> None:
        if name not in commands.THEMES:
            raise BadInput(f"The themes are: {', '.join(commands.THEMES)}")
        self._app.use_theme(name)
        preferences.save(theme=name)

    def doctor(self) -> None:
        def check(_: Agent) -> None:
            from desktop_agent.checkup import machine

            for each in machine.checks():
                self._talk.call_later(self._talk.say, *narration.check(each))

        self._talk.begin("/doctor", check)

    def quit(self) -> None:
        self._app.exit()

    def _require_idle(self) -> None:
        if self._talk.busy:
            raise BadInput("The agent is at work.", hint="Wait for it, or interrupt it with esc.")

    def _aside(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        background.run(self._talk, work, then, self._talk.fail)

    def _set_up(self, *, first: bool) -> None:
        from desktop_agent.tui.screens.setup import Setup

        def chosen(changed: bool | None) -> None:
            preferences.save(welcomed=True)
            if changed:
                self._open_agent(model=None, base_url=None)
            elif first:
                self._open_agent()

        self._app.push_screen(Setup(first=first), chosen)

    def _open_agent(self, **changes: object) -> None:
        def check_desktop(_: Agent) -> Finding | None:
            from desktop_agent.checkup import machine

            return (
                None if self._agent_thread.options["sandbox"] else next(machine.checks(["desktop"]))
            )

        if changes:
            self._agent_thread.reopen(**changes)
        self._agent_thread.submit(self._talk, check_desktop, self._offer_sandbox, self._talk.fail)

    def _offer_sandbox(self, desktop: Finding | None) -> None:
        if not desktop or desktop.ok or self._talk.busy:
            return
        from desktop_agent.tui.widgets.prompts import sandbox_offer

        reply: Future[bool] = Future()
        self._talk.put_question(sandbox_offer(desktop.detail, reply))

        def answered(_: object) -> None:
            if not reply.cancelled() and reply.result():
                self.sandbox()

        reply.add_done_callback(answered)


def _skills() -> dict[str, str]:
    from desktop_agent.skills import library

    return {skill.name: skill.description for skill in library.everything()}


def _load_setup() -> None:
    import desktop_agent.tui.screens.setup  # noqa: F401 (slow, so not on the app's thread)


def _earlier_goals() -> list[str]:
    """From the run log, which has had secrets taken out and which `runs remove` erases."""
    from desktop_agent.tui import history

    return [run["title"] for run in reversed(history.runs()) if run["command"] == "run"]
