"""Messages as Celery tasks, each on the Redis queue of the service that receives it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Literal, TypeVar

import redis
from celery import Celery
from kombu.exceptions import KombuError
from pydantic import TypeAdapter

from stackproof_service.logs import log
from stackproof_service.messaging import broker

ServiceName = Literal["account", "game-logic", "replay", "scoring"]
Message = TypeVar("Message")

WORKERS_TIMEOUTS = {"socket_timeout": 10, "socket_connect_timeout": 5}


def encode(message: object) -> Any:
    kind: type = type(message)
    return _adapter(kind).dump_python(message, warnings=False)


def decode(kind: type, body: Any) -> Any:
    """Fields that a newer sender has added are skipped."""
    return _adapter(kind).validate_python(body)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Not marshmallow, which took a sixth of scoring's time to read a batch of runs."""
    return TypeAdapter(kind)


@dataclass(frozen=True)
class Handler(Generic[Message]):
    kind: type[Message]
    handle: Callable[[Message], None]

    def __call__(self, message: Message) -> None:
        self.handle(message)


def handles(kind: type[Message]) -> Callable[[Callable[[Message], None]], Handler[Message]]:
    """Make a function the task for a kind of message. It must be safe to run twice, or late."""
    return lambda handle: Handler(kind, handle)


def task_name(kind: type) -> str:
    return f"stackproof.{kind.__name__}"


def send(to: ServiceName, message: object) -> bool:
    """Queue a message, and say whether Redis took it. Even then it may yet be lost."""
    kind: type = type(message)
    body = encode(message)
    try:
        _sender().send_task(task_name(kind), (body,), queue=to, argsrepr="", ignore_result=True)
    except (KombuError, redis.RedisError, OSError) as error:
        log.warning("message not sent", kind=kind.__name__, to=to, cause=str(error))
        return False
    return True


def depth(*services: ServiceName) -> int | None:
    """How many messages wait for these services, or None while Redis is down."""
    pipeline = broker.connection().pipeline(transaction=False)
    for service in services:
        pipeline.llen(service)
    try:
        return sum(pipeline.execute())
    except redis.RedisError:
        return None


def make_celery(**transport_options: Any) -> Celery:
    options = broker.options()
    celery = Celery("stackproof", set_as_current=False)
    celery.conf.update(
        broker_url=options.get("host", "localhost"),  # For Celery's messages; the options connect.
        broker_transport="stackproof_service.messaging.transport:Transport",
        # Redis need not keep a message until it is acknowledged: what is lost is sent again.
        broker_transport_options={
            "ack_emulation": False,
            "redis": options,
            **WORKERS_TIMEOUTS,
            **transport_options,
        },
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=1,
    )
    return celery


@cache
def _sender() -> Celery:
    # With Celery's own retries, a request hangs for many seconds while Redis is down.
    return make_celery(max_retries=0, **broker.TIMEOUTS)
