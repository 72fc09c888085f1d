import os
from pathlib import Path

import click

from stackproof_ops.options import data_option, plain_errors
from stackproof_ops.services import lift_timeouts


@click.command()
@click.argument("destination", type=click.Path(path_type=Path))
@data_option
def command(destination: Path, data: Path) -> None:
    """Copy every database into the new folder DESTINATION.

    The platform may go on running. A backup of SQLite restores into PostgreSQL, and the reverse.
    """
    os.environ["STACKPROOF_DATA"] = str(data)
    from stackproof_ops.backups import back_up, note_made
    from stackproof_service.logs import start_logging

    with plain_errors():
        lift_timeouts()
        back_up(destination, keys_from=None if os.environ.get("STACKPROOF_SECRETS") else data)
        start_logging()
        note_made(destination)
    click.echo(f"Backed up to {destination}")
