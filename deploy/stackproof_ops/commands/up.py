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
def command(data: Path, host: str, port: int, demo: bool) -> None:
    """Run the whole platform on this machine.

    Starts Redis, gunicorn and a worker for each service, restarts any that dies, and stops them
    all on Ctrl-C. To act as the admin, use the token in DATA/admin-token.
    """
    gc.disable()  # Until the imports are done, which collections only slow down.
    from stackproof_ops.local import run_platform

    with plain_errors():
        run_platform(data, host, port, demo=demo)
