"""`stackproof season`"""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.printing import print_json, print_table, say
from stackproof.cli.tournaments.arguments import json_flag, limit_option, path_of
from stackproof.cli.tournaments.brackets import name_of

if TYPE_CHECKING:
    from stackproof.client import Client

season_id = click.argument("id_", metavar="ID")
description = click.option("--description")


def _points(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> list[int] | None:
    try:
        return None if text is None else [int(part) for part in text.replace(",", " ").split()]
    except ValueError:
        raise click.BadParameter("use whole numbers, as in 10,7,5") from None


points = partial(
    click.option,
    "--points",
    metavar="10,7,5",
    callback=_points,
    help="For first place, second place, and so on.",
)


@click.group("season")
def command() -> None:
    """Run and follow seasons: points for the places won in a series of tournaments.

    ID is what `create` prints. A tournament joins with `--season ID`.
    """


@command.command()
@click.argument("name")
@points(required=True)
@description
@with_client
def create(client: "Client", **form: Any) -> None:
    """Create a season, and print its id."""
    say(client.request("POST", "/admin/seasons", json=form)["id"])


@command.command()
@season_id
@click.option("--name")
@points(required=False)
@description
@with_client
def edit(client: "Client", id_: str, **form: Any) -> None:
    """Change a season. New points apply to its finished tournaments too."""
    changes = {name: value for name, value in form.items() if value is not None}
    if not changes:
        raise click.UsageError("give --name, --points or --description")
    _say_state(client.request("PATCH", path_of("admin", "seasons", id_), json=changes))


@command.command()
@season_id
@with_client
def delete(client: "Client", id_: str) -> None:
    """Delete a season that has no tournaments."""
    client.send("DELETE", path_of("admin", "seasons", id_))
    say("Deleted.")


@command.command("list")
@click.option("--mine", is_flag=True, help="Only those that you may run.")
@limit_option
@with_client
def list_(client: "Client", mine: bool, limit: int) -> None:
    """List seasons, newest first."""
    rows = (
        (one["id"], one["name"], one["organiser"]["username"], one["tournament_count"])
        for one in islice(client.entries("/admin/seasons" if mine else "/seasons"), limit)
    )
    print_table(("Id", "Name", "Organiser", "Tournaments"), rows, right=["Tournaments"])


@command.command()
@season_id
@json_flag
@with_client
def show(client: "Client", id_: str, as_json: bool) -> None:
    """Show the standings."""
    season, standings = client.season(id_), list(client.season_standings(id_))
    if as_json:
        print_json({**season, "standings": standings})
        return
    _say_state(season)
    rows = (
        (one["place"], name_of(one["player"]), one["points"], one["played"]) for one in standings
    )
    print_table(("Place", "Player", "Points", "Played"), rows, right=("Place", "Points", "Played"))


@command.command()
@season_id
@with_client
def export(client: "Client", id_: str) -> None:
    """Print the standings as CSV."""
    click.echo(client.send("GET", path_of("seasons", id_, "standings.csv")).content, nl=False)


def _say_state(season: Any) -> None:
    scale = ", ".join(map(str, season["points"]))
    say(f"{season['name']}: {season['tournament_count']} tournament(s); points {scale}")
