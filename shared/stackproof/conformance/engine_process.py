"""Somebody's engine as a child process, which may crash, hang or print anything."""

import json
import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import Any, Final

from stackproof.runs import MAX_BYTES, RunError
from stackproof.runs.errors import quote
from stackproof.runs.text import parse_json


class EngineFailure(Exception):
    """The engine broke the protocol, so nothing more that it says can be matched to a run."""


class EngineProcess:
    """Is sent every run at once and then the end of its input, so it may stream or read all."""

    EXIT_GRACE: Final = 2

    def __init__(self, command: Sequence[str], runs: Sequence[object], timeout: float) -> None:
        self._timeout = timeout
        self._lines: Queue[bytes] = Queue()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        Thread(target=self._write, args=(runs,), daemon=True).start()
        Thread(target=self._read, args=(len(runs),), daemon=True).start()

    def _write(self, runs: Sequence[object]) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as stdin:
            for run in runs:
                stdin.write(json.dumps(run, separators=(",", ":")).encode() + b"\n")

    def _read(self, count: int) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as stdout:
            while count and (line := stdout.readline(MAX_BYTES + 1)):
                if line.strip():
                    self._lines.put(line)
                    count = count - 1 if len(line) <= MAX_BYTES else 0
        self._lines.put(b"")

    def next_answer(self) -> dict[str, Any]:
        try:
            line = self._lines.get(timeout=self._timeout)
        except Empty:
            cause = f"gave no answer within {self._timeout:g} s; does it flush after each line?"
            raise EngineFailure(cause) from None
        if not line:
            raise EngineFailure(f"{self._how_it_ended()} before answering")
        text = line.decode("utf-8-sig", "replace").strip()
        try:
            answer = parse_json(text)
        except RunError as error:
            cause = error.detail.removeprefix("line 1, ") if text[:1] == "{" else "not JSON"
            advice = "anything but answers belongs on standard error"
            raise EngineFailure(f"printed {quote(text)} ({cause}); {advice}") from None
        if not isinstance(answer, dict) or not answer.keys() & {"result", "error"}:
            raise EngineFailure(f'printed {quote(text)}, which has no "result"')
        return answer

    def _how_it_ended(self) -> str:
        try:
            code = self._process.wait(self.EXIT_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"

    def stop(self) -> None:
        """End the engine and whatever it started, as `cargo run` or a shell script would."""
        with suppress(ProcessLookupError, PermissionError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
