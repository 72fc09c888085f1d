"""The ASGI app in front of the Flask apps. A request holds a thread only while its view runs."""

import asyncio
import io
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import cast
from weakref import WeakValueDictionary

from flask import Flask
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope, Scope
from uvicorn.middleware.wsgi import build_environ

from stackproof_service.clock import now_ms
from stackproof_service.http.bodies import RECEIVED_AT
from stackproof_service.http.monitoring import BEGAN
from stackproof_service.http.rate_limits import COUNTED
from stackproof_service.http.traffic import KIND, Costly, Traffic
from stackproof_service.problems import Problem
from stackproof_service.serving import routing
from stackproof_service.serving.budget import PLACES, Budget
from stackproof_service.serving.calls import Environ, Pause, Reply, Step, call
from stackproof_service.serving.proxies import apply_forwarding_headers
from stackproof_service.serving.sharing import SNAPSHOT_SECONDS, Pacer, SharedSteps
from stackproof_service.serving.threads import Threads
from stackproof_service.serving.topics import Topics
from stackproof_service.serving.uploads import Disconnected, receive_body
from stackproof_service.serving.uptime import Uptime


@dataclass(frozen=True)
class _Request:
    app: Flask
    path: str
    kind: Traffic
    caller: str  # A player's id, or else an address.
    shared: SharedSteps | None


class Gateway:
    """`app_for` gives the one of `apps` that answers a path."""

    def __init__(
        self, apps: Sequence[Flask], app_for: Callable[[str], Flask], places: int = PLACES
    ) -> None:
        self.topics = Topics()
        self._app_for = app_for
        self._budget = Budget(places)
        self._threads = {(app, kind): Threads(kind) for app in apps for kind in Traffic}
        self._shared: WeakValueDictionary[Hashable, SharedSteps] = WeakValueDictionary()
        # One each, so that live games never queue behind a tournament's slower pages.
        self._pacers = {app: Pacer() for app in apps}
        self._playing = [app.name for app in apps if routing.has_reserved_routes(app)]
        self._uptime = Uptime(self._playing)

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] != "http":
            return await self._run_lifespan(receive, send)
        with suppress(Disconnected):
            try:
                reply = await self._admit(scope, receive)
            except Problem as problem:
                reply = Reply.refusing(problem)
            await send(
                {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
            )
            await send({"type": "http.response.body", "body": reply.body})
        return None

    async def _run_lifespan(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await receive()
        reports = asyncio.create_task(self._uptime.report_for_ever()) if self._playing else None
        await send({"type": "lifespan.startup.complete"})
        await receive()
        if reports:
            reports.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _admit(self, scope: HTTPScope, receive: ASGIReceiveCallable) -> Reply:
        app = self._app_for(scope["path"])
        route = routing.route_of(app, scope["method"], scope["path"])
        environ = _environ_of(scope)
        player_id = routing.player_of(environ) if route.takes_token else None
        kind = route.kind
        if kind is Traffic.RESERVED and not player_id:
            kind = Traffic.ORDINARY
        elif kind is Traffic.AUDIENCE and not player_id:
            environ.pop("HTTP_AUTHORIZATION", None)

        with self._budget.admit(player_id, is_reserved=kind is Traffic.RESERVED) as claim:
            body = b""
            declared = int(environ.get("CONTENT_LENGTH", 0))
            if declared or environ.pop("HTTP_TRANSFER_ENCODING", None):
                body = await receive_body(receive, declared, self._budget, claim)
                environ["CONTENT_LENGTH"] = str(len(body))
            environ[RECEIVED_AT] = scope["state"].get(RECEIVED_AT) or now_ms()
            apply_forwarding_headers(environ)
            shared = self._shared_steps(environ) if route.is_shared and not body else None
            caller = player_id or environ.get("REMOTE_ADDR", "")
            request = _Request(app, scope["path"], kind, caller, shared)
            pacer = self._pacers[app]
            pacer.audience += (is_audience := kind is Traffic.AUDIENCE)
            try:
                return await self._answer(request, environ, body, receive)
            finally:
                pacer.audience -= is_audience

    async def _answer(
        self, request: _Request, environ: Environ, body: bytes, receive: ASGIReceiveCallable
    ) -> Reply:
        is_reserved = request.kind is Traffic.RESERVED
        with self._uptime.holding(environ[RECEIVED_AT]) if is_reserved else nullcontext():
            step = await self._first_step(request, environ, body)
        if isinstance(step.outcome, Reply):
            return step.outcome
        gone = asyncio.ensure_future(_until_disconnected(receive))
        try:
            return await self._wait(request, step, gone)
        finally:
            gone.cancel()

    async def _first_step(self, request: _Request, environ: Environ, body: bytes) -> Step:
        shared = request.shared if request.kind is Traffic.AUDIENCE else None
        if shared and (step := shared.recent_wait()):
            return step
        environ[KIND] = request.kind
        work = partial(call, request.app, environ, body)
        try:
            return await self._step(request, work, environ[BEGAN], since=environ[RECEIVED_AT])
        except Costly:
            environ.update({KIND: Traffic.COSTLY, COUNTED: True})
        return await self._step(replace(request, kind=Traffic.COSTLY), work, environ[BEGAN])

    async def _wait(self, request: _Request, step: Step, gone: asyncio.Future[object]) -> Reply:
        deadline = time.monotonic() + cast(Pause, step.outcome).seconds
        while isinstance(pause := step.outcome, Pause):
            await self.topics.wait(pause.topic, since=step.began, deadline=deadline, unless=gone)
            if gone.done():
                raise Disconnected
            # Timers count whole milliseconds, and may fire that much early.
            is_last = self.topics.is_closed or time.monotonic() > deadline - 0.002
            not_before = time.monotonic()
            if request.kind is Traffic.AUDIENCE:
                not_before = max(self.topics.changed_at(pause.topic), not_before - SNAPSHOT_SECONDS)
            elif not is_last:
                not_before = self.topics.changed_at(pause.topic)
            work = partial(pause.resume, is_last)
            step = await self._step(request, work, not_before, is_last=is_last)
        return pause

    async def _step(
        self,
        request: _Request,
        work: Callable[[], Reply | Pause],
        not_before: float,
        *,
        is_last: bool = False,
        since: int | None = None,
    ) -> Step:
        pacer = self._pacers[request.app]
        if is_audience := request.kind is Traffic.AUDIENCE:
            await pacer.wait_turn(request.path)
        run = partial(self._run, request, work, since)
        shared = request.shared
        step = await (shared.take(run, not_before, is_last=is_last) if shared else run())
        if is_audience and isinstance(step.outcome, Pause):
            pacer.refund_answer()
        return step

    async def _run(
        self, request: _Request, work: Callable[[], Reply | Pause], since: int | None
    ) -> Step:
        threads, pacer = self._threads[request.app, request.kind], self._pacers[request.app]
        share = threads.share_of(request.caller)
        is_behind_own_requests = share.locked()
        with pacer.stepping() if request.kind is Traffic.AUDIENCE else nullcontext():
            async with share:
                since = now_ms() if since is None or is_behind_own_requests else since
                step = await threads.run(partial(Step.of, work))
        if request.kind is Traffic.AUDIENCE:
            pacer.charge(step.cpu_seconds)
        elif request.kind is Traffic.RESERVED:
            has_failed = isinstance(step.outcome, Reply) and step.outcome.status == 503
            self._uptime.note_answer(since, has_failed=has_failed)
        return step

    def _shared_steps(self, environ: Environ) -> SharedSteps:
        key = routing.sharing_key(environ)
        if (shared := self._shared.get(key)) is None:
            shared = self._shared[key] = SharedSteps()
        return shared


def _environ_of(scope: HTTPScope) -> Environ:
    # WSGI spells `X_A` and `X-A` alike, so the first could pose as a header that a proxy sets.
    scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
    environ = dict(build_environ(scope, {"type": "http.disconnect"}, io.BytesIO()))
    environ["SERVER_PORT"] = str(environ["SERVER_PORT"])
    environ[BEGAN] = time.monotonic()
    return environ


async def _until_disconnected(receive: ASGIReceiveCallable) -> object:
    while (await receive())["type"] != "http.disconnect":
        pass
    return None
