"""`stackproof tournament`"""

from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO, Final

import click

from stackproof.cli import brackets
from stackproof.cli.connecting import with_client
from stackproof.cli.failures import Failure
from stackproof.cli.printing import print_json, print_table, say

if TYPE_CHECKING:
    from stackproof.client import Client

FORMATS: Final = ("qualifier", "single_elimination", "double_elimination", "round_robin", "swiss")

tournament_id = click.argument("id_", metavar="ID")
match_number = click.argument("number", metavar="MATCH", type=click.IntRange(min=1))
reason_needed = click.option("--reason", required=True, help="Why, for the audit log.")
reason_optional = click.option("--reason", help="Why, for the audit log.")
cascade_flag = click.option("--cascade", is_flag=True, help="Also undo later matches.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True)


@click.group("tournament")
def command() -> None:
    """Organise and follow tournaments.

    ID is what `create` prints. MATCH is a match's number, as `bracket` shows it.
    """


@command.command()
@click.argument("name")
@click.option("--mode", required=True, help="Any mode but the puzzles.")
@click.option("--format", required=True, metavar="FORMAT", help=f"{', '.join(FORMATS)}.")
@click.option("--best-of", type=int, help="Games in a match; odd. Default: 1.")
@click.option("--attempts", type=int, help="In a qualifier. Default: 3.")
@click.option("--rounds", type=int, help="In Swiss. Default: enough for one winner.")
@click.option("--seeds", metavar="shared|per_player", help="Default: shared, in matches.")
@click.option("--closes-at", metavar="TIME", help="As in 2040-01-31T18:00:00Z.")
@click.option("--match-minutes", type=float, help="From a match's opening to its deadline.")
@click.option("--from", "source", type=(str, int), metavar="ID TOP", help="Seed from another.")
@click.option("--third-place", is_flag=True, help="Play for third, in single elimination.")
@click.option("--no-reset", is_flag=True, help="One grand final, in double elimination.")
@click.option("--require-paced", is_flag=True, help="Count only paced runs.")
@click.option("--open-registration", is_flag=True, help="Let players enter themselves.")
@click.option("--check-in", is_flag=True, help="Start with only those who have checked in.")
@click.option("--max-entrants", type=int)
@click.option("--division", metavar="open|human|bot", help="Who may enter. Default: open.")
@with_client
def create(client: "Client", source: tuple[str, int] | None, no_reset: bool, **form: Any) -> None:
    """Create a tournament, and print its id."""
    form["format"] = form["format"].replace("-", "_")
    form["from"] = source and {"tournament": source[0], "top": source[1]}
    form["grand_final_reset"] = False if no_reset else None
    given = {name: value for name, value in form.items() if value is not None}
    say(client.request("POST", "/admin/tournaments", json=given)["id"])


@command.command()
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
    path = _admin(id_, "entrants")
    if sheet:
        sent = client.send("POST", path, params=query, data=sheet.read(), content_type="text/csv")
        entered = sent.json()
    else:
        entered = client.request("POST", path, params=query, json={"usernames": usernames})
    for row in entered["skipped"]:
        say(f'Skipped "{row["name"]}" (row {row["row"]}): {row["detail"]}.', err=True)
    if query["dry_run"]:
        names = ", ".join(row["player"]["username"] for row in entered["added"])
        say(f"Nothing was saved. It would enter {names or 'nobody'}.")
    else:
        _say_state(entered)


@command.command()
@tournament_id
@click.argument("usernames", nargs=-1)
@click.option("--by", type=click.Choice(["leaderboard", "rating"]), help="Instead of by hand.")
@with_client
def seed(client: "Client", id_: str, usernames: tuple[str, ...], by: str | None) -> None:
    """Make these entrants the top seeds, or order them all."""
    if bool(usernames) == bool(by):
        raise click.UsageError("give either usernames or --by")
    body = {"by": by or "hand", "usernames": usernames or None}
    brackets.print_standings(client.request("PUT", _admin(id_, "seeding"), json=body))


@command.command()
@tournament_id
@with_client
def start(client: "Client", id_: str) -> None:
    """End registration and open the first matches."""
    _say_state(client.request("POST", _admin(id_, "start")))


@command.command("list")
@click.option("--status", metavar="registration|running|finished|cancelled")
@click.option("--mode")
@click.option("--player", metavar="USERNAME")
@limit_option
@with_client
def list_(client: "Client", limit: int, **filters: str | None) -> None:
    """List tournaments, newest first."""
    columns = ("id", "name", "mode", "format", "status", "entrant_count")
    listed = islice(client.entries("/tournaments", **filters), limit)
    headings = ("Id", "Name", "Mode", "Format", "Status", "Entrants")
    print_table(headings, ([one[name] for name in columns] for one in listed), right=["Entrants"])


@command.command()
@tournament_id
@json_flag
@with_client
def show(client: "Client", id_: str, as_json: bool) -> None:
    """Show the standings, with their tie-breaks."""
    tournament = client.tournament(id_)
    if as_json:
        print_json(tournament)
    else:
        _say_state(tournament)
        brackets.print_standings(tournament)


@command.command()
@tournament_id
@click.option("--open", "only_open", is_flag=True, help="List only the matches being played.")
@click.option("--flagged", is_flag=True, help="List only those that need the organiser.")
@json_flag
@with_client
def bracket(client: "Client", id_: str, only_open: bool, flagged: bool, as_json: bool) -> None:
    """Draw the bracket, or list the matches of a format that has none."""
    filters = {"status": "open" if only_open else None, "flagged": flagged or None}
    matches = list(client.entries(_public(id_, "matches"), **filters))
    if as_json:
        print_json(matches)
    elif not matches:
        say("No matches. `stackproof tournament show` has the standings.")
    elif any(filters.values()) or matches[0]["bracket"] in ("round_robin", "swiss"):
        brackets.print_matches(matches)
    else:
        brackets.print_bracket(matches)


@command.command()
@tournament_id
@click.argument("what", type=click.Choice(["standings", "matches"]))
@with_client
def export(client: "Client", id_: str, what: str) -> None:
    """Print the standings or the matches as CSV."""
    click.echo(client.send("GET", _public(id_, f"{what}.csv")).content, nl=False)


@command.command()
@tournament_id
@match_number
@click.argument("winner", required=False)
@click.option("--forfeit-both", is_flag=True, help="Instead of a winner.")
@reason_needed
@cascade_flag
@with_client
def result(
    client: "Client", winner: str | None, forfeit_both: bool, reason: str, **match: Any
) -> None:
    """Decide a match, or correct its result."""
    if bool(winner) == forfeit_both:
        raise click.UsageError("give either a winner or --forfeit-both")
    _rule(client, "PUT", "result", {"winner": winner or None, "reason": reason}, **match)


@command.command()
@tournament_id
@match_number
@reason_optional
@cascade_flag
@with_client
def undo(client: "Client", reason: str | None, **match: Any) -> None:
    """Take back a match's result."""
    _rule(client, "DELETE", "result", {"reason": reason}, **match)


@command.command()
@tournament_id
@match_number
@click.argument("game", type=click.IntRange(min=1))
@reason_needed
@cascade_flag
@with_client
def void(client: "Client", game: int, reason: str, **match: Any) -> None:
    """Have a game played again on a new seed."""
    _rule(client, "POST", f"games/{game}/void", {"reason": reason}, **match)


@command.command()
@tournament_id
@click.option("--match", "number", type=click.IntRange(min=1), help="Only this match's deadline.")
@click.option("--minutes", type=click.IntRange(1, 10**6), help="This long from now.")
@click.option("--until", metavar="TIME", help="As in 2040-01-31T18:00:00Z.")
@reason_optional
@with_client
def extend(
    client: "Client",
    id_: str,
    number: int | None,
    minutes: int | None,
    until: str | None,
    reason: str | None,
) -> None:
    """Move the closing time, or a match's deadline."""
    if bool(minutes) == bool(until):
        raise click.UsageError("give either --minutes or --until")
    until = until or (datetime.now(UTC) + timedelta(minutes=minutes or 0)).isoformat()
    if number:
        _rule(client, "PUT", "deadline", {"deadline": until, "reason": reason}, id_, number)
    else:
        body = {"closes_at": until, "reason": reason}
        _say_state(client.request("PUT", _admin(id_, "deadline"), json=body))


@command.command()
@tournament_id
@click.argument("username")
@reason_optional
@with_client
def remove(client: "Client", id_: str, username: str, reason: str | None) -> None:
    """Remove a player; after the start, disqualify them."""
    path = _admin(id_, "entrants", username)
    _say_state(client.request("DELETE", path, json={"reason": reason}))


@command.command()
@tournament_id
@click.argument("username")
@reason_optional
@with_client
def reinstate(client: "Client", id_: str, username: str, reason: str | None) -> None:
    """Lift a disqualification."""
    path = _admin(id_, "entrants", username, "reinstate")
    _say_state(client.request("POST", path, json={"reason": reason}))


@command.command()
@tournament_id
@reason_optional
@with_client
def close(client: "Client", id_: str, reason: str | None) -> None:
    """Stop a qualifier now."""
    _say_state(client.request("POST", _admin(id_, "close"), json={"reason": reason}))
    say("It finishes once the runs received so far are judged.")


@command.command()
@tournament_id
@reason_optional
@with_client
def cancel(client: "Client", id_: str, reason: str | None) -> None:
    """End a tournament for good, with no winner."""
    _say_state(client.request("POST", _admin(id_, "cancel"), json={"reason": reason}))


@command.command()
@tournament_id
@limit_option
@with_client
def log(client: "Client", id_: str, limit: int) -> None:
    """Show who did what and why, newest first."""
    rows = (
        (entry["at"], entry["by"]["username"], entry["action"], entry["subject"], entry["reason"])
        for entry in islice(client.entries(_admin(id_, "log")), limit)
    )
    print_table(("When", "Who", "Action", "Subject", "Why"), rows)


@command.command()
@click.argument("mode")
@click.option("--division", metavar="human|bot", help="Default: both.")
@limit_option
@with_client
def ratings(client: "Client", mode: str, division: str | None, limit: int) -> None:
    """Show a mode's ratings."""
    rows = (
        (
            row["rank"],
            row["player"]["username"],
            f"{row['rating']:.1f}",
            row["wins"],
            row["matches"],
        )
        for row in islice(client.ratings(mode, division=division), limit)
    )
    figures = ("Rating", "Won", "Matches")
    print_table(("Rank", "Player", *figures), rows, right=("Rank", *figures))


def _rule(
    client: "Client",
    method: str,
    action: str,
    body: dict[str, Any],
    id_: str,
    number: int,
    cascade: bool = False,
) -> None:
    from stackproof.client import ApiError, segment

    found = client.request("GET", _public(id_, "matches"), params={"number": number})["entries"]
    if not found:
        raise Failure(f"there is no match {number}; `stackproof tournament bracket` shows them")
    path = f"/admin/matches/{segment(found[0]['id'])}/{action}"
    try:
        match = client.request(method, path, params={"cascade": cascade or None}, json=body)
    except ApiError as error:
        if error.code == "downstream_played":
            raise Failure(str(error).replace("cascade=true", "--cascade")) from error
        raise
    brackets.print_matches([match])


def _public(*parts: str) -> str:
    from stackproof.client import segment

    return "/".join(["/tournaments", *map(segment, parts)])


def _admin(*parts: str) -> str:
    return f"/admin{_public(*parts)}"


def _say_state(tournament: Any) -> None:
    facts = [tournament["mode"], tournament["format"].replace("_", " "), tournament["status"]]
    facts.append(f"{tournament['entrant_count']} entered")
    if tournament["closes_at"]:
        facts.append(f"closing time {tournament['closes_at']}")
    say(f"{tournament['name']}: {', '.join(facts)}")
