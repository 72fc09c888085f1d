"""`stackproof account`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli import exporting, logins
from stackproof.cli.connecting import with_client
from stackproof.cli.credentials import ask_secret, show_recovery_codes
from stackproof.cli.printing import plain, print_json, print_table, say

if TYPE_CHECKING:
    from stackproof.client import Client

ROLES: Final = ("admin", "moderator", "organiser")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
reason_option = click.option("--reason", help="Why, for the moderation log.")


@click.group("account")
def command() -> None:
    """Your account, tokens and data; for admins, roles, recovery links and password resets."""


@command.command()
@click.argument("username", required=False)
@json_option
@with_client
def show(client: "Client", username: str | None, as_json: bool) -> None:
    """Show your account. A moderator can name another."""
    account = client.request("GET", "/accounts/me" if username is None else _player(username))
    if as_json:
        print_json(account)
    else:
        say(_summary(account))


@command.command()
@click.option("--username", help="A new name. The old one stays yours, and its links still work.")
@click.option("--country", metavar="CODE", help='Two letters, such as NZ, or "none".')
@with_client
def change(client: "Client", username: str | None, country: str | None) -> None:
    """Change your name or your country."""
    changes: dict[str, str | None] = {} if username is None else {"username": username}
    if country is not None:
        changes["country"] = None if country.lower() == "none" else country
    if not changes:
        raise click.UsageError("give --username, --country or both")
    say(_summary(client.request("PATCH", "/accounts/me", json=changes, repeatable=True)))


@command.command()
@with_client
def password(client: "Client") -> None:
    """Change your password, which ends your other log-ins.

    When standard input is not a terminal, it holds two lines: the current password, then the new.
    """
    current = ask_secret("Current password")
    body = {"current_password": current, "password": ask_secret("New password", twice=True)}
    client.request("PUT", "/accounts/me/password", json=body)
    say("Your password is changed, and your other log-ins have ended.")


@command.command("recovery-codes")
@with_client
def recovery_codes(client: "Client") -> None:
    """Print a new set of recovery codes. The earlier ones stop working.

    It asks for your password; when standard input is not a terminal, it reads it from there.
    """
    show_recovery_codes(client.new_recovery_codes(ask_secret("Password")))


@command.command()
@click.argument("username")
@with_client
def recover(client: "Client", username: str) -> None:
    """Replace a forgotten password, with a recovery code or an admin's link, and log in.

    When standard input is not a terminal, it holds two lines: the code or link, then the password.
    """
    code = ask_secret("Recovery code or link").rpartition("code=")[2]
    client.token = None
    token = client.recover(username, code, ask_secret("New password", twice=True))
    logins.remember(logins.Login(client.url, client.me()["username"], token, pasted=False))
    say("Your password is changed, and all of your earlier tokens have ended.", err=True)
    show_recovery_codes(client.recovery_codes)


@command.command()
@json_option
@with_client
def tokens(client: "Client", as_json: bool) -> None:
    """List your log-ins and play tokens."""
    entries = list(client.entries("/tokens"))
    if as_json:
        print_json({"entries": entries})
        return
    rows = (
        (it["id"], it["scope"], it["created_at"], it["name"] + " (this one)" * it["current"])
        for it in entries
    )
    print_table(("Id", "Scope", "Made", "Name"), rows)


@command.command("create-token")
@click.argument("name")
@with_client
def create_token(client: "Client", name: str) -> None:
    """Print a new token that can only play."""
    made = client.request("POST", "/tokens", json={"name": name, "scope": "play"})
    say(f"Token {made['id']} is shown this once:", err=True)
    say(made["token"])


@command.command("revoke-token")
@click.argument("token_id")
@with_client
def revoke_token(client: "Client", token_id: str) -> None:
    """End a token, by the id that `tokens` shows."""
    from stackproof.client import segment

    client.request("DELETE", f"/tokens/{segment(token_id)}")
    say(f"Token {token_id} is revoked.")


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@with_client
def export(client: "Client", file: str) -> None:
    """Save all your data, with replays, as JSON.

    With no FILE it goes to standard output.
    """
    if file == "-":
        sys.stdout.writelines(exporting.pieces_of(client))
    else:
        exporting.save(Path(file), exporting.pieces_of(client))
        say(f"Saved to {file}.", err=True)


@command.command()
@click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
@with_client
def delete(client: "Client", yes: bool) -> None:
    """Delete your account and its runs, for good.

    It asks for your password; when standard input is not a terminal, it reads it from there.
    """
    username = client.me()["username"]
    if not yes:
        question = f"Delete {username} and all their runs from {client.url}?"
        click.confirm(plain(question), abort=True, err=True)
    client.request("DELETE", "/accounts/me", json={"password": ask_secret("Password")})
    if (login := logins.find(client.url)) and login.token == client.token:
        logins.forget(client.url)
    say(f"{username} is deleted.")


@command.command()
@click.argument("username")
@click.option("--grant", type=click.Choice(ROLES, case_sensitive=False), multiple=True)
@click.option("--revoke", type=click.Choice(ROLES, case_sensitive=False), multiple=True)
@reason_option
@with_client
def roles(
    client: "Client",
    username: str,
    grant: tuple[str, ...],
    revoke: tuple[str, ...],
    reason: str | None,
) -> None:
    """Admins: show a player's roles, or change them."""
    if both := set(grant) & set(revoke):
        raise click.UsageError(f"{min(both)} is both granted and revoked")
    account = client.request("GET", _player(username))
    if grant or revoke:
        body = {"roles": sorted({*account["roles"], *grant} - {*revoke}), "reason": reason}
        account = client.request("PUT", f"{_player(username)}/roles", json=body, repeatable=True)
    say(f"{account['username']}: {', '.join(account['roles']) or 'no roles'}")


@command.command("recovery-link")
@click.argument("username")
@reason_option
@with_client
def recovery_link(client: "Client", username: str, reason: str | None) -> None:
    """Admins: print a one-time link with which a player sets their own password."""
    link = client.request("POST", f"{_player(username)}/recovery-link", json={"reason": reason})
    say(f"Give this to {link['player']['username']} alone. It works once, for a day:", err=True)
    say(client.url + link["path"])


@command.command("reset-password")
@click.argument("username")
@reason_option
@with_client
def reset_password(client: "Client", username: str, reason: str | None) -> None:
    """Admins: give a player a new password.

    It is printed once, and all of the player's tokens end.
    """
    reset = client.request("POST", f"{_player(username)}/password-reset", json={"reason": reason})
    say(f"The new password of {reset['player']['username']} is shown this once:", err=True)
    say(reset["password"])


def _player(username: str) -> str:
    from stackproof.client import segment

    return f"/admin/players/{segment(username)}"


def _summary(account: dict[str, Any]) -> str:
    facts = ["bot" if account["bot"] else "human", account["country"], *account["roles"]]
    facts += ["banned" if account["banned"] else None, f"since {account['created_at'][:10]}"]
    why = f". The reason for the ban: {account['ban_reason']}" if account["ban_reason"] else ""
    return f"{account['username']}: {', '.join(filter(None, facts))}{why}"
