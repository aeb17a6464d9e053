"""A model server on loopback that speaks both SDKs' protocols, and a small project with one rule for the judge."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from dslint.engine.check import check
from dslint.engine.options import Options
from dslint.judge.session import Session

RULE = (
    "# Copy\n\n## Rules\n\n- The copy never blames the user.\n  ```dslint\n  id: kind\n  guide: docs/voice.md\n  ```\n"
)
SCREEN = """import { Card } from "../../ui/Card";

export function Pay() {
  return <Card>You typed it wrong again.</Card>;
}
"""
PAY = "src/screens/pay/Pay.tsx"
PASS = {"reason": "It is kind.", "claims": [], "verdict": "pass"}


def fail(quote="You typed it wrong again.", line=4, file=PAY):
    claim = {"file": file, "line": line, "quote": quote, "problem": "Say what to do."}
    return {"reason": "It blames.", "claims": [claim], "verdict": "fail"}


class Stop:
    """An HTTP 200 that ends for another reason than being complete."""

    def __init__(self, openai, anthropic):
        self.openai, self.anthropic = openai, anthropic


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.requests.append({"path": self.path, "headers": {k.lower(): v for k, v in self.headers.items()}, **body})
        answer = server.answer(body["messages"][-1]["content"]) if callable(server.answer) else server.answer
        if isinstance(answer, int):
            return self.reply(answer, {"error": {"type": "error", "message": f"No, {self.headers['authorization']}."}})
        if isinstance(answer, bytes):
            return self.reply(200, answer)
        stop = answer if isinstance(answer, Stop) else Stop("stop", "end_turn")
        text = answer if isinstance(answer, str) else json.dumps(PASS if answer is stop else answer)
        if self.path.endswith("/messages"):
            usage = {"input_tokens": server.tokens, "output_tokens": 20}
            content = [{"type": "text", "text": text}]
            return self.reply(
                200, {"type": "message", "content": content, "stop_reason": stop.anthropic, "usage": usage}
            )
        message = {"role": "assistant", "content": text, "refusal": "No." if stop.openai == "refusal" else None}
        choice = {"index": 0, "message": message, "finish_reason": stop.openai.replace("refusal", "stop")}
        return self.reply(
            200, {"choices": [choice], "usage": {"prompt_tokens": server.tokens, "completion_tokens": 20}}
        )

    def reply(self, status, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data)))
        self.send_header("retry-after-ms", "1")
        self.send_header("location", "/elsewhere")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answer, self.tokens = [], PASS, 100
        self.url = f"http://127.0.0.1:{self.server_port}"

    def questions(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def handle_error(self, *_):
        """A client that gave up has closed its end."""


@pytest.fixture
def server(monkeypatch):
    """Every back end's address points here."""
    with Server() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("DSLINT_JUDGE_MODEL", "DSLINT_JUDGE_KEY", "ANTHROPIC_AUTH_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DSLINT_JUDGE_URL", f"{mock.url}/local/v1")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{mock.url}/openai/v1")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{mock.url}/anthropic")
        monkeypatch.setenv("OPENAI_API_KEY", "hosted-openai-key")
        monkeypatch.setenv("ANTHROPIC_API_KEY", "hosted-anthropic-key")
        yield mock
        mock.shutdown()


def settings(extra="require-calibration = false"):
    return f'[system]\ncomponents = ["src/ui"]\n\n[judge]\nmodel = "local/m"\n{extra}\n'


@pytest.fixture
def app(empty, server):
    return empty.write(
        {
            "dslint.toml": settings(),
            "docs/rules/copy.md": RULE,
            "docs/voice.md": "Say what happened, and what to do.\n",
            "src/ui/Card.tsx": "export function Card(props: any) { return <div {...props} />; }\n",
            PAY: SCREEN,
        }
    )


def judged(*paths, **choices):
    report = check(paths or ["."], Options(judge=Session(**choices)))
    assert report.errors == []
    return report
