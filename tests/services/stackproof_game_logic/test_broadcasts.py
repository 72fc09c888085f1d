"""The routes of broadcasts, on a real Redis."""

import pytest

from stackproof_game_logic.broadcasts import parts, store
from stackproof_game_logic.service import SERVICE
from stackproof_service.clock import new_id, now_ms
from stackproof_service.http.app import create_app
from stackproof_service.identity.tickets import LIFETIME_MS, Ticket
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker
from tests.support.messages import own_redis

IN_A_CUP = {"game": "a game", "tournament_id": "a cup"}
LOG = [[100, "left"], [200, "hard"], [300, "cw"], [400, "hard"]]


@pytest.fixture(scope="module")
def api():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STACKPROOF_SECRETS", "a secret for these tests")
        patch.setenv("STACKPROOF_RATE_LIMITS", "off")
        with own_redis():
            yield create_app(SERVICE).test_client()


class Sender:
    def __init__(self, api, player=None, *, mode="sprint", age_ms=0, **ticket):
        self.api, self.player = api, player or new_id()
        self.ticket = Ticket(
            new_id(), self.player, mode, 1, "5eed" * 8, now_ms() - age_ms, **ticket
        )

    def send(self, start, inputs, **more):
        token = Token(self.player, "ann", "human", 1, "play").sealed
        part = {"ticket": self.ticket.sealed, "from": start, "inputs": inputs} | more
        headers = {"Authorization": f"Bearer {token}"}
        return self.api.post("/api/v1/broadcasts", json=part, headers=headers)

    def watch(self, **query):
        return self.api.get(f"/api/v1/broadcasts/{self.ticket.id}", query_string=query)

    def is_live(self):
        listed = self.api.get("/api/v1/broadcasts?limit=200").json["entries"]
        return self.ticket.id in [entry["id"] for entry in listed]


def test_parts_may_repeat_and_overlap(api):
    ann = Sender(api)
    answers = [ann.send(start, LOG[start:stop]).json for start, stop in [(0, 2), (0, 2), (1, 4)]]
    assert [answer["next"] for answer in answers] == [2, 2, 4]
    part = ann.watch(**{"from": 1}).json
    assert (part["inputs"], part["next"], part["seed"]) == (LOG[1:], 4, ann.ticket.seed)


@pytest.mark.parametrize(
    ("start", "inputs", "code"),
    [
        (3, LOG[3:], "gap"),
        (1, [[200, "cw"], [300, "cw"]], "contradiction"),
        (2, [[249, "cw"]], "contradiction"),
    ],
)
def test_a_gap_or_a_contradiction_is_refused_with_the_index_expected(api, start, inputs, code):
    ann = Sender(api)
    ann.send(0, LOG[:2], clock=250)
    refused = ann.send(start, inputs)
    assert (refused.status_code, refused.json["code"], refused.json["expected"]) == (409, code, 2)
    assert ann.watch().json["inputs"] == LOG[:2]


def test_a_client_that_has_lost_its_log_is_given_it_back(api):
    ann = Sender(api, **IN_A_CUP)
    ann.send(0, LOG, clock=450)
    answer = ann.send(0, [], clock=9000).json
    assert (answer["later_inputs"], answer["clock"]) == (LOG, 450)


def test_a_lost_broadcast_is_sent_again_from_the_start(api):
    ann = Sender(api)
    ann.send(0, LOG[:2])
    broker.connection().flushall()
    assert ann.watch().status_code == 404
    assert ann.send(2, LOG[2:]).json["expected"] == 0
    assert ann.send(0, LOG).json["next"] == 4


@pytest.mark.parametrize(
    ("ticket", "inputs", "status", "cause"),
    [
        ({}, [[5, "harddrop"]], 422, 'did you mean "hard"'),
        ({}, [[5, "cw"], [4, "cw"]], 422, "never decrease"),
        ({}, [[5, "cw"]] * (parts.MOST_IN_A_PART + 1), 413, "5,000"),
        ({"mode": "tetradrop"}, [], 422, "puzzle"),
        ({"game": "a challenge"}, [], 422, "secret"),
        ({"age_ms": LIFETIME_MS + 1}, [], 422, "expired"),
    ],
)
def test_a_bad_part_is_refused_with_its_cause(api, ticket, inputs, status, cause):
    refused = Sender(api, **ticket).send(0, inputs)
    assert refused.status_code == status
    assert cause in refused.json["detail"]


def test_a_full_broadcast_keeps_what_it_has(api, monkeypatch):
    monkeypatch.setattr(parts, "MOST_INPUTS", 3)
    ann = Sender(api)
    assert [ann.send(at, LOG[at : at + 2]).status_code for at in (0, 2)] == [200, 413]
    assert ann.watch().json["inputs"] == LOG[:2]


def test_a_game_is_live_until_it_ends(api):
    ann = Sender(api)
    ann.send(0, LOG)
    assert ann.is_live()
    ann.send(4, [[500, "quit"]])
    assert (ann.is_live(), ann.watch().json["ended"]) == (False, True)


def test_a_commitment_outlasts_its_ticket_and_a_casual_broadcast_soon_expires(api):
    committed, casual = Sender(api, **IN_A_CUP), Sender(api)
    for sender in (committed, casual):
        sender.send(0, LOG)
    left = [broker.connection().pttl(store._key(one.ticket.id)) for one in (committed, casual)]
    assert left[0] > LIFETIME_MS
    assert 0 < left[1] <= store.KEPT_MS


def test_many_casual_broadcasts_displace_only_their_own_players_casual_ones(api, monkeypatch):
    broker.connection().flushall()
    monkeypatch.setattr(store, "MOST_CASUAL", store.MOST_CASUAL_BY_ONE_PLAYER)
    committed = Sender(api, **IN_A_CUP)
    casual = [Sender(api, committed.player) for _ in range(store.MOST_CASUAL + 1)]
    for sender in (committed, *casual):
        assert sender.send(0, LOG).status_code == 200
    kept = [sender.watch().status_code for sender in (committed, *casual)]
    assert (kept[0], sorted(kept[1:])) == (200, [200] * store.MOST_CASUAL + [404])
    assert Sender(api).send(0, LOG).status_code == 503
    assert Sender(api, **IN_A_CUP).send(0, LOG).status_code == 200
