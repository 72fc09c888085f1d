"""An organiser's rulings."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any, Final

import click

from stackproof.cli.connecting import with_client
from stackproof.cli.failures import Failure
from stackproof.cli.printing import say
from stackproof.cli.tournaments import brackets
from stackproof.cli.tournaments.arguments import (
    admin_path,
    cascade_flag,
    dry_run_flag,
    match_number,
    public_path,
    reason_needed,
    reason_optional,
    tournament_id,
)
from stackproof.cli.tournaments.times import time

if TYPE_CHECKING:
    from stackproof.client import Client


@click.command()
@tournament_id
@match_number
@click.argument("winner", required=False)
@click.option("--forfeit-both", is_flag=True, help="Instead of a winner.")
@click.option("--forfeit", is_flag=True, help="It was not played, so it is not rated.")
@reason_needed
@cascade_flag
@dry_run_flag
@with_client
def result(
    client: "Client",
    winner: str | None,
    forfeit_both: bool,
    forfeit: bool,
    reason: str,
    **match: Any,
) -> None:
    """Decide a match, or correct its result."""
    if bool(winner) == forfeit_both:
        raise click.UsageError("give either a winner or --forfeit-both")
    body = {"winner": winner or None, "forfeit": forfeit or None, "reason": reason}
    _rule(client, "PUT", "result", body, **match)


@click.command()
@tournament_id
@match_number
@reason_optional
@cascade_flag
@dry_run_flag
@with_client
def undo(client: "Client", reason: str | None, **match: Any) -> None:
    """Take back a match's result."""
    _rule(client, "DELETE", "result", {"reason": reason}, **match)


@click.command()
@tournament_id
@match_number
@click.argument("game", type=click.IntRange(min=1))
@reason_needed
@cascade_flag
@dry_run_flag
@with_client
def void(client: "Client", game: int, reason: str, **match: Any) -> None:
    """Have a game played again on a new seed."""
    _rule(client, "POST", f"games/{game}/void", {"reason": reason}, **match)


@click.command()
@tournament_id
@click.option("--match", "number", type=click.IntRange(min=1), help="Only this match's deadline.")
@click.option("--minutes", type=click.IntRange(1, 10**6), help="This long from now.")
@click.option("--until", type=time, help="As in '2040-01-31 18:00'.")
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
        brackets.say_state(client.request("PUT", admin_path(id_, "deadline"), json=body))


@click.command()
@tournament_id
@click.argument("username")
@reason_optional
@dry_run_flag
@with_client
def remove(client: "Client", id_: str, username: str, reason: str | None, **query: bool) -> None:
    """Remove a player; after the start, disqualify them."""
    path = admin_path(id_, "entrants", username)
    _report(client.request("DELETE", path, params=query, json={"reason": reason}))


@click.command()
@tournament_id
@click.argument("username")
@reason_optional
@with_client
def reinstate(client: "Client", id_: str, username: str, reason: str | None) -> None:
    """Lift a disqualification or a withdrawal."""
    path = admin_path(id_, "entrants", username, "reinstate")
    brackets.say_state(client.request("POST", path, json={"reason": reason}))


@click.command()
@tournament_id
@reason_optional
@with_client
def close(client: "Client", id_: str, reason: str | None) -> None:
    """Stop a qualifier now."""
    brackets.say_state(client.request("POST", admin_path(id_, "close"), json={"reason": reason}))
    say("It finishes once the runs received so far are judged.")


@click.command()
@tournament_id
@reason_optional
@dry_run_flag
@with_client
def cancel(client: "Client", id_: str, reason: str | None, **query: bool) -> None:
    """End a tournament for good, with no places. Its results leave the ratings."""
    _report(
        client.request("POST", admin_path(id_, "cancel"), params=query, json={"reason": reason})
    )


def _rule(
    client: "Client",
    method: str,
    action: str,
    body: dict[str, Any],
    id_: str,
    number: int,
    **query: bool,
) -> None:
    from stackproof.client import ApiError, segment

    found = client.request("GET", public_path(id_, "matches"), params={"number": number})["entries"]
    if not found:
        raise Failure(f"there is no match {number}; `stackproof tournament bracket` shows them")
    path = f"/admin/matches/{segment(found[0]['id'])}/{action}"
    try:
        match = client.request(method, path, params=query, json=body)
    except ApiError as error:
        if error.code == "downstream_played":
            raise Failure(str(error).replace("cascade=true", "--cascade")) from error
        raise
    brackets.print_matches([match])
    if "effects" in match:
        _print_effects(match["effects"])


def _print_effects(effects: Any) -> None:
    say(f"Nothing was saved. The tournament would be {effects['status']}.")
    if effects["voided_games"]:
        say(f"These games would be void: {', '.join(map(str, effects['voided_games']))}.")
    if effects["unrated"]:
        say(f"{effects['unrated']} result(s) would leave the ratings.")
    for stage in effects["started_stages"]:
        say(f"{stage['name']} has started from these standings, and would not follow.")
    for heading, matches in (
        ("This later play would be lost, so it takes --cascade:", effects["discarded"]),
        ("These matches would end:", effects["decided"]),
    ):
        if matches:
            say(heading)
            brackets.print_matches(matches)


def _report(tournament: Any) -> None:
    if "effects" in tournament:
        _print_effects(tournament["effects"])
    else:
        brackets.say_state(tournament)


COMMANDS: Final = (result, undo, void, extend, remove, reinstate, close, cancel)
