"""A tournament run's replay is kept from the opponent until the game is decided."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from stackproof.audit.evidence import Archive, Pending
from stackproof.cli.verdicts import verdict_line
from stackproof.client import Client
from tests.support.runs import dropping, judged, refusal


def begin(platform, **form):
    """A Sprint tournament of two, and each player with a ticket."""
    players = [platform.sign_up() for _ in range(2)]
    created = platform.admin.post(
        "/admin/tournaments", json={"name": "Cup", "mode": "sprint"} | form
    )
    path = f"/tournaments/{created.json()['id']}"
    names = [player.username for player in players]
    assert platform.admin.post(f"/admin{path}/entrants", json={"usernames": names}).ok
    assert platform.admin.post(f"/admin{path}/start").ok
    with ThreadPoolExecutor() as pool:
        tickets = pool.map(lambda player: player.post(f"{path}/tickets?wait=30").json(), players)
        return path, list(zip(players, tickets, strict=True))


def give_up(player, ticket):
    run = dropping(1, ticket["seed"]) | {"mode": "sprint", "ticket": ticket["ticket"]}
    return judged(player, run)


@pytest.mark.parametrize("ending", ["the opponent finishes", "the cup is cancelled"])
def test_a_replay_is_public_only_once_its_game_is_decided(platform, wait_until, ending):
    path, ((first, ticket), (second, other)) = begin(platform, format="single_elimination")
    record = give_up(first, ticket)
    replay = f"/runs/{record['id']}/replay"
    assert (record["concealed"], record["unfinished"], record["reportable"]) == (True, True, True)
    assert verdict_line(record, "").startswith("unfinished: sprint, 0 lines")
    assert path.endswith(record["tournament"]["id"])
    for caller in (second, platform.anonymous):
        assert refusal(caller.get(replay)) == (403, "game_undecided")
    assert [caller.get(replay).json()["seed"] for caller in (first, platform.admin)] == [
        ticket["seed"]
    ] * 2
    gathered = Archive(Client(platform.url), 0).gather(SimpleNamespace(run_id=record["id"]))
    assert gathered == Pending("its tournament game is not decided yet")  # No fault, to an audit.
    for page in ("", "/matches", "/events"):
        assert ticket["seed"] not in platform.anonymous.get(path + page).text

    if ending == "the opponent finishes":
        assert not give_up(second, other)["concealed"]
        assert platform.anonymous.get(replay).ok
    else:
        assert platform.admin.post(f"/admin{path}/cancel", json={"reason": "Rain"}).ok
        wait_until(lambda: platform.anonymous.get(replay).ok)


def test_a_qualifiers_run_has_a_seed_of_its_own_and_is_public_at_once(platform):
    _, (entrant, _) = begin(platform, format="qualifier")
    assert platform.anonymous.get(f"/runs/{give_up(*entrant)['id']}/replay").ok
