from dataclasses import replace
from itertools import pairwise

import pytest
from standardwebhooks import WebhookVerificationError

from stackproof_scoring.models import db
from stackproof_scoring.webhooks import posting, schedule, senders
from tests.support.scoring_app import ok, refusal


def test_the_specifications_library_accepts_a_signature_and_no_other(hooks, receiver):
    """First, since later tests wind the clock on."""
    hook, other = hooks.add(), hooks.add()
    delivery = hooks.test(hook)
    (received,) = receiver.received
    assert received.verified(hook["secret"])["type"] == "test"
    assert (received.id, delivery["status"]) == (delivery["id"], "delivered")
    with pytest.raises(WebhookVerificationError):
        received.verified(other["secret"])
    with pytest.raises(WebhookVerificationError):
        replace(received, body=received.body + b" ").verified(hook["secret"])


def test_the_secret_is_shown_once(scoring, hooks):
    hook = hooks.add()
    assert hook.pop("secret").startswith("whsec_")
    assert scoring.entries("/admin/webhooks", scoring.admin) == [hook]
    assert ok(hooks.call("GET", hook)) == hook


def test_only_its_owner_and_admins_manage_a_webhook(scoring, hooks):
    owner, other = scoring.players(2, roles=["organiser"])
    hook = hooks.add(owner)
    assert scoring.entries("/admin/webhooks", other) == []
    for method, path in (("GET", ""), ("DELETE", ""), ("POST", "/test"), ("GET", "/deliveries")):
        assert refusal(hooks.call(method, hook, path, other)) == (403, "forbidden")
    assert refusal(hooks.ask(scoring.player())) == (403, "forbidden")
    assert refusal(hooks.ask(other, tournament=scoring.create(by=owner).id)) == (403, "forbidden")
    assert hooks.call("DELETE", hook).status_code == 204


def test_an_account_has_a_limited_number(hooks):
    answers = [hooks.ask() for _ in range(26)]
    assert [refusal(each) for each in answers[-2:]] == [(201, None), (409, "too_many_webhooks")]


def test_a_failure_is_tried_again_with_its_id_and_growing_pauses(scoring, hooks, receiver):
    receiver.answer_with(500, 404, [b"not HTTP\r\n"], 503)
    hook = hooks.add()
    hooks.test(hook)
    for tried, pause in enumerate((2, 5, 15, 60), 1):
        hooks.send()
        assert len(receiver.received) == tried
        scoring.skip(seconds=pause)
        hooks.send()
    (delivery,) = hooks.deliveries(hook)
    assert (delivery["status"], delivery["attempts"], delivery["error"]) == ("delivered", 5, None)
    assert {(each.id, each.body) for each in receiver.received} == {
        (delivery["id"], receiver.received[0].body)
    }
    times = [int(each.headers["webhook-timestamp"]) for each in receiver.received]
    assert all(earlier < later for earlier, later in pairwise(times))


def test_a_delivery_fails_after_three_days_and_is_forgotten_after_seven(scoring, hooks, receiver):
    receiver.answer = lambda _: 500
    hook = hooks.add()
    hooks.test(hook)
    for hours, status in ((71, "pending"), (1, "failed")):
        scoring.skip(minutes=hours * 60)
        hooks.send()
        assert hooks.deliveries(hook)[0]["status"] == status
    scoring.skip(minutes=5 * 24 * 60)
    assert [hooks.test(hook)] == hooks.deliveries(hook)


def test_a_failing_delivery_holds_up_no_later_one(hooks, receiver):
    receiver.answer_with(500)
    hook = hooks.add()
    assert [hooks.test(hook)["status"] for _ in range(2)] == ["pending", "delivered"]


def test_a_rate_limit_pauses_the_webhook_and_keeps_the_order(scoring, hooks, receiver):
    receiver.answer_with((429, {"Retry-After": "600.5"}))
    hook = hooks.add()
    first, second = hooks.test(hook), hooks.test(hook)
    for seconds, expected in ((500, [first]), (101, [first, first, second])):
        scoring.skip(seconds=seconds)
        hooks.send()
        assert [each.id for each in receiver.received] == [each["id"] for each in expected]


def test_a_receiver_that_is_gone_gets_nothing_until_a_test_arrives(scoring, hooks, receiver):
    receiver.answer_with(410)
    hook = hooks.add()
    for _ in range(2):
        scoring.create()
    hooks.send()
    scoring.create()
    assert [each["status"] for each in hooks.deliveries(hook)] == ["failed", "failed"]
    assert ok(hooks.call("GET", hook))["disabled"]
    hooks.test(hook)
    scoring.create()
    hooks.send()
    assert receiver.types() == ["tournament_created", "test", "tournament_created"]


def test_an_answer_that_never_ends_is_cut_off(hooks, receiver, monkeypatch):
    def drip(_):
        while not receiver.closing.wait(0.02):
            yield b"H"

    monkeypatch.setattr(posting, "ATTEMPT_SECONDS", 0.3)
    receiver.answer = drip
    assert hooks.test(hooks.add())["error"] == "no answer within 0.3 s"


@pytest.mark.parametrize("seconds", [6, -600])
def test_a_dead_senders_work_is_taken_over_even_if_the_clock_steps_back(
    scoring, hooks, receiver, seconds
):
    hook = hooks.add()
    hooks.call("POST", hook, "/test")
    with db.write() as session:
        schedule.take_next(session, schedule.claim(session, hook["id"]))
    for _ in range(3):
        scoring.skip(seconds=3)
        schedule.renew_holds({hook["id"]})
        senders.send_due(hook["id"])
    assert not receiver.received
    scoring.skip(seconds=seconds)
    hooks.send()
    assert receiver.types() == ["test"]


def test_a_webhook_deleted_during_an_attempt_sends_no_more(hooks, receiver):
    hook = hooks.add()
    receiver.answer = lambda _: hooks.call("DELETE", hook).status_code
    for _ in range(2):
        hooks.call("POST", hook, "/test")
    hooks.send()
    assert len(receiver.received) == 1
