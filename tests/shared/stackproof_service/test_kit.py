import json
import string
from dataclasses import dataclass
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from stackproof_service.identity import signing
from stackproof_service.identity.tickets import Receipt, Ticket, new_ticket
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging.messages import PlayerChanged, PlayerState, Rank
from stackproof_service.messaging.queues import decode, encode
from stackproof_service.settings import settings
from tests.support.messages import migrated, simulation

OLD, NEW = "an-old-secret-of-some-length", "a-new-secret-of-some-length"


@pytest.fixture
def use_secrets(monkeypatch):
    def forget():
        settings.cache_clear()
        signing._serializer.cache_clear()

    def use(*secrets):
        monkeypatch.setenv("STACKPROOF_SECRETS", ",".join(secrets))
        forget()

    use(OLD)
    yield use
    forget()


@pytest.mark.parametrize("service", ["account", "replay", "scoring"])
def test_the_migrations_make_the_tables_that_the_models_describe(service, tmp_path):
    database = import_module(f"stackproof_{service}.service").SERVICE.database
    with migrated(database, tmp_path) as db:
        db.migrate()
        with db.read() as session:
            context = MigrationContext.configure(session.connection())
            assert compare_metadata(context, db.metadata) == []


def test_a_secret_can_be_replaced_without_voiding_tickets(use_secrets):
    ticket = new_ticket("ann", "sprint")
    sealed = ticket.sealed
    use_secrets(OLD, NEW)
    assert Ticket.unseal(sealed) == ticket
    resealed = ticket.sealed
    use_secrets(NEW)
    assert (Ticket.unseal(sealed), Ticket.unseal(resealed)) == (None, ticket)


def test_one_kind_of_sealed_value_cannot_pass_as_another(use_secrets):
    sealed = new_ticket("ann", "sprint").sealed
    assert Receipt.unseal(sealed) is None
    assert Token.unseal(f"sp_{sealed}") is None


def test_no_change_to_the_end_of_a_sealed_value_goes_unnoticed(use_secrets):
    sealed = new_ticket("ann", "sprint").sealed
    altered = {stem + end for stem in (sealed, sealed[:-1]) for end in string.printable}
    assert [text for text in altered if Ticket.unseal(text)] == [sealed]


def test_an_older_service_opens_a_value_that_has_gained_a_field(use_secrets):
    @dataclass(frozen=True)
    class LaterReceipt(Receipt):
        extra: int = 7

    assert Receipt.unseal(LaterReceipt("t", 1, "h", 2).sealed) == Receipt("t", 1, "h", 2)


def test_an_older_worker_reads_a_message_that_has_gained_a_field():
    message = Rank(simulations=[simulation("ann", -(2**62))])
    body = encode(message)
    body["simulations"][0]["submission"]["extra"] = 1
    assert decode(Rank, body | {"extra": 1}) == message


def test_a_copy_honours_live_tokens_and_those_it_has_not_heard_of():
    player = PlayerState(id="a", username="a", division="bot", last_token=3, live_tokens=[2])
    assert [number for number in range(1, 5) if player.honours(number)] == [2, 4]


def test_a_message_carries_text_that_is_not_valid_unicode():
    odd = "\ud800"
    message = PlayerChanged(players=[PlayerState(id="1", username=odd, division="human")])
    assert decode(PlayerChanged, json.loads(json.dumps(encode(message)))) == message
