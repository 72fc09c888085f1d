"""`stackproof bot`"""

import math
import secrets
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import click

from stackproof.catalog import MODES
from stackproof.cli.connecting import connect, token_option, url_option
from stackproof.cli.failures import Failure, clear_failures
from stackproof.cli.printing import plain, print_json, say
from stackproof.cli.verdicts import EXIT_CODES, verdict_line

if TYPE_CHECKING:
    from stackproof.bots.tbp import EngineProcess
    from stackproof.client import Client, Record, Ticket
    from stackproof.engine import Game

NAME: Final = "stackproof bot"
PLAYABLE: Final = [mode.id for mode in MODES.values() if mode.is_raced]
NOTHING_LEFT: Final = ("no_games_left", "no_attempts_left", "deadline_passed", "not_running")


@click.command("bot", epilog=f"Modes: {', '.join(PLAYABLE)}. For a puzzle, use `stackproof solve`.")
@click.argument("mode", metavar="MODE", type=click.Choice(PLAYABLE, case_sensitive=False))
@click.option("--submit", is_flag=True, help="Send the run, as an offline one.")
@click.option("--live", is_flag=True, help="Take a ticket, play in real time and send the run.")
@click.option("--tournament", metavar="ID", help="Play all your games in this tournament, live.")
@click.option("--broadcast", is_flag=True, help="Play live, and let spectators watch.")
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
@click.option(
    "--engine",
    metavar="COMMAND",
    help="A Tetris Bot Protocol engine to play with, in place of the built-in bot.",
)
@click.option(
    "--think",
    metavar="MS",
    type=click.IntRange(0, 60_000),
    default=10,
    show_default=True,
    help="The least real time that the engine gets to search, for each piece.",
)
@click.option(
    "--engine-timeout",
    metavar="SECONDS",
    type=click.FloatRange(0.01, 3600),
    default=10,
    show_default=True,
    help="How long the engine may take over an answer.",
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
    broadcast: bool,
    seed: str | None,
    pace: int,
    pieces: int | None,
    engine: str | None,
    think: int,
    engine_timeout: float,
    as_json: bool,
    url: str | None,
    token: str | None,
) -> None:
    """Play a real game, and print or submit its run.

    Submit from a bot's account (`stackproof login --sign-up --bot`): in the human division, play
    this regular is held for a moderator.
    """
    live = live or broadcast
    if seed is not None and (live or tournament):
        raise click.UsageError("a live game's seed comes with its ticket; leave out --seed")
    if engine is not None and MODES[mode].rule_set().has_tiles:
        modes = ", ".join(each for each in PLAYABLE if not MODES[each].rule_set().has_tiles)
        raise click.UsageError(f"the Tetris Bot Protocol has no tiles; an engine plays {modes}")
    with ExitStack() as stack:
        # Started before any ticket, whose stopwatch would count the time that it takes.
        process = None if engine is None else stack.enter_context(_start(engine, engine_timeout))
        player = Player(process, pace, think, pieces, broadcast)
        run = None if live or tournament else player.play_offline(mode, seed)
        if run and not submit:
            print_json(run)
            return
        client = stack.enter_context(connect(url, token))
        if tournament:
            for ticket in _tournament_tickets(client, tournament, mode):
                record = _play_live(player, client, ticket, as_json)
                while record["status"] == "pending":  # Its ticket stays open until it is judged.
                    record = client.record(record["id"], wait=60)
                _say_if_not_counted(client, tournament)
            return
        if run:
            _report(record := client.submit(run), client, as_json)
        else:
            record = _play_live(player, client, client.ticket(mode), as_json)
    raise SystemExit(EXIT_CODES.get(record["status"], 0))


def _start(engine: str, timeout: float) -> "EngineProcess":
    from stackproof.bots.tbp import EngineProcess

    if math.isnan(timeout):
        raise click.BadParameter("must be a number", param_hint="--engine-timeout")
    return EngineProcess(engine, timeout=timeout)


class Player(NamedTuple):
    """The built-in bot or, given its process, an outside engine."""

    engine: "EngineProcess | None"
    pace: int
    think: int
    pieces: int | None
    broadcasts: bool = False

    @property
    def name(self) -> str:
        return plain(f"{NAME}: {self.engine.name}")[:100] if self.engine else NAME

    def play(self, game: "Game") -> None:
        from stackproof.bots import Bot
        from stackproof.bots.tbp import EngineBot

        if self.engine:
            bot: Bot = EngineBot(game, self.engine, ms_per_piece=self.pace, think_ms=self.think)
        else:
            bot = Bot(game, ms_per_piece=self.pace)
        bot.play_game(self.pieces)

    def play_offline(self, mode: str, seed: str | None) -> dict[str, Any]:
        from stackproof.engine import Game

        self.play(game := Game(mode, secrets.token_hex(16) if seed is None else seed))
        return game.as_run() | {"client": self.name}


def _play_live(player: Player, client: "Client", ticket: "Ticket", as_json: bool) -> "Record":
    from stackproof.bots.tbp import EngineError
    from stackproof.client import LiveGame

    game = LiveGame(client, ticket, broadcast=player.broadcasts)
    say(f"Playing {game.mode} live, at {player.pace} ms a piece.", err=True)
    failure = None
    try:
        player.play(game)
    except EngineError as error:  # What was played still counts, in a tournament above all.
        failure = error
        game.catch_up()
    try:
        record = game.submit(client_name=player.name)
    except Exception:
        print_json(game.as_run())
        say("The run is printed above; send it later with `stackproof submit`.", err=True)
        raise
    _report(record, client, as_json)
    if failure:
        raise failure
    return record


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
        except KeyboardInterrupt:
            client.take_back_ready(tournament_id)
            raise
        except ApiError as error:
            if error.code in NOTHING_LEFT:
                say(f"No more games: {error.detail}.", err=True)
                for entry in client.own_state(tournament_id)["entries"]:
                    if entry["tournament"]["status"] == "finished":
                        say(entry["message"], err=True)
                return
            if error.code not in NOT_YET:
                raise
            say(f"Still waiting: {error.detail}.", err=True)


def _say_if_not_counted(client: "Client", tournament_id: str) -> None:
    for entry in client.own_state(tournament_id)["entries"]:
        if entry["last_run"] and (why := entry["last_run"]["not_counted"]):
            say(f"That run does not count for the tournament. {why['detail']}", err=True)


def _report(record: "Record", client: "Client", as_json: bool) -> None:
    if as_json:
        print_json(record)
    else:
        say(verdict_line(record, client.url))
