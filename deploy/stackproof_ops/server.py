"""gunicorn, configured the same way for `up` and for `serve`."""

import logging
import os
from collections.abc import Mapping
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication

from stackproof_ops import resources
from stackproof_ops.paths import app_for
from stackproof_service.serving.budget import PLACES
from stackproof_service.serving.gateway import Gateway
from stackproof_service.serving.protocol import Protocol
from stackproof_service.serving.worker import Worker

KEEPALIVE_SECONDS = 75  # Longer than nginx's, so that it never reuses a connection as we close it.
BACKLOG = 4096


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, apps: Flask | Mapping[str, Flask], options: dict[str, Any]) -> None:
        self._apps = apps
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Gateway:
        """Called in each new worker."""
        apps = self._apps
        Protocol.most_connections = sockets = resources.take_open_files()
        places = min(PLACES, sockets)
        if isinstance(apps, Flask):
            return Gateway([apps], lambda _path: apps, places)
        return Gateway(list(apps.values()), lambda path: app_for(path, apps), places)


def run_server(
    apps: Flask | Mapping[str, Flask], *, name: str, bind: str, grace_seconds: int
) -> None:
    """Serve one app, or all by name. On SIGTERM, requests have `grace_seconds` to finish."""
    options = {
        "bind": bind,
        "proc_name": name,
        # One process keeps its metrics and its waiting callers in one place. Scale by replicas.
        "workers": 1,
        "worker_class": Worker,
        "backlog": BACKLOG,
        "keepalive": KEEPALIVE_SECONDS,
        "graceful_timeout": grace_seconds,
        "loglevel": "warning",
        "control_socket_disable": True,
        "on_starting": lambda _arbiter: _join_our_log(),
        "post_fork": lambda _arbiter, _worker: _join_our_log(),
        # The worker's heartbeat is a file; in memory, a slow or full disk cannot stop it.
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
    }
    resources.tune_memory()
    _Server(apps, options).run()


def _join_our_log() -> None:
    # uvicorn warns of every malformed request, with which any caller could fill the log.
    for name, level in ("gunicorn.error", logging.WARNING), ("uvicorn.error", logging.ERROR):
        errors = logging.getLogger(name)
        errors.handlers = []
        errors.propagate = True
        errors.setLevel(level)
