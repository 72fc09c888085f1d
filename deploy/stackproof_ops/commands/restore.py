import os
from collections import Counter
from pathlib import Path

import click

from stackproof_ops.data_folder import DataFolder
from stackproof_ops.options import data_option, plain_errors
from stackproof_ops.services import STORING_SERVICES, lift_timeouts, load_database

NO_REDIS = f"unix://{os.devnull}"  # A platform that is stopped may have none.
CARRIED = {
    "bans": "bans",
    "deletions": "deleted accounts",
    "tokens": "ended tokens",
    "roles": "lost roles",
    "passwords": "changed passwords",
    "webhooks": "disabled webhooks",
}


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@data_option
@click.option(
    "--copy-to",
    type=click.Path(path_type=Path),
    help="A new folder for the copy of what is replaced. By default it is made beside BACKUP.",
)
@click.option(
    "--keep-tokens",
    is_flag=True,
    help="For a move to new databases, when nothing has happened since the backup.",
)
@click.option("--yes", is_flag=True, help="Do not ask before replacing what the databases hold.")
def command(backup: Path, data: Path, copy_to: Path | None, keep_tokens: bool, yes: bool) -> None:
    """Replace what the databases hold with the folder BACKUP.

    The platform may be running or stopped, and the databases new. What is replaced is copied
    first. Bans, deletions and revocations since the backup stay in force; all else since is lost.
    If a restore is cut short, run it again.
    """
    folder = DataFolder(data)
    up = folder.running()
    os.environ["STACKPROOF_DATA"] = str(data)
    os.environ["STACKPROOF_LOG_LEVEL"] = "error"
    redis_url = up.redis_url if up else os.environ.get("STACKPROOF_REDIS_URL")
    os.environ["STACKPROOF_REDIS_URL"] = redis_url or NO_REDIS
    from stackproof_ops import backups, replaced_data, restoring
    from stackproof_service.clock import rfc3339
    from stackproof_service.logs import operations, start_logging

    with plain_errors():
        lift_timeouts()
        began_at = backups.check_backup(backup)
        databases = [load_database(name) for name in STORING_SERVICES]
        uses_folder = bool(up) or any(database.is_sqlite for database in databases)
        if uses_folder and not up:
            folder.claim()
        start_logging()
        has_own_secret = uses_folder and not os.environ.get("STACKPROOF_SECRETS")

        with restoring.staged(backup, began_at) as staged:
            present = replaced_data.survey()
            if present.holds_anything:
                losses = restoring.count_losses(staged, present.readable)
                places = "".join(f"\n  {database.url}" for database in databases)
                click.echo(f"This replaces everything in{places}")
                click.echo(f"What came after {rfc3339(began_at)} will be lost{_listed(losses)}.")
                if not yes:
                    click.confirm("Go on?", abort=True)
                copy_to = copy_to or backups.dated(backup.resolve().parent, "before-restore")
                keys_from = folder.path if has_own_secret else None
                replaced_data.keep_copy(present, copy_to, keys_from=keys_from, is_running=bool(up))
                click.echo(f"What is replaced is kept in {copy_to}")
            try:
                carried = restoring.restore(staged, keep_tokens=keep_tokens)
            except BaseException as error:
                operations.error(
                    "restore cut short", backup=str(backup), error=type(error).__name__
                )
                click.echo("The restore is only partly done. Run it again.", err=True)
                raise

        ends_all_tokens = carried.is_blind and not keep_tokens
        operations.info("restored", backup=str(backup), blind=carried.is_blind, **carried.counts)
        click.echo(f"Restored {backup}")
        _tell_of_safety(carried.counts, ends_all_tokens=ends_all_tokens)
        if ends_all_tokens:
            _forget_admin_token(folder, is_running=bool(up))
        elif carried.is_blind:
            _bring_keys(backup, folder if has_own_secret else None, is_running=bool(up))


def _listed(counts: dict[str, int]) -> str:
    return f" ({', '.join(f'{name}: {n:,}' for name, n in counts.items())})" if counts else ""


def _tell_of_safety(counts: Counter[str], *, ends_all_tokens: bool) -> None:
    if ends_all_tokens:
        click.echo(
            "The replaced data cannot tell what has happened since the backup. So every token has "
            "ended and everyone must log in again, and any ban or deletion since is undone: make "
            "those again."
        )
    elif counts.total():
        named = {words: counts[name] for name, words in CARRIED.items() if counts[name]}
        click.echo(f"What was done for safety since the backup still holds{_listed(named)}.")


def _forget_admin_token(folder: DataFolder, *, is_running: bool) -> None:
    folder.admin_token.unlink(missing_ok=True)  # The next start of `up` writes another.
    if is_running:
        click.echo("Restart `stackproof up` for a new admin-token.")


def _bring_keys(backup: Path, folder: DataFolder | None, *, is_running: bool) -> None:
    from stackproof_ops.backups import copy_keys

    if not (backup / "secret").exists():
        return
    secret = (backup / "secret").read_text().strip()
    if folder:
        if is_running and secret != folder.secret():
            click.echo("It has another secret: restart `stackproof up` to use its tokens.")
        copy_keys(backup, folder.path)
    elif secret not in os.environ.get("STACKPROOF_SECRETS", ""):
        click.echo(f"To keep its tokens valid, add {backup}/secret to STACKPROOF_SECRETS.")
