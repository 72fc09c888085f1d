import socket

import pytest
import sqlalchemy as sa

from stackproof_scoring.models import db
from stackproof_scoring.webhooks import schedule, senders
from stackproof_scoring.webhooks.models import Webhook
from stackproof_service.settings import settings
from tests.support.scoring_app import ok, open_scoring


@pytest.fixture(scope="module")
def scoring(tmp_path_factory):
    with open_scoring(tmp_path_factory.mktemp("scoring")) as opened:
        yield opened


class Network:
    """A resolver that knows only `names`, and sockets that reach only a test's own receivers."""

    def __init__(self, patch, receiver):
        self.names, self.lookups, self.connections = {}, [], []
        self.receivers = [receiver]
        self._parse, self._connect = socket.getaddrinfo, socket.create_connection
        patch.setattr(socket, "getaddrinfo", self._getaddrinfo)
        patch.setattr(socket, "create_connection", self._create_connection)

    def _getaddrinfo(self, host, port, *_, **__):
        if host in self.names:
            self.lookups.append(host)
        options = {"type": socket.SOCK_STREAM, "flags": socket.AI_NUMERICHOST}
        addresses = self.names.get(host, [host])
        return [entry for each in addresses for entry in self._parse(each, port, **options)]

    def _create_connection(self, address, *arguments):
        self.connections.append(address)
        if address not in [("127.0.0.1", receiver.port) for receiver in self.receivers]:
            raise ConnectionRefusedError(111, "Connection refused")
        return self._connect(address, *arguments)


@pytest.fixture(autouse=True)
def network(monkeypatch, receiver):
    return Network(monkeypatch, receiver)


class Hooks:
    def __init__(self, scoring, receiver, patch):
        self._scoring, self._receiver, self._patch = scoring, receiver, patch

    def configure(self, **values):
        for name, value in values.items():
            self._patch.setenv(f"STACKPROOF_{name.upper()}", value)
        settings.cache_clear()

    def ask(self, by=None, **form):
        form = {"url": self._receiver.url} | form
        return self._scoring.call("POST", "/admin/webhooks", by or self._scoring.admin, json=form)

    def add(self, by=None, **form):
        return ok(self.ask(by, **form))

    def call(self, method, hook, path="", by=None):
        path = f"/admin/webhooks/{hook['id']}{path}"
        return self._scoring.call(method, path, by or self._scoring.admin)

    def deliveries(self, hook):
        return self._scoring.entries(
            f"/admin/webhooks/{hook['id']}/deliveries", self._scoring.admin, limit=3
        )

    def send(self):
        """Do what the worker would, in this thread."""
        for webhook_id in schedule.waiting_webhooks():
            senders.send_due(webhook_id)

    def test(self, hook):
        assert self.call("POST", hook, "/test").status_code == 202
        self.send()
        return self.deliveries(hook)[0]


@pytest.fixture
def hooks(scoring, receiver, monkeypatch):
    made = Hooks(scoring, receiver, monkeypatch)
    made.configure(webhooks_allow_private="on")
    yield made
    with db.write() as session:
        session.execute(sa.delete(Webhook))
    settings.cache_clear()
