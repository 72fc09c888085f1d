"""Carries what was done for safety since a backup over to the restored accounts."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import accounts
from stackproof_account.models import LiveToken, OneTimeCode, Player, Restore
from stackproof_account.outbox import next_after
from stackproof_service.clock import now_ms


@dataclass(frozen=True)
class Safety:
    """What an account may do, and what lets somebody into it."""

    version: int = field(compare=False)
    deleted: bool
    banned: bool
    ban_reason: str | None
    roles: list[str]
    password_hash: str | None
    codes: list[dict[str, Any]] = field(compare=False)


@dataclass(frozen=True)
class Replaced:
    """What the accounts that a restore replaces say about who may do what."""

    players: dict[str, Safety]
    token_ids: frozenset[str]
    restores: list[dict[str, Any]]

    @property
    def last_known(self) -> dict[str, Safety]:
        """With the accounts that earlier restores removed."""
        lost = (each for restore in self.restores for each in restore["lost"].items())
        return {player_id: Safety(**safety) for player_id, safety in lost} | self.players


@dataclass(frozen=True)
class Carried:
    """`changed_ids` are the players who now differ from the backup."""

    is_blind: bool
    changed_ids: list[str]
    counts: Counter[str]


def read_replaced(session: Session) -> Replaced:
    restores = session.execute(sa.select(Restore.__table__).order_by(Restore.at)).mappings()
    return Replaced(
        restores=[dict(row) for row in restores],
        players=_read_safety(session),
        token_ids=frozenset(session.scalars(sa.select(LiveToken.id))),
    )


def carry_over(
    session: Session, replaced: Replaced, backed_up_at: int, *, keep_tokens: bool
) -> Carried:
    """Call it in the transaction that has just put the backup's rows in place.

    The restore is *blind* if `replaced` cannot tell all that has happened since the backup. Then
    every token ends, unless the operator vouches with `keep_tokens` that nothing has.
    """
    restored = _read_safety(session)
    follows = _follows_backup(replaced, restored, backed_up_at)
    # A blind restore that was cut short and is run again knows no more than it did.
    is_blind = not follows or any(one["blind_since"] == backed_up_at for one in replaced.restores)
    newer = {
        player_id: later
        for player_id, later in replaced.last_known.items()
        if player_id in restored and later.version >= restored[player_id].version
    }
    if follows:
        _replace_codes(session, newer)
    counts: Counter[str] = Counter()
    changed: set[str] = set()
    for player_id, later in newer.items():
        if later != restored[player_id] and not restored[player_id].deleted:
            player = session.get_one(Player, player_id)
            counts.update(_carry_ban_or_deletion(session, player, later))
            if follows and not later.deleted:
                counts.update(_carry_roles_and_password(player, later))
            changed.add(player_id)
    if follows or not keep_tokens:
        live = frozenset() if is_blind and not keep_tokens else replaced.token_ids
        for token in session.scalars(sa.select(LiveToken)).all():
            if token.id not in live:
                session.delete(token)
                counts["tokens"] += 1
                changed.add(token.player_id)
    for player_id in changed:
        _make_newest(session.get_one(Player, player_id))
    _record(session, replaced, set(restored), backed_up_at if is_blind else None)
    return Carried(is_blind, sorted(changed), counts)


def _read_safety(session: Session) -> dict[str, Safety]:
    codes = defaultdict(list)
    for code in session.execute(sa.select(OneTimeCode.__table__)).mappings():
        codes[code["player_id"]].append(dict(code))
    players = sa.select(
        Player.id,
        Player.version,
        Player.deleted,
        Player.banned,
        Player.ban_reason,
        Player.roles,
        Player.password_hash,
    )
    return {row.id: Safety(*row[1:], codes[row.id]) for row in session.execute(players)}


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


def _carry_ban_or_deletion(session: Session, player: Player, later: Safety) -> list[str]:
    if later.deleted:
        accounts.erase(session, player)
        return ["deletions"]
    if later.banned and not player.banned:
        player.banned, player.ban_reason = True, later.ban_reason
        return ["bans"]
    return []


def _carry_roles_and_password(player: Player, later: Safety) -> list[str]:
    done = []
    if (roles := [role for role in player.roles if role in later.roles]) != player.roles:
        player.roles, player.staff = roles, bool(roles)
        done.append("roles")
    if later.password_hash != player.password_hash:
        player.password_hash = later.password_hash
        done.append("passwords")
    return done


def _make_newest(player: Player) -> None:
    """Newer than the backup's copies of the player, and than any token issued since."""
    player.version, player.last_token = next_after(player.version), next_after(player.last_token)


def _replace_codes(session: Session, newer: dict[str, Safety]) -> None:
    """A recovery code that has been used stays used."""
    for code in session.scalars(sa.select(OneTimeCode)).all():
        if code.player_id is None or code.player_id in newer:
            session.delete(code)
    session.flush()
    session.add_all(OneTimeCode(**code) for later in newer.values() for code in later.codes)
    session.flush()


def _record(
    session: Session, replaced: Replaced, restored_ids: set[str], blind_since: int | None
) -> None:
    for earlier in replaced.restores:
        session.merge(Restore(**earlier))
    lost = {id_: asdict(one) for id_, one in replaced.players.items() if id_ not in restored_ids}
    session.add(Restore(at=now_ms(), blind_since=blind_since, lost=lost))
