import click

from stackproof_ops.options import plain_errors


@click.command()
def command() -> None:
    """Print a new token of the first admin, for production.

    The account is created if need be. `stackproof up` does this by itself.
    """
    from stackproof_account.bootstrap import create_admin
    from stackproof_service.logs import start_logging

    with plain_errors():
        start_logging()  # Or the log would join the token on standard output.
        click.echo(create_admin())
