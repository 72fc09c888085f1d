"""`stackproof logout`"""

import click

from stackproof.cli import logins
from stackproof.cli.connecting import url_option
from stackproof.cli.failures import TRY_LATER, Failure, clear_failures
from stackproof.cli.printing import say


@click.command("logout")
@click.option("--forget", is_flag=True, help="Only forget the token: do not ask the server.")
@url_option
@clear_failures()
def command(forget: bool, url: str | None) -> None:
    """Revoke the remembered token, and forget it.

    One that came from `login --token-stdin` is forgotten but stays valid.
    """
    from stackproof.client import server_url

    login = logins.find(url and server_url(url))
    if login is None:
        say("You are not logged in.", err=True)
        return
    if not (forget or login.pasted):
        _revoke(login)
    logins.forget(login.url)
    say(f"Logged {login.username} out of {login.url}.", err=True)


def _revoke(login: logins.Login) -> None:
    from stackproof.client import Client, ClientError

    try:
        with Client(login.url, login.token) as client:
            client.log_out()
    except ClientError as error:
        if error.code != "unauthorized":  # Then it is revoked already.
            advice = "the token is still valid; to drop it anyway, add --forget"
            raise Failure(f"{error}; {advice}", TRY_LATER) from error
