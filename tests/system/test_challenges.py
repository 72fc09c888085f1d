"""A challenge link from end to end, through the Python client."""

import requests

from stackproof.client import Client, LiveGame
from tests.support.runs import refusal


def play(client, challenge, drops):
    game = LiveGame(client, client.challenge_ticket(challenge["id"]))
    for _ in range(drops):
        game.press("hard")
    return game.ticket["seed"], game.submit()


def test_nobody_sees_the_seed_or_the_replay_until_both_have_played(platform, wait_until):
    host, friend = platform.sign_up(), platform.sign_up()
    hosts, friends = (Client(platform.url, player.token) for player in (host, friend))
    challenge = hosts.create_challenge("sprint")
    seed, record = play(hosts, challenge, 2)
    replay = f"/runs/{record['id']}/replay"

    assert (record["concealed"], record["tournament"], record["challenge"]) == (True, None, None)
    for caller in (friend, platform.anonymous, platform.admin):  # An admin could still accept.
        assert refusal(caller.get(replay)) == (403, "game_undecided")
    for path in (f"/runs/{record['id']}", f"/players/{host.username}/runs"):
        assert not any(secret in friend.get(path).text for secret in (seed, challenge["id"]))
    assert seed not in friend.get(f"/challenges/{challenge['id']}").text
    link = requests.get(f"{platform.url}/challenges/{challenge['id']}", timeout=30)
    assert f'"og:title" content="{host.username} challenges you"' in link.text

    same_seed, second = play(friends, challenge, 1)
    assert (same_seed, record["timing"], second["timing_reason"]) == (seed, "live", "known_seed")
    finished = hosts.challenge(challenge["id"], wait=30)
    assert (finished["status"], finished["winner"]) == ("finished", None)  # No lines each.
    assert [side["run"]["counts"] for side in finished["sides"]] == [True, True]
    assert list(friends.challenges()) == [finished]
    assert friends.replay(record["id"])["seed"] == seed
    assert friends.record(record["id"])["challenge"] == challenge["id"]

    unanswered = hosts.create_challenge("sprint")
    _, record = play(hosts, unanswered, 1)
    hosts.withdraw_challenge(unanswered["id"])
    wait_until(lambda: friend.get(f"/runs/{record['id']}/replay").ok)


def test_a_challenges_game_cannot_be_broadcast(platform):
    host = platform.sign_up()
    path = f"/challenges/{host.post('/challenges', json={'mode': 'sprint'}).json()['id']}"
    part = host.post(f"{path}/tickets").json() | {"from": 0, "inputs": [[10, "hard"]]}
    assert refusal(host.post("/broadcasts", json=part)) == (422, "bad_ticket")
