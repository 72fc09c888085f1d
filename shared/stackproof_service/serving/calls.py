"""One call of a Flask app, in a thread. It ends with a reply, or with something to wait for."""

import io
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Flask

from stackproof_service.http import long_poll
from stackproof_service.problems import CONTENT_TYPE, Problem
from stackproof_service.storage.outages import OUTAGES

Environ = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @classmethod
    def refusing(cls, problem: Problem) -> "Reply":
        """A refusal that no app has seen, in the same form as an app's."""
        body = json.dumps(problem.as_dict()).encode()
        headers = {
            "Content-Type": CONTENT_TYPE,
            "Content-Length": len(body),
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Expose-Headers": "Retry-After",
            "Retry-After": problem.retry_after,
        }
        encoded = [(name.encode(), str(value).encode()) for name, value in headers.items() if value]
        return cls(problem.refusal.status, encoded, body)


@dataclass(frozen=True)
class Pause:
    """Call `resume` when the topic changes, and with True when the seconds are over."""

    topic: str
    seconds: float
    resume: Callable[[bool], "Reply | Pause"]


@dataclass(frozen=True)
class Step:
    """What one use of a thread gave. `began` is a `time.monotonic()`."""

    outcome: Reply | Pause
    began: float
    cpu_seconds: float

    @classmethod
    def of(cls, work: Callable[[], Reply | Pause]) -> "Step":
        began, cpu = time.monotonic(), time.thread_time()
        return cls(work(), began, time.thread_time() - cpu)


def call(app: Flask, environ: Environ, body: bytes = b"") -> Reply | Pause:
    own: Environ = environ | {"wsgi.input": io.BytesIO(body), long_poll.CAN_SUSPEND: True}
    try:
        reply = _reply_of(app, own)
    except long_poll.Suspend as suspended:
        wait = suspended.wait
        return Pause(wait.topic, wait.seconds, partial(_resume, app, environ, wait))
    held_for = own.get(long_poll.HELD_FOR)
    return _held(reply, held_for) if held_for else reply


def _resume(app: Flask, environ: Environ, wait: long_poll.Wait, is_last: bool) -> Reply | Pause:
    return call(app, environ | {long_poll.RESUME: partial(wait.resume, is_last=is_last)})


def _held(reply: Reply, wait: long_poll.Wait) -> Pause:
    def resume(is_last: bool) -> Reply | Pause:
        return reply if is_last or _holds(wait) else _held(reply, wait)

    return Pause(wait.topic, wait.seconds, resume)


def _holds(wait: long_poll.Wait) -> bool:
    try:
        return bool(wait.look())
    except OUTAGES:  # The request's change is made, and its caller must be told so.
        return True


def _reply_of(app: Flask, environ: Environ) -> Reply:
    head: list[Any] = []
    chunks = app(environ, lambda *started: head.extend(started))  # type: ignore[arg-type]
    try:
        body = b"".join(chunks)
    finally:
        if close := getattr(chunks, "close", None):
            close()
    status, headers = head[:2]
    encoded = [
        (name.encode(), value.encode("latin-1")) for name, value in headers if name != "Date"
    ]
    return Reply(int(status[:3]), encoded, body)
