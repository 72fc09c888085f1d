import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.platform import Caller
from tests.support.runs import dropping, judged, refusal

PASSWORD = "correct horse"


def unique(name):
    return f"{name}_{secrets.token_hex(4)}"


def sign_up(platform, username, **fields):
    form = {"username": username, "password": PASSWORD, **fields}
    return platform.anonymous.post("/accounts", json=form)


def log_in(platform, username, password):
    return platform.anonymous.post("/sessions", json={"username": username, "password": password})


def holder_of(platform, answer):
    assert answer.status_code == 201, answer.text
    return Caller(platform.url, answer.json()["token"], id=answer.json()["id"])


def play_token(platform, player):
    return holder_of(platform, player.post("/tokens", json={"name": "my bot", "scope": "play"}))


def submitting(caller):
    return caller.post("/runs", json=dropping(1)).status_code


@pytest.fixture
def ended(wait_until):
    """Waits until replay and scoring refuse a token: a busy machine may outlast account's wait."""

    def check(caller):
        assert refusal(caller.get("/accounts/me")) == (401, "unauthorized")
        wait_until(lambda: submitting(caller) == 401)
        return wait_until(lambda: caller.get("/exports/scores").status_code == 401)

    return check


def test_a_player_signs_up_logs_in_in_any_case_and_logs_out_of_one_log_in(platform, ended):
    name = unique("Ann")
    first = holder_of(platform, sign_up(platform, name, country="nz"))
    second = holder_of(platform, log_in(platform, name.upper(), PASSWORD))
    profile = platform.anonymous.get(f"/players/{name.lower()}").json()
    assert (profile["username"], profile["country"], profile["bot"]) == (name, "NZ", False)
    assert second.get("/accounts/me").json() == profile | {"roles": [], "ban_reason": None}
    assert "roles" not in profile

    assert first.delete("/sessions/current").status_code == 204
    assert ended(first)
    assert submitting(second) == 202


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("username", "\u0430lice"),
        ("username", "ali\u200bce"),
        ("username", "alice\n"),
        ("username", "<b>al</b>"),
        ("username", ".."),
        ("username", "-rf"),
        ("username", "a" * 41),
        ("password", "short"),
        ("password", "x" * 257),
        ("password", "holds a NUL \x00"),
        ("country", "UK"),
        ("country", "\u212ae"),
        ("bot", "false"),
    ],
    ids=ascii,
)
def test_a_bad_sign_up_names_its_field(platform, field, value):
    answer = sign_up(platform, **{"username": unique("ann"), field: value})
    assert refusal(answer) == (422, "invalid")
    assert answer.json()["detail"].startswith(f"{field}: ")


def test_of_simultaneous_sign_ups_for_look_alikes_one_wins(platform):
    tail = secrets.token_hex(4)
    names = [f"{name}{tail}" for name in ("alice", "ALICE", "aIice", "a1ice")]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda name: sign_up(platform, name).status_code, names)
    assert sorted(answers) == [201, 409, 409, 409]


def test_an_old_name_still_leads_to_its_player_and_nobody_else_gets_it(platform):
    player, rival, new = platform.sign_up(country="SE"), platform.sign_up(), unique("new")
    assert player.patch("/accounts/me", json={"username": new}).json()["country"] == "SE"
    assert platform.anonymous.get(f"/players/{player.username}").json()["username"] == new
    assert log_in(platform, player.username, player.password).json()["username"] == new
    theft = rival.patch("/accounts/me", json={"username": player.username, "country": "DK"})
    assert refusal(theft) == (409, "name_taken")
    assert rival.get("/accounts/me").json()["country"] is None
    assert player.patch("/accounts/me", json={"country": None}).json()["country"] is None


def test_a_bot_can_never_become_human(platform):
    bot = platform.sign_up(bot=True)
    assert refusal(bot.patch("/accounts/me", json={"bot": False})) == (422, "invalid")
    assert bot.get("/accounts/me").json()["bot"] is True


def test_a_play_token_only_plays_and_only_its_owner_revokes_it(platform, ended):
    player, stranger = platform.sign_up(), platform.sign_up()
    bot = play_token(platform, player)
    assert bot.post("/tickets", json={"mode": "sprint"}).status_code == 201
    assert submitting(bot) == 202
    for method, path in [("GET", "/tokens"), ("POST", "/tokens"), ("GET", "/exports/account")]:
        assert refusal(bot.request(method, path)) == (403, "forbidden")

    listed = player.get("/tokens")
    shown = [(each["name"], each["scope"], each["current"]) for each in listed.json()["entries"]]
    assert shown == [("my bot", "play", False), ("Python", "all", True)]
    assert bot.token not in listed.text

    assert refusal(stranger.delete(f"/tokens/{bot.id}")) == (404, "not_found")
    assert player.delete(f"/tokens/{bot.id}").status_code == 204
    assert ended(bot)


def test_a_new_password_ends_other_log_ins_and_leaves_play_tokens(platform, ended):
    player = platform.sign_up()
    other = holder_of(platform, log_in(platform, player.username, player.password))
    bot = play_token(platform, player)

    def change(current):
        body = {"current_password": current, "password": PASSWORD}
        return player.put("/accounts/me/password", json=body)

    assert refusal(change("a bad guess")) == (403, "wrong_password")
    assert change(player.password).status_code == 204
    assert ended(other)
    assert (submitting(player), submitting(bot)) == (202, 202)
    assert refusal(log_in(platform, player.username, player.password)) == (401, "bad_credentials")
    assert log_in(platform, player.username, PASSWORD).status_code == 201


def test_an_admins_reset_ends_every_token(platform, ended):
    player = platform.sign_up()
    bot = play_token(platform, player)
    reset = platform.admin.post(f"/admin/players/{player.username}/password-reset").json()
    assert ended(player)
    assert ended(bot)
    assert log_in(platform, player.username, player.password).status_code == 401
    assert log_in(platform, player.username, reset["password"]).status_code == 201


def test_a_moderator_bans_players_but_has_no_power_over_admins_or_roles(platform):
    moderator, player = platform.sign_up(), platform.sign_up()
    about, reason = f"/admin/players/{player.username}", {"reason": "Testing"}
    assert refusal(moderator.post(f"{about}/ban", json=reason)) == (403, "forbidden")
    platform.admin.put(f"/admin/players/{moderator.username}/roles", json={"roles": ["moderator"]})
    assert moderator.post(f"{about}/ban", json=reason).json()["banned"] is True
    assert moderator.delete(f"{about}/ban").json()["banned"] is False
    overreach = [
        moderator.post(f"/admin/players/{platform.admin.username}/ban", json=reason),
        moderator.delete(f"/admin/players/{platform.admin.username}/ban"),
        moderator.put(f"{about}/roles", json={"roles": ["admin"]}),
        moderator.post(f"{about}/password-reset"),
    ]
    assert set(map(refusal, overreach)) == {(403, "forbidden")}


def test_a_banned_player_cannot_play_but_can_read_why_and_leave(platform, wait_until):
    player = platform.sign_up()
    for _ in range(2):
        platform.admin.post(f"/admin/players/{player.username}/ban", json={"reason": "Macros"})
    wait_until(lambda: submitting(player) == 403)
    assert refusal(player.patch("/accounts/me", json={"username": unique("x")})) == (403, "banned")
    again = holder_of(platform, log_in(platform, player.username, player.password))
    log = again.get("/exports/account").json()["log"]
    assert [(entry["action"], entry["reason"]) for entry in log] == [("ban", "Macros")]
    assert again.delete("/accounts/me", json={"password": player.password}).status_code == 204


def test_deletion_takes_the_runs_along_and_retires_the_name(platform, ended):
    player, anyone = platform.sign_up(), platform.anonymous
    run = judged(player, dropping(2))
    assert refusal(player.delete("/accounts/me", json={"password": "x"})) == (403, "wrong_password")
    assert player.delete("/accounts/me", json={"password": player.password}).status_code == 204
    assert ended(player)
    name = player.username
    for path in (f"/players/{name}", f"/players/{name}/bests", f"/runs/{run['id']}/replay"):
        assert refusal(anyone.get(path)) == (404, "not_found")
    assert refusal(log_in(platform, name, player.password)) == (401, "bad_credentials")
    assert refusal(sign_up(platform, name.upper())) == (409, "name_taken")


def test_a_ban_made_while_a_worker_is_away_reaches_it_later(platform, wait_until):
    player = platform.sign_up()
    with platform.paused("replay-worker"):
        ban = platform.admin.post(f"/admin/players/{player.username}/ban", json={"reason": "Late"})
        assert ban.status_code == 200
    assert wait_until(lambda: submitting(player) == 403)
