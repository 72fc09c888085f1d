"""What a large tournament costs beside a small one: whole requests, in CPU time, on SQLite.

Run it as `python -m benchmarks.tournaments`. Exits with 1 if a target is missed.
"""

import gc
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from stackproof_scoring.tournaments.formats.records import Meeting, tally
from stackproof_scoring.tournaments.formats.swiss_pairing import (
    Contender,
    default_rounds,
    pair_round,
)
from tests.support.scoring_app import ok, open_scoring, run_on

SMALL, LARGE = 128, 1024
STARTS, RESULTS = 5, 50


def cpu_ms(job, *arguments):
    began = time.process_time()
    answer = job(*arguments)
    return (time.process_time() - began) * 1000, answer


def cost_of_starting(scoring, players):
    cup = scoring.create("double_elimination", players)
    gc.collect()  # So that it does not pay for the garbage of entering the players.
    ms, answer = cpu_ms(cup.manage, "POST", "/start")
    ok(answer)
    return ms, cup


def cost_of_results(cup):
    costs = []
    for match in cup.matches(status="open")[:RESULTS]:
        ms, answer = cpu_ms(cup.decide, match, min(cup.pair(match)))
        ok(answer)
        costs.append(ms)
    return median(costs)


def costs_of_a_first_round(scoring, players):
    """All ask for tickets at once, and their verdicts come in the backlog's largest batches."""
    cup = scoring.start("single_elimination", players)
    seeds = [
        seed for top in range(1, len(players) // 2 + 1) for seed in (top, len(players) + 1 - top)
    ]
    with ThreadPoolExecutor(32) as pool:
        tickets_ms, tickets = cpu_ms(
            lambda: list(pool.map(partial(cup.ask, query="?wait=30"), seeds))
        )
    runs = [run_on(ok(ticket), 60_000 + index) for index, ticket in enumerate(tickets)]
    batches = [runs[start : start + 100] for start in range(0, len(runs), 100)]
    results_ms = sum(cpu_ms(scoring.rank, *batch)[0] for batch in batches)
    assert len(cup.matches(status="finished")) == len(players) // 2
    return tickets_ms, results_ms


def costs_of_swiss_rounds():
    choose = random.Random(1).choice
    meetings = []
    for _ in range(default_rounds(LARGE)):
        records = tally(range(1, LARGE + 1), meetings)
        field = [Contender(seed, r.points, r.byes, r.meetings) for seed, r in records.items()]
        ms, pairing = cpu_ms(pair_round, field)
        meetings += [Meeting(pair, choose(pair)) for pair in pairing.pairs]
        yield ms


def within(what, costs, target):
    ratio = costs[LARGE] / costs[SMALL]
    print(
        f"{what}: {costs[SMALL]:.1f} ms for {SMALL} players, {costs[LARGE]:.1f} ms for {LARGE:,}:"
        f" {ratio:.2f} times (at most {target}){'' if ratio <= target else ' MISSED'}"
    )
    return ratio <= target


def main():
    starting, recording = {}, {}
    with tempfile.TemporaryDirectory() as folder, open_scoring(Path(folder)) as scoring:
        players = scoring.players(LARGE)
        # The small one goes first, so that it does not pay for a database full of large ones.
        for size in (SMALL, LARGE):
            starts = [cost_of_starting(scoring, players[:size]) for _ in range(STARTS)]
            starting[size] = median(ms for ms, _ in starts)
            recording[size] = cost_of_results(starts[-1][1])
        tickets_ms, results_ms = costs_of_a_first_round(scoring, players[:512])
    print(
        f"A round of 256 matches: {tickets_ms:.0f} ms for tickets, {results_ms:.0f} ms for results"
    )
    met = [
        within("Starting a double elimination", starting, 12),
        within("Recording one result", recording, 2),
    ]
    rounds = list(costs_of_swiss_rounds())
    print(
        f"Pairing a Swiss round of {LARGE:,}: {median(rounds):.0f} ms,"
        f" and {max(rounds):.0f} ms for the slowest of {len(rounds)}"
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
