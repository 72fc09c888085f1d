"""Which server a command talks to, and as whom."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from stackproof.cli import logins
from stackproof.cli.failures import clear_failures

if TYPE_CHECKING:
    from stackproof.client import Client

url_option = click.option(
    "--url",
    metavar="URL",
    envvar="STACKPROOF_URL",
    show_envvar=True,
    help="The server. Default: that of the last log-in, or else http://127.0.0.1:8000.",
)
token_option = click.option(
    "--token",
    metavar="TOKEN",
    envvar="STACKPROOF_TOKEN",
    show_envvar=True,
    help="Default: the one that `stackproof login` remembers for that server.",
)


def connect(url: str | None, token: str | None = None) -> "Client":
    """A remembered token goes only to its own server; a given one is never sent to a guess."""
    from stackproof.client import DEFAULT_URL, Client, server_url

    url = server_url(url) if url else None
    if not token and (login := logins.find(url)):
        return Client(login.url, login.token)
    return Client(url or DEFAULT_URL, token)


def with_client(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command --url and --token, a `client` argument made from them, and clear failures."""

    @url_option
    @token_option
    @wraps(function)
    def connected(*args: Any, url: str | None, token: str | None, **options: Any) -> None:
        with clear_failures(), connect(url, token) as client:
            function(*args, client=client, **options)

    return connected
