"""From creating a tournament to starting it: entrants, check-in and seeding."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.boards.board import Board
from stackproof_scoring.boards.models import Best
from stackproof_scoring.models import players
from stackproof_scoring.ratings import ledger
from stackproof_scoring.tournaments import advancement, feed, lookup, refusals, standings
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Entrant, Tournament
from stackproof_scoring.tournaments.rulings import require_future
from stackproof_service.clock import now_ms, rfc3339
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID, quoted

MOST_NAMES_QUOTED = 10


def create(session: Session, settings: dict[str, Any], ruling: Ruling) -> Tournament:
    tournament = Tournament(**settings, organiser_id=ruling.by_id, created_at=now_ms())
    if tournament.closes_at is not None:
        require_future("closes_at", tournament.closes_at)
    session.add(tournament)
    session.flush()
    feed.record(session, tournament, "created", ruling=ruling)
    if tournament.source:
        source = session.get(Tournament, tournament.source["tournament"])
        if source is None:
            unknown = quoted(tournament.source["tournament"])
            raise INVALID(f"from.tournament: there is no tournament {unknown}")
        if source.status in ("finished", "cancelled"):
            _draw_from_source(session, tournament)
    return tournament


def players_named(session: Session, usernames: Sequence[str]) -> list[PlayerState]:
    """All of them, or a refusal that names the unknown ones."""
    found = [(name, players.find_named(session, name.strip())) for name in usernames]
    if unknown := [quoted(name) for name, player in found if player is None]:
        more = len(unknown) - MOST_NAMES_QUOTED
        names = ", ".join(unknown[:MOST_NAMES_QUOTED]) + (f" and {more} more" if more > 0 else "")
        raise refusals.UNKNOWN_PLAYER(f"no player is named {names}; nothing was changed")
    named: dict[str, PlayerState] = {}
    for player in (player for _, player in found if player):
        if player.id in named:
            raise INVALID(f"usernames: {player.username} is listed twice")
        named[player.id] = player
    return list(named.values())


def enter(
    session: Session,
    tournament: Tournament,
    newcomers: Iterable[PlayerState],
    ruling: Ruling | None = None,
) -> None:
    """Seed these players below the others. Those who are in already keep their seeds."""
    lookup.require_status(tournament, "registration")
    entered = {entrant.player_id for entrant in tournament.entrants}
    for player in newcomers:
        if player.id in entered:
            continue
        if player.banned:
            raise refusals.PLAYER_OUT(f"{player.username} is banned")
        if tournament.division not in ("open", player.division):
            raise refusals.WRONG_DIVISION(
                f"{player.username} is in the {player.division} division, "
                f"and this tournament is for the {tournament.division} division"
            )
        if len(tournament.entrants) >= tournament.max_entrants:
            raise refusals.TOURNAMENT_FULL(
                f"no room for {player.username}: the limit is {tournament.max_entrants} entrants"
            )
        entrant = Entrant(player_id=player.id, seed=len(tournament.entrants) + 1)
        tournament.entrants.append(entrant)
        feed.record(session, tournament, "entered", entrant, ruling=ruling)


def register(session: Session, tournament: Tournament, player: PlayerState) -> None:
    if not tournament.open_registration:
        raise refusals.REGISTRATION_CLOSED("ask the organiser to enter you")
    if player.division == "bot" and tournament.division == "open" and not tournament.allow_bots:
        raise refusals.BOTS_NOT_ALLOWED(
            f"{player.username} is a bot; ask the organiser to enter it"
        )
    enter(session, tournament, [player])


def withdraw(session: Session, entrant: Entrant, ruling: Ruling | None = None) -> None:
    tournament = entrant.tournament
    lookup.require_status(tournament, "registration")
    feed.record(session, tournament, "withdrew", entrant, ruling=ruling)
    _seed(tournament, [other for other in tournament.entrants if other is not entrant])


def check_in(session: Session, entrant: Entrant, ruling: Ruling | None = None) -> None:
    lookup.require_status(entrant.tournament, "registration")
    if not entrant.checked_in:
        entrant.checked_in = True
        feed.record(session, entrant.tournament, "checked_in", entrant, ruling=ruling)


def reseed(
    session: Session, tournament: Tournament, by: str, usernames: Sequence[str], ruling: Ruling
) -> None:
    lookup.require_status(tournament, "registration")
    entered = {entrant.player_id for entrant in tournament.entrants}
    if by == "rating":
        order = ledger.best_first(session, tournament.mode, entered)
    elif by == "leaderboard":
        order = _board_order(session, tournament.mode, entered)
    else:
        named = players_named(session, usernames)
        if stranger := next((player for player in named if player.id not in entered), None):
            raise INVALID(f"usernames: {stranger.username} is not in this tournament")
        order = [player.id for player in named]
    _put_first(tournament, order)
    feed.record(session, tournament, "seeded", ruling=ruling)


def start(session: Session, tournament: Tournament, ruling: Ruling) -> None:
    lookup.require_status(tournament, "registration")
    if tournament.closes_at is not None and tournament.closes_at <= now_ms():
        raise refusals.DEADLINE_PASSED(f"it closed at {rfc3339(tournament.closes_at)}; extend it")
    if tournament.source and not tournament.source_drawn:
        for entrant in _draw_from_source(session, tournament):
            entrant.checked_in = True  # They have had no chance to.

    starters = []
    for entrant in tournament.entrants:
        if entrant.out or (tournament.check_in and not entrant.checked_in):
            cause = entrant.out or "not_checked_in"
            feed.record(session, tournament, "withdrew", entrant, cause=cause)
        else:
            starters.append(entrant)
    if len(starters) < 2:
        which = "checked-in entrants" if tournament.check_in else "entrants"
        raise refusals.TOO_FEW_ENTRANTS(
            f"it takes 2 {which} to start, and there are {len(starters)}"
        )
    _seed(tournament, starters)
    tournament.status, tournament.started_at = "running", now_ms()
    feed.record(session, tournament, "started", ruling=ruling)
    advancement.advance(session, tournament, format_of(tournament).draw(session, tournament))


def follow_player(session: Session, player: PlayerState) -> None:
    """Keep a player's entries in step with a ban, its lifting, or a deletion."""
    barred = "deleted" if player.deleted else "banned" if player.banned else None
    entries = (
        sa.select(Entrant)
        .join(Tournament)
        .where(Entrant.player_id == player.id, Entrant.barred.is_distinct_from(barred))
    )
    for entrant in session.scalars(entries).all():
        # Final standings stay as they were, but nobody stays barred after a ban is lifted.
        if barred and entrant.tournament.status in ("finished", "cancelled"):
            continue
        entrant.barred = barred
        news: feed.EventType = "player_banned" if player.banned else "player_unbanned"
        feed.record(
            session, entrant.tournament, "player_deleted" if player.deleted else news, entrant
        )
        advancement.forfeit_the_rest(session, entrant)


def _draw_from_source(session: Session, tournament: Tournament) -> list[Entrant]:
    """Enter the best of the `from` tournament who may still play, as the top seeds."""
    assert tournament.source
    source = lookup.tournament(session, tournament.source["tournament"])
    if source.status != "finished":
        raise refusals.SOURCE_NOT_FINISHED(
            f"{quoted(source.name)}, which seeds this one, is {source.status}, not finished"
        )
    ranked = [
        row.entrant.player_id for row in standings.standings(session, source) if not row.entrant.out
    ]
    known = players.find_all(session, ranked)
    able = [
        player
        for player in map(known.__getitem__, ranked)
        if not (player.banned or player.deleted)
        and tournament.division in ("open", player.division)
    ]
    best = able[: tournament.source["top"]]
    enter(session, tournament, best)
    _put_first(tournament, [player.id for player in best])
    tournament.source_drawn = True
    return tournament.entrants[: len(best)]


def _board_order(session: Session, mode: str, player_ids: Collection[str]) -> list[str]:
    """By the all-time live boards. Positions compare across the two divisions."""
    boards = [Board(mode, MODES[mode].rules, division=one).name for one in ("human", "bot")]
    listed = sa.select(Best.player_id).where(Best.player_id.in_(player_ids), Best.board.in_(boards))
    return list(session.scalars(listed.order_by(Best.position)))


def _put_first(tournament: Tournament, player_ids: Sequence[str]) -> None:
    """The other entrants keep their order below these."""
    order = {player_id: index for index, player_id in enumerate(player_ids)}
    _seed(tournament, sorted(tournament.entrants, key=lambda e: order.get(e.player_id, len(order))))


def _seed(tournament: Tournament, entrants: list[Entrant]) -> None:
    tournament.entrants = entrants
    for seed, entrant in enumerate(entrants, start=1):
        entrant.seed = seed
