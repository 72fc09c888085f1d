import gc
from pathlib import Path

import click

from stackproof_ops.options import data_option, plain_errors


@click.command()
@data_option
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    envvar="STACKPROOF_HOST",
    help="The address to listen on; 0.0.0.0 lets in every network that this machine is on.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    envvar="STACKPROOF_PORT",
    help="The port; 0 picks a free one.",
)
@click.option("--demo", is_flag=True, help="If the boards are empty, let a bot submit three runs.")
@click.option(
    "--backup-every",
    type=click.FloatRange(0, 24 * 366, min_open=True),
    metavar="HOURS",
    envvar="STACKPROOF_BACKUP_EVERY",
    help="Make a backup this often. By default there are none.",
)
@click.option(
    "--keep-backups",
    type=click.IntRange(1),
    default=7,
    show_default=True,
    envvar="STACKPROOF_KEEP_BACKUPS",
    help="How many of those to keep.",
)
@click.option(
    "--backup-folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="STACKPROOF_BACKUP_FOLDER",
    help="Where to keep them; by default DATA/backups. Another disk is safer.",
)
def command(
    data: Path,
    host: str,
    port: int,
    demo: bool,
    backup_every: float | None,
    keep_backups: int,
    backup_folder: Path | None,
) -> None:
    """Run the whole platform on this machine.

    Starts Redis, gunicorn and a worker for each service, restarts any that dies, and stops them
    all on Ctrl-C. To act as the admin, use the token in DATA/admin-token.
    """
    gc.disable()  # Until the imports are done, which collections only slow down.
    from stackproof_ops.local import run_platform
    from stackproof_ops.scheduled_backups import Schedule

    folder = backup_folder or data / "backups"
    backups = Schedule(folder, backup_every, keep_backups) if backup_every else None
    with plain_errors():
        run_platform(data, host, port, demo=demo, backups=backups)
