import os
from pathlib import Path

import click

from stackproof_ops.data_folder import DataFolder
from stackproof_ops.options import data_option, plain_errors
from stackproof_ops.services import STORING_SERVICES, load_database


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@data_option
@click.option("--yes", is_flag=True, help="Do not ask before replacing what the databases hold.")
def command(backup: Path, data: Path, yes: bool) -> None:
    """Replace what the databases hold with the folder BACKUP.

    The platform may be running or stopped, and the databases new. Whatever happened after the
    backup is lost. If a restore is cut short, run it again.
    """
    os.environ["STACKPROOF_DATA"] = str(data)
    from stackproof_ops import backups
    from stackproof_ops.copying import schema_revision
    from stackproof_ops.draining import Queues

    with plain_errors():
        began_at = backups.check_backup(backup)
        databases = [load_database(name) for name in STORING_SERVICES]
        folder = DataFolder(data)
        up = folder.running()
        uses_folder = bool(up) or any(database.is_sqlite for database in databases)
        if uses_folder and not up:
            folder.claim()
        if not yes and any(map(schema_revision, databases)):
            places = "".join(f"\n  {database.url}" for database in databases)
            click.confirm(f"This replaces everything in{places}\nGo on?", abort=True)

        redis_url = up.redis_url if up else os.environ.get("STACKPROOF_REDIS_URL")
        backups.restore(backup, began_at, Queues(redis_url))
        click.echo(f"Restored {backup}")

        if not (backup / "secret").exists():
            return
        secret = (backup / "secret").read_text().strip()
        secrets = os.environ.get("STACKPROOF_SECRETS", "")
        if uses_folder and not secrets:
            if up and secret != folder.secret():
                click.echo("It has another secret: restart `stackproof up` to use its tokens.")
            backups.copy_keys(backup, folder.path)
        elif secret not in secrets:
            click.echo(f"To keep its tokens valid, add {backup}/secret to STACKPROOF_SECRETS.")
