import click

from stackproof_ops.options import plain_errors
from stackproof_ops.services import STORING_SERVICES, load_database


@click.command()
@click.argument("services", nargs=-1, type=click.Choice(STORING_SERVICES))
def command(services: tuple[str, ...]) -> None:
    """Bring the databases' tables up to date, for production.

    All three unless some are named. It is safe to repeat, and to run on several hosts at once.
    """
    with plain_errors():
        for name in services or STORING_SERVICES:
            load_database(name).migrate()
            click.echo(f"{name}: up to date")
