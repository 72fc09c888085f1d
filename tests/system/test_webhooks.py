"""Webhooks on the real platform, posting to receivers on loopback."""

import json
import threading

import pytest

from tests.support.platform import wait_until
from tests.support.receiver import Receiver
from tests.support.runs import judged, played
from tests.support.site import answer_of


@pytest.fixture(scope="module")
def hall(topology, tmp_path_factory):
    with topology(tmp_path_factory.mktemp("hall"), webhooks_allow_private="on") as running:
        yield running


@pytest.fixture
def add(hall, receiver):
    yield lambda url=receiver.url: answer_of(hall.admin.post("/admin/webhooks", json={"url": url}))
    for hook in hall.admin.entries("/admin/webhooks"):
        hall.admin.delete(f"/admin/webhooks/{hook['id']}")


def send_test(platform, hook):
    return answer_of(platform.admin.post(f"/admin/webhooks/{hook['id']}/test"))


def test_loopback_is_refused_by_default(platform, receiver):
    refused = platform.command("webhook", "create", receiver.url, caller=platform.admin)
    assert refused.returncode == 1
    assert "STACKPROOF_WEBHOOKS_ALLOW_PRIVATE=on" in refused.stderr


def test_slow_receivers_delay_no_verdict_and_no_other_receiver(hall, add, receiver):
    player, released = hall.sign_up(), threading.Event()
    with Receiver() as slow:
        slow.answer = lambda _: released.wait(60) and 204
        stalled, hook = [add(slow.url) for _ in range(20)], add()
        for each in stalled:
            send_test(hall, each)
        wait_until(lambda: len(slow.received) >= len(stalled))

        record = judged(player, played("marathon", max_pieces=10))
        (received,) = wait_until(lambda: receiver.received)
        # Had anything waited for a slow receiver, an attempt at one would have ended.
        for each in stalled:
            deliveries = hall.admin.entries(f"/admin/webhooks/{each['id']}/deliveries")
            assert [delivery["attempts"] for delivery in deliveries] == [0, 0]
        released.set()
        wait_until(lambda: slow.types().count("new_record") >= len(stalled))
    data = received.verified(hook["secret"])["data"]
    assert data["run"]["url"] == f"{hall.url}/watch/{record['id']}"
    assert data["player"]["username"] == player.username


def test_a_worker_killed_during_an_attempt_loses_nothing(hall, add, receiver):
    receiver.answer = lambda _: receiver.closing.wait(60) and 500
    hook = add()
    delivery = send_test(hall, hook)
    wait_until(lambda: receiver.received)
    receiver.answer = lambda _: 204
    hall.kill("scoring-worker")
    path = f"/admin/webhooks/{hook['id']}"
    wait_until(lambda: hall.admin.get(path).json()["last_delivery"]["status"] == "delivered")
    assert [each.id for each in receiver.received] == [delivery["id"]] * 2


def test_the_command_creates_tests_lists_and_deletes(hall, add, receiver):
    def webhook(*arguments):
        return hall.command("webhook", *arguments, caller=hall.admin)

    created = webhook("create", receiver.url, "--event", "Match_Finished, new_record")
    _, id_, _, secret = created.stdout.split()
    receiver.answer_with(500)
    failed = webhook("test", id_)
    assert (failed.returncode, "answered 500" in failed.stderr) == (1, True)
    first, again = wait_until(lambda: receiver.received[1:] and receiver.received)
    assert (again.id, again.verified(secret)["type"]) == (first.id, "test")
    assert [each["id"] for each in json.loads(webhook("deliveries", id_, "--json").stdout)] == [
        first.id
    ]
    assert "match_finished,new_record" in webhook("list").stdout
    assert webhook("delete", id_).returncode == 0
    assert hall.admin.entries("/admin/webhooks") == []
