"""Takes in a request's whole body before any thread is given to it."""

import asyncio

from uvicorn._types import ASGIReceiveCallable

from stackproof.runs import MAX_BYTES
from stackproof_service.problems import TIMED_OUT, TOO_LARGE
from stackproof_service.serving.budget import Budget, Claim

SILENCE_SECONDS = 15
WHOLE_BODY_SECONDS = 300


class Disconnected(Exception):
    """The caller has gone, so there is nobody to answer."""


async def receive_body(
    receive: ASGIReceiveCallable, declared_bytes: int, budget: Budget, claim: Claim
) -> bytes:
    _refuse_if_too_large(declared_bytes)
    loop = asyncio.get_running_loop()
    deadline = loop.time() + WHOLE_BODY_SECONDS
    body = bytearray()
    try:
        async with asyncio.timeout(SILENCE_SECONDS) as timer:
            with budget.uploading(claim, end=lambda: _expire(timer)):
                while (message := await receive())["type"] == "http.request":
                    body += message["body"]
                    _refuse_if_too_large(len(body))
                    budget.cover(claim, body_bytes=len(body))
                    if not message["more_body"]:
                        return bytes(body)
                    if not timer.expired():
                        timer.reschedule(min(deadline, loop.time() + SILENCE_SECONDS))
    except TimeoutError:
        detail = f"the body stopped coming after {len(body):,} bytes; send the request again"
        raise TIMED_OUT(detail, retry_after=1) from None
    raise Disconnected


def _expire(timer: asyncio.Timeout) -> None:
    if not timer.expired():
        timer.reschedule(0)


def _refuse_if_too_large(size: int) -> None:
    if size > MAX_BYTES:
        raise TOO_LARGE(f"the body is over {MAX_BYTES >> 20} MiB")
