"""The data that a restore is about to replace: what of it can be read, and a copy of it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import click
import sqlalchemy as sa

from stackproof_ops import backups
from stackproof_ops.copying import schema_revision
from stackproof_ops.services import STORING_SERVICES, load_database


@dataclass(frozen=True)
class Present:
    """Services by the state of their database. One that has no tables is in neither list."""

    readable: list[str]
    damaged: list[str]

    @property
    def holds_anything(self) -> bool:
        return bool(self.readable or self.damaged)


def survey() -> Present:
    present = Present([], [])
    for name in STORING_SERVICES:
        if _is_damaged(name):
            present.damaged.append(name)
        elif schema_revision(load_database(name)):
            present.readable.append(name)
    return present


def keep_copy(
    present: Present, destination: Path, *, keys_from: Path | None, is_running: bool
) -> None:
    """A backup, if all can be read. Otherwise the files as they are; damaged ones are moved."""
    if present.damaged and is_running:
        raise click.ClickException("A database is damaged. Stop `stackproof up`, then restore.")
    is_whole = len(present.readable) == len(STORING_SERVICES)
    if not is_whole:
        destination.mkdir(mode=0o700, parents=True)
    for name in present.readable:
        if not (database := load_database(name)).is_sqlite:
            database.migrate()  # PostgreSQL is copied row by row, by this version's tables.
        if not is_whole:
            backups.snapshot(database, destination / f"{name}.db")
    if is_whole:
        backups.back_up(destination, keys_from=keys_from)
    for name in present.damaged:
        database = load_database(name)
        path = database.url.database
        database.close()
        for file in (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")):
            if file.exists():
                shutil.move(file, destination)


def _is_damaged(name: str) -> bool:
    database = load_database(name)
    if not database.is_sqlite:
        return False
    try:
        return database.peek(sa.text("PRAGMA quick_check(1)"))[0][0] != "ok"  # type: ignore[no-any-return]
    except sa.exc.OperationalError:  # Such as a locked file or a full disk.
        raise
    except sa.exc.DatabaseError:
        return True
