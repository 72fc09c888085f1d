"""A webhook receiver on loopback, which keeps what it is sent and answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def json(self):
        return json.loads(self.body)

    def verified(self, secret):
        """The payload, if the specification's own library accepts its signature."""
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """`answer(received)` gives a status, a status and headers, or the answer's bytes in parts."""

    def __init__(self, tls=None):
        self.received = []
        self.answer = lambda received: 204
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/hook"

    def answer_with(self, *answers):
        """These in turn, and then 204."""
        remaining = iter(answers)
        self.answer = lambda received: next(remaining, 204)

    def types(self):
        return [each.json["type"] for each in self.received]

    def data_of(self, event_type):
        return [each.json["data"] for each in self.received if each.json["type"] == event_type]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):  # Senders give up, and are killed.
            super().handle()

    def do_POST(self):
        length = int(self.headers.get("Content-Length", -1))
        body = self.rfile.read(length)
        if len(body) != length:
            return
        received = Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.receiver.received.append(received)
        answer = self.server.receiver.answer(received)
        if not isinstance(answer, int | tuple):
            self.wfile.writelines(answer)
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
