"""The JSON of webhooks and their deliveries."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validate

from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, one_of
from stackproof_scoring.webhooks.addresses import Target
from stackproof_scoring.webhooks.models import Format, Status
from stackproof_scoring.webhooks.payloads import EVENT_TYPES, TEST
from stackproof_service.http.fields import Choice, ExactText, Instant, about
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import PlayerSchema

EXAMPLE_URL = "https://example.org/stackproof"


class _Url(ExactText):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        url = super()._deserialize(value, *args, **kwargs).strip()
        try:
            Target.of(url)
        except ValueError as error:
            raise ValidationError(str(error)) from error
        return url


class NewWebhookSchema(Schema):
    url = _Url(2000, required=True, metadata={"example": EXAMPLE_URL})
    tournament = ExactText(
        load_default=None, metadata=about("Its id. By default, every tournament that you run.")
    )
    events = fields.List(
        Choice(EVENT_TYPES),
        load_default=None,
        validate=validate.Length(min=1, error="Choose at least one."),
        metadata=about("By default, all.", ["match_finished"]),
    )
    format = Choice(
        get_args(Format), metadata=about("By default, `discord` for a Discord webhook's URL.")
    )


class WebhookQuery(PageQuery):
    tournament = ExactText(load_default=None, metadata=about("Only those made for this one."))


class DeliverySchema(Schema):
    id = fields.String(required=True, metadata=about("Its `webhook-id` header."))
    type = one_of((*EVENT_TYPES, TEST))
    created_at = Instant(required=True)
    status = one_of(get_args(Status), metadata=about("`failed` is not tried again."))
    attempts = fields.Integer(required=True)
    attempted_at = Instant(**NULLABLE, metadata=about("When the latest attempt ended."))
    next_attempt_at = Instant(**NULLABLE)
    response_status = fields.Integer(**NULLABLE)
    error = fields.String(**NULLABLE, metadata=about("Why the latest attempt failed."))


class WebhookSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    url = fields.String(required=True, metadata=about("Without Discord's token.", EXAMPLE_URL))
    format = one_of(get_args(Format))
    tournament = fields.String(**NULLABLE, metadata=about("Its id."))
    tournament_name = fields.String(**NULLABLE)
    events = fields.List(one_of(EVENT_TYPES), **NULLABLE, metadata=about("Null means all."))
    owner = fields.Nested(PlayerSchema, required=True)
    links_to = fields.String(required=True, metadata=about("How its events' links begin."))
    links_are_local = fields.Boolean(
        required=True, metadata=about("They open only on the server's own machine.")
    )
    disabled = fields.Boolean(
        required=True, metadata=about("The receiver is gone. A test that arrives enables it again.")
    )
    created_at = Instant(required=True)
    last_delivery = fields.Nested(DeliverySchema, **NULLABLE)


class CreatedWebhookSchema(WebhookSchema):
    secret = fields.String(required=True, metadata=about("Shown only this once.", "whsec_..."))
