"""Boards and their filters. Each test has a country that no other uses, so an empty board."""

from datetime import datetime, timedelta

from tests.support.runs import dropping, entry_of, judged, refusal

SEED = "5eed00c0ffee00000123456789abcdef"


def board(platform, country, **query):
    query = {"timing": "any", "country": country, **query}
    return platform.anonymous.get("/leaderboards/marathon", params=query).json()


def places(page):
    return [(entry["rank"], entry["player"]["username"]) for entry in page["entries"]]


def test_a_board_is_in_order_and_pages_by_cursor_or_around_a_player(platform):
    players = [platform.sign_up(country="AQ") for _ in range(5)]
    for pieces, player in zip((5, 4, 4, 2, 1), players, strict=True):
        judged(player, dropping(pieces, SEED))
    expected = [(rank, player.username) for rank, player in enumerate(players, 1)]

    first = board(platform, "aq", limit=3)
    second = board(platform, "AQ", limit=3, cursor=first["next"])
    assert places(first) + places(second) == expected
    assert (first["total"], second["next"]) == (5, None)
    assert places(board(platform, "AQ", limit=3, around=players[3].username)) == expected[2:]
    assert places(board(platform, "AQ", limit=3, around=players[0].username)) == expected[:3]


def test_a_board_can_be_cut_down_to_those_one_follows(platform):
    friend, stranger, player = (platform.sign_up() for _ in range(3))
    for pieces, one in ((5, friend), (4, stranger), (1, player)):
        judged(one, dropping(pieces, SEED))
    assert player.put(f"/accounts/me/following/{friend.username}").ok
    path = "/leaderboards/marathon?timing=any&following=true"
    assert places(player.get(path).json()) == [(1, friend.username), (2, player.username)]
    assert refusal(platform.anonymous.get(path)) == (401, "unauthorized")


def test_a_board_holds_each_players_best_alone(platform):
    player = platform.sign_up(country="AX")
    records = [judged(player, dropping(pieces, SEED)) for pieces in (2, 4, 3)]
    assert [record["personal_best"] for record in records] == [True, True, False]
    assert [entry["run_id"] for entry in board(platform, "AX")["entries"]] == [records[1]["id"]]
    (best,) = player.entries(f"/players/{player.username}/bests")
    assert (best["mode"], best["board"], best["run_id"]) == ("marathon", "any", records[1]["id"])
    assert best["rank"] == entry_of(player, "marathon")["rank"]


def test_a_run_counts_in_the_day_week_and_month_of_its_receipt(platform):
    record = judged(platform.sign_up(country="CC"), dropping(1))
    day = datetime.fromisoformat(record["received_at"]).date()
    for period in ("day", "week", "month"):
        assert board(platform, "CC", period=period, date=day)["total"] == 1
        assert board(platform, "CC", period=period, date=day - timedelta(32))["total"] == 0


def test_bots_and_people_have_separate_boards(platform):
    bot, person = platform.sign_up(bot=True, country="CX"), platform.sign_up(country="CX")
    judged(bot, dropping(3))
    judged(person, dropping(1))
    assert places(board(platform, "CX")) == [(1, person.username)]
    assert places(board(platform, "CX", division="bot")) == [(1, bot.username)]


def test_a_board_follows_a_new_name_a_new_country_a_ban_and_a_deletion(platform, wait_until):
    player = platform.sign_up(country="FK")
    record = judged(player, dropping(1))
    name = f"{player.username}x"
    assert player.patch("/accounts/me", json={"username": name, "country": "UM"}).ok
    wait_until(lambda: places(board(platform, "UM")) == [(1, name)])
    assert board(platform, "FK")["total"] == 0
    assert places(board(platform, "UM", around=player.username)) == [(1, name)]

    assert platform.admin.post(f"/admin/players/{name}/ban", json={"reason": "test"}).ok
    wait_until(lambda: board(platform, "UM")["total"] == 0)
    assert platform.admin.delete(f"/admin/players/{name}/ban").ok
    wait_until(lambda: board(platform, "UM")["total"] == 1)

    assert player.delete("/accounts/me", json={"password": player.password}).ok
    wait_until(lambda: board(platform, "UM")["total"] == 0)
    wait_until(lambda: platform.anonymous.get(f"/runs/{record['id']}").status_code == 404)


def test_a_wrong_filter_is_named(platform):
    idle = platform.sign_up()
    for path, expected, words in [
        ("sprnt", (404, "not_found"), 'did you mean "sprint"'),
        ("sprint?period=weak", (422, "invalid"), 'period: unknown value "weak"; did you mean'),
        ("sprint?date=soon", (422, "invalid"), "date:"),
        ("sprint?limit=201", (422, "invalid"), "limit:"),
        ("sprint?cursor=x", (422, "invalid"), "cursor:"),
        ("sprint?stage=x", (422, "invalid"), "stage:"),
        ("tetradrop", (422, "invalid"), "stage:"),
        ("sprint?around=no-such-player", (404, "not_found"), "no-such-player"),
        (f"sprint?around={idle.username}", (404, "not_on_board"), idle.username),
    ]:
        answer = platform.anonymous.get(f"/leaderboards/{path}")
        assert refusal(answer) == expected
        assert words in answer.json()["detail"]
