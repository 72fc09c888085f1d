"""Stores a delivery for each webhook that covers an event, in the event's own transaction."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import Result, db, players
from stackproof_scoring.tournaments.models import Attempt, Event, Tournament
from stackproof_scoring.webhooks import payloads
from stackproof_scoring.webhooks.models import Delivery, Webhook
from stackproof_service.clock import new_id, now_ms
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import DeliverWebhooks, PlayerState
from stackproof_service.storage.database import after_commit

Row = dict[str, object]


def add_events(session: Session, tournament: Tournament, events: Sequence[Event]) -> None:
    told = [event for event in events if event.type in payloads.FROM_FEED]
    hooks = _covering(session, tournament) if told else []
    rows = []
    for event in told:
        type_ = payloads.FROM_FEED[event.type]
        wanting = [hook for hook in hooks if hook.wants(type_)]
        if wanting and (data := payloads.of_event(session, tournament, event)):
            subject_id = event.match_id or tournament.id
            rows += [_row(hook, new_id(), type_, data, subject_id) for hook in wanting]
    _store(session, rows)


def add_records(session: Session, records: Sequence[Result]) -> None:
    """A record's delivery is named after its run, so it is not told twice, even after a restore."""
    rows = []
    for result in records:
        attempt = session.get(Attempt, result.game) if result.game else None
        tournament = attempt.entrant.tournament if attempt else None
        hooks = [hook for hook in _covering(session, tournament) if hook.wants(payloads.NEW_RECORD)]
        if hooks and (holder := players.find(session, result.player_id)):
            data = payloads.of_record(result, holder, tournament)
            rows += [
                _row(hook, result.run_id, payloads.NEW_RECORD, data, holder.id) for hook in hooks
            ]
    _store(session, rows)


def add_test(session: Session, hook: Webhook) -> str:
    """Returns the delivery's id."""
    row = _row(hook, new_id(), payloads.TEST, {"webhook": hook.id, "url": "/"})
    _store(session, [row])
    return str(row["id"])


def forget_player(session: Session, player_id: str) -> None:
    session.execute(sa.delete(Delivery).filter_by(subject_id=player_id))
    session.execute(sa.delete(Webhook).filter_by(owner_id=player_id))


def _covering(session: Session, tournament: Tournament | None) -> list[Webhook]:
    """By what each owner may run now, so a webhook falls silent when they lose that."""
    in_scope: sa.ColumnElement[bool] = Webhook.tournament_id.is_(None)
    if tournament:
        in_scope |= Webhook.tournament_id == tournament.id
    hooks = session.scalars(sa.select(Webhook).where(in_scope, ~Webhook.disabled)).all()
    owners = players.find_all(session, {hook.owner_id for hook in hooks}) if hooks else {}
    return [hook for hook in hooks if _may_hear(owners[hook.owner_id], tournament)]


def _may_hear(owner: PlayerState, tournament: Tournament | None) -> bool:
    runs_it = tournament.is_run_by(owner) if tournament else owner.has_role("admin")
    return runs_it and not owner.banned


def _row(
    hook: Webhook, key: str, type_: str, data: payloads.Data, subject_id: str | None = None
) -> Row:
    return {
        "id": f"msg_{key}{hook.id[-10:]}",
        "webhook_id": hook.id,
        "type": type_,
        "created_at": now_ms(),
        "data": data,
        "subject_id": subject_id,
    }


def _store(session: Session, rows: Sequence[Row]) -> None:
    if rows:
        session.connection().execute(db.insert(Delivery).on_conflict_do_nothing(), rows)
        message = DeliverWebhooks(webhooks=sorted({str(row["webhook_id"]) for row in rows}))
        after_commit(session, partial(queues.send, "scoring", message))
