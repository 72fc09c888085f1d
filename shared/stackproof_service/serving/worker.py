"""The gunicorn worker class: uvicorn's, serving a `Gateway`."""

import os
import signal
from typing import Any, ClassVar

from uvicorn_worker import UvicornWorker

from stackproof_service.serving.protocol import Protocol

ACCEPTS_A_TURN = 16


class _StoppingProtocol(Protocol):
    def shutdown(self) -> None:
        """Waiting requests are answered with what there is, so that the process can stop."""
        self.config.app.topics.close()  # type: ignore[union-attr]
        super().shutdown()


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = {
        "loop": "uvloop",
        "http": _StoppingProtocol,
        "ws": "none",
        "lifespan": "on",
        "interface": "asgi3",
        "access_log": False,
        "proxy_headers": False,
        "server_header": False,
        "timeout_notify": 1,
    }

    def run(self) -> None:
        # libuv accepts one connection a listener in each turn of its loop, and a busy loop turns
        # slowly. A player's new connection would wait many seconds behind an arriving crowd's.
        listeners: list[Any] = self.sockets
        listeners += [one.dup() for one in listeners for _ in range(ACCEPTS_A_TURN - 1)]
        super().run()

    def init_signals(self) -> None:
        super().init_signals()
        # uvicorn raises the signal again after a clean stop, which gunicorn would log as a crash.
        signal.signal(signal.SIGTERM, self.handle_exit)

    async def callback_notify(self) -> None:
        self.notify()
        if os.getppid() != self.ppid:  # The master was killed, and nothing else would end us.
            signal.raise_signal(signal.SIGTERM)
