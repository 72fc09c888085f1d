"""`stackproof login`"""

import sys
from typing import TYPE_CHECKING

import click

from stackproof.cli import logins
from stackproof.cli.connecting import connect, url_option
from stackproof.cli.credentials import show_recovery_codes
from stackproof.cli.failures import Failure, clear_failures
from stackproof.cli.printing import say

if TYPE_CHECKING:
    from stackproof.client import Client


@click.command("login")
@click.argument("username", required=False)
@click.option("--sign-up", is_flag=True, help="Make the account first.")
@click.option("--bot", is_flag=True, help="With --sign-up: join the bot division, for good.")
@click.option("--country", metavar="CODE", help="With --sign-up: two letters, such as NZ.")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")
@click.option("--token-stdin", is_flag=True, help="Remember a token read from standard input.")
@click.option("--print-token", is_flag=True, help="Also print the token, for other programs.")
@url_option
@clear_failures()
def command(
    username: str | None,
    sign_up: bool,
    bot: bool,
    country: str | None,
    password_stdin: bool,
    token_stdin: bool,
    print_token: bool,
    url: str | None,
) -> None:
    """Log in or sign up, and remember the token.

    It is kept in a file that only you can read, and is only ever sent to this server.
    """
    if (bot or country) and not sign_up:
        raise click.UsageError("--bot and --country go with --sign-up")
    if token_stdin and (username or sign_up or password_stdin):
        raise click.UsageError("--token-stdin takes no name, no password and no --sign-up")
    if password_stdin and not username:
        raise click.UsageError("--password-stdin needs a USERNAME")
    with connect(url) as client:
        client.token = None
        if token_stdin:
            token = client.token = _read_line("token").strip()
        else:
            username = username or click.prompt(f"Username on {client.url}", err=True)
            password = _read_line("password") if password_stdin else _ask_password(twice=sign_up)
            if sign_up:
                token = client.sign_up(username, password, bot=bot, country=country)
            else:
                token = client.log_in(username, password)
        _remember(client, token, pasted=token_stdin)
        show_recovery_codes(client.recovery_codes, err=True)
    if print_token:
        say(token)


def _remember(client: "Client", token: str, *, pasted: bool) -> None:
    from stackproof.client import ApiError

    try:
        account = client.me()
        username = account["username"]
        if account["banned"]:
            say(f"This account is banned: {account['ban_reason']}", err=True)
    except ApiError as error:
        if error.code != "forbidden":
            raise
        username = "a play token's owner"  # Such a token may not even ask whose it is.
    logins.remember(logins.Login(client.url, username, token, pasted))
    say(f"Logged in to {client.url} as {username}.", err=True)


def _ask_password(*, twice: bool) -> str:
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=twice, err=True))


def _read_line(what: str) -> str:
    from stackproof.runs import read_text

    data = sys.stdin.buffer.read()
    line = read_text(data).split("\n")[0].removesuffix("\r") if data.strip() else ""
    if not line:
        raise Failure(f"standard input holds no {what}")
    return line
