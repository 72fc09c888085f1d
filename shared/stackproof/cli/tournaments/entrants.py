"""Who plays: entering, seeding, check-in and the start."""

from typing import TYPE_CHECKING, Any, BinaryIO, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.printing import say
from stackproof.cli.tournaments import brackets
from stackproof.cli.tournaments.arguments import admin_path, tournament_id

if TYPE_CHECKING:
    from stackproof.client import Client


@click.command()
@tournament_id
@click.argument("usernames", nargs=-1)
@click.option("--csv", "sheet", type=click.File("rb"), help="A sheet or a form's export.")
@click.option("--column", metavar="HEADING", help="The sheet's column of usernames.")
@click.option("--skip-unknown", is_flag=True, help="Enter the rest if some names are unknown.")
@click.option("--dry-run", is_flag=True, help="Save nothing; show who would be entered.")
@with_client
def enter(
    client: "Client", id_: str, usernames: tuple[str, ...], sheet: BinaryIO | None, **query: Any
) -> None:
    """Enter players, in seed order."""
    if bool(usernames) == bool(sheet):
        raise click.UsageError("give either usernames or --csv")
    path = admin_path(id_, "entrants")
    if sheet:
        sent = client.send("POST", path, params=query, data=sheet.read(), content_type="text/csv")
        entered = sent.json()
    else:
        entered = client.request("POST", path, params=query, json={"usernames": usernames})
    for row in entered["skipped"]:
        say(f'Skipped "{row["name"]}" (row {row["row"]}): {row["detail"]}.', err=True)
    if query["dry_run"]:
        names = ", ".join(brackets.name_of(row["player"]) for row in entered["added"])
        say(f"Nothing was saved. It would enter {names or 'nobody'}.")
    else:
        brackets.say_state(entered)


@click.command()
@tournament_id
@click.argument("usernames", nargs=-1)
@click.option(
    "--by", type=click.Choice(["leaderboard", "rating", "random"]), help="Instead of by hand."
)
@with_client
def seed(client: "Client", id_: str, usernames: tuple[str, ...], by: str | None) -> None:
    """Make these entrants the top seeds, or order them all."""
    if bool(usernames) == bool(by):
        raise click.UsageError("give either usernames or --by")
    body = {"by": by or "hand", "usernames": usernames or None}
    brackets.print_standings(client.request("PUT", admin_path(id_, "seeding"), json=body))


@click.command("check-in")
@tournament_id
@click.argument("username")
@click.option("--undo", is_flag=True, help="Take it back.")
@with_client
def check_in(client: "Client", id_: str, username: str, undo: bool) -> None:
    """Check a player in on their behalf."""
    path = admin_path(id_, "entrants", username, "check-in")
    brackets.say_state(client.request("DELETE" if undo else "PUT", path))


@click.command()
@tournament_id
@with_client
def start(client: "Client", id_: str) -> None:
    """End registration and open the first matches."""
    brackets.say_state(client.request("POST", admin_path(id_, "start")))


@click.command()
@tournament_id
@with_client
def register(client: "Client", id_: str) -> None:
    """As a player: enter a tournament that has open registration."""
    brackets.say_state(client.register(id_))


@click.command()
@tournament_id
@with_client
def withdraw(client: "Client", id_: str) -> None:
    """As a player: leave. After the start, you forfeit what is left."""
    brackets.say_state(client.withdraw(id_))


COMMANDS: Final = (enter, seed, check_in, start, register, withdraw)
