"""Making, testing and deleting webhooks."""

from contextlib import suppress
from typing import Final

import sqlalchemy as sa
from flask import request
from sqlalchemy.orm import Session

from stackproof_scoring.models import db
from stackproof_scoring.tournaments.api.access import organisers, own_tournament
from stackproof_scoring.tournaments.api.match_views import View, columns
from stackproof_scoring.webhooks import addresses, discord, outbox, schemas, senders, signatures
from stackproof_scoring.webhooks.models import Delivery, Webhook
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, id_in, number_in, page, page_of
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import FORBIDDEN, INVALID, NOT_FOUND, Refusal
from stackproof_service.storage.lookups import existing

webhooks = Blueprint("webhooks", "Events, posted to your own tools or to Discord.")

MOST_EACH: Final = 25
TOO_MANY: Final = Refusal(409, "too_many_webhooks", "You have as many webhooks as one account may")


@webhooks.post("/admin/webhooks")
@organisers
@rate_limit("30/minute", by_player)
@refuses(NOT_FOUND, TOO_MANY)
@webhooks.arguments(schemas.NewWebhookSchema)
@webhooks.response(201, schemas.CreatedWebhookSchema)
def create_webhook(form: View) -> View:
    """Create a webhook. The answer has its `secret`, which is never shown again."""
    url, owner_id = form["url"], current_player().id
    _refuse_private(url)
    with db.write() as session:
        count = sa.select(sa.func.count()).where(Webhook.owner_id == owner_id)
        if session.execute(count).scalar_one() >= MOST_EACH:
            raise TOO_MANY(f"an account may have {MOST_EACH} webhooks; delete one first")
        hook = Webhook(
            owner_id=owner_id,
            url=url,
            format=form.get("format") or ("discord" if discord.is_discord(url) else "standard"),
            secret=signatures.new_secret(),
            tournament=form["tournament"] and own_tournament(session, form["tournament"]),
            events=form["events"] and list(dict.fromkeys(form["events"])),
            origin=request.host_url.rstrip("/"),
            created_at=now_ms(),
        )
        session.add(hook)
        session.flush()
        return _view(session, hook)


@webhooks.get("/admin/webhooks")
@organisers
@webhooks.arguments(schemas.WebhookQuery, location="query", as_kwargs=True)
@webhooks.response(200, page_of(schemas.WebhookSchema))
def list_webhooks(limit: int, cursor: str | None, tournament: str | None) -> Page[View]:
    """Your webhooks, newest first. An admin sees everyone's."""
    listed = sa.select(Webhook).order_by(Webhook.id.desc()).limit(limit + 1)
    if not current_player().has_role("admin"):
        listed = listed.filter_by(owner_id=current_player().id)
    if tournament:
        listed = listed.filter_by(tournament_id=tournament)
    if cursor:
        listed = listed.where(Webhook.id < id_in(cursor))
    with db.read() as session:
        found = [_view(session, hook) for hook in session.scalars(listed).all()]
    return page(found, limit, lambda hook: hook["id"])


@webhooks.get("/admin/webhooks/<webhook_id>")
@organisers
@webhooks.response(200, schemas.WebhookSchema)
def show_webhook(webhook_id: str) -> View:
    """A webhook, with its latest delivery."""
    with db.read() as session:
        return _view(session, _own(session, webhook_id))


@webhooks.delete("/admin/webhooks/<webhook_id>")
@organisers
@webhooks.response(204)
def delete_webhook(webhook_id: str) -> None:
    """Delete a webhook. Its pending deliveries are not sent."""
    with db.write() as session:
        session.delete(_own(session, webhook_id))


@webhooks.post("/admin/webhooks/<webhook_id>/test")
@organisers
@rate_limit("30/minute", by_player)
@webhooks.arguments(WaitQuery, location="query", as_kwargs=True)
@webhooks.response(202, schemas.DeliverySchema)
def test_webhook(webhook_id: str, wait: float) -> View:
    """Send an event of the type `test`. With `wait`, the answer comes after its first attempt."""
    with db.write() as session:
        delivery_id = outbox.add_test(session, _own(session, webhook_id))

    def look() -> View:
        with db.read() as session:
            hook = existing(session, Webhook, webhook_id, "webhook")
            delivery = session.scalars(sa.select(Delivery).filter_by(id=delivery_id)).one()
            return _delivery(hook, delivery)

    return long_poll.wait_for(
        senders.topic(webhook_id), look, lambda seen: seen["error"] or seen["attempts"], wait
    )


@webhooks.get("/admin/webhooks/<webhook_id>/deliveries")
@organisers
@webhooks.arguments(PageQuery, location="query", as_kwargs=True)
@webhooks.response(200, page_of(schemas.DeliverySchema))
def list_deliveries(webhook_id: str, limit: int, cursor: str | None) -> Page[View]:
    """A webhook's deliveries, newest first. They are kept for at least 7 days."""
    before = number_in(cursor) if cursor else None
    with db.read() as session:
        found = _deliveries(session, _own(session, webhook_id), limit + 1, before)
    return page(found, limit, lambda delivery: delivery["number"])


def _refuse_private(url: str) -> None:
    """A name that is not found yet may be later; every attempt checks again."""
    try:
        with suppress(OSError):
            addresses.resolve(addresses.Target.of(url))
    except addresses.PrivateAddress as refusal:
        raise INVALID(f"url: {refusal}") from refusal


def _own(session: Session, webhook_id: str) -> Webhook:
    hook, caller = existing(session, Webhook, webhook_id, "webhook"), current_player()
    if hook.owner_id != caller.id and not caller.has_role("admin"):
        raise FORBIDDEN("only its owner and admins manage this webhook")
    return hook


def _view(session: Session, hook: Webhook) -> View:
    return columns(hook) | {
        "url": discord.without_token(hook.url) if hook.format == "discord" else hook.url,
        "tournament": hook.tournament_id,
        "tournament_name": hook.tournament and hook.tournament.name,
        "owner": {"id": hook.owner_id, "username": hook.owner_name},
        "links_to": hook.links_to,
        "links_are_local": hook.links_are_local,
        "last_delivery": next(iter(_deliveries(session, hook, 1)), None),
    }


def _deliveries(
    session: Session, hook: Webhook, count: int, before: int | None = None
) -> list[View]:
    listed = sa.select(Delivery).filter_by(webhook_id=hook.id).order_by(Delivery.number.desc())
    if before is not None:
        listed = listed.where(Delivery.number < before)
    return [_delivery(hook, delivery) for delivery in session.scalars(listed.limit(count))]


def _delivery(hook: Webhook, delivery: Delivery) -> View:
    next_at = delivery.due_at or delivery.created_at
    if delivery.response_status == 429:
        next_at = max(next_at, hook.held_until)
    return columns(delivery) | {
        "next_attempt_at": next_at if delivery.status == "pending" else None
    }
