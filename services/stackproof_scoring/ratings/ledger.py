"""Rating a result, and taking one back as if it had never been."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

import sqlalchemy as sa
from openskill.models import PlackettLuce
from sqlalchemy.orm import Session

from stackproof_scoring.ratings.models import RatedMatch, Rating

MODEL: Final = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


def rate(session: Session, mode: str, match_id: str, winner_id: str, loser_id: str) -> None:
    winner, loser = _rating(session, mode, winner_id), _rating(session, mode, loser_id)
    match = RatedMatch(mode=mode, match_id=match_id, winner_id=winner_id, loser_id=loser_id)
    session.add(match)
    skills = _play(match, Skill(winner.mu, winner.sigma), Skill(loser.mu, loser.sigma))
    for rating, skill in zip((winner, loser), skills, strict=True):
        _store(rating, skill)
        rating.matches += 1
    winner.wins += 1


@contextmanager
def loaded(session: Session, mode: str, player_ids: Collection[str]) -> Iterator[None]:
    """Within this, `rate` needs no query for these players, who must all be rated in it."""
    theirs = sa.select(Rating).filter_by(mode=mode).where(Rating.player_id.in_(player_ids))
    ratings = {rating.player_id: rating for rating in session.scalars(theirs)}
    for player_id in set(player_ids) - ratings.keys():
        ratings[player_id] = _first_rating(session, mode, player_id)
    session.flush()
    yield  # The session holds rows weakly, and `ratings` keeps them in it.


def retract(session: Session, mode: str, match_ids: Collection[str]) -> None:
    """Remove these results, and rate again each later match whose players they had touched."""
    retracted = set(match_ids)
    first = session.scalar(
        sa.select(sa.func.min(RatedMatch.id)).where(RatedMatch.match_id.in_(retracted))
    )
    if first is None:
        return
    since = sa.select(RatedMatch).filter_by(mode=mode).where(RatedMatch.id >= first)
    corrected: dict[str, Skill] = {}
    for match in session.scalars(since.order_by(RatedMatch.id)).all():
        pair = match.winner_id, match.loser_id
        skills = (
            corrected.get(match.winner_id, Skill(match.winner_mu, match.winner_sigma)),
            corrected.get(match.loser_id, Skill(match.loser_mu, match.loser_sigma)),
        )
        if match.match_id in retracted:
            corrected.update(zip(pair, skills, strict=True))
            winner, loser = (_rating(session, mode, player_id) for player_id in pair)
            winner.wins -= 1
            winner.matches -= 1
            loser.matches -= 1
            session.delete(match)
        elif corrected.keys() & pair:
            corrected.update(zip(pair, _play(match, *skills), strict=True))
    for player_id, skill in corrected.items():
        rating = _rating(session, mode, player_id)
        _store(rating, skill)
        if not rating.matches:
            session.delete(rating)
    session.flush()  # A corrected result is rated next, under the same match id.


def best_first(session: Session, mode: str, player_ids: Collection[str]) -> list[str]:
    """Those of these players who have a rating."""
    rated = sa.select(Rating.player_id).filter_by(mode=mode).where(Rating.player_id.in_(player_ids))
    return list(session.scalars(rated.order_by(Rating.rating.desc(), Rating.player_id)))


def _play(match: RatedMatch, winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    """Note the skills before a match, and return those after it."""
    match.winner_mu, match.winner_sigma = winner
    match.loser_mu, match.loser_sigma = loser
    [won], [lost] = MODEL.rate([[MODEL.rating(*winner)], [MODEL.rating(*loser)]])
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)


def _rating(session: Session, mode: str, player_id: str) -> Rating:
    return session.get(Rating, (mode, player_id)) or _first_rating(session, mode, player_id)


def _first_rating(session: Session, mode: str, player_id: str) -> Rating:
    rating = Rating(mode=mode, player_id=player_id, matches=0, wins=0)
    _store(rating, Skill(MODEL.mu, MODEL.sigma))
    session.add(rating)
    return rating


def _store(rating: Rating, skill: Skill) -> None:
    rating.mu, rating.sigma = skill
    rating.rating = MODEL.rating(*skill).ordinal()
