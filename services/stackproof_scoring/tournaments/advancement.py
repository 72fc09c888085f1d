"""What follows from a result: who moves on, which matches open, and when it is all over.

Only the matches that a result touches are read, so its cost does not grow with the bracket.
"""

from collections import deque
from collections.abc import Iterable, Mapping

from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.ratings import ledger
from stackproof_scoring.tournaments import feed, lookup, stages, standings
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    UNFINISHED,
    Attempt,
    Entrant,
    Game,
    Match,
    Tournament,
)
from stackproof_service.clock import now_ms

# A no-show, a forfeit or a walkover says nothing about skill.
RATED = ("games", "deadline", "abandoned", "organiser")


def finish(session: Session, match: Match, winning_side: int | None, decided_by: str) -> None:
    advance(session, match.tournament, _close(session, match, winning_side, decided_by))


def finish_all(session: Session, tournament: Tournament, won: Mapping[Match, int]) -> None:
    """Finish the matches that these sides have won by games, in far fewer queries than singly."""
    for match, winning_side in won.items():
        _set_result(session, match, winning_side, "games")
    player_ids = [entrant.player_id for match in won for entrant in match.players]
    with ledger.loaded(session, tournament.mode, player_ids if tournament.rated else ()):
        for match in won:
            rate(session, match)
    session.flush()
    with session.no_autoflush:
        onward = [one for match in won for one in format_of(tournament).advance(session, match)]
    advance(session, tournament, onward)


def advance(session: Session, tournament: Tournament, matches: Iterable[Match] = ()) -> None:
    """Move these matches on as far as they go without play, and whatever follows from them."""
    queue = deque(matches)
    while queue:
        queue.extend(_move_on(session, queue.popleft()))
    format_ = format_of(tournament)
    if tournament.status != "running" or format_.awaits_play(session, tournament):
        return
    if paired := format_.next_round(session, tournament):
        advance(session, tournament, paired)
    else:
        conclude(session, tournament)


def conclude(session: Session, tournament: Tournament) -> None:
    tournament.status, tournament.finished_at = "finished", now_ms()
    feed.record(session, tournament, "finished")
    pass_on_standings(session, tournament)


def pass_on_standings(session: Session, tournament: Tournament) -> None:
    """Bring a finished tournament's season and later stages into line with its standings."""
    if tournament.status == "finished":
        standings.store_final_places(session, tournament)
        stages.follow(session, tournament)


def reopen(session: Session, tournament: Tournament) -> None:
    if tournament.status == "finished":
        tournament.status, tournament.finished_at = "running", None
        feed.record(session, tournament, "reopened")
        # A ban or a deletion left the final standings alone, but counts now that play resumes.
        known = players.find_all(session, [entrant.player_id for entrant in tournament.entrants])
        for entrant in tournament.entrants:
            player = known[entrant.player_id]
            entrant.barred = "deleted" if player.deleted else "banned" if player.banned else None


def forfeit_the_rest(session: Session, entrant: Entrant) -> None:
    """Follow up on a player being out."""
    if entrant.tournament.status == "running":
        advance(session, entrant.tournament, session.scalars(lookup.unfinished_matches(entrant)))
    else:
        pass_on_standings(session, entrant.tournament)


def rate(session: Session, match: Match) -> None:
    winner, loser = match.winner, match.loser
    if winner and loser and match.decided_by in RATED and match.tournament.rated:
        ledger.rate(session, match.tournament.mode, match.id, winner.player_id, loser.player_id)


def flag(session: Session, match: Match, why: str) -> None:
    match.flag = why
    feed.record(session, match, "match_flagged", cause=why)


def void(game: Game) -> None:
    if game.winning_side is not None:
        game.match.sides[game.winning_side].wins -= 1
    game.status, game.winning_side = "void", None
    give_up_on(game.attempts)


def give_up_on(attempts: Iterable[Attempt]) -> None:
    for attempt in attempts:
        if attempt.status == "open":
            attempt.status = "missing"


def _move_on(session: Session, match: Match) -> list[Match]:
    """Take a match one step further, if it can go. Returns the matches that this may unblock."""
    if match.status not in UNFINISHED or not all(side.settled for side in match.sides):
        return []
    format_ = format_of(match.tournament)
    if format_.is_needless(session, match):
        match.status, match.winning_side = "skipped", 1 if match.sides[1].entrant else None
        return []
    able = [side.side for side in match.sides if side.entrant and not side.entrant.out]
    if len(able) < 2:
        decided_by = "forfeit" if len(match.players) == 2 else "walkover"
        return _close(session, match, able[0] if able else None, decided_by)
    if match.status == "waiting" and format_.may_open(session, match):
        _open(session, match)
    return []


def _open(session: Session, match: Match) -> None:
    tournament, now = match.tournament, now_ms()
    limits = [] if tournament.closes_at is None else [tournament.closes_at]
    if tournament.match_minutes:
        limits.append(now + round(tournament.match_minutes * 60_000))
    match.status, match.opened_at, match.deadline = "open", now, min(limits, default=None)
    feed.record(session, match, "match_opened", deadline=match.deadline)
    if match.deadline is not None and match.deadline < now:
        # Left to the deadline, a result that was just undone would be given again.
        flag(session, match, "overdue")


def _close(
    session: Session, match: Match, winning_side: int | None, decided_by: str
) -> list[Match]:
    _set_result(session, match, winning_side, decided_by)
    rate(session, match)
    return format_of(match.tournament).advance(session, match)


def _set_result(session: Session, match: Match, winning_side: int | None, decided_by: str) -> None:
    match.status, match.finished_at, match.flag = "finished", now_ms(), None
    match.winning_side, match.decided_by = winning_side, decided_by
    for game in match.games:
        if game.status in ("playing", "held"):
            void(game)
    for side in match.sides:
        side.reset_readiness()
    feed.record(session, match, "match_finished", match.winner, cause=decided_by)
