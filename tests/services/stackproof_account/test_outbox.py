import pytest

from stackproof_account import outbox
from stackproof_service.clock import now_ms
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker


@pytest.fixture
def later(monkeypatch):
    """Moves the outbox's clock past the time for a resend, and resends."""
    skipped = 0
    monkeypatch.setattr(outbox, "now_ms", lambda: now_ms() + skipped)

    def skip():
        nonlocal skipped
        skipped += outbox.RESEND_AFTER_MS
        outbox.resend_due()

    return skip


def test_a_change_is_sent_again_until_each_service_confirms_it(api, later):
    api.sign_up("ann")
    (ann,) = api.sent_to("replay")
    assert api.sent_to("scoring") == [ann]

    outbox.confirm("replay", {ann.id: ann.version})
    later()
    assert (api.sent_to("replay"), api.sent_to("scoring")) == ([], [ann])

    outbox.confirm("scoring", {ann.id: ann.version})
    later()
    assert (api.sent_to("scoring"), outbox.size()) == ([], 0)


def test_a_clock_that_steps_back_delays_no_resend(api, monkeypatch):
    api.sign_up("ann")
    changes = api.sent_to("replay")
    monkeypatch.setattr(outbox, "now_ms", lambda: now_ms() - 600_000)
    outbox.resend_due()
    assert api.sent_to("replay") == changes


def test_a_change_awaits_its_confirmations(api, monkeypatch):
    looks = iter([False, True])
    monkeypatch.setattr(outbox, "_is_confirmed", lambda _: next(looks))
    monkeypatch.setattr(outbox, "PATIENCE_SECONDS", 30)
    api.sign_up("ann")
    assert list(looks) == []


def test_a_late_confirmation_does_not_stand_for_a_newer_change(api, later):
    token = api.sign_up("ann")
    api("PATCH", "/accounts/me", token, username="anne", country="fr")
    old, new = api.sent_to("replay")
    outbox.confirm("replay", {old.id: old.version})
    later()
    assert api.sent_to("replay") == [new]
    assert (new.username, new.former_names, new.country) == ("anne", ["ann"], "FR")


def test_resending_does_not_pile_up_on_a_queue_that_has_no_worker(api, later, monkeypatch):
    monkeypatch.setattr(outbox, "CLOGGED", 3)
    api.sign_up("ann")
    for _ in range(6):
        later()
    assert broker.connection().llen("scoring") == 3


def test_after_a_restore_every_player_is_news_and_later_tokens_are_dead(api, later):
    kept = Token.unseal(api.sign_up("ann"))
    api.sign_up("bob")
    before = {state.id: state for state in api.sent_to("replay")}
    outbox.confirm("replay", {id: state.version for id, state in before.items()})
    forgotten = outbox.next_after(kept.number)
    assert before[kept.player_id].honours(forgotten)

    later()
    outbox.resend_all()
    outbox.resend_due()
    after = {state.id: state for state in api.sent_to("replay")}
    assert after.keys() == before.keys()
    assert all(after[id].version > before[id].version for id in before)
    assert after[kept.player_id].honours(kept.number)
    assert not after[kept.player_id].honours(forgotten)
