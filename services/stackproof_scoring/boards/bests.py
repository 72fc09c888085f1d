"""Keeps each player's best run on every board."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.boards import ranks
from stackproof_scoring.boards.board import Ranked, home_board, positions
from stackproof_scoring.boards.models import Best
from stackproof_scoring.models import Result
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.storage.lookups import among


class Entry(NamedTuple):
    position: bytes
    run_id: str


Entries = dict[tuple[str, str], Entry]  # By player id and board.

_ALL = sa.select(Best.player_id, Best.board, Best.position, Best.run_id)
_SOME = _ALL.where(among(Best.player_id, "players"), among(Best.board, "boards"))
_LEAVE = sa.delete(Best).where(
    Best.player_id == sa.bindparam("player"), Best.board == sa.bindparam("name")
)
_JOIN = sa.insert(Best)


def is_listed(player: PlayerState) -> bool:
    return not (player.banned or player.deleted)


def offer(session: Session, results: Sequence[Result], owners: Mapping[str, PlayerState]) -> None:
    """Put verified runs on the boards where they are bests, and note on each how it fared."""
    listed = [(r, owners[r.player_id]) for r in results if is_listed(owners[r.player_id])]
    if not listed:
        return
    offered = _best_of(listed)
    keys = {"players": list({p for p, _ in offered}), "boards": list({b for _, b in offered})}
    before = _entries(session.connection().execute(_SOME, keys))
    after = before | {key: min(entry, before.get(key, entry)) for key, entry in offered.items()}
    _move(session, before, after)

    rank_of = cache(lambda board, position: ranks.rank_of(session, board, position))
    for result, player in listed:
        board = home_board(result, player).name
        best = after[player.id, board]
        result.rank = rank_of(board, best.position)
        result.personal_best = best.run_id == result.run_id


def recompute(session: Session, player: PlayerState) -> None:
    """Work a player's entries out anew from their results, when one of them may have to go."""
    verified = sa.select(*(getattr(Result, name) for name in Ranked.__annotations__)).filter_by(
        player_id=player.id, status="verified"
    )
    runs: Iterable[Any] = session.execute(verified) if is_listed(player) else ()
    after = _best_of((run, player) for run in runs)
    _move(session, _entries(session.execute(_ALL.filter_by(player_id=player.id))), after)


def _best_of(runs: Iterable[tuple[Any, PlayerState]]) -> Entries:
    best: Entries = {}
    for run, player in runs:
        for board, position in positions(run, player):
            entry = Entry(position, run.run_id)
            best[player.id, board] = min(entry, best.get((player.id, board), entry))
    return best


def _entries(rows: Iterable[Any]) -> Entries:
    return {(player, board): Entry(where, run_id) for player, board, where, run_id in rows}


def _move(session: Session, before: Entries, after: Entries) -> None:
    gone, come = before.items() - after.items(), after.items() - before.items()
    connection = session.connection()
    if gone:
        connection.execute(_LEAVE, [{"player": p, "name": board} for (p, board), _ in gone])
    if come:
        rows = [{"player_id": p, "board": board, **entry._asdict()} for (p, board), entry in come]
        connection.execute(_JOIN, rows)
    if gone or come:
        ranks.recount(
            session,
            gone=[(board, entry.position) for (_, board), entry in gone],
            come=[(board, entry.position) for (_, board), entry in come],
        )
