"""`?wait=`: a view asks the server to hold its request until something has changed.

The database is the truth, and a notification over Redis only says when to look at it again.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import redis
from flask import has_request_context, request

from stackproof_service.messaging import broker
from stackproof_service.problems import Problem

Value = TypeVar("Value")

CHANNEL = "stackproof:topics"
POLL_SECONDS = 0.02

# Keys of the WSGI environment, shared with `serving`.
CAN_SUSPEND = "stackproof.can_suspend"
RESUME = "stackproof.resume"
HELD_FOR = "stackproof.held_for"


@dataclass(frozen=True)
class Wait:
    topic: str
    look: Callable[[], Any]
    until: Callable[[Any], object]
    seconds: float
    respond: Callable[[Any], Any] = lambda value: value

    def resume(self, *, is_last: bool) -> Any:
        """Look again, and either give the view's response or suspend the request once more."""
        value = self.look()
        if not (is_last or self.until(value)):
            raise Suspend(self)
        return self.respond(_unless_problem(value))

    def block(self) -> Any:
        """Wait in this thread, for a command or a test client, which have no server."""
        deadline = time.monotonic() + self.seconds
        while not self.until(value := self.look()) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        return value


class Suspend(BaseException):
    """Ends a request's use of its thread. It is no `Exception`, so that Flask lets it through."""

    def __init__(self, wait: Wait) -> None:
        self.wait = wait

    def responding_with(self, respond: Callable[[Any], Any]) -> "Suspend":
        return Suspend(replace(self.wait, respond=respond))


def notify(*topics: str) -> None:
    """Wake whoever waits on these topics, in any process. Call it after the commit."""
    with suppress(redis.RedisError):
        broker.connection().publish(CHANNEL, " ".join(topics))


def wait_for(
    topic: str,
    look: Callable[[], Value],
    until: Callable[[Value], object],
    seconds: float,
    *,
    has_looked: bool = False,
) -> Value:
    """What `look` gives once `until` holds for it, or when time is up. A topic has no spaces.

    A view must end by returning this: a request that has to wait does not come back here, and is
    answered with what a later `look` gives. If that is a `Problem`, it is raised. A view that
    knows that `until` does not hold yet saves the first look with `has_looked`.
    """
    wait = Wait(topic, look, until, seconds)
    if has_looked and seconds > 0 and _can_suspend():
        raise Suspend(wait)
    value: Value = (
        wait.resume(is_last=seconds <= 0) if _can_suspend() else _unless_problem(wait.block())
    )
    return value


def hold_answer(topic: str, until: Callable[[], bool], seconds: float) -> None:
    """Delay this request's answer, whatever it will be, until a condition holds or time is up."""
    wait = Wait(topic, until, bool, seconds)
    if _can_suspend():
        request.environ[HELD_FOR] = wait
    else:
        wait.block()


def resume_suspended() -> Any:
    """An app's first `before_request`: a request that comes back from waiting skips its view."""
    resume = request.environ.get(RESUME)
    return resume() if resume else None


def _can_suspend() -> bool:
    return has_request_context() and CAN_SUSPEND in request.environ


def _unless_problem(value: Value) -> Value:
    if isinstance(value, Problem):
        raise value
    return value
