"""Making a challenge, handing out its two tickets, and taking in their runs."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import Mode
from stackproof_scoring.challenges import results
from stackproof_scoring.challenges.models import Challenge, ChallengeSide
from stackproof_scoring.models import Result, players
from stackproof_service.clock import new_id, now_ms, rfc3339
from stackproof_service.http import long_poll
from stackproof_service.identity.tickets import Ticket, new_seed
from stackproof_service.messaging.messages import GameStatus
from stackproof_service.problems import FORBIDDEN, NOT_FOUND, Refusal, quoted
from stackproof_service.storage.database import after_commit
from stackproof_service.storage.lookups import among

# The first run's replay is withheld for up to this long, though the run is on the boards.
OPEN_FOR_MS: Final = 3 * 24 * 60 * 60 * 1000
MOST_UNANSWERED: Final = 20
# A ticket that was issued just before the close may not be committed yet.
REVEAL_MARGIN_MS: Final = 10_000

TOO_MANY = Refusal(409, "too_many_challenges", "Too many of the caller's challenges are unanswered")
TAKEN = Refusal(409, "challenge_taken", "The challenge has its two players")
CLOSED = Refusal(409, "challenge_closed", "The time to play the challenge is over")
ALREADY_PLAYED = Refusal(409, "already_played", "The caller has played their one game")


def find(session: Session, challenge_id: str) -> Challenge:
    challenge = session.get(Challenge, challenge_id)
    if challenge is None:
        raise NOT_FOUND(
            f"there is no challenge {quoted(challenge_id)}; "
            "it may have been withdrawn, or a player may have deleted their account"
        )
    return challenge


def challenges_of(player_id: str) -> sa.Select[Challenge]:
    return sa.select(Challenge).join(ChallengeSide).where(ChallengeSide.player_id == player_id)


def create(session: Session, player_id: str, mode: Mode) -> Challenge:
    now = now_ms()
    unanswered = challenges_of(player_id).where(
        Challenge.closes_at > now, ~Challenge.sides.any(number=1)
    )
    if len(session.scalars(unanswered).all()) >= MOST_UNANSWERED:
        raise TOO_MANY(f"nobody has accepted {MOST_UNANSWERED} of your challenges; withdraw one")
    challenge = Challenge(
        id=new_id(),
        mode=mode.id,
        rules=mode.rules,
        seed=new_seed(),
        created_at=now,
        closes_at=now + OPEN_FOR_MS,
    )
    _add_side(challenge, player_id)
    session.add(challenge)
    return challenge


def withdraw(session: Session, challenge: Challenge, player_id: str) -> None:
    if challenge.sides[0].player_id != player_id:
        raise FORBIDDEN("only the player who made a challenge can withdraw it")
    if challenge.is_accepted:
        raise TAKEN("this challenge has been accepted, so it cannot be withdrawn")
    _delete(session, challenge)


def issue_ticket(
    session: Session, challenge: Challenge, player_id: str, countdown_ms: int
) -> Ticket:
    """The seed leaves only here, and the player's stopwatch starts the first time that it does."""
    now, side = now_ms(), challenge.side_of(player_id)
    if side is None and challenge.is_accepted:
        raise TAKEN("another player has accepted this challenge")
    if side and side.run_id:
        raise ALREADY_PLAYED("you have played this challenge; each player gets one game")
    if side is None or side.issued_at is None:
        if now >= challenge.closes_at:
            raise CLOSED(f"this challenge closed at {rfc3339(challenge.closes_at)}")
        side = side or _add_side(challenge, player_id)
        side.seed_was_known = _may_be_known(session, challenge)
        side.issued_at, side.countdown_ms = now + countdown_ms, countdown_ms
    elif results.state_of(challenge, side, now) == "missed":
        raise CLOSED("your game began too long ago, and its ticket has expired")
    return Ticket(
        side.id,
        player_id,
        challenge.mode,
        challenge.rules,
        challenge.seed,
        side.issued_at,
        game=side.id,
        countdown_ms=side.countdown_ms,
        seed_was_known=side.seed_was_known,
    )


def record_runs(session: Session, runs: Iterable[Result]) -> None:
    """Take in those of these judged runs that were played for a challenge."""
    run_ids = {run.game: run.run_id for run in runs if run.game}
    if not run_ids:
        return
    theirs = sa.select(ChallengeSide).where(among(ChallengeSide.id, "ids"))
    for side in session.scalars(theirs, {"ids": list(run_ids)}).all():
        side.run_id = run_ids[side.id]
        _wake_readers(session, side.challenge_id)


def statuses_of(session: Session, games: Collection[str]) -> dict[str, GameStatus]:
    """For those of these games that are challenges', the status of both sides' games."""
    if not games:
        return {}
    theirs = sa.select(Challenge).join(ChallengeSide).where(among(ChallengeSide.id, "ids"))
    statuses = {}
    for challenge in session.scalars(theirs, {"ids": list(games)}).unique():
        decided = results.status_of(challenge, now_ms() - REVEAL_MARGIN_MS) != "open"
        for side in challenge.sides:
            opponents = (other.player_id for other in challenge.sides if other is not side)
            statuses[side.id] = GameStatus(
                decided=decided,
                challenge_id=challenge.id,
                opponent_id=None if decided else next(opponents, None),
            )
    return statuses


def erase_player(session: Session, player_id: str) -> None:
    for challenge in session.scalars(challenges_of(player_id)).all():
        _delete(session, challenge)


def topic(challenge_id: str) -> str:
    return f"challenge:{challenge_id}"


def _may_be_known(session: Session, challenge: Challenge) -> bool:
    """Whether the seed has left before. A restore may have lost the note of that."""
    has_left = any(side.issued_at is not None for side in challenge.sides)
    return has_left or challenge.created_at < players.restored_at(session)


def _delete(session: Session, challenge: Challenge) -> None:
    session.delete(challenge)
    _wake_readers(session, challenge.id)


def _wake_readers(session: Session, challenge_id: str) -> None:
    after_commit(session, partial(long_poll.notify, topic(challenge_id)))


def _add_side(challenge: Challenge, player_id: str) -> ChallengeSide:
    side = ChallengeSide(id=new_id(), number=len(challenge.sides), player_id=player_id)
    challenge.sides.append(side)
    return side
