from openskill.models import PlackettLuce

from tests.support.scoring_app import ok


def ratings(scoring, players, mode="sprint", **query):
    rows = {row["player"]["id"]: row for row in scoring.entries(f"/ratings/{mode}", **query)}
    return [(rows[p.id]["mu"], rows[p.id]["sigma"]) if p.id in rows else None for p in players]


def rated_in_order(size, results):
    model = PlackettLuce()
    skills = [model.rating() for _ in range(size)]
    for winner, loser in results:
        [skills[winner - 1]], [skills[loser - 1]] = model.rate(
            [[skills[winner - 1]], [skills[loser - 1]]]
        )
    return [(skill.mu, skill.sigma) for skill in skills]


def test_ratings_are_as_if_an_undone_result_had_never_been(scoring):
    cup = scoring.start("round_robin", 4)
    cup.decide_all()
    results = [cup.pair(match) for match in cup.matches()]
    assert ratings(scoring, cup.players) == rated_in_order(4, results)
    ok(cup.rule("DELETE", 2, "/result"))
    loser, winner = results.pop(1)
    assert ratings(scoring, cup.players) == rated_in_order(4, results)
    ok(cup.rule("DELETE", 4, "/result"))
    results.pop(2)
    ok(cup.decide(2, winner))
    assert ratings(scoring, cup.players) == rated_in_order(4, [*results, (winner, loser)])


def test_each_mode_has_its_own_ratings_and_a_forfeit_is_in_none(scoring):
    cup = scoring.start(entrants=3, mode="master")
    ok(cup.decide(1, 2))
    ok(cup.disqualify(1))
    assert ratings(scoring, cup.players, "master") == [None, *rated_in_order(2, [(1, 2)])]
    assert ratings(scoring, cup.players) == [None] * 3


def test_ratings_are_ranked_and_leave_out_the_banned_and_other_divisions(scoring):
    players = [scoring.player(), scoring.player(division="bot")]
    scoring.start(entrants=players, mode="challenge").decide_all()
    listed = scoring.entries("/ratings/challenge", limit=1)
    assert [row["rank"] for row in listed] == list(range(1, len(listed) + 1))
    assert listed[0]["rating"] > listed[-1]["rating"]
    won, lost = rated_in_order(2, [(1, 2)])
    assert ratings(scoring, players, "challenge", division="bot") == [None, lost]
    assert ratings(scoring, players, "challenge") == [won, lost]
    scoring.change(players[0], banned=True)
    assert ratings(scoring, players, "challenge") == [None, lost]
