"""A scripted model and a scripted user, for faults and edge cases."""

from desktop_agent import Answer
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import Reply

AFRESH = {"skills": False, "learn": False}  # so that every reply goes to the planner


class ScriptedModel:
    """Gives its replies in turn, whatever the grammar says, and then repeats the last one."""

    name, destination = "scripted", None

    def __init__(self, *replies, **abilities):
        self.replies, self.requests = list(replies), []
        self.abilities = Abilities(**abilities)

    def complete(self, request):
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
