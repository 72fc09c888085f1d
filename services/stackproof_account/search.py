"""Finding players by part of their name."""

import sqlalchemy as sa

from stackproof_account.models import Name, Player, db
from stackproof_service.http.paging import Page, checked, page
from stackproof_service.identity.players import name_key


def find_players(
    q: str, limit: int, cursor: str | None, banned: bool | None = None, role: str | None = None
) -> Page[Player]:
    """Names that start with `q` come first, which puts an exact match at the top; then the rest."""
    part = name_key(q).strip().removeprefix("@")
    group = sa.case((Name.key.startswith(part, autoescape=True), 0), else_=1)
    query = (
        sa.select(Player, group, Name.key)
        .join(Name)
        .where(Name.spelling == Player.username, Name.key.contains(part, autoescape=True))
        .order_by(group, Name.key)
        .limit(limit + 1)
    )
    if banned is not None:
        query = query.where(Player.banned == banned)
    if role:
        query = query.where(Player.staff, sa.cast(Player.roles, sa.String).contains(f'"{role}"'))
    if cursor:
        last_group, last_key = checked(cursor, "[01]:[a-z0-9_.-]+").split(":")
        query = query.where(sa.tuple_(group, Name.key) > (int(last_group), last_key))
    with db.read() as session:
        rows = page(session.execute(query).all(), limit, lambda row: f"{row[1]}:{row[2]}")
    return Page([row[0] for row in rows.entries], rows.next)
