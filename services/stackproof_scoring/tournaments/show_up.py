"""The show-up clock: how long a player may keep an opponent waiting."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import advancement, feed, games
from stackproof_scoring.tournaments.models import Game, Match, Side, Tournament
from stackproof_service.clock import now_ms

READY_MS = 30_000
# The least that a deadline must leave a player to come in, unless the whole match is very short.
FAIR_CHANCE_MS = 60_000


def update_clock(match: Match, now: int) -> None:
    """Run the clock of the player whom the match is waiting for, if any, and stop the other's."""
    for side in match.sides:
        if not _is_awaited(side):
            side.awaited_since = side.show_up_by = None
        elif side.awaited_since is None:
            side.awaited_since = max(now, _race_lost_at(side) or 0)
            side.show_up_by = _due(match.tournament, side.awaited_since)


def apply_new_limit(session: Session, tournament: Tournament) -> None:
    """After `show_up_minutes` has changed, each running clock starts again with it."""
    awaited = sa.select(Side).filter_by(tournament_id=tournament.id)
    for side in session.scalars(awaited.where(Side.awaited_since.is_not(None))):
        side.show_up_by = _due(tournament, max(now_ms(), side.awaited_since or 0))


def take_back_ready(session: Session, side: Side, now: int) -> None:
    if side.ready_until is not None:
        side.ready_until = None
        feed.record(session, side.match, "player_unready", side.entrant)
        update_clock(side.match, now)


def is_absent_at(side: Side, time: int) -> bool:
    """Whether this player had not come for the next game by then, and the opponent had."""
    if side.awaited_since is None:
        return False
    if game := side.match.current_game:
        return game.attempt_of(side.entrant).collected_at is None
    return (side.other.ready_until or 0) >= time


def absent_at_deadline(match: Match, deadline: int) -> Side | None:
    """The player who would otherwise win or draw a match by staying away from it."""
    for side in match.sides:
        gains = side.wins >= side.other.wins and is_absent_at(side, deadline)
        if gains and (not side.was_ready or _had_fair_chance(side, deadline)):
            return side
    return None


def forfeit(session: Session, absent: Side) -> None:
    """An absent player forfeits the next game, and so every game after it."""
    match, present = absent.match, absent.other
    has_played = any(game.attempt_of(absent.entrant).collected_at for game in match.standing_games)
    if has_played:
        present.wins = games.wins_needed(match)
    advancement.finish(session, match, present.side, "abandoned" if has_played else "no_show")


def _due(tournament: Tournament, since: int) -> int | None:
    minutes = tournament.show_up_minutes
    return since + round(minutes * 60_000) if minutes else None


def _is_awaited(side: Side) -> bool:
    game = side.match.current_game
    if game is None:
        return side.ready_until is None and side.other.ready_until is not None
    return game.status == "playing" and _holds_up(side, game)


def _holds_up(side: Side, game: Game) -> bool:
    own, other = game.attempt_of(side.entrant), game.attempt_of(side.other.entrant)
    if own.status != "open":
        return False
    if own.collected_at is not None:
        # A client need send nothing while it plays, so no clock runs for a game that can be won.
        return _race_lost_at(side) is not None
    is_shared = side.match.tournament.seeds == "shared"
    return (other.run_id if is_shared else other.collected_at) is not None


def _race_lost_at(side: Side) -> int | None:
    """When this player's stopwatch reaches the time in which the opponent finished."""
    game = side.match.current_game
    if game is None:
        return None
    own, to_beat = (
        game.attempt_of(side.entrant),
        games.race_time(game.attempt_of(side.other.entrant)),
    )
    if to_beat is None or own.collected_at is None or own.issued_at is None:
        return None
    return own.issued_at + to_beat


def _had_fair_chance(side: Side, deadline: int) -> bool:
    """So that nobody wins by keeping away, and then pressing Ready just before the deadline."""
    match = side.match
    opened_at = match.opened_at or 0
    runs = (
        attempt
        for game in match.games
        if game is not match.current_game
        for attempt in game.attempts
    )
    playable_since = max([opened_at, *(attempt.received_at or 0 for attempt in runs)])
    waited = deadline - (side.awaited_since or deadline)
    least = min(FAIR_CHANCE_MS, (deadline - opened_at) / 10)
    return waited >= max(least, (deadline - playable_since) / 2)
