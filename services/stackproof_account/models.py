"""The account service's tables. Times are milliseconds since 1970."""

from typing import Any, ClassVar, Literal

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from stackproof_service.identity.tokens import Scope
from stackproof_service.messaging.messages import Division, PlayerState
from stackproof_service.storage.database import Database, Json, Key, Serial

db = Database("account")

Purpose = Literal["recovery_code", "recovery_link", "admin_link"]


class Base(DeclarativeBase):
    metadata = db.metadata
    type_annotation_map: ClassVar[dict[Any, Any]] = {int: sa.BigInteger}


class Player(Base):
    """A deleted player keeps a row, emptied, so that brackets and logs still have a subject."""

    __tablename__ = "players"

    id: Mapped[str] = mapped_column(Key, primary_key=True)
    username: Mapped[str]
    division: Mapped[Division] = mapped_column(sa.String)
    country: Mapped[str | None]
    password_hash: Mapped[str | None]
    roles: Mapped[list[str]] = mapped_column(Json, nullable=False)
    staff: Mapped[bool] = mapped_column(default=False, index=True)  # JSON cannot be indexed.
    founder: Mapped[bool] = mapped_column(default=False)  # Made by the operator, not by sign-up.
    banned: Mapped[bool] = mapped_column(default=False)
    ban_reason: Mapped[str | None]
    deleted: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[int]
    version: Mapped[int]
    last_token: Mapped[int]
    following: Mapped[list[str]] = mapped_column(Json, nullable=False, server_default="[]")

    names: Mapped[list["Name"]] = relationship(
        cascade="all, delete-orphan", lazy="selectin", order_by="Name.taken_at"
    )
    tokens: Mapped[list["LiveToken"]] = relationship(
        cascade="all, delete-orphan", lazy="selectin", order_by="LiveToken.number"
    )

    @property
    def bot(self) -> bool:
        return self.division == "bot"

    @property
    def former_names(self) -> list[str]:
        return [name.spelling for name in self.names if name.spelling != self.username]

    def state(self) -> PlayerState:
        return PlayerState(
            id=self.id,
            username=self.username,
            division=self.division,
            version=self.version,
            former_names=self.former_names,
            country=self.country,
            roles=self.roles,
            banned=self.banned,
            ban_reason=self.ban_reason,
            following=self.following,
            deleted=self.deleted,
            last_token=self.last_token,
            live_tokens=[token.number for token in self.tokens],
        )


class Name(Base):
    """A name that a player has, or once had."""

    __tablename__ = "names"

    key: Mapped[str] = mapped_column(Key, primary_key=True)
    spelling: Mapped[str]
    outline: Mapped[str] = mapped_column(Key, index=True)
    player_id: Mapped[str] = mapped_column(Key, sa.ForeignKey(Player.id), index=True)
    taken_at: Mapped[int]


class RetiredName(Base):
    """What is left of a name that was deleted or taken away: enough to refuse it, and no more."""

    __tablename__ = "retired_names"

    digest: Mapped[str] = mapped_column(Key, primary_key=True)


class LiveToken(Base):
    """A token that has not been revoked. Its text is signed, and never stored."""

    __tablename__ = "tokens"

    id: Mapped[str] = mapped_column(Key, primary_key=True)
    player_id: Mapped[str] = mapped_column(Key, sa.ForeignKey(Player.id), index=True)
    number: Mapped[int]
    name: Mapped[str]
    scope: Mapped[Scope] = mapped_column(sa.String)
    created_at: Mapped[int]


class OneTimeCode(Base):
    """The hash of a recovery code or of a link's secret. An admin link belongs to no player."""

    __tablename__ = "one_time_codes"

    digest: Mapped[str] = mapped_column(Key, primary_key=True)
    purpose: Mapped[Purpose] = mapped_column(sa.String)
    player_id: Mapped[str | None] = mapped_column(Key, sa.ForeignKey(Player.id), index=True)
    expires_at: Mapped[int | None]


class PlayerSettings(Base):
    __tablename__ = "settings"

    player_id: Mapped[str] = mapped_column(Key, sa.ForeignKey(Player.id), primary_key=True)
    document: Mapped[dict[str, Any]] = mapped_column(Json, nullable=False)


class Unconfirmed(Base):
    """The outbox: a service has not yet said that it knows this version of a player."""

    __tablename__ = "outbox"

    player_id: Mapped[str] = mapped_column(Key, primary_key=True)
    service: Mapped[str] = mapped_column(Key, primary_key=True)
    version: Mapped[int]
    due_at: Mapped[int] = mapped_column(index=True)


class Restore(Base):
    """A restore of these accounts from a backup."""

    __tablename__ = "restores"

    at: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    blind_since: Mapped[int | None]  # The backup's time, if nothing was known of what came after.
    # By id, the `Safety` of each account that it removed: a newer backup could bring one back.
    lost: Mapped[dict[str, Any]] = mapped_column(Json, nullable=False)


class LogEntry(Base):
    """Something that a moderator or an admin did to a player."""

    __tablename__ = "log"

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    at: Mapped[int]
    by_id: Mapped[str] = mapped_column(Key, sa.ForeignKey(Player.id))
    action: Mapped[str]
    player_id: Mapped[str] = mapped_column(Key, sa.ForeignKey(Player.id), index=True)
    reason: Mapped[str | None]

    by: Mapped[Player] = relationship(foreign_keys=[by_id], lazy="selectin")
    player: Mapped[Player] = relationship(foreign_keys=[player_id], lazy="selectin")

    @property
    def subject(self) -> str:
        return self.player.username
