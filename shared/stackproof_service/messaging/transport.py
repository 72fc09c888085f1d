"""Celery's Redis transport, connected by redis-py's own options, given as the option `redis`.

kombu would read the URL by rules of its own: it ignores `?db=`, and checks no certificate.
"""

from typing import Any

import redis
from kombu.transport import redis as kombu_redis

KEPT = (
    "connection_class",
    "db",
    "max_connections",
    "socket_timeout",
    "socket_connect_timeout",
    "health_check_interval",
)


class Channel(kombu_redis.Channel):
    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        ours = dict(self.connection.client.transport_options["redis"])
        # kombu derives a class of its own from this one.
        self.connection_class = ours.pop("connection_class", redis.Connection)
        theirs = super()._connparams(asynchronous)  # type: ignore[no-untyped-call]
        return {name: theirs[name] for name in KEPT} | ours


class Transport(kombu_redis.Transport):
    Channel = Channel
