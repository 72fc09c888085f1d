"""What a console needs: previews, dry runs, versions, and the list of what needs the organiser."""

import pytest

from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_service.identity.tokens import Token
from tests.support.scoring_app import WHY, ok, refusal, run_on


def outline(matches):
    return [
        (
            *(
                match[name]
                for name in ("number", "bracket", "round", "position", "group", "best_of")
            ),
            [
                (side["seed"], side["source"] and side["source"]["number"])
                for side in match["sides"]
            ],
        )
        for match in matches
    ]


def numbers(matches):
    return [match["number"] for match in matches]


@pytest.mark.parametrize("format_", FORMATS)
def test_a_preview_is_the_draw_that_the_start_makes(scoring, format_):
    wanted = {"groups": 2, "third_place": True, "best_of_by_round": {"final": 3}}
    options = {name: wanted[name] for name in wanted.keys() & FORMATS[format_].options}
    form = {"format": format_, "entrants": 7} | options
    imagined = ok(scoring.call("POST", "/admin/tournaments/preview", scoring.admin, json=form))
    cup = scoring.create(format_, 7, **options)
    entered = ok(cup.manage("GET", "/preview"))
    assert cup.show()["rounds"] is None
    ok(cup.manage("POST", "/start"))
    drawn = cup.matches()
    assert outline(imagined["matches"]) == outline(entered["matches"]) == outline(drawn)
    assert [one["players"] for one in entered["matches"]] == [one["players"] for one in drawn]


def test_a_seed_is_dragged_and_a_check_in_taken_back(scoring):
    cup = scoring.create(entrants=4)
    entrant = f"/entrants/{cup.name(1)}"
    for _ in range(2):
        ok(cup.manage("PUT", f"{entrant}/seed", json={"seed": 3}))
    assert (cup.order(), cup.events().count("seeded")) == ([2, 3, 1, 4], 1)
    assert list(cup.manage("PUT", f"{entrant}/seed", json={"seed": 5}).json["fields"]) == ["seed"]
    ok(cup.manage("PUT", f"{entrant}/check-in"))
    rows = ok(cup.manage("DELETE", f"{entrant}/check-in"))["standings"]
    assert not any(row["checked_in"] for row in rows)


def test_seeding_at_random_keeps_everyone(scoring):
    cup = scoring.create(entrants=16)
    ok(cup.manage("PUT", "/seeding", json={"by": "random"}))
    assert cup.order() != sorted(cup.order()) == list(range(1, 17))


def test_a_dry_run_says_what_would_be_lost_and_saves_nothing(scoring):
    cup = scoring.start("double_elimination", 4)
    cup.play(1, 4)
    cup.play(2, 3)
    cup.play(1, 2)
    before = cup.show(), cup.matches(), scoring.entries("/ratings/sprint")
    answer = ok(cup.rule("DELETE", 1, "/result?dry_run=true"))
    assert (cup.show(), cup.matches(), scoring.entries("/ratings/sprint")) == before

    effects = answer.pop("effects")
    assert effects["discarded"] == [cup.match(3)]
    assert (effects["unpaired"], effects["voided_games"], effects["unrated"]) == ([4, 5, 6], [1], 2)
    real = ok(cup.rule("DELETE", 1, f"/result?cascade=true&version={effects['version']}"))
    assert real | {"opened_at": None} == answer | {"opened_at": None}


def test_a_dry_run_of_a_ruling_that_keeps_later_play_discards_nothing(scoring):
    cup = scoring.start(entrants=3)
    cup.decide_all()
    effects = ok(cup.decide(1, 2, "?dry_run=true"))["effects"]
    assert (effects["discarded"], effects["unrated"], effects["status"]) == ([], 0, "finished")


def test_a_dry_run_lists_forfeits_lost_ratings_and_stages_that_will_not_follow(scoring):
    cup = scoring.start("round_robin", 3)
    ok(cup.decide(1, 2))
    removal = ok(cup.manage("DELETE", f"/entrants/{cup.name(1)}?dry_run=true"))["effects"]
    assert (numbers(removal["decided"]), removal["status"]) == ([2, 3], "finished")
    assert ok(cup.manage("POST", "/cancel?dry_run=true"))["effects"]["unrated"] == 1
    cup.decide_all()
    stage = scoring.start(**{"from": {"tournament": cup.id, "top": 2}})
    effects = ok(cup.decide(1, 3, "?dry_run=true"))["effects"]
    assert effects["started_stages"] == [{"id": stage.id, "name": "Cup"}]


def test_a_ruling_on_a_match_that_has_changed_is_refused_but_a_second_click_is_not(scoring):
    cup = scoring.start(entrants=2)
    seen = f"?version={cup.match(1)['version']}"
    cup.ask(1)  # Readiness is no change.
    for _ in range(2):
        ok(cup.decide(1, 1, seen))
    refused = cup.decide(1, 2, seen)
    assert refusal(refused) == (409, "match_changed")
    assert scoring.admin.username in refused.json["detail"]
    assert (cup.outcome(1), cup.events().count("result_set")) == ((1, "organiser"), 1)


def test_a_cascade_does_not_discard_play_that_came_after_its_dry_run(scoring):
    cup = scoring.start(entrants=3)
    ok(cup.decide(1, 2))
    seen = ok(cup.decide(1, 3, "?dry_run=true"))["effects"]["version"]
    cup.play(1, 2)
    assert refusal(cup.decide(1, 3, f"?cascade=true&version={seen}")) == (409, "match_changed")
    assert cup.status == "finished"


def test_a_second_click_on_any_ruling_logs_nothing(scoring):
    cup, later = scoring.start(entrants=4), scoring.in_minutes(9)
    heats = scoring.start("qualifier", 2)
    cup.begin(1, 4)
    for tournament, click in [
        (cup, lambda: cup.rule("POST", 1, "/games/1/void", json=WHY)),
        (cup, lambda: cup.manage("PUT", "/deadline", json={"closes_at": later})),
        (cup, lambda: cup.rule("PUT", 1, "/deadline", json={"deadline": "2999-01-01T00:00:00Z"})),
        (cup, lambda: cup.disqualify(2)),
        (cup, lambda: cup.manage("POST", "/cancel")),
        (heats, lambda: heats.manage("POST", "/close")),
    ]:
        cursors = [tournament.show()["cursor"]]
        for _ in range(2):
            ok(click())
            cursors.append(tournament.show()["cursor"])
        assert cursors[0] != cursors[1] == cursors[2]


@pytest.mark.parametrize(
    ("path", "form"),
    [("tournaments", {"mode": "sprint", "format": "swiss"}), ("seasons", {"points": [1]})],
)
def test_a_form_sent_twice_with_one_key_creates_one(scoring, path, form):
    def send(player, key):
        token = Token(player.id, player.username, player.division, 1, "all").sealed
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        return ok(
            scoring.call("POST", f"/admin/{path}", headers=headers, json={"name": "A"} | form)
        )

    one, other = scoring.players(2, roles=["organiser"])
    ids = [send(*sender)["id"] for sender in [(one, "a"), (one, "a"), (one, "b"), (other, "a")]]
    assert (ids[0] == ids[1], len(set(ids))) == (True, 3)


def test_one_list_has_everything_that_needs_the_organiser_most_urgent_first(scoring):
    owner = scoring.player(roles=["organiser"])
    cup, heats = scoring.start(entrants=10, by=owner), scoring.start("qualifier", 2, by=owner)
    revised, held, overdue, absent = cup.matches(status="open")
    scoring.revise(cup.play(*cup.pair(revised))[0], removed=True)
    one, other = cup.begin(*cup.pair(held))
    scoring.rank(run_on(one, 1000, held=True), run_on(other, 2000))
    scoring.rank(run_on(ok(heats.ask(1)), 1000, held=True))
    ok(cup.rule("PUT", overdue, "/deadline", json={"deadline": scoring.in_minutes(1)}))
    cup.stay_ready(cup.pair(absent)[0], minutes=2)

    def needs(**query):
        return scoring.entries("/admin/needs-you", owner, limit=2, **query)

    assert [(need["kind"], need["match"] and need["match"]["id"]) for need in needs()] == [
        ("overdue", overdue["id"]),
        ("held", held["id"]),
        ("held", None),
        ("absent", absent["id"]),
        ("revised", revised["id"]),
    ]
    assert needs()[3]["players"] == absent["players"][1:]
    assert len(needs(tournament=heats.id)) == 1
    assert scoring.entries("/admin/needs-you", scoring.player(roles=["organiser"])) == []


def test_a_match_to_which_nobody_comes_needs_the_organiser(scoring):
    cup = scoring.start(entrants=2)
    assert scoring.entries("/admin/needs-you", scoring.admin, tournament=cup.id) == []
    scoring.skip(minutes=11)
    (need,) = scoring.entries("/admin/needs-you", scoring.admin, tournament=cup.id)
    assert (need["kind"], len(need["players"])) == ("absent", 2)
