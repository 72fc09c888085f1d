"""The folder that `stackproof up` keeps everything in, and the files that it adds there."""

import fcntl
import json
import os
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import click

LOCK_WAIT_SECONDS = 2.0  # The children of a killed `up` hold its lock for a moment longer.


@dataclass(frozen=True)
class Running:
    """What `up` publishes about itself in `up.json`."""

    pid: int
    url: str
    redis_url: str
    children: dict[str, int]


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.admin_token = self.path / "admin-token"
        self._state = self.path / "up.json"

    def claim(self) -> None:
        """Create the folder, and lock it for as long as this process or a fork of it lives."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = os.open(self.path / "up.lock", os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise click.ClickException(
                f"Cannot use {self.path} as the data folder: {error.strerror}."
            ) from error
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while not _try_lock(lock):
            if time.monotonic() > deadline:
                other = self.running()
                who = f" (process {other.pid}, at {other.url})" if other else ""
                raise click.ClickException(
                    f"The data folder {self.path} is in use by another `stackproof up`{who}. "
                    "Stop that one, or choose another folder with --data."
                )
            time.sleep(0.05)

    def secret(self) -> str:
        """The key that signs tokens and tickets. It is made once, so both survive a restart."""
        file = self.path / "secret"
        if not file.exists():
            write_private(file, secrets.token_urlsafe(48) + "\n")
        return file.read_text().strip()

    def publish(self, running: Running) -> None:
        with suppress(OSError):  # A full disk must not stop a child from being restarted.
            write_private(self._state, json.dumps(asdict(running)), durable=False)

    def withdraw(self) -> None:
        self._state.unlink(missing_ok=True)

    def running(self) -> Running | None:
        """The `up` that has this folder now, if there is one."""
        try:
            with (self.path / "up.lock").open() as lock:
                if _try_lock(lock.fileno()):
                    return None
            return Running(**json.loads(self._state.read_text()))
        except FileNotFoundError:
            return None


def write_private(file: Path, text: str, *, durable: bool = True) -> None:
    """Write all of `text` or none, readable by its owner alone."""
    draft = file.with_name(f".{file.name}.new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as stream:
        stream.write(text)
        if durable:
            stream.flush()
            os.fsync(stream.fileno())
    draft.replace(file)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
