"""What follows when the platform was down or behind: deadlines move, and games are played again."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring import uptime
from stackproof_scoring.tournaments import advancement, feed, games
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Tournament
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import Gap

# How long a ticket or a run may take on its way when all is well.
TRANSIT_MS = 1000
# A service that has reported nothing for longer than this may be in an outage.
REPORTING_MS = 10_000


def gaps_between(session: Session, start: int, end: int) -> list[Gap]:
    """The parts of gaps that lie between two times."""
    cut = (
        Gap(start=max(gap.start, start), end=min(gap.end, end))
        for gap in uptime.gaps(session, start, end)
    )
    return [gap for gap in cut if gap.start < gap.end]


def downtime(session: Session, start: int, end: int) -> int:
    return sum(gap.end - gap.start for gap in gaps_between(session, start, end))


def has_passed(session: Session, tournament: Tournament, deadline: int | None) -> bool:
    """Whether a deadline is over, allowing for the outages that have yet to move it."""
    now = now_ms()
    if deadline is None or now <= deadline:
        return False
    known = uptime.known_through(session, now)
    if known < min(deadline, now - REPORTING_MS):
        return False
    for gap in gaps_between(session, _moved_through(tournament), now):
        deadline = _moved(deadline, 0, gap) or deadline
    return now > deadline


def unapplied_gaps(session: Session, through: int) -> list[Gap]:
    """The gaps for which some running tournament's deadlines have not moved."""
    since = sa.func.min(sa.func.coalesce(Tournament.gaps_through, Tournament.started_at))
    start = session.scalar(sa.select(since).where(Tournament.status == "running"))
    return [] if start is None else gaps_between(session, start, through)


def move_deadlines(session: Session, through: int) -> None:
    """Lengthen each deadline and show-up clock by the gaps that it ran through, once."""
    if not unapplied_gaps(session, through):
        return
    for tournament in session.scalars(sa.select(Tournament).filter_by(status="running")).all():
        gaps = gaps_between(session, _moved_through(tournament), through)
        tournament.gaps_through = max(through, _moved_through(tournament))
        if gaps and _move_deadlines_of(session, tournament, gaps):
            deadline = tournament.closes_at
            feed.record(session, tournament, "deadline_changed", deadline=deadline, cause="outage")


def was_delayed(session: Session, attempt: Attempt, through: int) -> bool:
    """Whether a gap came when this attempt needed the server, or the clock stepped during it."""
    if attempt.collected_at is not None and attempt.received_at is not None:
        during = uptime.gaps(session, attempt.collected_at, attempt.received_at)
        if any(gap.clock_stepped for gap in during):
            return True
    if games.came_too_early(attempt):
        return False  # No delay makes a run early.
    return any(gaps_between(session, *span) for span in _needed_server(attempt, through))


def play_again(session: Session, game: Game) -> None:
    """Void a game, and give its match back the time that it took."""
    match = game.match
    advancement.void(game)
    game.void_cause = "outage"
    if match.deadline is not None:
        match.deadline += now_ms() - game.began_at
    feed.record(
        session, match, "game_voided", game=game.number, deadline=match.deadline, cause="outage"
    )


def return_attempt(session: Session, attempt: Attempt) -> None:
    attempt.returned = True
    entrant = attempt.entrant
    feed.record(
        session,
        entrant.tournament,
        "attempt_returned",
        entrant,
        game=attempt.number,
        cause="outage",
    )


def _needed_server(attempt: Attempt, through: int) -> list[tuple[int, int]]:
    if attempt.collected_at is None or attempt.issued_at is None:
        return []  # The time for collecting it has moved by each gap.
    game, tournament = attempt.game, attempt.entrant.tournament
    is_shared = game is not None and tournament.seeds == "shared"
    start = game.began_at if game and is_shared else attempt.collected_at
    if attempt.outcome is None or attempt.received_at is None:
        to_beat = game and min(filter(None, map(games.race_time, game.attempts)), default=None)
        return [(start, attempt.issued_at + to_beat + TRANSIT_MS if to_beat else through)]
    if tournament.require_paced and not attempt.outcome["paced"]:
        return [(start, attempt.received_at)]
    ended_at = attempt.issued_at + attempt.outcome["result"]["time_ms"]
    return [(start, attempt.collected_at + TRANSIT_MS), (ended_at, attempt.received_at)]


def _moved_through(tournament: Tournament) -> int:
    return tournament.gaps_through or tournament.started_at or 0


def _moved(deadline: int | None, since: int | None, gap: Gap) -> int | None:
    """A deadline that has been running since some time, after a gap."""
    if deadline is None or deadline <= gap.start:
        return deadline
    return deadline + max(0, gap.end - max(gap.start, since or 0))


def _move_deadlines_of(session: Session, tournament: Tournament, gaps: list[Gap]) -> bool:
    """Returns whether there was anything to move."""
    closed_at = tournament.closes_at
    for gap in gaps:
        tournament.closes_at = _moved(tournament.closes_at, None, gap)
    has_moved = tournament.closes_at != closed_at

    open_matches = sa.select(Match).filter_by(tournament_id=tournament.id, status="open")
    for match in session.scalars(open_matches).all():
        before = match.deadline, [side.show_up_by for side in match.sides]
        since = None if match.deadline == closed_at else match.opened_at
        for gap in gaps:
            match.deadline = _moved(match.deadline, since, gap)
            for side in match.sides:
                side.show_up_by = _moved(side.show_up_by, side.awaited_since, gap)
        has_moved |= before != (match.deadline, [side.show_up_by for side in match.sides])

    late = sa.select(Attempt).join(Entrant).where(Entrant.tournament_id == tournament.id)
    for attempt in session.scalars(late.where(Attempt.late, Attempt.received_at > gaps[0].start)):
        _reconsider_lateness(attempt)
    return has_moved


def _reconsider_lateness(attempt: Attempt) -> None:
    is_undecided = attempt.game is None or attempt.game.status == "playing"
    if is_undecided and (attempt.received_at or 0) <= (attempt.deadline or 0):
        attempt.late = False
        attempt.counts = games.fault_of(attempt) is None
