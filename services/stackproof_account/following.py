"""Whom a player follows. The list travels in their `PlayerState`, so boards can filter by it."""

from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import names, outbox, tokens
from stackproof_account.models import Player, db
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import INVALID, Refusal

TOO_MANY_FOLLOWS = Refusal(409, "too_many_follows", "The player follows as many as one may")

MOST_FOLLOWED: Final = 200


def set_following(caller: Token, username: str, follows: bool) -> None:
    """Doing it twice changes nothing."""
    with db.write() as session:
        player, other = tokens.holder(session, caller), names.named(session, username)
        if follows == (other.id in player.following):
            return
        if other is player:
            raise INVALID("you cannot follow yourself; a board of those you follow includes you")
        ids = set(session.scalars(_followed(player).with_only_columns(Player.id))) ^ {other.id}
        if len(ids) > MOST_FOLLOWED:
            raise TOO_MANY_FOLLOWS(f"you follow {MOST_FOLLOWED} players; unfollow one first")
        player.following = sorted(ids)
        outbox.announce(session, player)


def followed(session: Session, player: Player) -> list[Player]:
    return list(session.scalars(_followed(player)))


def page_of_followed(caller: Token, limit: int, cursor: str | None) -> Page[Player]:
    with db.read() as session:
        query = _followed(tokens.holder(session, caller)).limit(limit + 1)
        if cursor:
            query = query.where(Player.id > id_in(cursor))
        return page(session.scalars(query).all(), limit, lambda player: player.id)


def _followed(player: Player) -> sa.Select[Player]:
    living = sa.select(Player).where(Player.id.in_(player.following), ~Player.deleted)
    return living.order_by(Player.id)
