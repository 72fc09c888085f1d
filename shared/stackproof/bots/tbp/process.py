"""An engine's process, and the lines of JSON that go to and from it. No call waits for ever."""

import json
import os
import queue
import shlex
import signal
import subprocess
import threading
import time
from contextlib import suppress
from typing import Any, Final, Self

from stackproof.runs.errors import quote

Message = dict[str, Any]

TIMEOUT: Final = 10.0
SECONDS_TO_EXIT: Final = 1.0
LONGEST_LINE: Final = 1024 * 1024
UNREAD_LINES: Final = 16
STDERR_KEPT: Final = 300


class EngineError(Exception):
    """The engine cannot go on. The text says what it did."""


class EngineProcess:
    """Starts an engine and agrees the rules with it. Leaving its `with` block ends the process.

    Each pipe has a thread, so that an engine which stops reading or writing blocks nothing here.
    """

    def __init__(self, command: str, *, timeout: float = TIMEOUT) -> None:
        self.timeout = timeout
        self._process = _start(command)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(UNREAD_LINES)
        self._stderr = b""
        self._closed = threading.Event()
        self._stderr_reader = threading.Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        threading.Thread(target=self._read_stdout, daemon=True).start()
        threading.Thread(target=self._write_stdin, daemon=True).start()
        try:
            info = self.receive("info")
            self.send("rules", randomizer="seven_bag")
            self.receive("ready")
        except BaseException:
            self.close()
            raise
        self.name = " ".join(str(info[part]) for part in ("name", "version") if info.get(part))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def send(self, kind: str, **fields: object) -> None:
        self._outgoing.put(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def receive(self, kind: str) -> Message:
        """The next message of a kind. The protocol says to ignore those that are not understood."""
        deadline = time.monotonic() + self.timeout
        while (seconds := deadline - time.monotonic()) > 0:
            try:
                line = self._incoming.get(timeout=seconds)
            except queue.Empty:
                break
            if not line:
                raise self._error(f'{self._how_it_ended()} before it sent "{kind}"')
            message = self._parse(line)
            if message.get("type") == kind:
                return message
            if message.get("type") == "error":
                raise self._error(f"reported the error {quote(message.get('reason'))}")
        raise self._error(
            f'sent no "{kind}" within {self.timeout:g} s (it hangs, or does not flush its output)'
        )

    def close(self) -> None:
        """Ask the engine to quit, then end it and any process that it started."""
        self._closed.set()
        self.send("quit")
        self._outgoing.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_EXIT)
        if os.name == "posix":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(queue.Empty):  # Frees the reader if it waits for room.
            self._incoming.get_nowait()

    def _parse(self, line: bytes) -> Message:
        if len(line) > LONGEST_LINE:
            raise self._error(f"sent a line of more than {LONGEST_LINE:,} bytes")
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line) if line.strip() else {}, dict):
                return message
        text = quote(line.decode(errors="replace").strip())
        raise self._error(f"sent {text}, which is not a JSON object (logs belong on stderr)")

    def _how_it_ended(self) -> str:
        try:
            code = self._process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._stderr_reader.join(SECONDS_TO_EXIT)
        return f"exited with code {code}" if code >= 0 else f"was killed by signal {-code}"

    def _error(self, what_it_did: str) -> EngineError:
        last_output = " ".join(self._stderr.decode(errors="replace").split())
        ending = f"; its stderr ends: {last_output}" if last_output else ""
        return EngineError(f"the engine {what_it_did}{ending}")

    def _write_stdin(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:  # `receive` reports an exit.
            for line in iter(self._outgoing.get, b""):
                pipe.write(line)
                pipe.flush()

    def _read_stdout(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe:
            while not self._closed.is_set():
                self._incoming.put(line := pipe.readline(LONGEST_LINE + 1))
                if not line:
                    return

    def _read_stderr(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as pipe:
            while chunk := pipe.readline(LONGEST_LINE):
                self._stderr = (self._stderr + chunk)[-STDERR_KEPT:]


def _start(command: str) -> "subprocess.Popen[bytes]":
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise EngineError(f"the engine's command cannot be read: {str(error).lower()}") from None
    if not words:
        raise EngineError("the engine's command is empty")
    # The engine is somebody else's program, and has no use for the player's token.
    environment = {name: value for name, value in os.environ.items() if name != "STACKPROOF_TOKEN"}
    try:
        return subprocess.Popen(
            words if os.name == "posix" else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            start_new_session=True,
        )
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise EngineError(f"the engine {words[0]} cannot be started: {cause}") from None
