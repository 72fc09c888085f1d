"""One caller's costly requests, all within the rate limits, barely delay another player's verdict.

`python -m benchmarks.fairness [--topology production] [FLOOD...]`
"""

import gzip
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import click

from benchmarks.harness import report, running, topology_option
from tests.support.platform import wait_until
from tests.support.replay_files import as_bytes, key_event, tetrio_file
from tests.support.runs import judged, new_seed
from tests.support.workload import Sprinter

CONNECTIONS = 6
PROBES = 15


def _packed(run):
    return {
        "data": gzip.compress(json.dumps(run).encode()),
        "headers": {"Content-Encoding": "gzip"},
    }


def _walking(stamp):
    steps = [[stamp, "walk R"], [stamp, "walk L"]] * 2_500
    return {"mode": "tetradrop", "rules": 1, "stage": "01-first-steps", "inputs": steps}


def _longest():
    inputs = [[index // 50, ("left", "right")[index % 2]] for index in range(250_000)]
    return {"mode": "marathon", "rules": 1, "seed": new_seed(), "inputs": inputs}


def _posting(caller, path, runs):
    bodies = [_packed(run) for run in runs]
    return lambda number: caller.post(path, **bodies[number % len(bodies)])


def _reading(platform, **options):
    path = f"/runs/{judged(platform.sign_up(), _longest())['id']}/replay"
    return lambda _: platform.anonymous.get(path, **options)


def _exporting(platform):
    player = platform.sign_up()
    judged(player, _longest())
    return lambda _: player.get("/exports/runs")


def _importing(platform, key_events):
    """TETR.IO files whose player presses one key again and again, and then waits to top out."""
    player, file = platform.sign_up(), tetrio_file()
    file["replay"]["frames"] = 430_000
    file["replay"]["events"] = [
        key_event(("keydown", "keyup")[index % 2], "cw", 0) for index in range(key_events)
    ]
    text, seed = as_bytes(file), b'"seed":%d' % file["replay"]["options"]["seed"]
    return lambda number: player.post(
        "/imports", data=text.replace(seed, b'"seed":%d' % (number + 1))
    )


# Each makes the request to repeat, and says how often at most.
FLOODS = {
    "tetradrop-logs": (lambda p: _posting(p.sign_up(), "/runs", map(_walking, range(200))), 200),
    "longest-logs": (
        lambda p: _posting(p.sign_up(), "/runs", [_longest() for _ in range(12)]),
        200,
    ),
    "idle-imports": (lambda p: _importing(p, 2), 200),
    "longest-imports": (lambda p: _importing(p, 30_000), 200),
    "replay-readers": (_reading, 2_000),
    "plain-replay-readers": (lambda p: _reading(p, headers={"Accept-Encoding": "identity"}), 2_000),
    "exports": (_exporting, 2_000),
    "simulations": (lambda p: _posting(p.anonymous, "/simulations", [_longest()]), 1_000),
    "traces": (lambda p: _posting(p.anonymous, "/simulations?trace=true", [_walking(0)]), 1_000),
}


def verdict_seconds(sprinter):
    seconds = []
    for _ in range(PROBES):
        time.sleep(0.3)
        run, began = sprinter.next_run(), time.perf_counter()
        assert judged(sprinter.caller, run)["status"] == "verified"
        seconds.append(time.perf_counter() - began)
    return seconds


def during(request, most, measure):
    """What `measure` gives while the request is repeated, and how many of those were served."""
    over = Event()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        served = pool.map(lambda number: not over.is_set() and request(number).ok, range(most))
        try:
            figures = measure()
        finally:
            over.set()
        return figures, sum(served)


@click.command()
@topology_option
@click.argument("floods", nargs=-1, type=click.Choice(FLOODS))
def main(topology, floods):
    with running(topology, rate_limits="on") as platform:
        sprinter = Sprinter(platform.sign_up(), "fairness")
        print(f"Idle: a verdict takes {statistics.median(verdict_seconds(sprinter)):.2f} s")
        for name in floods or FLOODS:
            prepare, most = FLOODS[name]
            seconds, served = during(prepare(platform), most, lambda: verdict_seconds(sprinter))
            median = statistics.median(seconds)
            print(f"{name}: {served} served; the median verdict took {median:.2f} s")
            report("  The slowest verdict", max(seconds), at_most=2, unit="s")
            wait_until(lambda: platform.anonymous.get("/health").json()["backlog"] == 0)


if __name__ == "__main__":
    main()
