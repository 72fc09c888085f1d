"""`stackproof up`: the whole platform under one supervising process."""

import gc
import json
import os
import socket
import sqlite3
import time
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from importlib.metadata import version
from pathlib import Path

import click

from stackproof.engine import is_compiled
from stackproof_account.bootstrap import admin_link, create_admin, needs_first_admin
from stackproof_ops import api_readers, listening
from stackproof_ops.data_folder import DataFolder, Running, write_private
from stackproof_ops.private_redis import PrivateRedis
from stackproof_ops.programs import ProgramUnavailable, find_program
from stackproof_ops.scheduled_backups import Schedule
from stackproof_ops.server import run_server
from stackproof_ops.services import (
    SERVICES,
    STORING_SERVICES,
    lift_timeouts,
    load_app,
    load_database,
    load_service,
    load_web_app,
)
from stackproof_ops.supervisor import Supervisor
from stackproof_replay.models import signed_in
from stackproof_service.logs import log, operations, start_logging
from stackproof_service.messaging.worker import run_worker
from stackproof_service.settings import settings

START_SECONDS = 120.0
DEATHS_BEFORE_GIVING_UP = 5
WORKERS = {f"{name}-worker": name for name in SERVICES}


class _StopRequested(Exception):
    """Ctrl-C came while the platform was still starting."""


def run_platform(data: Path, host: str, port: int, *, demo: bool, backups: Schedule | None) -> None:
    """Start everything, keep it running until SIGINT or SIGTERM, and stop it."""
    folder = DataFolder(data)
    folder.claim()
    listener = listening.listen(host, port)
    url = listening.own_url(listener)
    try:
        redis = PrivateRedis(find_program("redis-server", package="redis-server", say=say))
    except ProgramUnavailable as error:
        raise click.ClickException(str(error)) from error

    keys_from = None if os.environ.get("STACKPROOF_SECRETS") else folder.path
    supervisor = Supervisor(
        scratch=redis.folder,
        say=_report_death,
        on_change=lambda pids: folder.publish(Running(os.getpid(), url, redis.url, pids)),
    )
    try:
        first, *others = listening.players_urls(listener)
        _configure(folder, redis, first)
        supervisor.start("redis", redis.run)
        _wait(supervisor, redis.is_listening, "Redis", redis.last_words)
        setup_path = _start_services(supervisor, folder, listener)
        _wait(supervisor, partial(_is_healthy, url), "The platform")
        engine = "compiled" if is_compiled() else "pure Python"
        operations.info("started", version=version("stackproof"), url=first, engine=engine)
        say(f"stackproof is running at {first}")
        for other in others:
            say(f"  Also at      {other}")
        say(f"  API          {first}/api")
        say(f"  Data         {folder.path}")
        say(f"  Admin token  {folder.admin_token}")
        if setup_path:
            say(f"  First admin  {first}{setup_path}")
            say("               Open it to make your own account an admin. It works once.")
        say("Press Ctrl-C to stop it.")
        if demo:
            supervisor.start("demo", partial(_play_demo, url), once=True)
        while not supervisor.stop_requests:
            if backups and not supervisor.is_running("backup") and backups.take_turn():
                supervisor.start("backup", partial(_back_up, backups, keys_from), once=True)
            supervisor.watch(min(60, backups.hours * 3600) if backups else 60)
    except _StopRequested:
        pass
    finally:
        listener.close()
        supervisor.stop(["demo", "backup", "gunicorn"], grace_seconds=5)
        supervisor.stop(WORKERS, grace_seconds=10)
        supervisor.stop(["redis"], grace_seconds=2)
        supervisor.close()
        folder.withdraw()
    _fold_in_logs(folder)
    operations.info("stopped")
    say("Stopped.")


def say(text: str) -> None:
    with suppress(OSError):  # A closed terminal or a full disk must not end the supervising.
        click.echo(text)


def _report_death(text: str) -> None:
    with suppress(OSError):
        log.error(text)


def _back_up(schedule: Schedule, keys_from: Path | None) -> None:
    lift_timeouts()
    try:
        schedule.back_up(keys_from=keys_from)
    except Exception:
        log.exception("backup failed")


def _configure(folder: DataFolder, redis: PrivateRedis, players_url: str) -> None:
    os.environ["STACKPROOF_LISTENING_URL"] = players_url
    os.environ["STACKPROOF_DATA"] = str(folder.path)
    os.environ["STACKPROOF_REDIS_URL"] = redis.url
    os.environ["STACKPROOF_SECRETS"] = os.environ.get("STACKPROOF_SECRETS") or folder.secret()
    os.environ.setdefault("STACKPROOF_LOG_LEVEL", "warning")
    settings().check()
    start_logging()


def _start_services(
    supervisor: Supervisor, folder: DataFolder, listener: socket.socket
) -> str | None:
    """Returns the path of the first admin's link, while the platform needs one."""
    services = {name: load_service(name) for name in SERVICES}
    databases = [load_database(name) for name in STORING_SERVICES]
    for database in databases:
        database.migrate()
    setup_path = admin_link().path if needs_first_admin() else None
    apps = {name: load_app(name) for name in SERVICES}
    apps["web"] = load_web_app(api_readers.in_this_process(apps))
    # In production, nginx keeps this route from the public.
    views = apps["replay"].view_functions
    views["metrics"] = signed_in(role="admin")(views["metrics"])
    for database in databases:
        database.close()  # A connection must not cross a fork.
    gc.freeze()  # A collection writes to every object it visits, which would unshare their pages.
    gc.enable()

    def work(name: str) -> None:
        listener.close()
        # Four workers' start and stop messages would make those of `up` hard to find.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        run_worker(services[name])

    def serve() -> None:
        run_server(apps, name="stackproof", bind=f"fd://{listener.detach()}", grace_seconds=3)

    if not folder.admin_token.exists():
        _write_admin_token(supervisor, folder.admin_token)
    for child, name in WORKERS.items():
        supervisor.start(child, partial(work, name))
    supervisor.start("gunicorn", serve)
    return setup_path


def _write_admin_token(supervisor: Supervisor, file: Path) -> None:
    # In a child, so that this process never holds a connection to Redis for forks to inherit.
    supervisor.start("admin", lambda: write_private(file, create_admin() + "\n"), once=True)
    _wait(supervisor, lambda: not supervisor.is_running("admin"), "The admin's account")
    if not file.exists():
        raise click.ClickException(f"The admin's token could not be written to {file}.")


def _fold_in_logs(folder: DataFolder) -> None:
    """The last connection to close empties a write-ahead log, so that the .db alone is whole."""
    for name in STORING_SERVICES:
        if (folder.path / f"{name}.db-wal").exists():
            with (
                suppress(sqlite3.Error),
                closing(sqlite3.connect(folder.path / f"{name}.db")) as db,
            ):
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _wait(
    supervisor: Supervisor,
    is_ready: Callable[[], bool],
    what: str,
    explain: Callable[[], str] = str,
) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not supervisor.stop_requests:
        if is_ready():
            return
        if len(supervisor.deaths) >= DEATHS_BEFORE_GIVING_UP:
            raise click.ClickException(
                f"{what} did not start: {supervisor.deaths[-1]}.\n{explain()}".strip()
            )
        if time.monotonic() > deadline:
            raise click.ClickException(f"{what} was not ready after {START_SECONDS:.0f} seconds.")
        supervisor.watch(0.05)
    raise _StopRequested


def _is_healthy(url: str) -> bool:
    connection = HTTPConnection(url.removeprefix("http://"), timeout=2)
    try:
        connection.request("GET", "/api/v1/health")
        return bool(json.load(connection.getresponse()).get("status") == "ok")
    except (OSError, HTTPException, ValueError):
        return False
    finally:
        connection.close()


def _play_demo(url: str) -> None:
    from stackproof_ops.demo import play_demo

    play_demo(url, say)
