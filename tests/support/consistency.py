"""Works out verdicts, boards, brackets, a season and events from the runs, and compares them."""

from collections import Counter, defaultdict

import stackproof
from stackproof_scoring.tournaments.games import USUAL_LAG_MS
from tests.support.platform import wait_until

FRAME_MS = 17


def check_consistency(platform, ledger):
    """Fail on any difference; otherwise give the count of each verdict."""
    wait_until(lambda: platform.anonymous.get("/health").json().get("backlog") == 0, timeout=600)
    callers = {sent.caller.id: sent.caller for sent in ledger.runs + ledger.imports}
    records = {
        record["id"]: record
        for caller in callers.values()
        for record in platform.admin.entries(f"/players/{caller.username}/runs")
    }
    acknowledged = sorted(sent.record["id"] for sent in ledger.runs + ledger.imports)
    assert sorted(records) == acknowledged, "a run was lost, or was stored twice"

    for sent in ledger.runs:
        _check_verdict(sent, records[sent.record["id"]])
    for sent in ledger.imports:
        _check_import(platform, sent, records[sent.record["id"]])
    _check_judged_once(platform)
    _check_copies(platform, ledger.countries)
    for mode in ("sprint", "tetrio-40l", "jstris-40l"):
        _check_board(platform, records, mode, lambda result: result["time_ms"])
    _check_board(platform, records, "challenge", lambda result: -result["score"])
    games = defaultdict(dict)
    for sent in ledger.runs:
        if sent.game:
            games[sent.game][sent.caller.id] = records[sent.record["id"]]
    cups = {
        tournament: _check_bracket(platform, tournament, entrants, games)
        for tournament, entrants in ledger.tournaments.items()
    }
    _check_season(platform, ledger.season, cups)
    _check_events(platform, ledger, cups, records)
    return Counter(record["status"] for record in records.values())


def _check_verdict(sent, record):
    result = stackproof.simulate(sent.run).as_dict()
    if any(result[name] != value for name, value in sent.run.get("claim", {}).items()):
        expected = "rejected", "claim_mismatch"
    elif sent.run["mode"] == "sprint" and result["end"] != "completed":
        expected = "rejected", "not_completed"
    else:
        expected = "verified", None
    found = record["status"], record["reason"] and record["reason"]["code"]
    assert (found, record["result"]) == (expected, result), record
    if sent.record["status"] != "pending":
        assert sent.record == record, "a verdict changed after its player had seen it"


def _check_import(platform, sent, record):
    file, result = sent.run, record["result"]
    if "c" in file:
        mode, time_ms = "jstris-40l", file["c"]["gameEnd"] - file["c"]["gameStart"]
    else:
        mode, time_ms = "tetrio-40l", file["replay"]["results"]["stats"]["finaltime"]
    assert (record["status"], record["mode"]) == ("verified", mode), record
    assert abs(result["time_ms"] - time_ms) < FRAME_MS, (record, time_ms)
    stored = platform.anonymous.get(f"/runs/{record['id']}/replay").json()
    assert stackproof.simulate(stored).as_dict() == result


def _check_judged_once(platform):
    """Replay counts a verdict in the transaction that stores it."""
    query = "SELECT {}, revision, status FROM {} ORDER BY 1"
    runs = platform.select("replay", query.format("id", "runs"))
    assert platform.select("scoring", query.format("run_id", "results")) == runs
    metrics = platform.metrics("replay")
    stored = sum(count for key, count in metrics.items() if key[0] == "stackproof_verdicts_total")
    assert stored == len(runs), "a run was given two verdicts"


def _check_copies(platform, countries):
    def copied(service):
        states = dict(platform.select(service, "SELECT id, state FROM players"))
        return {player: states[player]["country"] for player in countries}

    assert countries
    wait_until(lambda: copied("replay") == copied("scoring") == countries)


def _check_board(platform, records, mode, measure):
    verified = [r for r in records.values() if (r["mode"], r["status"]) == (mode, "verified")]
    bests = {}
    for record in sorted(verified, key=lambda r: (measure(r["result"]), r["received_at"], r["id"])):
        bests.setdefault(record["player"]["id"], record["id"])
    board = platform.anonymous.entries(f"/leaderboards/{mode}", division="bot", timing="any")
    assert [entry["rank"] for entry in board] == list(range(1, len(board) + 1))
    ours = {record["player"]["id"] for record in records.values()}
    found = [entry["run_id"] for entry in board if entry["player"]["id"] in ours]
    assert found == list(bests.values()), f"the {mode} board differs"


def _check_bracket(platform, tournament, entrants, games):
    """Gives the winner of each match, and each player's place."""
    matches = platform.anonymous.entries(f"/tournaments/{tournament}/matches")
    winners = {}

    def play(*pair):
        """The winner and the loser of the match that these two must have had."""
        (match,) = [m for m in matches if {player["id"] for player in m["players"]} == set(pair)]
        *earlier, last = (games[match["id"], game["number"]] for game in match["games"])
        for game, runs in zip(match["games"], earlier, strict=False):
            if game["status"] == "void":
                assert game["void_cause"] == "outage", match
                assert any(run["lag_ms"] > USUAL_LAG_MS for run in runs.values()), match
            else:
                assert len(set(map(_strength, runs.values()))) == 1, match
        assert len(set(map(_strength, last.values()))) == 2, match
        loser, winner = sorted(pair, key=lambda player: _strength(last[player]))
        assert match["winner"]["id"] == winner, match
        winners[match["id"]] = winner
        return winner, loser

    first, second, third, fourth = (caller.id for caller in entrants)
    (top, out), (bottom, also_out) = play(first, fourth), play(second, third)
    champion, runner_up = play(top, bottom)
    state = platform.anonymous.get(f"/tournaments/{tournament}").json()
    places = {standing["player"]["id"]: standing["place"] for standing in state["standings"]}
    assert (state["status"], len(matches)) == ("finished", 3)
    assert places == {champion: 1, runner_up: 2, out: 3, also_out: 3}
    return winners, places


def _check_season(platform, season, cups):
    expected = defaultdict(dict)
    for tournament, (_, places) in cups.items():
        for player, place in places.items():
            expected[player][tournament] = season["points"][place - 1]
    rows = platform.anonymous.entries(f"/seasons/{season['id']}/standings")
    found = {
        row["player"]["id"]: {result["tournament"]: result["points"] for result in row["results"]}
        for row in rows
    }
    assert found == expected, "the season differs"
    totals = [sum(expected[row["player"]["id"]].values()) for row in rows]
    assert [row["points"] for row in rows] == totals == sorted(totals, reverse=True)


def _check_events(platform, ledger, cups, records):
    """The webhook took each event under one id, and always with the same body."""
    path = f"/admin/webhooks/{ledger.webhook['id']}/deliveries"
    wait_until(lambda: {each["status"] for each in platform.admin.entries(path)} == {"delivered"})
    assert 401 not in {status for _, status in ledger.deliveries}, "a signature was wrong"
    taken = {each.id: each.json for each, status in ledger.deliveries if status == 204}
    assert all(each.json == taken[each.id] for each, _ in ledger.deliveries)

    expected = [
        ("new_record", record["id"], record["player"]["id"])
        for record in records.values()
        if record["rank"] == 1 and record["personal_best"]
    ]
    for tournament, (winners, places) in cups.items():
        expected += [(f"tournament_{what}", tournament, None) for what in ("created", "started")]
        expected += [("match_opened", match, None) for match in winners]
        expected += [("match_finished", *result) for result in winners.items()]
        expected.append(("tournament_finished", tournament, min(places, key=places.get)))
    found, expected = Counter(map(_gist, taken.values())), Counter(expected)
    assert found == expected, f"lost: {expected - found}; wrong or doubled: {found - expected}"


def _gist(event):
    """Its type, what it is about, and who won."""
    data = event["data"]
    subject = data.get("run") or data.get("match") or data["tournament"]
    best = data["standings"][0] if "standings" in data else data
    winner = best.get("player") or subject.get("winner")
    return event["type"], subject["id"], winner and winner["id"]


def _strength(record):
    """An offline run loses to any live one, and two of them tie."""
    return record["result"]["score"] if record["timing"] == "live" else -1
