"""Child processes that are restarted when they die and never outlive their parent.

Children are forked from a parent that has already imported everything: they share its memory,
and one starts in milliseconds. The parent must therefore run no threads.
"""

import os
import select
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import NoReturn

from setproctitle import setproctitle

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
STEADY_SECONDS = 5.0  # A child that dies younger than this is restarted more and more slowly.
LONGEST_PAUSE_SECONDS = 5.0

# SIGKILL runs no clean-up, but it does close our pipes. The guard reads lines of process groups
# from one, and when that ends it kills the groups on the last line and removes the scratch folder.
GUARD_SCRIPT = """\
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done 2>/dev/null
rm -rf "$1"
"""


@dataclass
class Child:
    name: str
    main: Callable[[], object]
    once: bool
    pid: int | None = None
    started_at: float = 0.0
    pause: float = 0.0
    restart_at: float = 0.0


class Supervisor:
    def __init__(
        self,
        *,
        scratch: Path,
        say: Callable[[str], None],
        on_change: Callable[[dict[str, int]], None],
    ) -> None:
        self.stop_requests = 0
        self.deaths: list[str] = []
        self._children: dict[str, Child] = {}
        self._scratch = scratch
        self._say = say
        self._on_change = on_change
        self._guard_input, self._lifeline = os.pipe()
        self._wakeups, waker = os.pipe()
        os.set_blocking(waker, False)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda _number, _frame: None)  # Only to wake `watch`.
        for number in STOP_SIGNALS:
            # Under nohup a hang-up is ignored, and must stay so.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._request_stop)
        self.start("guard", self._guard)

    def start(self, name: str, main: Callable[[], object], *, once: bool = False) -> None:
        self._children[name] = Child(name, main, once)
        self._fork(self._children[name])

    def is_running(self, name: str) -> bool:
        return name in self._children and self._children[name].pid is not None

    def watch(self, seconds: float) -> None:
        """Wait until something happens, at most `seconds`, and restart whatever has died."""
        due = [child.restart_at - time.monotonic() for child in self._dead()]
        self._sleep(min([seconds, *due]))
        for child in self._children.values():
            if (cause := self._reap(child)) and not child.once and not self.stop_requests:
                self._plan_restart(child, cause)
        for child in self._dead():
            if child.restart_at <= time.monotonic() and not self.stop_requests:
                self._fork(child)

    def stop(self, names: Iterable[str], *, grace_seconds: float) -> None:
        """Ask these children to finish; kill them after the grace, or on a second Ctrl-C."""
        children = [self._children[name] for name in names if name in self._children]
        for child in children:
            if child.pid:
                os.kill(child.pid, signal.SIGTERM)
        deadline = time.monotonic() + grace_seconds
        while running := [child for child in children if child.pid and not self._reap(child)]:
            if time.monotonic() > deadline or self.stop_requests > 1:
                for child in running:
                    _kill_group(child)
            self._sleep(0.05)

    def close(self) -> None:
        """Kill whatever is left, and let the guard clean up."""
        self.stop(self._children.keys() - {"guard"}, grace_seconds=0)
        os.close(self._lifeline)
        if guard := self._children["guard"].pid:
            os.waitpid(guard, 0)

    def _request_stop(self, _number: int, _frame: FrameType | None) -> None:
        self.stop_requests += 1

    def _sleep(self, seconds: float) -> None:
        if select.select([self._wakeups], [], [], max(seconds, 0))[0]:
            os.read(self._wakeups, 1024)

    def _dead(self) -> list[Child]:
        return [child for child in self._children.values() if not child.pid and not child.once]

    def _reap(self, child: Child) -> str | None:
        """How the child ended, if it just has."""
        if child.pid is None:
            return None
        pid, status = os.waitpid(child.pid, os.WNOHANG)
        if not pid:
            return None
        _kill_group(child)  # gunicorn's master would leave its worker behind.
        child.pid = None
        self._publish()
        code = os.waitstatus_to_exitcode(status)
        return f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"

    def _plan_restart(self, child: Child, cause: str) -> None:
        now = time.monotonic()
        if now - child.started_at > STEADY_SECONDS:
            child.pause = 0.0
        child.restart_at = now + child.pause
        child.pause = min(child.pause * 2 or 0.1, LONGEST_PAUSE_SECONDS)
        self.deaths = [*self.deaths[-9:], f"{child.name} {cause}"]
        self._say(f"{child.name} {cause}; restarting it")

    def _fork(self, child: Child) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        # Until the child has dropped our handlers, a signal meant for it would be swallowed.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        pid = os.fork()
        if pid == 0:
            self._become(child)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        child.pid, child.started_at = pid, time.monotonic()
        self._publish()

    def _become(self, child: Child) -> NoReturn:
        status = 1
        try:
            os.setsid()  # Ctrl-C then reaches the parent alone, which stops us in order.
            signal.set_wakeup_fd(-1)
            for number in (*STOP_SIGNALS, signal.SIGCHLD):
                signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            os.close(self._lifeline)
            setproctitle(f"stackproof: {child.name}")
            child.main()
            status = 0
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)  # Never unwind into the parent's own clean-up.

    def _guard(self) -> NoReturn:
        os.dup2(self._guard_input, 0)
        os.execv("/bin/sh", ["sh", "-c", GUARD_SCRIPT, "stackproof-guard", str(self._scratch)])

    def _publish(self) -> None:
        pids = {name: child.pid for name, child in self._children.items() if child.pid}
        groups = " ".join(str(pid) for name, pid in pids.items() if name != "guard")
        os.write(self._lifeline, f"{groups}\n".encode())
        self._on_change(pids)


def _kill_group(child: Child) -> None:
    if child.pid:
        with suppress(ProcessLookupError, PermissionError):  # macOS: EPERM for a group of zombies.
            os.killpg(child.pid, signal.SIGKILL)
