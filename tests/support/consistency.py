"""Works out verdicts, boards and brackets from the runs alone, and compares the platform's."""

from collections import Counter, defaultdict

import stackproof
from tests.support.platform import wait_until


def check_consistency(platform, ledger):
    """Fail on any difference; otherwise give the count of each verdict."""
    wait_until(lambda: platform.anonymous.get("/health").json().get("backlog") == 0, timeout=600)
    callers = {sent.caller.id: sent.caller for sent in ledger.runs}
    records = {
        record["id"]: record
        for caller in callers.values()
        for record in platform.admin.entries(f"/players/{caller.username}/runs")
    }
    acknowledged = sorted(sent.record["id"] for sent in ledger.runs)
    assert sorted(records) == acknowledged, "a run was lost, or was stored twice"

    for sent in ledger.runs:
        _check_verdict(sent, records[sent.record["id"]])
    _check_judged_once(platform)
    _check_copies(platform, ledger.countries)
    _check_board(platform, records, "sprint", lambda result: result["time_ms"])
    _check_board(platform, records, "challenge", lambda result: -result["score"])
    for tournament, entrants in ledger.tournaments.items():
        _check_bracket(platform, tournament, entrants, ledger, records)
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


def _check_bracket(platform, tournament, entrants, ledger, records):
    matches = platform.anonymous.entries(f"/tournaments/{tournament}/matches")
    games = defaultdict(dict)
    for sent in ledger.runs:
        if sent.game:
            games[sent.game][sent.caller.id] = records[sent.record["id"]]

    def play(*pair):
        """The winner and the loser of the match that these two must have had."""
        (match,) = [m for m in matches if {player["id"] for player in m["players"]} == set(pair)]
        *tied, last = (games[match["id"], game["number"]] for game in match["games"])
        assert all(len(set(map(_strength, game.values()))) == 1 for game in tied), match
        assert len(set(map(_strength, last.values()))) == 2, match
        loser, winner = sorted(pair, key=lambda player: _strength(last[player]))
        assert match["winner"]["id"] == winner, match
        return winner, loser

    first, second, third, fourth = (caller.id for caller in entrants)
    (top, out), (bottom, also_out) = play(first, fourth), play(second, third)
    champion, runner_up = play(top, bottom)
    state = platform.anonymous.get(f"/tournaments/{tournament}").json()
    places = {standing["player"]["id"]: standing["place"] for standing in state["standings"]}
    assert (state["status"], len(matches)) == ("finished", 3)
    assert places == {champion: 1, runner_up: 2, out: 3, also_out: 3}


def _strength(record):
    """An offline run loses to any live one, and two of them tie."""
    return record["result"]["score"] if record["timing"] == "live" else -1
