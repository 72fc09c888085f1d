"""Who is in a tournament: entering, check-in, the start, and leaving."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.tournaments import advancement, feed, lookup, refusals, seeding, stages
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Attempt, CoOrganiser, Entrant, Event, Tournament
from stackproof_service.clock import now_ms, rfc3339
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID, quoted

MOST_NAMES_QUOTED = 10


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
    if not accepts_entries(session, tournament):
        lookup.require_status(tournament, "registration")
    entered = {entrant.player_id: entrant for entrant in tournament.entrants}
    is_late = tournament.status == "running"
    unfilled = stages.places_unfilled(session, tournament)
    opens_at = tournament.check_in_opens_at
    # Whoever enters once check-in has begun is plainly here.
    is_here = is_late or (ruling is None and opens_at is not None and opens_at <= now_ms())
    for player in newcomers:
        if returning := entered.get(player.id):
            if returning.withdrawn:
                returning.withdrawn = False
                feed.record(session, tournament, "entered", returning, ruling=ruling)
            continue
        if player.banned:
            raise refusals.PLAYER_OUT(f"{player.username} is banned")
        if tournament.division not in ("open", player.division):
            raise refusals.WRONG_DIVISION(
                f"{player.username} is in the {player.division} division, "
                f"and this tournament is for the {tournament.division} division"
            )
        if len(tournament.entrants) + unfilled >= tournament.max_entrants:
            raise refusals.TOURNAMENT_FULL(
                f"no room for {player.username}: the limit is {tournament.max_entrants} entrants"
                + (f", and {unfilled} places are for those who qualify" if unfilled else "")
            )
        entrant = Entrant(
            player_id=player.id, seed=len(tournament.entrants) + 1, checked_in=is_here
        )
        tournament.entrants.append(entrant)
        feed.record(session, tournament, "entered", entrant, ruling=ruling)


def register(session: Session, tournament: Tournament, player: PlayerState) -> None:
    if not tournament.open_registration:
        raise refusals.REGISTRATION_CLOSED("ask the organiser to enter you")
    is_barred = (
        player.division == "bot" and tournament.division == "open" and not tournament.allow_bots
    )
    if is_barred and not lookup.entrant(session, tournament, player.id):
        raise refusals.BOTS_NOT_ALLOWED(
            f"{player.username} is a bot; ask the organiser to enter it"
        )
    enter(session, tournament, [player])


def accepts_entries(session: Session, tournament: Tournament) -> bool:
    if tournament.status == "running" and tournament.late_entry:
        return format_of(tournament).has_play_for_a_newcomer(session, tournament)
    return tournament.status == "registration"


def withdraw(session: Session, entrant: Entrant, ruling: Ruling | None = None) -> None:
    """Leave. After the start, the player keeps their results and forfeits what is left."""
    tournament = entrant.tournament
    lookup.require_status(tournament, "registration", "running")
    if tournament.status == "registration":
        if entrant.qualified:
            tournament.declined = [*(tournament.declined or ()), entrant.player_id]
        _remove(session, entrant, ruling=ruling)
    elif not entrant.out:
        entrant.withdrawn = True
        feed.record(session, tournament, "withdrew", entrant, ruling=ruling)
        alone = sa.select(Attempt).filter_by(entrant_id=entrant.id, game_id=None)
        advancement.give_up_on(session.scalars(alone))
        advancement.forfeit_the_rest(session, entrant)


def check_in(session: Session, entrant: Entrant, ruling: Ruling | None = None) -> None:
    """An organiser may check a player in before the window opens."""
    lookup.require_status(entrant.tournament, "registration")
    opens_at = entrant.tournament.check_in_opens_at
    if ruling is None and opens_at is not None and now_ms() < opens_at:
        raise refusals.CHECK_IN_NOT_OPEN(f"check-in opens at {rfc3339(opens_at)}")
    if not entrant.checked_in:
        entrant.checked_in = True
        feed.record(session, entrant.tournament, "checked_in", entrant, ruling=ruling)


def undo_check_in(session: Session, entrant: Entrant, ruling: Ruling) -> None:
    lookup.require_status(entrant.tournament, "registration")
    if entrant.checked_in:
        entrant.checked_in = False
        feed.record(session, entrant.tournament, "check_in_undone", entrant, ruling=ruling)


def start(session: Session, tournament: Tournament, ruling: Ruling | None = None) -> None:
    lookup.require_status(tournament, "registration")
    if tournament.closes_at is not None and tournament.closes_at <= now_ms():
        raise refusals.DEADLINE_PASSED(f"it closed at {rfc3339(tournament.closes_at)}; extend it")
    stages.refresh(session, tournament, starting=True)

    starters = []
    for entrant in tournament.entrants:
        if entrant.out or (tournament.check_in and not entrant.checked_in):
            cause = entrant.out or "not_checked_in"
            feed.record(session, tournament, "withdrew", entrant, cause=cause)
        else:
            starters.append(entrant)
    format_ = format_of(tournament)
    if len(starters) < (fewest := format_.fewest_entrants(tournament)):
        which = "checked-in entrants" if tournament.check_in else "entrants"
        raise refusals.TOO_FEW_ENTRANTS(
            f"it takes {fewest} {which} to start, and there are {len(starters)}"
        )
    seeding.renumber(tournament, stages.seed_order(session, tournament, starters))
    format_.fill_in_defaults(tournament, len(starters))
    tournament.status, tournament.started_at, tournament.start_problem = "running", now_ms(), None
    feed.record(session, tournament, "started", ruling=ruling)
    advancement.advance(session, tournament, format_.draw(session, tournament))


def follow_player(session: Session, player: PlayerState) -> None:
    """Keep a player's entries in step with a ban, its lifting, or a deletion."""
    barred = "deleted" if player.deleted else "banned" if player.banned else None
    entries = (
        sa.select(Entrant)
        .join(Tournament)
        .where(Entrant.player_id == player.id, Entrant.barred.is_distinct_from(barred))
    )
    for entrant in session.scalars(entries).all():
        tournament = entrant.tournament
        # Final standings stay as they were, but nobody stays barred after a ban is lifted.
        if barred and tournament.status in ("finished", "cancelled"):
            continue
        entrant.barred = barred
        news: feed.EventType = "player_banned" if player.banned else "player_unbanned"
        feed.record(session, tournament, "player_deleted" if player.deleted else news, entrant)
        if tournament.status != "registration":
            advancement.forfeit_the_rest(session, entrant)
            continue
        if player.deleted:
            _remove(session, entrant, cause="deleted")
        stages.refresh(session, tournament)
    if player.deleted:
        session.execute(sa.delete(CoOrganiser).filter_by(player_id=player.id))
        session.execute(sa.update(Event).filter_by(player_id=player.id).values(reason=None))


def _remove(
    session: Session, entrant: Entrant, *, cause: str | None = None, ruling: Ruling | None = None
) -> None:
    tournament = entrant.tournament
    feed.record(session, tournament, "withdrew", entrant, cause=cause, ruling=ruling)
    seeding.renumber(tournament, [other for other in tournament.entrants if other is not entrant])
