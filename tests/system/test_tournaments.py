from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime, timedelta

import pytest

from stackproof import simulate
from tests.support.key_timing import on_one_stamp
from tests.support.runs import judged, played, verdict_on


class Duel:
    """Two players with their tickets for the only game of a tournament."""

    def __init__(self, platform, *, bot):
        self.admin = platform.admin
        self.players = [platform.sign_up(bot=bot) for _ in range(2)]
        form = {"name": "Duel", "mode": "sprint", "format": "single_elimination"}
        self.path = f"/tournaments/{self.admin.post('/admin/tournaments', json=form).json()['id']}"
        names = [player.username for player in self.players]
        assert self.admin.post(f"/admin{self.path}/entrants", json={"usernames": names}).ok
        assert self.admin.post(f"/admin{self.path}/start").ok
        with ThreadPoolExecutor() as pool:
            asked = pool.map(lambda one: one.post(f"{self.path}/tickets?wait=30"), self.players)
            self.tickets = [answer.json() for answer in asked]

    def run(self, side, wait_until, **pace):
        ticket = self.tickets[side]
        run = played("sprint", ticket["seed"], **{"ms_per_piece": 5, **pace})
        length = timedelta(milliseconds=simulate(run).time_ms)
        wait_until(lambda: datetime.now(UTC) > datetime.fromisoformat(ticket["issued_at"]) + length)
        return run | ticket

    def match(self):
        return self.admin.entries(f"{self.path}/matches")[0]


def test_a_held_run_waits_for_the_moderator_and_removing_it_later_only_flags(platform, wait_until):
    duel = Duel(platform, bot=False)
    fast, quitter = duel.players
    record = judged(fast, duel.run(0, wait_until))
    judged(quitter, duel.run(1, wait_until, max_pieces=1))
    assert (record["status"], duel.match()["games"][0]["status"]) == ("held", "held")

    def moderate(action):
        assert platform.admin.post(f"/admin/runs/{record['id']}/{action}", json={"reason": "x"}).ok
        verdict_on(fast, record["id"])
        return duel.match()["winner"]["id"], duel.match()["flag"]

    assert moderate("approve") == (fast.id, None)
    assert moderate("remove") == (fast.id, "revised")


def test_a_scripted_run_within_the_speed_limits_wins_only_once_approved(platform, wait_until):
    duel = Duel(platform, bot=False)
    scripted, quitter = duel.players
    judged(quitter, duel.run(1, wait_until, max_pieces=1))
    run = duel.run(0, wait_until, ms_per_piece=125, jitter=0.6, max_pieces=62)
    record = judged(scripted, on_one_stamp(run))
    assert (record["status"], record["reason"]["code"]) == ("held", "under_review")
    assert (duel.match()["flag"], duel.match()["winner"]) == ("held", None)

    assert platform.admin.post(f"/admin/runs/{record['id']}/approve", json={}).ok
    assert wait_until(lambda: duel.match()["winner"])["id"] == scripted.id


@pytest.mark.parametrize("how", ["banned", "deleted"])
def test_a_player_who_leaves_the_platform_forfeits(platform, wait_until, how):
    duel = Duel(platform, bot=True)
    leaver, stayer = duel.players
    if how == "banned":
        platform.admin.post(f"/admin/players/{leaver.username}/ban", json={"reason": "Cheating"})
    else:
        leaver.delete("/accounts/me", json={"password": leaver.password})
    assert wait_until(lambda: duel.match()["winner"])["id"] == stayer.id
    assert (leaver.username in stayer.get(duel.path).text) == (how == "banned")


def test_a_deadline_waits_for_a_run_that_was_received_in_time(start_platform, wait_until):
    platform = start_platform()
    duel, idle = Duel(platform, bot=True), Duel(platform, bot=True)
    judged(duel.players[0], duel.run(0, wait_until, max_pieces=1))
    best = duel.run(1, wait_until)

    def set_deadline(of):
        soon = datetime.now(UTC) + timedelta(seconds=0.5)
        path = f"/admin/matches/{match_ids[of]}/deadline"
        return platform.admin.put(path, json={"deadline": soon.isoformat()}).ok and soon

    match_ids = {one: one.match()["id"] for one in (duel, idle)}
    with platform.paused("game-logic-worker"):
        assert duel.players[1].post("/runs", json=best).status_code == 202
        deadline = wait_until(lambda: set_deadline(duel))
        wait_until(lambda: set_deadline(idle))
        # Longer than a deadline takes to act when nothing is pending.
        wait_until(lambda: datetime.now(UTC) > deadline + timedelta(seconds=5))
        assert duel.match()["status"] == "open"
    assert wait_until(lambda: duel.match()["winner"])["id"] == duel.players[1].id
    assert wait_until(lambda: idle.match()["flag"]) == "overdue"


def test_a_player_is_told_at_once_that_their_opponent_is_out(platform):
    duel = Duel(platform, bot=True)
    stayer, leaver = duel.players
    cursor = stayer.get("/tournaments/mine").json()["cursor"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(stayer.get, f"/tournaments/mine?cursor={cursor}&wait=30")
        assert not wait([waiting], timeout=0.5).done
        assert duel.admin.delete(f"/admin{duel.path}/entrants/{leaver.username}").ok
        told = waiting.result(timeout=20).json()
    assert told["notices"][0]["message"] == "You won the match by forfeit."
    assert told["entries"][0]["place"] == 1


def test_a_game_that_ended_while_the_server_was_down_is_played_again(start_platform, wait_until):
    platform = start_platform()
    duel = Duel(platform, bot=True)
    cursors = [player.get(f"{duel.path}/me").json()["cursor"] for player in duel.players]
    runs = [duel.run(side, wait_until) for side in (0, 1)]
    platform.restart()
    for player, run in zip(duel.players, runs, strict=True):
        judged(player, run)
    wait_until(lambda: duel.match()["games"][0]["status"] != "playing")
    assert duel.match()["games"][0]["void_cause"] == "outage"
    for player, cursor in zip(duel.players, cursors, strict=True):
        notices = player.get(f"{duel.path}/me?cursor={cursor}").json()["notices"]
        assert ("game_voided", "outage") in [(one["type"], one["cause"]) for one in notices]
