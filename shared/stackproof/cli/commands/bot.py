"""`stackproof bot`"""

import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

import click

from stackproof.catalog import MODES
from stackproof.cli.connecting import connect, token_option, url_option
from stackproof.cli.failures import Failure, clear_failures
from stackproof.cli.printing import print_json, say
from stackproof.cli.verdicts import EXIT_CODES, verdict_line

if TYPE_CHECKING:
    from stackproof.client import Client, Record, Ticket

NAME: Final = "stackproof bot"
PLAYABLE: Final = [mode.id for mode in MODES.values() if mode.is_raced]
NOTHING_LEFT: Final = ("no_games_left", "no_attempts_left", "deadline_passed", "not_running")


@click.command("bot", epilog=f"Modes: {', '.join(PLAYABLE)}. For a puzzle, use `stackproof solve`.")
@click.argument("mode", metavar="MODE", type=click.Choice(PLAYABLE, case_sensitive=False))
@click.option("--submit", is_flag=True, help="Send the run, as an offline one.")
@click.option("--live", is_flag=True, help="Take a ticket, play in real time and send the run.")
@click.option("--tournament", metavar="ID", help="Play all your games in this tournament, live.")
@click.option("--seed", metavar="HEX", help="32 hex digits. Default: random.")
@click.option(
    "--pace",
    metavar="MS",
    type=click.IntRange(0, 60_000),
    default=400,
    show_default=True,
    help="Milliseconds for each piece.",
)
@click.option(
    "--pieces",
    metavar="N",
    type=click.IntRange(min=1),
    help="Quit after this many. Default: 300 in 1024-endless, and otherwise play to the end.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the server's record as JSON.")
@url_option
@token_option
@clear_failures()
def command(
    mode: str,
    submit: bool,
    live: bool,
    tournament: str | None,
    seed: str | None,
    pace: int,
    pieces: int | None,
    as_json: bool,
    url: str | None,
    token: str | None,
) -> None:
    """Play a real game, and print or submit its run.

    Submit from a bot's account (`stackproof login --sign-up --bot`): in the human division, play
    this regular is held for a moderator.
    """
    from stackproof import bots

    if seed is not None and (live or tournament):
        raise click.UsageError("a live game's seed comes with its ticket; leave out --seed")
    if not (live or tournament):
        seed = secrets.token_hex(16) if seed is None else seed
        run = bots.play(mode, seed, ms_per_piece=pace, max_pieces=pieces)
        run["client"] = NAME
        if not submit:
            print_json(run)
            return
    with connect(url, token) as client:
        if tournament:
            for ticket in _tournament_tickets(client, tournament, mode):
                record = _play_live(client, ticket, pace, pieces)
                _report(record, client, as_json)
                while record["status"] == "pending":  # Its ticket stays open until it is judged.
                    record = client.record(record["id"], wait=60)
            return
        if live:
            record = _play_live(client, client.ticket(mode), pace, pieces)
        else:
            record = client.submit(run)
        _report(record, client, as_json)
    raise SystemExit(EXIT_CODES.get(record["status"], 0))


def _play_live(client: "Client", ticket: "Ticket", pace: int, pieces: int | None) -> "Record":
    from stackproof.bots import Bot
    from stackproof.client import LiveGame

    game = LiveGame(client, ticket)
    say(f"Playing {game.mode} live, at {pace} ms a piece.", err=True)
    bot = Bot(game, ms_per_piece=pace)
    while not bot.is_done(pieces):
        bot.play_piece()
        game.catch_up()
    try:
        return game.submit(client_name=NAME)
    except Exception:
        print_json(game.as_run())
        say("The run is printed above; send it later with `stackproof submit`.", err=True)
        raise


def _tournament_tickets(client: "Client", tournament_id: str, mode: str) -> Iterator["Ticket"]:
    from stackproof.client import ApiError
    from stackproof.client.api import NOT_YET

    tournament = client.tournament(tournament_id)
    if tournament["mode"] != mode:
        raise Failure(f"{tournament['name']} is played in {tournament['mode']}, not {mode}")
    if tournament["status"] == "registration":
        raise Failure(f"{tournament['name']} has not started")
    while True:
        try:
            yield client.tournament_ticket(tournament_id)
        except ApiError as error:
            if error.code in NOTHING_LEFT:
                say(f"No more games: {error.detail}.", err=True)
                return
            if error.code not in NOT_YET:
                raise
            say(f"Still waiting: {error.detail}.", err=True)


def _report(record: "Record", client: "Client", as_json: bool) -> None:
    if as_json:
        print_json(record)
    else:
        say(verdict_line(record, client.url))
