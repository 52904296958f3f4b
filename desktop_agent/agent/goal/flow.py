"""One goal from start to end: recall, plan, run, check, learn."""

from desktop_agent.agent.goal import carry_out, learning
from desktop_agent.agent.goal.context import GoalContext, GoalRequest
from desktop_agent.agent.goal.recall import next_part
from desktop_agent.agent.goal.recall.choice import Part
from desktop_agent.agent.session import Session
from desktop_agent.errors import AgentError
from desktop_agent.runner.runner import Runner


def pursue(
    session: Session, request: GoalRequest, runner: Runner, result: dict[str, object]
) -> None:
    """A goal is done part by part, since a skill may fit only its beginning."""
    context, finished = GoalContext(session, request, runner, result), []
    part = Part(request.goal, None)
    try:
        while True:
            if request.skills:
                part = next_part.find(context, part.goal)  # recall
            finished.append(carry_out.part(context, part))  # replay its skill, or plan and run
            if not part.rest:
                break
            context.earlier.append(f"{request.goal.text} (done so far: {part.goal.text})")
            part = Part(part.rest, None)
    except AgentError as error:
        _report_what_is_left(context, part)
        learning.from_failure(context, error)
        raise
    finally:
        learning.from_any_run(context)
    verified = all(each.evidence for each in finished)  # check
    evidence = [line for each in finished for line in each.evidence] if verified else []
    result |= {"verified": verified, "evidence": evidence}
    learning.from_success(context, finished, verified=verified)  # learn


def _report_what_is_left(context: GoalContext, part: Part) -> None:
    left = context.left_of_part or [part.goal.text]
    context.result["left"] = [*left, part.rest.text] if part.rest else left
    context.result["changed"] = context.runner.changes
