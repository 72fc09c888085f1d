"""Runs to send, and the sending of them."""

import secrets
import time

from stackproof import bots, simulate
from tests.support.platform import wait_until


def new_seed():
    return secrets.token_hex(16)


def played(mode="sprint", seed=None, **pace):
    """A real game at a person's pace, unless `pace` says otherwise."""
    return bots.play(mode, seed or new_seed(), **{"ms_per_piece": 400, "jitter": 0.4, **pace})


def slowed(run, factor):
    """The same placements at another speed."""
    return run | {"inputs": [[int(stamp * factor), action] for stamp, action in run["inputs"]]}


def dropping(pieces, seed=None, *, quit_at=50):
    """A Marathon of a few hard drops. Up to six, more pieces score more."""
    inputs = [[0, "hard"]] * pieces + [[quit_at, "quit"]]
    return {"mode": "marathon", "rules": 1, "seed": seed or new_seed(), "inputs": inputs}


def ticket_for(player, mode):
    answer = player.post("/tickets", json={"mode": mode})
    assert answer.status_code == 201, answer.text
    return answer.json() | {"arrived": time.monotonic()}


def let_clock_reach(ticket, ms):
    """Wait as a client that plays in real time does."""
    wait_until(lambda: time.monotonic() >= ticket["arrived"] + ms / 1000, interval=0.005)


def judged(player, run):
    """Send a run, and give its record once it has a verdict."""
    answer = player.post("/runs?wait=30", json=run)
    assert answer.status_code in (200, 202), answer.text
    record = answer.json()
    return record if record["status"] != "pending" else verdict_on(player, record["id"])


def verdict_on(caller, run_id):
    def look():
        record = caller.get(f"/runs/{run_id}?wait=30").json()
        return record["status"] != "pending" and record

    return wait_until(look)


def judged_live(player, mode="sprint", *, pause_ms=0, **pace):
    ticket = ticket_for(player, mode)
    run = played(mode, ticket["seed"], **{"ms_per_piece": 5, **pace})
    let_clock_reach(ticket, simulate(run).time_ms + pause_ms)
    return judged(player, run | {"ticket": ticket["ticket"]})


def entry_of(player, mode="sprint", **filters):
    """The player's entry on a board, or None."""
    query = {"timing": "any", "around": player.username, "limit": 1, **filters}
    answer = player.get(f"/leaderboards/{mode}", params=query)
    if answer.status_code == 404:
        return None
    (entry,) = answer.json()["entries"]
    assert entry["player"]["id"] == player.id
    return entry


def refusal(answer):
    """The status and code of an answer, which must be a well-formed problem."""
    assert answer.headers["Content-Type"] == "application/problem+json", answer.text
    problem = answer.json()
    assert problem["status"] == answer.status_code
    assert problem["detail"]
    return answer.status_code, problem["code"]
