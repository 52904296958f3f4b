"""A server on loopback that speaks each provider's wire format, and plays faults."""

import http.server
import json
import threading
from dataclasses import dataclass, field


@dataclass
class Says:
    """`ending` is whole, cut, refused, dropped, ends (cleanly, but early), overloaded or hangs."""

    text: str
    ending: str = "whole"
    delta: str = "content"


@dataclass
class Fails:
    status: int
    message: str = ""
    code: str = "error"
    headers: dict = field(default_factory=dict)


def _event(data, name=None):
    return (f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n"


def _openai(says, pieces):
    def chunk(delta, finish=None):
        return _event({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})

    usage = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}
    usage["prompt_tokens_details"] = {"cached_tokens": 60}
    key = "refusal" if says.ending == "refused" else says.delta
    ending = [
        chunk({}, "length" if says.ending == "cut" else "stop"),
        _event({"choices": [], "usage": usage}),
        "data: [DONE]\n\n",
    ]
    overloaded = _event({"error": {"code": 529, "message": "Overloaded"}})
    return [chunk({key: piece}) for piece in pieces], ending, overloaded


def _anthropic(says, pieces):
    def event(kind, **data):
        return _event({"type": kind, **data}, kind)

    usage = {"input_tokens": 10, "cache_creation_input_tokens": 30, "cache_read_input_tokens": 60}
    message = {"type": "message", "role": "assistant", "content": []}
    stop = {"cut": "max_tokens", "refused": "refusal"}.get(says.ending, "end_turn")
    details = {"type": "refusal", "explanation": says.text} if stop == "refusal" else None
    pieces = [] if details else pieces
    start = [
        event("message_start", message=message | {"usage": usage | {"output_tokens": 1}}),
        event("content_block_start", index=0, content_block={"type": "thinking", "thinking": ""}),
        event("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "Hm"}),
        event("content_block_stop", index=0),
        event("ping"),
        event("content_block_start", index=1, content_block={"type": "text", "text": ""}),
        *(
            event("content_block_delta", index=1, delta={"type": "text_delta", "text": piece})
            for piece in pieces
        ),
    ]
    ending = [
        event("content_block_stop", index=1),
        event(
            "message_delta",
            delta={"stop_reason": stop, "stop_details": details},
            usage={"output_tokens": 7},
        ),
        event("message_stop"),
    ]
    overloaded = event("error", error={"type": "overloaded_error", "message": "Overloaded"})
    return start, ending, overloaded


def _ollama(says, pieces):
    def line(text, **more):
        return json.dumps({"message": {"role": "assistant", "content": text}, **more}) + "\n"

    reason = "length" if says.ending == "cut" else "stop"
    last = line("", done=True, done_reason=reason, prompt_eval_count=40, eval_count=7)
    return [line(piece, done=False) for piece in pieces], [last], '{"error": "server busy"}\n'


_STREAMS = {"/v1/chat/completions": _openai, "/v1/messages": _anthropic, "/api/chat": _ollama}


class Provider:
    """Gives its replies in turn, and then repeats the last. One may be a function of the request."""

    def __init__(self):
        self.replies, self.requests, self.headers = ["done"], [], []
        self.context, self.sees, self.billions = 100_000, True, 70
        self.descriptions = {}  # by path, in place of the usual ones; one may be a Fails
        self.gate = None  # a Fails for every request, unless it bears `key`
        self.key = None
        self.hanging, self.hung_up = threading.Event(), threading.Event()
        handler = type("Handler", (_Handler,), {"provider": self})
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, provider="openai"):
        return f"http://127.0.0.1:{self._server.server_port}" + "/v1" * (provider == "openai")

    def options(self, provider="openai"):
        return {"model": f"{provider}:big", "base_url": self.url(provider)}

    def description(self, path):
        if path == "/v1/models":
            inputs = {"input_modalities": ["text", *["image"] * self.sees]}
            return {"data": [{"id": "big", "context_length": self.context, "architecture": inputs}]}
        if path == "/api/show":
            info = {"general.architecture": "llama", "llama.context_length": self.context}
            info["general.parameter_count"] = self.billions * 1e9
            return {"model_info": info, "capabilities": ["completion", *["vision"] * self.sees]}
        able = {"image_input": {"supported": self.sees}}
        return {"max_input_tokens": self.context, "max_tokens": 64000, "capabilities": able}

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        provider = self.provider
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        provider.headers.append({name.lower(): value for name, value in self.headers.items()})
        if provider.gate and not (provider.key and provider.key in str(self.headers)):
            return self._fail(provider.gate)
        if self.path not in _STREAMS:
            told = provider.descriptions.get(self.path) or provider.description(self.path)
            return self._fail(told) if isinstance(told, Fails) else self._json(200, told)
        provider.requests.append(body)
        reply = provider.replies.pop(0) if len(provider.replies) > 1 else provider.replies[0]
        reply = reply(body) if callable(reply) else reply
        if isinstance(reply, Fails):
            return self._fail(reply)
        return self._stream(Says(reply) if isinstance(reply, str) else reply)

    do_GET = do_POST

    def _fail(self, fails):
        error = {"type": fails.code, "code": fails.code, "message": fails.message}
        body = {"error": fails.message if self.path.startswith("/api") else error}
        self._json(fails.status, body, fails.headers)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _json(self, status, body, headers=()):
        content = json.dumps(body).encode()
        kind = {"Content-Type": "application/json", "Content-Length": str(len(content))}
        self._begin(status, kind | dict(headers))
        self.wfile.write(content)

    def _stream(self, says):
        start, ending, overloaded = _STREAMS[self.path](says, [says.text[:3], says.text[3:]])
        rest = {"dropped": [], "hangs": [], "ends": [""], "overloaded": [overloaded, ""]}
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for part in [*start, *rest.get(says.ending, [*ending, ""])]:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(part.encode()), part.encode()))
        self.close_connection = says.ending in ("dropped", "hangs")
        if says.ending == "hangs":
            self.provider.hanging.set()
            self.rfile.read(1)
            self.provider.hung_up.set()

    def log_message(self, *_):
        pass
