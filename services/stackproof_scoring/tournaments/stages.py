"""A stage: a tournament whose top seeds come `from` another, its source.

Its list follows the source's final standings until the stage starts, and is then settled.
"""

from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.tournaments import feed, refusals, seeding, standings
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Entrant, Tournament
from stackproof_service.problems import INVALID, Problem, quoted


def source_of(session: Session, stage: Tournament) -> Tournament | None:
    return session.get(Tournament, stage.source["tournament"]) if stage.source else None


def seeded_from(session: Session, source: Tournament) -> Sequence[Tournament]:
    stages = sa.select(Tournament).where(Tournament.source["tournament"].as_string() == source.id)
    return session.scalars(stages.order_by(Tournament.id)).all()


def attach(session: Session, stage: Tournament) -> None:
    """Check a `from` that is new or has changed, and list whoever has come through it."""
    stage.declined, stage.reseeded = None, False
    if stage.source:
        _check_source(session, stage, stage.source["tournament"], stage.source["top"])
    source = source_of(session, stage)
    is_known = source is not None and source.status == "finished"
    _list(session, stage, _ranking(session, stage) if is_known else {}, checked_in=False)


def follow(session: Session, source: Tournament) -> None:
    """Take a finished tournament's standings into the stages that have not started."""
    for stage in seeded_from(session, source):
        if stage.status == "registration":
            stage.start_problem = None
            refresh(session, stage)


def refresh(session: Session, stage: Tournament, *, starting: bool = False) -> None:
    source = source_of(session, stage)
    if source and source.status == "finished":
        # Without a check-in window, nothing tells a newcomer when to check in.
        checked_in = starting or not stage.check_in_minutes
        _list(session, stage, _ranking(session, stage), checked_in=checked_in)
    elif source and starting:
        raise _not_finished(source)


def places_unfilled(session: Session, stage: Tournament) -> int:
    """The room that other entrants must leave for those who may yet come through."""
    source = source_of(session, stage)
    if not (source and stage.source and stage.status == "registration"):
        return 0
    most: int = stage.source["top"] * (source.groups or 1)
    if source.status == "finished":
        most = min(most, len(source.entrants))
    listed = sum(entrant.qualified for entrant in stage.entrants)
    return max(0, most - listed - len(stage.declined or ()))


def seed_order(session: Session, stage: Tournament, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who came through go first, and meet nobody from their group in their first match."""
    source = source_of(session, stage)
    if source is None or source.status != "finished" or stage.reseeded:
        return list(entrants)
    ranking = _ranking(session, stage)
    order = seeding.with_first(entrants, list(ranking))
    if not source.groups or len(order) < 2:
        return order
    group = {one.player_id: format_of(source).group_of(source, one.seed) for one in source.entrants}
    return seeding.groups_apart(
        order,
        _opening_pairs(stage, len(order)),
        groups={one: found for one in order if (found := group.get(one.player_id))},
        tiers={one: ranking.get(one.player_id, len(ranking) + len(order)) for one in order},
    )


def _check_source(session: Session, stage: Tournament, source_id: str, top: int) -> None:
    source = earlier = source_of(session, stage)
    if source is None:
        raise INVALID(f"from.tournament: there is no tournament {quoted(source_id)}")
    while earlier:
        if earlier is stage:
            raise INVALID("from.tournament: this tournament would have to finish before it starts")
        earlier = source_of(session, earlier)
    if source.status == "cancelled":
        raise _not_finished(source)
    if top < 2 and not source.groups:
        raise INVALID("from.top: must be at least 2, unless the source has groups")
    if (through := top * (source.groups or 1)) > stage.max_entrants:
        raise INVALID(
            f"from: {through} would go through, and there is room for {stage.max_entrants}"
        )


def _not_finished(source: Tournament) -> Problem:
    is_waiting = source.status == "registration"
    state = "has not started" if is_waiting else f"is {source.status}, not finished"
    return refusals.SOURCE_NOT_FINISHED(f"{quoted(source.name)}, which seeds this one, {state}")


def _ranking(session: Session, stage: Tournament) -> dict[str, int]:
    """The players who go through, best first, each with their rank in their group."""
    source = source_of(session, stage)
    assert source
    assert stage.source
    placed = [row for row in standings.standings(session, source) if row.place]
    known = players.find_all(session, [row.entrant.player_id for row in placed])
    taken: Counter[int | None] = Counter()
    through = []
    for row in placed:
        if not row.entrant.out and stage.admits(known[row.entrant.player_id]):
            taken[row.group] += 1
            # Between groups, equal ranks are ordered by their records.
            order = taken[row.group], row.record.losses, -row.record.wins, row.entrant.seed
            if taken[row.group] <= stage.source["top"]:
                through.append((order, row.entrant.player_id))
    declined = set(stage.declined or ())
    best = sorted(through)[: stage.max_entrants]
    return {player_id: order[0] for order, player_id in best if player_id not in declined}


def _list(
    session: Session, stage: Tournament, ranking: dict[str, int], *, checked_in: bool
) -> None:
    before = list(stage.entrants)
    entered = {entrant.player_id for entrant in before}
    newcomers = [
        Entrant(player_id=player_id, seed=0, signed_up=False, checked_in=checked_in)
        for player_id in ranking
        if player_id not in entered
    ]
    for entrant in (*before, *newcomers):
        entrant.qualified = entrant.player_id in ranking
    others = [entrant for entrant in before if entrant.signed_up and not entrant.qualified]
    with_room = set(others[: stage.max_entrants - len(ranking)])
    staying = [entrant for entrant in before if entrant.qualified or entrant in with_room]

    for entrant in before:
        if not entrant.qualified and entrant not in with_room:
            cause = "no_room" if entrant.signed_up else "not_qualified"
            feed.record(session, stage, "withdrew", entrant, cause=cause)
    for entrant in newcomers:
        feed.record(session, stage, "entered", entrant, cause="qualified")
    # Where the organiser has chosen the seeds, newcomers follow the last who came through.
    cut = max((index for index, one in enumerate(staying, 1) if one.qualified), default=0)
    order = seed_order(session, stage, [*staying[:cut], *newcomers, *staying[cut:]])
    if not newcomers and order != staying:
        feed.record(session, stage, "seeded")
    seeding.renumber(stage, order)


def _opening_pairs(stage: Tournament, entrants: int) -> list[tuple[int, int]]:
    """The pairs of seeds whose first match is against each other."""
    seen: set[int] = set()
    pairs = []
    for fixture in format_of(stage).fixtures(stage, entrants):
        seeds = [source.number for source in fixture.sources if source.takes == "seed"]
        if len(seeds) == 2 and seen.isdisjoint(seeds):
            pairs.append((seeds[0], seeds[1]))
        seen.update(seeds)
    return pairs
