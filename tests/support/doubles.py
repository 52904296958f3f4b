"""A scripted model and a scripted user, for faults and edge cases."""

import re

from desktop_agent import Answer
from desktop_agent.models.abilities import Abilities
from desktop_agent.models.base import Reply
from desktop_agent.planner import prompts

AFRESH = {"skills": False, "learn": False}  # so that every reply goes to the planner


def listed(request):
    """The letter of each move that a small model may choose, by its line."""
    lines = re.findall(r"(?m)^([A-Z])\. (.*)", request.messages[-1].content)
    return {line: letter for letter, line in lines}


def _letter(move, request):
    for line, letter in listed(request).items():
        without_note = re.sub(r" \(.*\)$", "", line)
        if re.fullmatch(re.sub("<.*?>", ".+", re.escape(without_note)), move, re.DOTALL):
            return letter
    raise AssertionError(f"{move} is not among {list(listed(request))}")


def choice(move, odds=None):
    """A small model's reply to a question with lettered answers. `odds` are by the move."""

    def reply(request):
        by_letter = {_letter(each, request): share for each, share in (odds or {}).items()}
        return Reply(f"Answer: {_letter(move, request)}. {move}", odds=by_letter)

    return reply


_USUAL = {
    "clues": "Control: ??\nPage: ??",
    "recall": "None",
    "same": "same",
    "content": "yes",
    "renamed": "same",
    "input": lambda request: "value" if re.search(r"Words: [A-Z]", request.messages[-1].content) else "task",
    "differs": "always",
    "set-task": "None was scripted.",
    "write-skill": "No skill: none was scripted",
}  # fmt: skip


def _side_question(request):
    names = (*_USUAL, "parts", "finished")
    return next(
        (n for n in names if request.messages[0] == prompts.conversation(f"{n}.txt")[0]), ""
    )


class ScriptedModel:
    """Gives its replies in turn, whatever the grammar says, and then repeats the last one.

    Of the narrow questions, it finds the goal to be one part that is never finished, so that its
    replies go to the question that shows the screen. `parts` and `finished` script those two.
    `answers` has those to the other questions that are no plans, by the name of their prompt.
    """

    name, destination = "scripted", None

    def __init__(self, *replies, parts="- Do it", finished=(), answers=(), **abilities):
        self.replies, self.requests, self.side_requests = list(replies), [], []
        self.answers, self.finished = {**_USUAL, "parts": parts, **dict(answers)}, list(finished)
        self.abilities = Abilities(**abilities)

    def complete(self, request):
        if (question := _side_question(request)) in self.answers or question == "finished":
            self.side_requests.append(request)
            if question == "finished":
                return Reply(self.finished.pop(0) if self.finished else "Do it: not yet")
            answer = self.answers[question]
            if isinstance(answer, list):
                answer = answer.pop(0) if len(answer) > 1 else answer[0]
            answer = answer(request) if callable(answer) else answer
            return answer if isinstance(answer, Reply) else Reply(answer)
        self.requests.append(request)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)

    @property
    def prompts(self):
        return [request.messages[-1].content for request in self.requests]

    def asked(self, question):
        return [r.messages[-1].content for r in self.side_requests if _side_question(r) == question]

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
