import click

from stackproof_ops.options import plain_errors


@click.command()
@click.option(
    "--link", is_flag=True, help="Print a one-time link that makes your own account an admin."
)
def command(link: bool) -> None:
    """Print a new token of the first admin, for production.

    The account is created if need be. `stackproof up` does this by itself.
    """
    from stackproof_account.bootstrap import admin_link, create_admin
    from stackproof_service.logs import start_logging

    with plain_errors():
        start_logging()  # Or the log would join the token on standard output.
        if link:
            click.echo("Open this path on your server within 24 hours:", err=True)
        click.echo(admin_link().path if link else create_admin())
