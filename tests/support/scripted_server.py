"""An HTTP server that misbehaves on cue, for the faults that a healthy platform never shows."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG_UP = "hang up"
STAY_SILENT = "stay silent"


def problem(status, code, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return status, {"code": code, "detail": f"the cause of {code}"}, headers


@dataclass
class Heard:
    method: str
    path: str
    headers: object
    body: bytes
    at: float


class ScriptedServer(ThreadingHTTPServer):
    """Gives each answer in turn, the last for ever. One is JSON, or (status, body, headers)."""

    def __init__(self, *answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = list(answers)
        self.heard = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        server = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.heard.append(Heard(self.command, self.path, self.headers, body, time.monotonic()))
        answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
        if answer == STAY_SILENT:
            server.closing.wait()
        if answer in (HANG_UP, STAY_SILENT):
            return
        status, content, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_DELETE = answer  # noqa: N815

    def log_message(self, *_):
        pass
