"""A service's copy of every player, kept current by account's messages."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_service.clock import now_ms
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import PlayerChanged, PlayerConfirmed, PlayerState
from stackproof_service.problems import NOT_FOUND, quoted
from stackproof_service.storage.database import Database, Json, Key, after_commit
from stackproof_service.storage.lookups import Lookup, among

KNOWN_FIELDS = frozenset(field.name for field in fields(PlayerState))


def name_key(username: str) -> str:
    """The form in which names are looked up, so that letter case does not matter."""
    return unicodedata.normalize("NFKC", username).casefold()


class PlayerCopies:
    """Join `table` by `id` to show a `username`: other tables hold only the id."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.table = sa.Table(
            "players",
            db.metadata,
            sa.Column("id", Key, primary_key=True),
            sa.Column("username", sa.String, nullable=False),
            sa.Column("state", Json, nullable=False),
        )
        self._names = sa.Table(
            "player_names",
            db.metadata,
            sa.Column("name", Key, primary_key=True),
            sa.Column("player_id", Key, nullable=False, index=True),
        )
        self._restore_time = sa.Table(
            "restore_time",
            db.metadata,
            sa.Column("at", sa.BigInteger, primary_key=True, autoincrement=False),
        )
        states = sa.select(self.table.c.state)
        self._one = states.where(self.table.c.id == sa.bindparam("id"))
        self._many = states.where(among(self.table.c.id, "ids"))
        self._look_up = Lookup(db, sa.select(self.table.c.id, self.table.c.state))
        self._named = states.join(self._names, self._names.c.player_id == self.table.c.id).where(
            self._names.c.name == sa.bindparam("name")
        )

    def find(self, session: Session, player_id: str) -> PlayerState | None:
        stored = session.scalar(self._one, {"id": player_id})
        return None if stored is None else _state(stored)

    def find_all(self, session: Session, ids: Collection[str]) -> dict[str, PlayerState]:
        states = session.connection().scalars(self._many, {"ids": list(ids)})
        return {stored["id"]: _state(stored) for stored in states}

    def find_named(self, session: Session, username: str) -> PlayerState | None:
        """The player who has, or once had, this name."""
        stored = session.scalar(self._named, {"name": name_key(username)})
        return None if stored is None else _state(stored)

    def named(self, session: Session, username: str) -> PlayerState:
        player = self.find_named(session, username)
        if player is None:
            raise NOT_FOUND(f"there is no player {quoted(username)}")
        return player

    def for_token(self, token: Token) -> PlayerState | None:
        """A player whom we do not know has just signed up, or was lost in a restore."""
        if found := self._look_up(token.player_id):
            return _state(found.state)
        with self._db.read() as session:
            if token.number <= self.restored_at(session):  # A token's number is its time.
                return None
        with self._db.write() as session:
            return self.seed(session, [token.first_copy()])[token.player_id]

    def restored_at(self, session: Session) -> int:
        """The time of the last restore, or 0."""
        return session.scalar(sa.select(self._restore_time)) or 0

    def note_restore(self, session: Session) -> None:
        session.execute(sa.delete(self._restore_time))
        session.execute(sa.insert(self._restore_time).values(at=now_ms()))

    def seed(self, session: Session, first_copies: Iterable[PlayerState]) -> dict[str, PlayerState]:
        """The copies of these players, starting any that is missing from what is given."""
        given = {player.id: player for player in first_copies}
        known = self.find_all(session, given)
        self._store(session, [player for player in given.values() if player.id not in known])
        return given | known

    def update(
        self, session: Session, message: PlayerChanged
    ) -> list[tuple[PlayerState | None, PlayerState]]:
        """Keep what is news, as (before, after), and confirm all of it after the commit."""
        known = self.find_all(session, [player.id for player in message.players])
        changes = [
            (known.get(player.id), player)
            for player in message.players
            if player.id not in known or known[player.id].version < player.version
        ]
        self._store(session, [player for _, player in changes])
        versions = {player.id: player.version for player in message.players}
        confirmation = PlayerConfirmed(service=self._db.service, versions=versions)
        after_commit(session, lambda: queues.send("account", confirmation))
        return changes

    def _store(self, session: Session, players: Sequence[PlayerState]) -> None:
        if not players:
            return
        insert = self._db.insert(self.table)
        replaced = {name: insert.excluded[name] for name in ("username", "state")}
        session.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_=replaced),
            [{"id": each.id, "username": each.username, "state": vars(each)} for each in players],
        )
        ids = [player.id for player in players]
        session.execute(sa.delete(self._names).where(self._names.c.player_id.in_(ids)))
        names = [
            {"name": name_key(name), "player_id": player.id}
            for player in players
            if not player.deleted
            for name in (player.username, *player.former_names)
        ]
        if names:
            session.execute(self._db.insert(self._names).on_conflict_do_nothing(), names)


def _state(stored: dict[str, Any]) -> PlayerState:
    return PlayerState(**{name: stored[name] for name in stored.keys() & KNOWN_FIELDS})
