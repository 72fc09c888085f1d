"""Backups: a folder with a SQLite file for each service, whichever database they came from.

Three databases cannot be read at one instant, so a backup reads
them against the flow of messages: whatever scoring knows, replay knows, and whoever replay knows,
account knows.
"""

import hashlib
import json
import os
import shutil
import tempfile
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

import click

from stackproof_ops.copying import replace_rows, schema_revision, sqlite_twin
from stackproof_ops.data_folder import write_private
from stackproof_ops.services import STORING_SERVICES, load_database
from stackproof_replay.health import note_backup
from stackproof_service.clock import now_ms, rfc3339
from stackproof_service.logs import operations
from stackproof_service.storage.database import Database
from stackproof_service.storage.outages import OUTAGES

MANIFEST = "backup.json"
KEY_FILES = ("secret", "admin-token")


def back_up(destination: Path, *, keys_from: Path | None) -> None:
    """Write a backup, which appears at `destination` only once it is whole and on disk."""
    if destination.exists():
        raise click.ClickException(f"{destination} exists. Name a folder that does not.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=f".{destination.name}.", dir=destination.parent))
    try:
        began_at = now_ms()
        for name in reversed(STORING_SERVICES):
            snapshot(load_database(name), draft / f"{name}.db")
        if keys_from:
            copy_keys(keys_from, draft)
        files = {file.name: _seal(file) for file in sorted(draft.iterdir())}
        manifest = {"stackproof": version("stackproof"), "began_at": began_at, "sha256": files}
        write_private(draft / MANIFEST, json.dumps(manifest, indent=2) + "\n")
        draft.rename(destination)
        _sync(destination)
        _sync(destination.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_backup(backup: Path) -> int:
    """When the backup began, provided that it is whole."""
    try:
        manifest = json.loads((backup / MANIFEST).read_bytes())
        began_at, sums = int(manifest["began_at"]), dict(manifest["sha256"])
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise click.ClickException(
            f"{backup} has no readable {MANIFEST}, so `stackproof backup` did not write it."
        ) from error
    for name in sorted({f"{service}.db" for service in STORING_SERVICES} | sums.keys()):
        if not (backup / name).is_file() or _sha256(backup / name) != sums.get(name):
            raise click.ClickException(f"{backup / name} is missing or damaged.")
    return began_at


def dated(folder: Path, name: str) -> Path:
    return folder / f"{name}-{rfc3339(now_ms()).replace(':', '')}"


def note_made(backup: Path) -> None:
    """For the log and the admins' health page. The backup is good even if that fails."""
    operations.info("backed up", backup=str(backup))
    with suppress(*OUTAGES):
        note_backup()


def copy_keys(source: Path, target: Path) -> None:
    for name in KEY_FILES:
        if (source / name).exists():
            write_private(target / name, (source / name).read_text())


def snapshot(database: Database, file: Path) -> None:
    if database.is_sqlite:
        if not Path(database.url.database or "").exists():
            raise click.ClickException(f"There is no {database.url.database} to back up.")
        with database.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    with closing(sqlite_twin(database, file)) as twin:
        twin.migrate()
        if schema_revision(database) != schema_revision(twin):
            raise click.ClickException(
                f"The {database.service} database is not at this version's schema. Back it up "
                "with the version that runs it, or run `stackproof migrate` first."
            )
        with twin.write() as session:
            replace_rows(database, twin, session)
    Path(f"{file}-lock").unlink()


def _seal(file: Path) -> str:
    file.chmod(0o600)
    _sync(file)
    return _sha256(file)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
