import redis

from stackproof_game_logic import bans
from tests.support.platform import wait_until


def ticket(player):
    return player.post("/tickets", json={"mode": "sprint"})


def test_a_banned_player_is_told_why_before_they_play(platform):
    player = platform.sign_up()
    path = f"/admin/players/{player.username}/ban"
    platform.admin.post(path, json={"reason": "Macros"})
    wait_until(lambda: not ticket(player).ok)
    for refusal in (ticket(player), player.post("/tournaments/any/tickets")):
        assert (refusal.status_code, refusal.json()["code"]) == (403, "banned")
        assert refusal.json()["detail"] == "this account is banned: Macros"

    redis.Redis.from_url(platform.redis_url).delete(bans._key(player.id), bans.LIST_IS_WHOLE)
    wait_until(lambda: not ticket(player).ok)

    platform.admin.delete(path)
    wait_until(lambda: ticket(player).ok)
