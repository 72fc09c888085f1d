"""Tells the other services of changes to a player, until each has confirmed it."""

from collections.abc import Iterator, Sequence
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account.models import Player, Restore, Unconfirmed, db
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import BanList, PlayerChanged, PlayerState
from stackproof_service.messaging.queues import ServiceName
from stackproof_service.storage.database import after_commit

LISTENERS: Final[tuple[ServiceName, ...]] = ("replay", "scoring")
# Game-logic hears only of the banned and of staff.
ALL_LISTENERS: Final[tuple[ServiceName, ...]] = (*LISTENERS, "game-logic")
PATIENCE_SECONDS = 2
RESEND_AFTER_MS = 2000
BATCH = 500
# A queue this long has no worker, and more of the same would only fill Redis.
CLOGGED = 50


def next_after(number: int) -> int:
    """The next version or token number. By the clock, so a restored database repeats none."""
    return max(number + 1, now_ms())


def announce(
    session: Session, player: Player, *, standing_changed: bool = False, wait: bool = True
) -> None:
    """Note a change, last in its transaction. The answer then waits briefly for confirmations.

    So a caller's next request, to whichever service, sees the change; and if they do not come in
    time, the change stands and `resend_due` delivers it. Pass `standing_changed` if a ban or a role
    may have begun or ended.
    """
    player.version = next_after(player.version)
    session.flush()
    row = {"version": player.version, "due_at": now_ms() + RESEND_AFTER_MS}
    listeners = ALL_LISTENERS if standing_changed or player.staff else LISTENERS
    for service in listeners:
        insert = db.insert(Unconfirmed).values(player_id=player.id, service=service, **row)
        session.execute(
            insert.on_conflict_do_update(index_elements=["player_id", "service"], set_=row)
        )
    state = player.state()
    after_commit(session, lambda: _deliver(state, listeners, PATIENCE_SECONDS if wait else 0))


def confirm(service: str, versions: dict[str, int]) -> None:
    with db.write() as session:
        for player_id, version in versions.items():
            session.execute(
                sa.delete(Unconfirmed).where(
                    Unconfirmed.player_id == player_id,
                    Unconfirmed.service == service,
                    Unconfirmed.version <= version,
                )
            )
    long_poll.notify(*map(_topic, versions))


def resend_due() -> None:
    """Send each service a batch of what it has left unconfirmed for too long."""
    now = now_ms()
    # What is due further ahead than any wait was noted before the clock stepped back.
    is_due = ~Unconfirmed.due_at.between(now + 1, now + 2 * RESEND_AFTER_MS)
    for service in ALL_LISTENERS:
        mine = Unconfirmed.service == service
        due = (
            sa.select(Player)
            .join(Unconfirmed, Unconfirmed.player_id == Player.id)
            .where(mine, is_due)
            .order_by(Unconfirmed.due_at)
            .limit(BATCH)
        )
        with db.read() as session:
            states = [player.state() for player in session.scalars(due)]
        if not states or (queues.depth(service) or 0) >= CLOGGED:
            continue
        if queues.send(service, PlayerChanged(players=states)):
            sent = Unconfirmed.player_id.in_([state.id for state in states])
            with db.write() as session:
                later = now_ms() + RESEND_AFTER_MS
                session.execute(sa.update(Unconfirmed).where(mine, sent).values(due_at=later))


def resend_all() -> None:
    """After a restore, make this database's word on every player the newest there is.

    Tokens issued since the backup end too: nobody could list or revoke them.
    """
    now = now_ms()
    with db.write() as session:
        session.execute(
            sa.update(Player).values(
                version=sa.case((Player.version < now, now), else_=Player.version + 1),
                last_token=sa.case((Player.last_token < now, now), else_=Player.last_token),
            )
        )
        session.execute(sa.delete(Unconfirmed))
        for service in ALL_LISTENERS:
            everyone = sa.select(Player.id, sa.literal(service), Player.version, sa.literal(0))
            columns = ["player_id", "service", "version", "due_at"]
            session.execute(sa.insert(Unconfirmed).from_select(columns, everyone))


def states_of(player_ids: Sequence[str]) -> Iterator[PlayerChanged]:
    for start in range(0, len(player_ids), BATCH):
        some = sa.select(Player).where(Player.id.in_(player_ids[start : start + BATCH]))
        with db.read() as session:
            states = [player.state() for player in session.scalars(some)]
        yield PlayerChanged(players=states)


def ban_list() -> BanList:
    """The banned, staff, and those lost in a restore, whose tokens still have good signatures."""
    with db.read() as session:
        listed = sa.select(Player).where(Player.banned | Player.staff, ~Player.deleted)
        states = [player.state() for player in session.scalars(listed)]
        for restore in session.scalars(sa.select(Restore)).all():
            states += [
                PlayerState(
                    id=player_id,
                    username="",
                    division="human",
                    version=restore.at,
                    banned=True,
                    ban_reason="This account was lost when the server was restored; sign up again",
                )
                for player_id in restore.lost
                if not session.scalar(sa.select(sa.exists().where(Player.id == player_id)))
            ]
    return BanList(players=states)


def send_ban_list() -> None:
    # Game-logic asks again every second, and a busy worker must not find a heap of answers.
    if queues.depth("game-logic") == 0:
        queues.send("game-logic", ban_list())


def size() -> int:
    with db.read() as session:
        return session.scalar(sa.select(sa.func.count()).select_from(Unconfirmed)) or 0


def _deliver(state: PlayerState, listeners: tuple[ServiceName, ...], patience: float) -> None:
    message = PlayerChanged(players=[state])
    if all(queues.send(service, message) for service in listeners) and patience:
        long_poll.hold_answer(_topic(state.id), lambda: _is_confirmed(state), patience)


def _is_confirmed(state: PlayerState) -> bool:
    awaited = sa.exists().where(Unconfirmed.player_id == state.id)
    with db.read() as session:
        return not session.scalar(sa.select(awaited))


def _topic(player_id: str) -> str:
    return f"player:{player_id}"
