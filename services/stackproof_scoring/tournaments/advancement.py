"""What follows from a result: who moves on, which matches open, and when it is all over.

Only the matches that a result touches are read, so its cost does not grow with the bracket.
"""

from collections import deque
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.ratings import ledger
from stackproof_scoring.tournaments import draw, feed, lookup
from stackproof_scoring.tournaments.models import (
    UNFINISHED,
    Attempt,
    Entrant,
    Game,
    Match,
    Side,
    Tournament,
)
from stackproof_service.clock import now_ms

# A no-show, a forfeit or a walkover says nothing about skill.
RATED = ("games", "deadline", "organiser")


def finish(session: Session, match: Match, winning_side: int | None, decided_by: str) -> None:
    advance(session, match.tournament, _close(session, match, winning_side, decided_by))


def advance(session: Session, tournament: Tournament, matches: Iterable[Match] = ()) -> None:
    """Move these matches on as far as they go without play, and whatever follows from them."""
    queue = deque(matches)
    while queue:
        queue.extend(_move_on(session, queue.popleft()))
    if tournament.status != "running" or _awaits_play(session, tournament):
        return
    if tournament.format == "swiss" and (paired := draw.next_swiss_round(session, tournament)):
        advance(session, tournament, paired)
    else:
        conclude(session, tournament)


def conclude(session: Session, tournament: Tournament) -> None:
    tournament.status, tournament.finished_at = "finished", now_ms()
    feed.record(session, tournament, "finished")


def reopen(session: Session, tournament: Tournament) -> None:
    if tournament.status == "finished":
        tournament.status, tournament.finished_at = "running", None
        feed.record(session, tournament, "reopened")


def forfeit_the_rest(session: Session, entrant: Entrant) -> None:
    """Follow up on a player being out."""
    if entrant.tournament.status == "running":
        advance(session, entrant.tournament, session.scalars(lookup.unfinished_matches(entrant)))


def onward_sides(session: Session, match: Match) -> Sequence[Side]:
    """The places that this match's winner and loser go to."""
    onward = sa.select(Side).filter_by(
        tournament_id=match.tournament_id, source_number=match.number
    )
    return session.scalars(onward).all()


def flag(session: Session, match: Match, why: str) -> None:
    match.flag = why
    feed.record(session, match, "match_flagged")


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
    if _is_needless_reset(session, match):
        match.status, match.winning_side = "skipped", 1 if match.sides[1].entrant else None
        return []
    able = [side.side for side in match.sides if side.entrant and not side.entrant.out]
    if len(able) < 2:
        decided_by = "forfeit" if len(match.players) == 2 else "walkover"
        return _close(session, match, able[0] if able else None, decided_by)
    if match.status == "waiting" and _is_next_for_both(session, match):
        _open(session, match)
    return []


def _is_needless_reset(session: Session, match: Match) -> bool:
    """The reset is played only if the grand final was its loser's first defeat."""
    if (match.bracket, match.round) != ("grand_final", 2):
        return False
    final = session.scalars(
        sa.select(Match).filter_by(tournament_id=match.tournament_id, number=match.number - 1)
    ).one()
    return final.winning_side != 1 or final.loser is None


def _is_next_for_both(session: Session, match: Match) -> bool:
    """A round robin does not wait for whole rounds, but each player takes theirs in order."""
    return match.bracket != "round_robin" or _next_matches(session, match) == [match, match]


def _next_matches(session: Session, match: Match) -> list[Match]:
    firsts = (session.scalar(lookup.unfinished_matches(p).limit(1)) for p in match.players)
    return [first for first in firsts if first]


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
    match.status, match.finished_at, match.flag = "finished", now_ms(), None
    match.winning_side, match.decided_by = winning_side, decided_by
    for game in match.games:
        if game.status in ("playing", "held"):
            void(game)
    winner, loser = match.winner, match.loser
    feed.record(session, match, "match_finished", winner)
    if winner and loser and decided_by in RATED:
        ledger.rate(session, match.tournament.mode, match.id, winner.player_id, loser.player_id)

    if match.bracket == "round_robin":
        return _next_matches(session, match)
    onward = onward_sides(session, match)
    for side in onward:
        side.entrant, side.settled = winner if side.source_takes == "winner" else loser, True
    return [side.match for side in onward]


def _awaits_play(session: Session, tournament: Tournament) -> bool:
    if tournament.format != "qualifier":
        return lookup.has_unfinished_match(session, tournament)
    is_done = Attempt.status != "open", (Attempt.status != "held") | Attempt.late
    done = sa.select(sa.func.count()).where(Attempt.entrant_id == Entrant.id, *is_done)
    playing = sa.exists().where(
        Entrant.tournament_id == tournament.id,
        ~Entrant.disqualified,
        Entrant.barred.is_(None),
        done.correlate(Entrant).scalar_subquery() < tournament.attempts,
    )
    return bool(session.scalar(sa.select(playing)))
