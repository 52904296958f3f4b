"""Serves the tools over standard input and output.

Before the protocol's version of 2026-07-28, a server asks the user with a request of its own.
Since then it ends the call with the question, and the client calls again with the answer. The run
waits meanwhile, so that no step runs twice.
"""

import asyncio
import itertools
import json
import signal
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from desktop_agent import events
from desktop_agent.errors import BadInput
from desktop_agent.mcp import tools
from desktop_agent.mcp.job import Question, ToolCall, ToolRunner, failure

Context = ServerRequestContext[Any]
_INSTRUCTIONS = (
    "Operates the user's desktop. Prefer a skill_ tool where one fits. Otherwise `look`, then `do` "
    "steps with the targets that it lists, or hand a whole goal to `run`."
)
_DISMISSED = types.ElicitResult(action="cancel")


def _result(outcome: tools.Outcome) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=json.dumps(outcome, ensure_ascii=False))],
        structured_content=outcome,
        is_error=outcome.get("status", "done") != "done",
    )


def _can_ask(context: Context) -> bool:
    """A client that names no mode of elicitation means forms."""
    capabilities = context.session.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    return modes is not None and (modes.form is not None or modes.url is None)


class _Handlers:
    def __init__(self, worker: ToolRunner) -> None:
        self._worker = worker
        self._waiting: tuple[ToolCall, Question] | None = None  # for the client to call again

    async def list_tools(self, _: Context, __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool.listing for tool in tools.everything().values()])

    async def call_tool(
        self, context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        try:
            job = self._resumed(call) if call.request_state else self._started(context, call)
        except BadInput as error:
            return _result(failure(error))
        try:
            return await self._follow(context, job)
        except BaseException:  # cancelled, as a rule
            self._worker.stop(job)
            raise

    def _started(self, context: Context, call: types.CallToolRequestParams) -> ToolCall:
        tool = tools.find(call.name)
        given = tool.checked(call.arguments or {})
        if self._waiting:  # the client has moved on without answering
            self._worker.stop(self._waiting[0])
            self._waiting = None
        job = ToolCall(_can_ask(context))
        self._worker.start(job, lambda agent: tool.call(agent, given))
        return job

    def _resumed(self, call: types.CallToolRequestParams) -> ToolCall:
        if not self._waiting or self._waiting[1].token != call.request_state:
            raise BadInput("That question is no longer open, and its run has stopped.")
        (job, question), self._waiting = self._waiting, None
        answer = (call.input_responses or {}).get("user")
        question.answer.set_result(answer if isinstance(answer, types.ElicitResult) else _DISMISSED)
        return job

    async def _follow(
        self, context: Context, job: ToolCall
    ) -> types.CallToolResult | types.InputRequiredResult:
        session, progress = context.session, itertools.count(1)
        while True:
            match await job.news.get():
                case events.StepStarted(text) | events.Notice(text):
                    await session.report_progress(next(progress), message=text)
                case events.Thinking(model):
                    await session.report_progress(next(progress), message=f"{model} is planning")
                case events.Learned() if session.can_send_request:
                    await session.send_tool_list_changed()
                case Question() as question if session.can_send_request:
                    question.answer.set_result(await _elicited(context, question))
                case Question(form, token) as question:
                    self._waiting = job, question
                    asked = types.ElicitRequest(params=form)
                    return types.InputRequiredResult(
                        input_requests={"user": asked}, request_state=token
                    )
                case dict() as outcome:
                    return _result(outcome)
                case Exception() as error:
                    raise error


async def _elicited(context: Context, question: Question) -> types.ElicitResult:
    form = question.form
    try:
        return await context.session.elicit_form(
            form.message, form.requested_schema, context.request_id
        )
    except MCPError:
        return _DISMISSED


async def _serve(worker: ToolRunner) -> None:
    handlers = _Handlers(worker)
    server: Server[Any] = Server(
        "desktop-agent",
        version=version("desktop-agent-tui"),
        instructions=_INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
    )
    options = server.create_initialization_options(NotificationOptions(tools_changed=True))
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, options)


def serve(**options: Any) -> None:
    """`options` are those of `Agent`. Returns when the client closes standard input."""
    worker = ToolRunner(options)

    def end(number: int, _: object) -> None:
        """The run ends first, so that no key is left down."""
        signal.signal(number, signal.SIG_DFL)
        worker.close()
        signal.raise_signal(number)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, end)
    try:
        asyncio.run(_serve(worker))
    finally:
        worker.close()
