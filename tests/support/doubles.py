"""A scripted model and a scripted user, for faults and edge cases."""

from desktop_agent import Answer
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import Reply
from desktop_agent.planner import prompts

AFRESH = {"skills": False, "learn": False}  # so that every reply goes to the planner


def choice(move):
    """A small model's reply to the question of what comes next."""
    return f"To do it, go on.\nChoice: {move}"


class ScriptedModel:
    """Gives its replies in turn, whatever the grammar says, and then repeats the last one.

    Of the narrow questions, it finds the goal to be one part that is never finished, so that its
    replies go to the question that shows the screen. `parts` and `finished` script those two.
    """

    name, destination = "scripted", None

    def __init__(self, *replies, parts="- Do it", finished=(), **abilities):
        self.replies, self.requests, self.side_requests = list(replies), [], []
        self.parts, self.finished = parts, list(finished)
        self.abilities = Abilities(**abilities)

    def complete(self, request):
        if request.messages[0] == prompts.conversation("parts.txt")[0]:
            self.side_requests.append(request)
            return Reply(self.parts)
        if request.messages[0] == prompts.conversation("finished.txt")[0]:
            self.side_requests.append(request)
            return Reply(self.finished.pop(0) if self.finished else "Do it: not yet")
        self.requests.append(request)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)

    @property
    def prompts(self):
        return [request.messages[-1].content for request in self.requests]

    def close(self):
        pass


class ScriptedUser:
    """Answers approvals in turn, and then repeats the last answer. `meanwhile` runs at each one."""

    def __init__(self, *answers, says="", goes_on=True, meanwhile=lambda: None):
        self.answers = [Answer(a) if isinstance(a, str) else a for a in answers]
        self.says, self.goes_on, self.meanwhile = says, goes_on, meanwhile
        self.approvals, self.questions, self.pauses = [], [], 0

    def approve(self, approval):
        self.approvals.append(approval)
        self.meanwhile()
        return self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]

    def ask(self, question, secret):
        self.questions.append(question)
        return self.says

    def resume(self, reason):
        self.pauses += 1
        self.meanwhile()
        return self.goes_on
