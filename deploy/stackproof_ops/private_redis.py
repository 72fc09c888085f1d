"""The Redis of `stackproof up`: no port, no files, and a socket that only its owner can reach."""

import os
import socket
import tempfile
from pathlib import Path
from typing import NoReturn

LONGEST_SOCKET_PATH = 100  # The kernel's limit is 104 bytes on macOS and 108 on Linux.
_PREFIX, _SOCKET = "stackproof-", "redis.sock"


class PrivateRedis:
    def __init__(self, program: Path) -> None:
        self._program = program
        self.folder = _short_private_folder()
        self.socket = self.folder / _SOCKET
        self.url = f"unix://{self.socket}"
        self._log = self.folder / "redis.log"

    def run(self) -> NoReturn:
        """Replace this process with the server."""
        self.folder.mkdir(mode=0o700, exist_ok=True)  # Cleaners of /tmp remove old folders.
        log = os.open(self._log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        os.dup2(log, 1)
        os.dup2(log, 2)
        settings = {
            "port": "0",
            "unixsocket": str(self.socket),
            "unixsocketperm": "700",
            "dir": str(self.folder),
            "save": "",  # The databases are the truth, so Redis may always come back empty.
            "appendonly": "no",
            "loglevel": "warning",
        }
        arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
        os.execv(self._program, [str(self._program), *arguments])

    def is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0

    def last_words(self) -> str:
        return self._log.read_text(errors="replace")[-2000:].strip() if self._log.exists() else ""


def _short_private_folder() -> Path:
    """Not under the data folder, whose path may be too long for a socket or unfit for a URL."""
    parent = tempfile.gettempdir()
    sample = f"{parent}/{_PREFIX}12345678/{_SOCKET}"
    fits = len(os.fsencode(sample)) <= LONGEST_SOCKET_PATH and not set(parent) & set(" #%?")
    return Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent if fits else "/tmp"))
