"""uvicorn's HTTP connection, with limits on a request's head and a true time of receipt."""

import asyncio
import socket
import struct
import sys
from http import HTTPStatus
from typing import ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from stackproof_service.clock import now_ms
from stackproof_service.http.bodies import RECEIVED_AT
from stackproof_service.problems import HEAD_TOO_LARGE, MALFORMED, URL_TOO_LONG, Problem
from stackproof_service.serving.calls import Reply

MOST_URL_BYTES = 4096
MOST_HEADER_BYTES = 8192
MOST_HEADERS = 100
MOST_HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 30

# `tcpi_last_data_recv` of Linux's `struct tcp_info`: milliseconds since data last came.
LAST_DATA_RECEIVED = struct.Struct("52xI")
KERNEL_TICK_MS = 10


class Protocol(HttpToolsProtocol):
    most_connections: ClassVar[int] = sys.maxsize

    _head_timer: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0  # None while a body is being read.
    _refusal: Problem | None = None
    _answered_at = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        if len(self.connections) >= self.most_connections:
            self._close_an_idle_connection()
        super().connection_made(transport)
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_head_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            if self._head_bytes > MOST_HEAD_BYTES:  # The parser would keep a header of any length.
                return self._refuse(HEAD_TOO_LARGE("the headers are over 64 KiB"))
            self._head_bytes += len(data)
        super().data_received(data)
        if self._is_idle():
            self._expect_head()
        return None

    def on_headers_complete(self) -> None:
        self._stop_head_timer()
        self._head_bytes = None
        if refusal := self._fault_in_head():
            self._refusal = refusal
            raise refusal  # The parser stops, and uvicorn calls `send_400_response`.
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        # A request that its client queued behind another is received when its turn comes. That
        # wait would otherwise pass for a gap, and any player could have a lost game played again.
        if self.scope["method"] != "GET" and not self.pipeline:
            arrived_at = now_ms() - self._ms_since_last_byte()
            self.scope["state"][RECEIVED_AT] = max(arrived_at, min(self._answered_at, now_ms()))
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._answered_at = now_ms()
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(self._refusal or MALFORMED("the request is not valid HTTP"))

    def _fault_in_head(self) -> Problem | None:
        if len(self.url) > MOST_URL_BYTES:
            return URL_TOO_LONG("the URL is over 4 KiB")
        if not self.url.isascii():
            return MALFORMED("the URL must be percent-encoded")
        if len(self.headers) > MOST_HEADERS:
            return HEAD_TOO_LARGE(f"the request has over {MOST_HEADERS} headers")
        if any(len(value) > MOST_HEADER_BYTES for _, value in self.headers):
            return HEAD_TOO_LARGE("a header is over 8 KiB")
        return None

    def _refuse(self, problem: Problem) -> None:
        reply = Reply.refusing(problem)
        status = f"HTTP/1.1 {reply.status} {HTTPStatus(reply.status).phrase}".encode()
        headers = [b": ".join(header) for header in reply.headers]
        self.transport.write(
            b"\r\n".join([status, *headers, b"Connection: close", b"", reply.body])
        )
        self.transport.close()

    def _ms_since_last_byte(self) -> int:
        """The kernel knows, however long the bytes lay in its queues. Elsewhere, assume none."""
        connection = self.transport.get_extra_info("socket")
        if sys.platform != "linux" or connection.family == socket.AF_UNIX:
            return 0
        info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, LAST_DATA_RECEIVED.size)
        age: int = LAST_DATA_RECEIVED.unpack(info)[0]
        return max(0, age - KERNEL_TICK_MS)

    def _is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _expect_head(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def _stop_head_timer(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None

    def _close_an_idle_connection(self) -> None:
        for other in self.connections:
            if isinstance(other, Protocol) and other._is_idle():
                self.connections.discard(other)
                other.transport.abort()
                return
