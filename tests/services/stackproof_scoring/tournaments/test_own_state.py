"""What a player is told of their own tournaments."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof_scoring.tournaments import feed
from stackproof_scoring.tournaments.api import wording
from stackproof_scoring.tournaments.api.own_state_routes import Reader, _read_states
from tests.support.scoring_app import ok, refusal, run_on


def phases(cup, *seeds):
    return [cup.state(seed)["phase"] for seed in seeds]


def test_a_player_is_followed_from_check_in_to_the_title(scoring):
    cup = scoring.create(entrants=4, check_in=True)
    for seed in (1, 2, 3):
        ok(cup.manage("PUT", f"/entrants/{cup.name(seed)}/check-in"))
    assert phases(cup, 1, 4) == ["registered", "check_in"]
    ok(cup.manage("POST", "/start"))
    assert cup.own(4)["entries"] == []
    assert cup.told(4)[-1] == "You were dropped at the start, because you had not checked in."
    assert cup.told(1)[-1] == "You have a bye in this round."
    cup.ask(2)
    assert phases(cup, 1, 2, 3) == ["waiting", "ready", "to_play"]
    assert cup.state(2)["opponent"]["username"] == cup.name(3)

    third = ok(cup.ask(3))
    assert (phases(cup, 2), cup.state(2)["ticket"]) == (["playing"], None)
    scoring.rank(run_on(third, lines=12))
    assert phases(cup, 3) == ["awaiting_result"]
    scoring.rank(run_on(ok(cup.ask(2)), lines=20))
    winner, loser = cup.state(2), cup.state(3)
    assert (winner["phase"], winner["last_run"]["counts"]) == ("to_play", True)
    assert (loser["phase"], loser["place"], loser["can_play"]) == ("done", 3, False)
    assert cup.seed(loser["last_match"]["winner"]) == 2
    cup.play(2, 1)
    assert [cup.state(seed)["message"] for seed in (2, 1)] == [
        "You won the tournament.",
        "You finished 2nd.",
    ]


def test_one_request_waits_for_a_change_in_any_of_a_players_tournaments(scoring):
    players = scoring.players(2)
    cup, _ = scoring.start(entrants=players), scoring.start("swiss", players)

    def mine(**query):
        return ok(
            scoring.call("GET", "/tournaments/mine", players[0], scope="play", query_string=query)
        )

    cup.ask(1)
    first = mine()
    assert (len(first["entries"]), first["notices"]) == (2, [])
    assert mine(cursor=first["cursor"], wait=0.05)["cursor"] == first["cursor"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(mine, cursor=first["cursor"], wait=30)
        ok(cup.ask(2))
        last = waiting.result()["notices"][-1]
    assert (last["type"], last["tournament"]["id"]) == ("game_began", cup.id)


def test_a_ruling_in_mid_game_is_told_with_its_reason_only_to_those_it_falls_on(scoring):
    cup = scoring.start(entrants=4)
    cup.begin(1, 4)
    cup.begin(2, 3)
    ok(cup.manage("DELETE", f"/entrants/{cup.name(4)}", json={"reason": "Shared the account"}))
    assert "You have been disqualified. Reason: Shared the account" in cup.told(4)
    assert cup.told(1)[-1] == "You won the match by forfeit."
    assert "Shared" not in str(cup.told(1))
    ok(cup.manage("POST", "/cancel", json={"reason": "Fire alarm"}))
    assert (phases(cup, 2), cup.state(2)["ticket"]) == (["cancelled"], None)
    assert cup.told(2)[-1] == "The tournament was cancelled. Reason: Fire alarm"


def test_an_overdue_match_offers_no_play(scoring):
    cup = scoring.start(entrants=2, match_minutes=1)
    scoring.skip(minutes=2)
    assert (cup.state(1)["phase"], cup.state(1)["can_play"]) == ("overdue", False)


@pytest.mark.parametrize(
    ("run", "code", "detail"),
    [
        ({"paced": False}, "unpaced", "pace receipt"),
        ({"timing": "offline", "lag_ms": 3500}, "offline", "as after a pause"),
        ({"reason": "claim_mismatch"}, "rejected", "rejected"),
        ({"held": True}, "held", "moderator"),
    ],
)
def test_a_run_that_does_not_count_says_why(scoring, run, code, detail):
    cup = scoring.start("qualifier", 2, require_paced=True)
    scoring.rank(run_on(ok(cup.ask(1)), 1000, **run))
    last_run = cup.state(1)["last_run"]
    assert (last_run["counts"], last_run["not_counted"]["code"]) == (False, code)
    assert detail in last_run["not_counted"]["detail"]


def test_a_held_run_shows_in_the_bracket_the_standings_and_to_the_organiser(scoring):
    organiser = scoring.player(roles=["organiser"])
    cup, heats = (scoring.start(format_, 2, by=organiser) for format_ in ("swiss", "qualifier"))
    cursor = ok(scoring.call("GET", "/tournaments/mine", organiser))["cursor"]
    held = run_on(cup.begin(1, 2)[0], 1000, held=True), run_on(ok(heats.ask(2)), 1000, held=True)
    scoring.rank(*held)

    def flags():
        flagged = [match["flag"] for match in cup.matches(flagged="true")]
        return flagged + [row["flag"] for row in heats.show()["standings"] if row["flag"]]

    assert flags() == ["held", "held"]
    notices = ok(scoring.call("GET", f"/tournaments/mine?cursor={cursor}", organiser))["notices"]
    assert [notice["type"] for notice in notices] == ["run_held", "run_held"]
    for run in held:
        scoring.revise(run, approved=True)
    assert flags() == []


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({}, (409, "bots_not_allowed")),
        ({"allow_bots": True}, (200, None)),
        ({"division": "bot"}, (200, None)),
    ],
)
def test_a_bot_enters_itself_only_where_bots_are_allowed(scoring, options, answer):
    cup, bot = scoring.create(open_registration=True, **options), scoring.player(division="bot")
    assert refusal(scoring.call("PUT", f"{cup.path}/registration", bot)) == answer


def test_a_bot_that_the_organiser_enters_is_marked_everywhere(scoring):
    cup = scoring.start(entrants=[scoring.player(division="bot"), scoring.player()])
    assert [row["player"]["bot"] for row in cup.show()["standings"]] == [True, False]
    assert [player["bot"] for player in cup.match(1)["players"]] == [True, False]
    assert cup.state(2)["opponent"]["bot"]
    assert scoring.entries(f"{cup.path}/events")[1]["player"]["bot"]
    assert scoring.call("GET", f"{cup.path}/matches.csv").text.rstrip().endswith(",yes,")


def test_every_notice_has_its_wording():
    assert wording.NOTICES.keys() >= feed.TO_EVERYONE | feed.TO_THE_MATCH | feed.TO_THE_PLAYER


def test_a_bot_is_marked_in_what_its_opponent_is_told(scoring):
    cup = scoring.start(entrants=[scoring.player(), scoring.player(division="bot")])
    assert cup.state(1)["message"] == f"Your match against {cup.name(2)} (bot) is open."
    cup.play(2, 1)
    assert f"{cup.name(2)} (bot) won the match." in cup.told(1)


def test_readers_who_ask_together_each_get_their_own_entries(scoring):
    ann, bob, idle = scoring.players(3)
    first, second = scoring.start(entrants=[ann, bob]), scoring.create(entrants=[ann])
    asked = [(ann, None), (bob, None), (idle, None), (ann, second.id), (bob, second.id)]
    states = _read_states([Reader(player.id, id_, None) for player, id_ in asked])
    listed = [[entry["tournament"]["id"] for entry in state["entries"]] for state in states]
    assert listed == [[first.id, second.id], [first.id], [], [second.id], []]
