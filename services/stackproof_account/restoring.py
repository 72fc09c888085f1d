"""Carries what was done for safety since a backup over to the restored accounts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import accounts
from stackproof_account.models import LiveToken, OneTimeCode, Player, Restore
from stackproof_service.clock import now_ms

Safety = sa.Row[*tuple[Any, ...]]

_SAFETY = sa.select(
    Player.id,
    Player.version,
    Player.deleted,
    Player.banned,
    Player.ban_reason,
    Player.roles,
    Player.password_hash,
)


@dataclass(frozen=True)
class Replaced:
    """What the accounts that a restore replaces say about who may do what."""

    players: dict[str, Safety] = field(default_factory=dict)
    token_ids: frozenset[str] = frozenset()
    codes: list[dict[str, Any]] = field(default_factory=list)
    restores: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Carried:
    """`changed_ids` are the players who now differ from the backup."""

    is_blind: bool
    changed_ids: list[str]
    counts: Counter[str]


def read_replaced(session: Session) -> Replaced:
    def rows_of(model: type[OneTimeCode | Restore]) -> list[dict[str, Any]]:
        return [dict(row) for row in session.execute(sa.select(model.__table__)).mappings()]

    return Replaced(
        {row.id: row for row in session.execute(_SAFETY)},
        frozenset(session.scalars(sa.select(LiveToken.id))),
        rows_of(OneTimeCode),
        rows_of(Restore),
    )


def carry_over(
    session: Session, replaced: Replaced, backed_up_at: int, *, keep_tokens: bool
) -> Carried:
    """Call it in the transaction that has just put the backup's rows in place.

    The restore is *blind* if `replaced` cannot tell what has happened since the backup. Then every
    token ends, unless the operator vouches with `keep_tokens` that nothing has.
    """
    restored = {row.id: row for row in session.execute(_SAFETY)}
    is_blind = not _follows_backup(replaced, restored, backed_up_at)
    counts: Counter[str] = Counter()
    changed: set[str] = set()
    if not is_blind:
        _replace_codes(session, replaced, set(restored))
        for player_id, then in restored.items():
            later = replaced.players.get(player_id)
            if later and later[2:] != then[2:] and not then.deleted:
                counts.update(_carry_to(session, session.get_one(Player, player_id), later))
                changed.add(player_id)
    if not (is_blind and keep_tokens):
        live = frozenset() if is_blind else replaced.token_ids
        for token in session.scalars(sa.select(LiveToken)).all():
            if token.id not in live:
                session.delete(token)
                counts["tokens"] += 1
                changed.add(token.player_id)
    _record(session, replaced, set(restored), backed_up_at if is_blind else None)
    return Carried(is_blind, sorted(changed), counts)


def _follows_backup(replaced: Replaced, restored: dict[str, Safety], backed_up_at: int) -> bool:
    """Not if it is empty, another platform's, older, or itself restored blind from before."""
    in_both = restored.keys() & replaced.players.keys()
    return (
        bool(in_both)
        and all(replaced.players[one].version >= restored[one].version for one in in_both)
        and not any(
            one["blind_since"] is not None and one["blind_since"] < backed_up_at < one["at"]
            for one in replaced.restores
        )
    )


def _carry_to(session: Session, player: Player, later: Safety) -> list[str]:
    if later.deleted:
        accounts.erase(session, player)
        return ["deletions"]
    done = []
    if later.banned and not player.banned:
        player.banned, player.ban_reason = True, later.ban_reason
        done.append("bans")
    if (roles := [role for role in player.roles if role in later.roles]) != player.roles:
        player.roles, player.staff = roles, bool(roles)
        done.append("roles")
    if later.password_hash != player.password_hash:
        player.password_hash = later.password_hash
        done.append("passwords")
    return done


def _replace_codes(session: Session, replaced: Replaced, restored_ids: set[str]) -> None:
    """A recovery code that has been used stays used."""
    known = restored_ids & replaced.players.keys()
    for code in session.scalars(sa.select(OneTimeCode)).all():
        if code.player_id is None or code.player_id in known:
            session.delete(code)
    session.flush()
    session.add_all(OneTimeCode(**code) for code in replaced.codes if code["player_id"] in known)
    session.flush()


def _record(
    session: Session, replaced: Replaced, restored_ids: set[str], blind_since: int | None
) -> None:
    for earlier in replaced.restores:
        session.merge(Restore(**earlier))
    lost_ids = sorted(replaced.players.keys() - restored_ids)
    session.add(Restore(at=now_ms(), blind_since=blind_since, lost_ids=lost_ids))
