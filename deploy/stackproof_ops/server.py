"""gunicorn, configured the same way for `up` and for `serve`."""

import ctypes
import gc
import json
import logging
import os
import platform
import signal
import socket
from types import FrameType
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn import util
from gunicorn.app.base import BaseApplication

from stackproof_service.http.long_poll import release_waiters
from stackproof_service.problems import CONTENT_TYPE

THREADS = 256  # A caller of `?wait=` holds one, and the kit caps those callers well below this.
KEEPALIVE_SECONDS = 75  # Longer than nginx's, so that it never reuses a connection as we close it.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From malloc.h.
PROBLEM_CODES = {414: "too_large", 431: "too_large", 500: "internal"}


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, options: dict[str, Any]) -> None:
        self._app = app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            if name in self.cfg.settings:  # Older gunicorns have no control socket to disable.
                self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app


def run_server(app: WSGIApplication, *, name: str, bind: str, grace_seconds: int) -> None:
    """Serve until SIGTERM, then give requests under way `grace_seconds` to finish."""
    options = {
        "bind": bind,
        "proc_name": name,
        # One process keeps its metrics and its waiting callers in one place. Scale by replicas.
        "workers": 1,
        "worker_class": "gthread",
        "threads": THREADS,
        "worker_connections": 2048,
        "keepalive": KEEPALIVE_SECONDS,
        "graceful_timeout": grace_seconds,
        "loglevel": "warning",
        "control_socket_disable": True,
        "on_starting": _join_our_log,
        "post_worker_init": _release_waiters_on_sigterm,
        # The worker's heartbeat is a file; in memory, a slow or full disk cannot stop it.
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
    }
    util.write_error = _write_problem  # No setting changes the form of gunicorn's own errors.
    _tune_memory()
    _Server(app, options).run()


def _tune_memory() -> None:
    # Parsing one Sprint makes hundreds of lists, and by default every 700 start a collection.
    gc.set_threshold(20_000)
    if platform.libc_ver()[0] == "glibc":
        # Left alone, it keeps an arena for nearly every thread, and never gives back the
        # megabytes that a password hash or a long log took.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 2)
        mallopt(M_MMAP_THRESHOLD, 1 << 20)


def _write_problem(client: socket.socket, status: int, title: str, detail: str) -> None:
    code = PROBLEM_CODES.get(status, "malformed")
    body = json.dumps(
        {"title": title, "status": status, "code": code, "detail": detail[:200] or title}
    )
    head = [
        f"HTTP/1.1 {status} {title}",
        "Connection: close",
        "Access-Control-Allow-Origin: *",
        f"Content-Type: {CONTENT_TYPE}",
        f"Content-Length: {len(body)}",
    ]
    util.write_nonblock(client, "\r\n".join([*head, "", body]).encode())


def _join_our_log(_arbiter: Any) -> None:
    errors = logging.getLogger("gunicorn.error")
    errors.handlers.clear()
    errors.propagate = True


def _release_waiters_on_sigterm(worker: Any) -> None:
    def stop(number: int, frame: FrameType | None) -> None:
        release_waiters()
        worker.handle_exit(number, frame)

    signal.signal(signal.SIGTERM, stop)
