"""A real platform for tests and benchmarks, and callers that use it over HTTP."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cached_property, partialmethod
from pathlib import Path
from urllib.parse import quote

import psutil
import requests
import sqlalchemy as sa

from stackproof_ops.supervisor import GUARD_SCRIPT

ROOT = Path(__file__).parents[2]
STACKPROOF = str(Path(sys.executable).with_name("stackproof"))


def wait_until(condition, *, timeout=90, interval=0.05):
    """The first true value of `condition()`. The timeout is long because machines are busy."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"{condition.__qualname__} was still {value!r} after {timeout} s")
        time.sleep(interval)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment_with(**settings):
    """Our environment without its STACKPROOF_*; `rate_limits="on"` sets STACKPROOF_RATE_LIMITS."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("STACKPROOF_") or name == "STACKPROOF_CACHE"
    }
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling every import takes seconds a process.
    return kept | {
        "STACKPROOF_" + name.upper().removeprefix("STACKPROOF_"): str(value)
        for name, value in settings.items()
    }


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def family_of(pid):
    """A process and all its descendants."""
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Guard:
    """Kills the process groups that it is told of, should this process die before they stop."""

    def __init__(self, scratch):
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", GUARD_SCRIPT, "guard", scratch],
            stdin=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def watch(self, *processes):
        pids = (process.pid for process in processes if process and process.poll() is None)
        print(*pids, file=self._process.stdin, flush=True)

    def dismiss(self):
        self._process.communicate("\n")


class Caller:
    """Somebody who calls the API. Paths are under /api/v1; options are those of `requests`."""

    def __init__(self, url, token=None, *, id=None, username=None, password=None):
        self.url, self.token = url, token
        self.id, self.username, self.password = id, username, password

    def request(self, method, path, *, headers=None, timeout=60, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                method,
                f"{self.url}/api/v1/{path.lstrip('/')}",
                headers=bearer | (headers or {}),
                timeout=timeout,
                **options,
            )

    get = partialmethod(request, "GET")
    post = partialmethod(request, "POST")
    put = partialmethod(request, "PUT")
    patch = partialmethod(request, "PATCH")
    delete = partialmethod(request, "DELETE")

    def entries(self, path, **params):
        """Every entry of a list, from all its pages."""
        found, params = [], {"limit": 200, **params}
        while True:
            page = self.get(path, params=params)
            assert page.status_code == 200, page.text
            found += page.json()["entries"]
            if not (cursor := page.json()["next"]):
                return found
            params["cursor"] = cursor


class Platform:
    """What both topologies offer.

    Processes are named as in docker-compose.yml: `redis`, `replay` (its gunicorn),
    `replay-worker`, and so on.
    """

    url = "http://127.0.0.1:0"  # Until it has started.
    admin: Caller
    volumes = ""  # A folder that goes when the platform does.
    environment: dict  # What an operator's command needs to reach this platform's databases.

    @property
    def anonymous(self):
        return Caller(self.url)

    def sign_up(self, bot=False, country=None, *, username=None):
        form = {
            "username": username or f"p{secrets.token_hex(6)}",
            "password": secrets.token_urlsafe(16),
            "bot": bot,
            **({"country": country} if country else {}),
        }
        answer = self.anonymous.post("/accounts", json=form)
        assert answer.status_code == 201, answer.text
        account = answer.json()
        return Caller(
            self.url,
            account["token"],
            id=account["id"],
            username=account["username"],
            password=form["password"],
        )

    def command(self, *arguments, caller=None, **options):
        """Run `stackproof ARGUMENTS` against this platform, logged in as `caller` if given."""
        login = {"STACKPROOF_TOKEN": caller.token} if caller else {}
        return subprocess.run(
            [STACKPROOF, *map(str, arguments)],
            env=self.environment | {"STACKPROOF_URL": self.url} | login,
            capture_output=True,
            text=True,
            **options,
        )

    @contextmanager
    def paused(self, name):
        """Freeze a process. With `game-logic-worker` frozen, runs stay pending."""
        processes = self.processes(name)
        signal_all(processes, signal.SIGSTOP)
        try:
            yield
        finally:
            signal_all(processes, signal.SIGCONT)

    def select(self, service, query):
        """The rows of a query on a service's database."""
        database = sa.create_engine(self.database_url(service), poolclass=sa.NullPool)
        with database.connect() as connection:
            return connection.execute(sa.text(query)).all()

    def is_healthy(self):
        with suppress(requests.RequestException):
            return self.anonymous.get("/health").json().get("status") == "ok"
        return False

    def _admin_with(self, token):
        me = Caller(self.url, token).get("/accounts/me")
        assert me.status_code == 200, me.text
        return Caller(self.url, token, id=me.json()["id"], username=me.json()["username"])

    @cached_property
    def _guard(self):
        return Guard(self.volumes)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Stop for good."""
        self.stop()
        self._guard.dismiss()


class LocalPlatform(Platform):
    """`stackproof up`, with its data in `folder/data`. Starting it again keeps data and port."""

    program = STACKPROOF

    def __init__(self, folder, *arguments, **settings):
        self.data = folder / "data"
        self.environment = environment_with(**{"rate_limits": "off", "data": self.data, **settings})
        self.process = None
        self.port = 0
        self._arguments = arguments
        self._log = folder / "up.log"
        folder.mkdir(parents=True, exist_ok=True)

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [
                    self.program,
                    "up",
                    "--data",
                    self.data,
                    "--port",
                    str(self.port),
                    *self._arguments,
                ],
                cwd=self.data.parent,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._guard.watch(self.process)
        wait_until(lambda: "Ctrl-C" in self.log() or self.process.poll() is not None, timeout=180)
        assert self.process.poll() is None, f"`stackproof up` did not start:\n{self.log()}"
        self.url = self._state()["url"]
        self.redis_url = self._state()["redis_url"]
        self.port = int(self.url.rpartition(":")[2])
        self.admin = self._admin_with((self.data / "admin-token").read_text().strip())

    def stop(self):
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(60)
            finally:
                self.process.kill()

    def restart(self):
        self.stop()
        self.start()

    def kill(self, name):
        """SIGKILL a child, and return once `up` has started another."""
        victim = self._pid(name)
        os.kill(victim, signal.SIGKILL)
        wait_until(lambda: self._pid(name) != victim)

    def names(self):
        return list(self._state()["children"])

    def processes(self, name=None):
        return family_of(self._pid(name) if name else self.process.pid)

    def database_url(self, service):
        return f"sqlite:///{quote(str(self.data / service))}.db"

    def log(self):
        return self._log.read_text(errors="replace")

    def _pid(self, name):
        if name in ("account", "game-logic", "replay", "scoring", "web"):
            name = "gunicorn"
        return wait_until(lambda: self._state()["children"].get(name))

    def _state(self):
        return json.loads((self.data / "up.json").read_text())
