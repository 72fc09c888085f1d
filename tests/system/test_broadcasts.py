"""Watching a tournament game must not help the opponent."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from stackproof.bots import Bot
from stackproof.client import Client, LiveGame
from tests.support.runs import judged, played, refusal, ticket_for, verdict_on
from tests.support.site import Cup, answer_of
from tests.system.test_concealment import begin

LOG = [[10, "left"], [20, "hard"], [30, "cw"], [40, "hard"], [50, "quit"]]


def send(player, ticket, inputs):
    answer = player.post(
        "/broadcasts", json={"ticket": ticket["ticket"], "from": 0, "inputs": inputs}
    )
    assert answer.ok, answer.text
    return f"/broadcasts/{answer.json()['id']}"


def test_a_shared_seed_is_shown_piece_by_piece_and_whole_once_decided(platform, wait_until):
    path, ((ann, hers), (bob, his)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    for caller in (bob, platform.anonymous):
        assert (caller.get(watched).json()["inputs"], caller.get(watched).json()["seed"]) == (
            [],
            None,
        )
    assert refusal(bob.post(f"/admin{path}/broadcast-keys")) == (403, "forbidden")
    key = platform.admin.post(f"/admin{path}/broadcast-keys").json()["key"]
    assert platform.anonymous.get(watched, params={"key": key}).json()["inputs"] == LOG

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(platform.anonymous.get, f"{watched}?wait=30")
        send(bob, his, [[5, "hard"], [6, "left"]])
        part = waiting.result().json()
    assert (part["inputs"], part["seed"], part["ended"]) == (LOG[:2], hers["seed"], False)

    [match] = platform.anonymous.entries(f"{path}/matches")
    ids = ",".join(match["games"][0]["broadcasts"])
    both = platform.anonymous.get(f"/broadcast-updates/{ids}").json()
    assert [one["player"]["id"] for one in both["broadcasts"]] == [
        side["player"]["id"] for side in match["sides"]
    ]
    assert judged(ann, hers | {"inputs": LOG})["reason"]["code"] == "not_completed"
    assert platform.anonymous.get(watched).json()["inputs"] == LOG[:2]
    judged(bob, his | {"inputs": [[5, "hard"], [6, "left"], [7, "quit"]]})
    wait_until(lambda: platform.anonymous.get(watched).json()["inputs"] == LOG)


def test_staff_cannot_see_ahead_in_their_own_game(platform):
    path, ((ann, hers), (bob, _)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    assert platform.admin.put(f"/admin/players/{bob.username}/roles", json={"roles": ["admin"]}).ok
    key = bob.post(f"/admin{path}/broadcast-keys").json()["key"]
    for query in ({}, {"key": key}):
        assert bob.get(watched, params=query).json()["inputs"] == []


def test_a_token_shows_everything_only_while_its_holder_is_this_games_staff(platform):
    owner, other, moderator, ann, bob = (platform.sign_up() for _ in range(5))

    def appoint(player, *roles):
        path = f"/admin/players/{player.username}/roles"
        answer_of(platform.admin.put(path, json={"roles": roles}))

    for player, role in ((owner, "organiser"), (other, "organiser"), (moderator, "moderator")):
        appoint(player, role)
    cup = Cup(SimpleNamespace(admin=owner), "single_elimination", [ann, bob]).command("start")
    bob.post(f"{cup.path}/tickets")
    watched = send(ann, answer_of(ann.post(f"{cup.path}/tickets")), LOG)

    def seen_by(*callers):
        return [answer_of(caller.get(watched))["inputs"] for caller in callers]

    assert seen_by(platform.admin, owner, moderator) == [LOG] * 3
    assert seen_by(other, bob, platform.anonymous) == [[]] * 3
    appoint(moderator)
    assert owner.delete("/sessions/current").ok
    assert seen_by(moderator, owner) == [[]] * 2


@pytest.mark.parametrize("ending", ["removed", "banned", "logged out"])
def test_a_co_organiser_sees_everything_by_key_or_token_until(platform, wait_until, ending):
    helper = platform.sign_up()
    form = {"format": "single_elimination", "co_organisers": [helper.username]}
    path, ((ann, hers), _) = begin(platform, **form)
    watched = send(ann, hers, LOG)
    key = answer_of(helper.post(f"/admin{path}/broadcast-keys"))["key"]

    def seen():
        answers = (helper.get(watched), platform.anonymous.get(watched, params={"key": key}))
        return [answer_of(answer)["inputs"] for answer in answers]

    wait_until(lambda: seen() == [LOG, LOG])
    if ending == "removed":
        assert platform.admin.patch(f"/admin{path}", json={"co_organisers": []}).ok
    elif ending == "banned":
        ban = f"/admin/players/{helper.username}/ban"
        assert platform.admin.post(ban, json={"reason": "Passed on a game"}).ok
    else:
        assert helper.delete("/sessions/current").ok
    wait_until(lambda: seen() == [[], []])


def test_a_key_opens_one_tournament_and_ends_with_its_holders_role(platform):
    moderator = platform.sign_up()
    roles = f"/admin/players/{moderator.username}/roles"
    answer_of(platform.admin.put(roles, json={"roles": ["moderator"]}))
    cups = [begin(platform, format="single_elimination") for _ in range(2)]
    watched = [send(*sides[0], LOG) for _, sides in cups]
    key = answer_of(moderator.post(f"/admin{cups[0][0]}/broadcast-keys"))["key"]

    def seen():
        return [platform.anonymous.get(f"{one}?key={key}").json()["inputs"] for one in watched]

    assert seen() == [LOG, []]
    answer_of(platform.admin.put(roles, json={"roles": []}))
    assert seen() == [[], []]


def test_a_broadcast_has_its_players_present_name(platform, wait_until):
    ann = platform.sign_up()
    name = answer_of(ann.patch("/accounts/me", json={"username": f"{ann.username}x"}))["username"]
    ticket = ticket_for(ann, "sprint")
    wait_until(lambda: ann.get(send(ann, ticket, LOG[:2])).json()["player"]["username"] == name)


def test_a_revoked_token_cannot_go_on_broadcasting(platform, wait_until):
    ann = platform.sign_up()
    part = {"ticket": ticket_for(ann, "sprint")["ticket"], "from": 0, "inputs": LOG[:2]}
    assert ann.delete("/sessions/current").ok
    wait_until(lambda: ann.post("/broadcasts", json=part).status_code == 401)


def test_a_spectator_cannot_take_a_game_by_sending_it_first(platform, wait_until):
    ann, thief = platform.sign_up(), platform.sign_up()
    ticket = ticket_for(ann, "sprint")
    run = played("sprint", ticket["seed"])
    part = platform.anonymous.get(send(ann, ticket, run["inputs"])).json()
    stolen = judged(thief, {name: part[name] for name in ("mode", "rules", "seed", "inputs")})
    assert judged(ann, run | {"ticket": ticket["ticket"]})["status"] == "verified"
    wait_until(lambda: verdict_on(thief, stolen["id"])["status"] == "rejected")


def test_a_match_can_be_waited_on(platform):
    cup = Cup(platform, "single_elimination", [platform.sign_up() for _ in range(2)])
    [match] = cup.command("start").open_matches()
    path = f"{cup.path}/matches/{match['id']}?version={match['version']}&wait="
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(platform.anonymous.get, f"{path}30")
        assert platform.anonymous.get(f"{path}0.2").json()["status"] == "open"
        cup.award(match)
        assert waiting.result(15).json()["status"] == "finished"


def test_a_program_broadcasts_and_after_a_crash_goes_on_from_its_broadcast(platform):
    _, ((ann, hers), _) = begin(platform, format="single_elimination", seeds="per_player")
    broadcast_id = send(ann, hers, LOG[:2]).rpartition("/")[2]
    with Client(platform.url, ann.token) as client:
        game = LiveGame(client, hers, broadcast=True)
        Bot(game, ms_per_piece=100).play_game(3)
        record = game.submit()
        assert record["reason"]["code"] == "not_completed"
        seen = client.watch(broadcast_id)
        while not seen["ended"]:
            seen = client.watch(broadcast_id, wait=30)
    assert seen["inputs"] == [list(entry) for entry in game.inputs]
    assert seen["inputs"][:2] == LOG[:2]


def test_a_false_broadcast_that_uncovers_the_opponent_loses_the_game(platform):
    path, ((ann, hers), (bob, his)) = begin(platform, format="single_elimination")
    watched = send(ann, hers, LOG)
    send(bob, his, [[0, "quit"]])
    copied = bob.get(watched).json()["inputs"]
    assert copied == LOG
    record = judged(bob, his | {"inputs": copied})
    assert (record["status"], record["reason"]["code"]) == ("rejected", "contradicts_broadcast")
    judged(ann, hers | {"inputs": LOG})
    [match] = platform.anonymous.entries(f"{path}/matches")
    assert match["winner"]["id"] == ann.id

    again = {"run_ids": [record["id"]]}
    assert platform.admin.post("/admin/reverifications?wait=30", json=again).ok
    later = bob.get(f"/runs/{record['id']}?wait=30").json()
    assert (later["revision"], later["reason"]) == (2, record["reason"])
