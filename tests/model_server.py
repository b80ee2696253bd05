"""A stand-in for a Chat Completions server on loopback, which answers as a test tells it to.

model_server.say({"explanation": "…", "operations": []})   # a dict is sent as JSON, a string as it is
model_server.say(failure(429), completion("…", delay=1))   # in turn; the last one repeats
model_server.say(lambda request: {…})                      # computed from `request.data`
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from planner.llm import client
from planner.llm.prompt import estimate_tokens
from planner.llm.providers import Provider

KEY = "sk-stand-in-0123456789"


@dataclass
class Answer:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    trickle: float = 0
    """Seconds between the bytes of the body."""


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def data(self):
        return json.loads(self.body["messages"][-1]["content"])


def completion(content, finish="stop", refusal=None, **how):
    text = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, "refusal": refusal}
    usage = {"completion_tokens": estimate_tokens(text or "")}
    return Answer(
        {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}, **how
    )


def asking(*requests, **fields):
    """A reply that asks for these typed requests."""
    return {
        "operations": [each.stored() for each in requests],
        "question": None,
        "explanation": None,
    } | fields


def failure(status, message="No.", kind="error", **how):
    return Answer({"error": {"message": message, "type": kind}}, status, **how)


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.provider = Provider("stand-in", self.url, KEY)
        self.requests = []
        self.closing = threading.Event()
        self._script = [failure(400, "The test has not said what to answer.")]
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def say(self, *script):
        self._script = list(script)

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            step = self._script.pop(0) if len(self._script) > 1 else self._script[0]
        step = step(request) if callable(step) else step
        answer = step if isinstance(step, Answer) else completion(step)
        if isinstance(answer.body, dict) and isinstance(answer.body.get("usage"), dict):
            answer.body["usage"]["prompt_tokens"] = estimate_tokens(request.prompt)
        return answer

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.answer(Request(self.path, headers, body))
        self.server.closing.wait(answer.delay)
        content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        with suppress(ConnectionError):
            self.send_response(answer.status)
            sent = {"Content-Type": "application/json", "Content-Length": len(content), **answer.headers}
            for name, value in sent.items():
                self.send_header(name, value)
            self.end_headers()
            size = 1 if answer.trickle else len(content) + 1
            for start in range(0, len(content), size):
                self.wfile.write(content[start : start + size])
                self.server.closing.wait(answer.trickle)

    def log_message(self, *_details):
        pass


@pytest.fixture
def model_server(settings, monkeypatch):
    """Turns the model on. The real SDK talks to it, with short pauses between retries."""
    monkeypatch.setattr(client, "FIRST_PAUSE", 0.01)
    # A new client loads every root certificate unless it is given a folder, and plain HTTP needs none.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(settings.DATA_DIR))
    with ModelServer() as server:
        settings.LLM_PROVIDERS = (server.provider,)
        settings.LLM_TIMEOUT = 10
        yield server
