import gc
from dataclasses import replace
from pathlib import Path

import click

from stackproof_ops.options import plain_errors
from stackproof_ops.services import SERVICES, load_service


@click.command()
@click.argument("service", type=click.Choice(SERVICES))
@click.option(
    "--heartbeat",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to touch about once a second, for a liveness probe.",
)
def command(service: str, heartbeat: Path | None) -> None:
    """Run one worker on a service's queue, for production.

    Start as many as you need, on any hosts. On SIGTERM it finishes its task, then stops.
    """
    from stackproof_service.messaging.worker import run_worker

    with plain_errors():
        loaded = load_service(service)
        if loaded.database:
            _ = loaded.database.engine  # Connects to nothing, but a wrong URL is refused here.
        if heartbeat:
            loaded = replace(loaded, periodic_jobs=[heartbeat.touch, *loaded.periodic_jobs])
        gc.freeze()
        run_worker(loaded)
