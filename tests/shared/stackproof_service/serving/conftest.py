"""A small service behind the real gateway, uvicorn and Redis, in this process."""

import socket
import subprocess
import tempfile
import threading
from collections import Counter, defaultdict
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
import uvicorn
from flask import request

from stackproof_service.http import long_poll
from stackproof_service.http.app import create_app
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.bodies import read_body, received_at
from stackproof_service.http.traffic import audience, queue_as_costly, reserved
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker, queues
from stackproof_service.problems import UNAVAILABLE
from stackproof_service.service import Service
from stackproof_service.serving.gateway import Gateway
from stackproof_service.serving.protocol import Protocol
from stackproof_service.settings import settings
from tests.support.platform import wait_until
from tests.support.programs import need


class Served:
    """The service's state, and ways to call it."""

    def __init__(self, stack):
        self.values = {}
        self.looks = Counter()
        self.gates = defaultdict(threading.Event)
        self.at_gate = Counter()
        self.reports = []
        self._stack = stack

    def start(self, places):
        app = create_app(Service(name="replay", blueprints=[self._routes()], handlers=()))
        self.gateway = Gateway([app], lambda _: app, places)
        listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.address = listener.getsockname()
        options = {"http": Protocol, "loop": "uvloop", "proxy_headers": False, "log_config": None}
        server = uvicorn.Server(uvicorn.Config(self.gateway, interface="asgi3", **options))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        wait_until(lambda: server.started)
        self.loop = server.servers[0].get_loop()

        @self._stack.callback
        def stop():
            for gate in self.gates.values():
                gate.set()
            self.loop.call_soon_threadsafe(self.gateway.topics.close)
            server.should_exit = True
            thread.join()

        return self

    def send(self, method, path, body=None, *, player=None, **headers):
        """A connection whose request is on its way."""
        connection = HTTPConnection(*self.address, timeout=60)
        self._stack.callback(connection.close)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if player:
            headers["Authorization"] = f"Bearer {Token(player, player, 'human', 1, 'all').sealed}"
        connection.request(method, f"/api/v1{path}", body, headers)
        return connection

    def set(self, topic, value):
        self.values[topic] = value
        long_poll.notify(topic)

    @property
    def held(self):
        return self.gateway._budget._taken

    def _routes(self):
        routes = Blueprint("routes", "")

        @routes.get("/values/<topic>")
        @audience
        @routes.response(200)
        def show_value(topic):
            def look():
                self.looks[topic] += 1
                return {
                    "value": self.values.get(topic),
                    "token": "Authorization" in request.headers,
                }

            wait = request.args.get("wait", 0, float)
            return long_poll.wait_for(topic, look, lambda answer: answer["value"], wait)

        @routes.post("/games")
        @reserved
        def send_game():
            if request.args.get("gate"):
                pass_gate(request.args["gate"])
            if request.args.get("fail"):
                raise UNAVAILABLE("the database is gone")
            size = len(read_body())
            return {"received_at": received_at(), "size": size, "from": request.remote_addr}

        @routes.post("/gates/<name>")
        def pass_gate(name):
            if request.args.get("costly"):
                queue_as_costly()
            self.at_gate[name] += 1
            self.gates[name].wait(60)
            return {}

        @routes.put("/values/<topic>")
        def await_confirmation(topic):
            long_poll.hold_answer(topic, lambda: topic in self.values, 60)
            return {}, 201

        return routes


@pytest.fixture(scope="session")
def redis_url():
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/redis"
        arguments = ["--port", "0", "--unixsocket", path, "--save", "", "--loglevel", "nothing"]
        with subprocess.Popen([need("redis-server"), *arguments]) as server:
            wait_until(lambda: socket.socket(socket.AF_UNIX).connect_ex(path) == 0)
            yield f"unix://{path}"
            server.terminate()


@pytest.fixture
def serve(redis_url, monkeypatch):
    """`serve(places=10, trusted_proxies=1)` starts the service with that budget and settings."""

    def start(places=2000, **given):
        defaults = {"redis_url": redis_url, "secrets": "s" * 16, "rate_limits": "off"}
        for name, value in (defaults | given).items():
            monkeypatch.setenv(f"STACKPROOF_{name.upper()}", str(value))
        forget_settings()
        served = Served(stack)
        monkeypatch.setattr(queues, "send", lambda _, report: served.reports.append(report))
        return served.start(places)

    def forget_settings():
        settings.cache_clear()
        broker.connection.cache_clear()

    with ExitStack() as stack:
        stack.callback(forget_settings)
        yield start
