"""`stackproof players`"""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.printing import print_json, print_table, say

if TYPE_CHECKING:
    from stackproof.client import Client
    from stackproof.client.shapes import Profile

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group("players")
def command() -> None:
    """Find players, and follow them."""


@command.command()
@click.argument("part")
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@json_option
@with_client
def find(client: "Client", part: str, limit: int, as_json: bool) -> None:
    """List the players whose name holds PART."""
    _list(islice(client.find_players(part), limit), as_json, "Nobody has such a name.")


@command.command()
@click.argument("username")
@with_client
def follow(client: "Client", username: str) -> None:
    """Follow a player. A board can show only those you follow."""
    client.follow(username)
    say(f"You follow {username}.")


@command.command()
@click.argument("username")
@with_client
def unfollow(client: "Client", username: str) -> None:
    """Stop following a player."""
    client.unfollow(username)
    say(f"You do not follow {username}.")


@command.command()
@json_option
@with_client
def following(client: "Client", as_json: bool) -> None:
    """List the players you follow."""
    _list(client.following(), as_json, "You follow nobody.")


def _list(profiles: Iterable["Profile"], as_json: bool, if_none: str) -> None:
    entries = list(profiles)
    if as_json:
        print_json({"entries": entries})
    elif entries:
        rows = ((it["username"], "bot" if it["bot"] else "human", it["country"]) for it in entries)
        print_table(("Name", "Division", "Country"), rows)
    else:
        say(if_none)
