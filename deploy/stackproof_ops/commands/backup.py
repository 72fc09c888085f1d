import os
from pathlib import Path

import click

from stackproof_ops.options import data_option, plain_errors


@click.command()
@click.argument("destination", type=click.Path(path_type=Path))
@data_option
def command(destination: Path, data: Path) -> None:
    """Copy every database into the new folder DESTINATION.

    The platform may go on running. A backup of SQLite restores into PostgreSQL, and the reverse.
    """
    os.environ["STACKPROOF_DATA"] = str(data)
    from stackproof_ops.backups import back_up

    with plain_errors():
        back_up(destination, keys_from=None if os.environ.get("STACKPROOF_SECRETS") else data)
    click.echo(f"Backed up to {destination}")
