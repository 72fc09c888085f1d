"""Seasons, groups, schedules and co-organisers; and repairs to what 0.1.0 stored."""

import time
from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op
from openskill.models import PlackettLuce

from stackproof_service.storage.database import Json, Key

revision = "0006"
down_revision = "0005"

OPTIONAL: dict[str, dict[str, Any]] = {
    "tournaments": {
        "description": Key,
        "best_of_by_round": Json,
        "groups": sa.BigInteger(),
        "starts_at": sa.BigInteger(),
        "start_problem": Key,
        "repeat": Key,
        "time_zone": Key,
        "next_id": Key,
        "check_in_minutes": sa.BigInteger(),
        "season_id": Key,
        "declined": Json,
        "request_key": Key,
    },
    "entrants": {"final_place": sa.BigInteger()},
    "matches": {"group": sa.BigInteger()},
}
FLAGS = {
    "tournaments": {"late_entry": sa.false(), "rated": sa.true(), "reseeded": sa.false()},
    "entrants": {"signed_up": sa.true(), "qualified": sa.false(), "withdrawn": sa.false()},
}


def upgrade() -> None:
    _add_tables_and_columns()
    _send_broken_stages_back_to_registration()
    _mark_who_qualified()
    _free_the_places_of_deleted_players()
    op.execute(
        "UPDATE matches SET status = 'cancelled', flag = NULL WHERE status IN ('waiting', 'open')"
        " AND tournament_id IN (SELECT id FROM tournaments WHERE status = 'cancelled')"
    )
    op.execute(
        "UPDATE games SET status = 'void' WHERE status IN ('playing', 'held')"
        " AND match_id IN (SELECT id FROM matches WHERE status = 'cancelled')"
    )
    _unrate_results_that_no_longer_stand()
    op.execute("ALTER TABLE tournaments DROP COLUMN source_drawn")


def _add_tables_and_columns() -> None:
    for table, columns in OPTIONAL.items():
        for name, type_ in columns.items():
            op.add_column(table, sa.Column(name, type_))
    for table, flags in FLAGS.items():
        for name, value in flags.items():
            op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=value))
    op.add_column(
        "matches", sa.Column("best_of", sa.BigInteger, nullable=False, server_default="1")
    )
    op.execute(
        "UPDATE matches SET best_of ="
        " (SELECT coalesce(t.best_of, 1) FROM tournaments t WHERE t.id = matches.tournament_id)"
    )
    for name in ("repeat", "season_id"):
        op.create_index(f"ix_tournaments_{name}", "tournaments", [name])
    op.create_table(
        "co_organisers",
        sa.Column("tournament_id", Key, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("player_id", Key, primary_key=True),
    )
    op.create_index("ix_co_organisers_player_id", "co_organisers", ["player_id"])
    op.create_table(
        "seasons",
        sa.Column("id", Key, primary_key=True),
        sa.Column("name", Key, nullable=False),
        sa.Column("description", Key),
        sa.Column("points", Json, nullable=False),
        sa.Column("organiser_id", Key, nullable=False),
        sa.Column("request_key", Key),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )


def _run(sql: str, **values: Any) -> Any:
    return op.get_bind().execute(sa.text(sql), values)


def _send_broken_stages_back_to_registration() -> None:
    """A stage that was created before its source finished was drawn without those who qualified."""
    broken = _run(
        "SELECT DISTINCT m.tournament_id FROM matches m JOIN sides s ON s.match_id = m.id"
        " WHERE m.status != 'skipped' AND s.source_number IS NULL AND s.entrant_id IS NULL"
    )
    matches = "SELECT id FROM matches WHERE tournament_id = :id"
    games = f"SELECT id FROM games WHERE match_id IN ({matches})"
    for stage in broken.scalars().all():
        _run(f"DELETE FROM attempts WHERE game_id IN ({games})", id=stage)
        _run(f"DELETE FROM games WHERE match_id IN ({matches})", id=stage)
        _run("DELETE FROM sides WHERE tournament_id = :id", id=stage)
        _run("DELETE FROM matches WHERE tournament_id = :id", id=stage)
        _run("UPDATE tournaments SET started_at = NULL WHERE id = :id", id=stage)
        reopened = _run(
            "UPDATE tournaments SET status = 'registration', finished_at = NULL,"
            " show_up_minutes = CASE WHEN seeds = 'shared' THEN 10 END"
            " WHERE id = :id AND status != 'cancelled'",
            id=stage,
        )
        if reopened.rowcount:
            _run(
                "INSERT INTO tournament_events (tournament_id, at, type)"
                " VALUES (:id, :at, 'reopened')",
                id=stage,
                at=time.time_ns() // 1_000_000,
            )


def _mark_who_qualified() -> None:
    """They are the first players of the source whom no organiser entered."""
    tournaments = sa.table(
        "tournaments",
        *map(sa.column, ("id", "open_registration", "source_drawn")),
        *(sa.column(name, Json) for name in ("source", "declined")),
    )
    drawn = sa.select(tournaments.c.id, tournaments.c.source, tournaments.c.open_registration)
    drawn = drawn.where(tournaments.c.source_drawn)
    for stage, source, open_registration in op.get_bind().execute(drawn).all():
        events = _run(
            "SELECT type, by_id, player_id IN"
            " (SELECT player_id FROM entrants WHERE tournament_id = :source) AS from_source,"
            " player_id FROM tournament_events WHERE tournament_id = :id ORDER BY id",
            id=stage,
            source=source["tournament"],
        ).all()
        through = [
            event.player_id
            for event in events
            if event.type == "entered" and event.by_id is None and event.from_source
        ][: source["top"]]
        # A stage that was drawn at its start may have had players enter themselves before that.
        has_started = any(event.type == "started" for event in events)
        declined = [
            player
            for player in through
            if not _run(
                "UPDATE entrants SET qualified = true, signed_up = :signed_up"
                " WHERE tournament_id = :id AND player_id = :player",
                id=stage,
                player=player,
                signed_up=bool(has_started and open_registration),
            ).rowcount
        ]
        op.execute(tournaments.update().where(tournaments.c.id == stage).values(declined=declined))
        if any(event.type == "seeded" for event in events):
            _run("UPDATE tournaments SET reseeded = true WHERE id = :id", id=stage)


def _free_the_places_of_deleted_players() -> None:
    deleted = _run(
        "SELECT e.id, e.tournament_id, e.seed FROM entrants e"
        " JOIN tournaments t ON t.id = e.tournament_id"
        " WHERE e.barred = 'deleted' AND t.status = 'registration' ORDER BY e.seed DESC"
    )
    for entrant, tournament, seed in deleted.all():
        _run("DELETE FROM entrants WHERE id = :id", id=entrant)
        _run(
            "UPDATE entrants SET seed = seed - 1 WHERE tournament_id = :id AND seed > :seed",
            id=tournament,
            seed=seed,
        )


def _unrate_results_that_no_longer_stand() -> None:
    """Those of cancelled tournaments, and of the broken stages' matches, which are now deleted."""
    fallen = (
        "FROM rated_matches WHERE NOT EXISTS (SELECT 1 FROM matches m"
        " JOIN tournaments t ON t.id = m.tournament_id"
        " WHERE m.id = rated_matches.match_id AND t.status != 'cancelled')"
    )
    modes = _run(f"SELECT DISTINCT mode {fallen}").scalars().all()
    _run(f"DELETE {fallen}")
    for mode in modes:
        _rate_again(mode)


def _rate_again(mode: str) -> None:
    model = PlackettLuce()
    skills: dict[str, Any] = defaultdict(model.rating)
    results = _run(
        "SELECT id, winner_id, loser_id FROM rated_matches WHERE mode = :mode ORDER BY id",
        mode=mode,
    ).all()
    for id_, winner, loser in results:
        _run(
            "UPDATE rated_matches SET winner_mu = :winner_mu, winner_sigma = :winner_sigma,"
            " loser_mu = :loser_mu, loser_sigma = :loser_sigma WHERE id = :id",
            id=id_,
            winner_mu=skills[winner].mu,
            winner_sigma=skills[winner].sigma,
            loser_mu=skills[loser].mu,
            loser_sigma=skills[loser].sigma,
        )
        [skills[winner]], [skills[loser]] = model.rate([[skills[winner]], [skills[loser]]])
    wins = Counter(result.winner_id for result in results)
    losses = Counter(result.loser_id for result in results)
    _run("DELETE FROM ratings WHERE mode = :mode", mode=mode)
    for player, skill in skills.items():
        _run(
            "INSERT INTO ratings (mode, player_id, mu, sigma, rating, matches, wins)"
            " VALUES (:mode, :player, :mu, :sigma, :rating, :matches, :wins)",
            mode=mode,
            player=player,
            mu=skill.mu,
            sigma=skill.sigma,
            rating=skill.ordinal(),
            matches=wins[player] + losses[player],
            wins=wins[player],
        )
