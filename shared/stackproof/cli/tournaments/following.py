"""Reading tournaments and ratings."""

from itertools import islice
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.printing import print_json, print_table, say
from stackproof.cli.tournaments import brackets
from stackproof.cli.tournaments.arguments import (
    admin_path,
    json_flag,
    limit_option,
    public_path,
    tournament_id,
)
from stackproof.cli.tournaments.times import local

if TYPE_CHECKING:
    from stackproof.client import Client


@click.command("list")
@click.option("--status", metavar="registration|running|finished|cancelled")
@click.option("--mode")
@click.option("--player", metavar="USERNAME")
@click.option("--season", metavar="ID")
@click.option("--mine", is_flag=True, help="Only those that you may run.")
@limit_option
@with_client
def list_(client: "Client", mine: bool, limit: int, **filters: str | None) -> None:
    """List tournaments, newest first."""
    columns = ("id", "name", "mode", "format", "status", "entrant_count")
    listed = islice(client.entries(admin_path() if mine else public_path(), **filters), limit)
    headings = ("Id", "Name", "Mode", "Format", "Status", "Entrants")
    print_table(headings, ([one[name] for name in columns] for one in listed), right=["Entrants"])


@click.command()
@tournament_id
@json_flag
@with_client
def show(client: "Client", id_: str, as_json: bool) -> None:
    """Show the standings, with their tie-breaks."""
    tournament = client.tournament(id_)
    if as_json:
        print_json(tournament)
    else:
        brackets.say_state(tournament)
        for line in (tournament["description"] or "").splitlines():
            say(line)
        brackets.print_standings(tournament)


@click.command()
@tournament_id
@click.option("--open", "only_open", is_flag=True, help="List only the matches being played.")
@click.option("--flagged", is_flag=True, help="List only those that need the organiser.")
@json_flag
@with_client
def bracket(client: "Client", id_: str, only_open: bool, flagged: bool, as_json: bool) -> None:
    """Draw the bracket, or list the matches of a format that has none."""
    filters = {"status": "open" if only_open else None, "flagged": flagged or None}
    matches = list(client.entries(public_path(id_, "matches"), **filters))
    if as_json:
        print_json(matches)
    elif flagged and not matches:
        _print_flagged_players(client.tournament(id_))
    elif not matches:
        say("No matches. `stackproof tournament show` has the standings.")
    elif any(filters.values()):
        brackets.print_matches(matches)
    else:
        brackets.print_draw(matches)


@click.command()
@tournament_id
@click.argument("what", type=click.Choice(["standings", "matches"]))
@with_client
def export(client: "Client", id_: str, what: str) -> None:
    """Print the standings or the matches as CSV."""
    click.echo(client.send("GET", public_path(id_, f"{what}.csv")).content, nl=False)


@click.command("needs-you")
@click.argument("id_", metavar="[ID]", required=False)
@with_client
def needs_you(client: "Client", id_: str | None) -> None:
    """List what waits for you, in one tournament or in all that you run."""
    rows = [
        (
            need["kind"].replace("_", " "),
            need["tournament"]["id"],
            need["match"] and need["match"]["number"],
            ", ".join(map(brackets.name_of, need["players"])),
            need["message"],
        )
        for need in client.entries("/admin/needs-you", tournament=id_)
    ]
    if rows:
        print_table(("What", "Tournament", "Match", "Players", ""), rows, right=["Match"])
    else:
        say("Nothing needs you.")


@click.command()
@tournament_id
@limit_option
@with_client
def log(client: "Client", id_: str, limit: int) -> None:
    """Show who did what and why, newest first."""
    rows = (
        (
            local(entry["at"]),
            entry["by"]["username"],
            entry["action"],
            entry["subject"],
            entry["reason"],
        )
        for entry in islice(client.entries(admin_path(id_, "log")), limit)
    )
    print_table(("When", "Who", "Action", "Subject", "Why"), rows)


@click.command()
@click.argument("mode")
@click.option("--division", metavar="human|bot", help="Default: both.")
@limit_option
@with_client
def ratings(client: "Client", mode: str, division: str | None, limit: int) -> None:
    """Show a mode's ratings."""
    rows = (
        (
            row["rank"],
            brackets.name_of(row["player"]),
            f"{row['rating']:.1f}",
            row["wins"],
            row["matches"],
        )
        for row in islice(client.ratings(mode, division=division), limit)
    )
    figures = ("Rating", "Won", "Matches")
    print_table(("Rank", "Player", *figures), rows, right=("Rank", *figures))


def _print_flagged_players(tournament: Any) -> None:
    """Where players make attempts alone, they carry the flags."""
    if flagged := [row for row in tournament["standings"] if row["flag"]]:
        brackets.print_standings({**tournament, "standings": flagged})
    else:
        say("Nothing is flagged.")


COMMANDS: Final = (list_, show, bracket, export, needs_you, log, ratings)
