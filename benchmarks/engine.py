"""How fast runs are re-simulated, as ratios within this one process.

Needs botris-interface 0.1.21 and an installed wheel, since an editable install is never compiled.
Exits with 1 if a target is missed.
"""

import json
import sys
import time
import timeit
from collections import deque
from collections.abc import Callable
from typing import Any

from botris.engine import Move, Piece, TetrisGame

import stackproof
from stackproof import Game, bots
from stackproof.conformance import load_vectors
from stackproof.engine import is_compiled, replay
from stackproof.engine.falling.engine import result_of
from stackproof.engine.falling.game import start
from stackproof.runs import MAX_INPUTS, Inputs, Run, decode_json, decode_run, parse_run

Job = Callable[[], object]

ROUNDS = 80
SECONDS_A_SAMPLE = 0.008
BOTRIS_MOVES = {
    "left": Move.move_left,
    "auto_left": Move.move_left,
    "right": Move.move_right,
    "auto_right": Move.move_right,
    "cw": Move.rotate_cw,
    "ccw": Move.rotate_ccw,
    "soft_on": Move.sonic_drop,
    "hard": Move.hard_drop,
    "hold": Move.hold,
}


def botris_job(run: dict[str, Any]) -> Job:
    """The same moves on the same pieces, translated beforehand so that only playing is timed."""
    game = Game(run["mode"], run["seed"])
    assert game.piece is not None
    shapes = [game.piece.shape, *(piece.shape for piece in game.previews(200))]
    queue = [Piece.from_str(shape) for shape in shapes]
    moves = [BOTRIS_MOVES[action] for _, action in run["inputs"] if action != "soft_off"]

    def play() -> list[Any]:
        rival = TetrisGame()
        rival.queue = deque(queue)
        rival.current = rival.next_piece()
        return [event for move in moves for event in rival.execute_move(move)]

    lines = sum(len(event.clearedLines) for event in play() if event.type == "clear")
    if lines != 40:
        sys.exit(f"botris cleared {lines} lines, not 40, so it did not play the same game")
    return play


def simulating(*runs: dict[str, Any]) -> Job:
    return lambda: [stackproof.simulate(run) for run in runs]


def play_checked(run: Run) -> object:
    """What `simulate` does once the run has been checked."""
    machine = start(run.rule_set, run.seed)
    machine.play(run.inputs)
    return machine.finish()


def airborne_sprint(count: int) -> dict[str, Any]:
    """A Sprint whose first piece is still in the air at its last input, so that each one counts."""
    inputs = [[i // 50, ("left", "right", "cw", "ccw")[i % 4]] for i in range(count)]
    run = {"mode": "sprint", "rules": 1, "seed": "1" * 32, "inputs": [*inputs[1:], [5000, "quit"]]}
    return json.loads(json.dumps(run))


def challenge(number: int, pieces: int) -> dict[str, Any]:
    """Played too quickly for gravity, which rises with the level, to add work late in a game."""
    return bots.play("challenge", f"{number:08x}" * 4, ms_per_piece=5, max_pieces=pieces)


def best_times(jobs: dict[str, Job]) -> dict[str, float]:
    """Each job's least CPU time in seconds. They take turns, so a busy spell spoils none alone."""
    timers = {name: timeit.Timer(job, timer=time.process_time) for name, job in jobs.items()}
    counts = {
        name: int(SECONDS_A_SAMPLE / max(t.timeit(1), 1e-6)) + 1 for name, t in timers.items()
    }
    rounds = [
        {name: timer.timeit(counts[name]) / counts[name] for name, timer in timers.items()}
        for _ in range(ROUNDS)
    ]
    return {name: min(times[name] for times in rounds) for name in jobs}


def main() -> int:
    vectors = {vector.name: vector for vector in load_vectors()}
    sprint, tiles = vectors["sprint: a whole game"], vectors["1024-sprint: a whole game"]
    modern = vectors["40-lines: a whole game"]
    # Ten short runs, not one ten times, which the processor's caches would learn by heart.
    played = [challenge(11, 4_000), *(challenge(number, 400) for number in range(1, 11))]
    # Decoded together, so that none lies more scattered in memory than the others.
    long_run, *short_runs = json.loads(json.dumps(played))
    body, checked = json.dumps(sprint.run).encode(), parse_run(sprint.run)
    seconds = best_times(
        {
            "Sprint, botris": botris_job(sprint.run),
            "Sprint, simulate": simulating(sprint.run),
            "Sprint, JSON to result": lambda: result_of(decode_run(body)),
            "Sprint, decode_json": lambda: decode_json(body),
            "Sprint, parse_run": lambda: parse_run(sprint.run),
            "Sprint, unpack": lambda: Inputs.unpack(checked.inputs.pack()),
            "Sprint, replay": lambda: replay(checked),
            "Sprint, without the checks": lambda: play_checked(checked),
            "40 Lines, simulate": simulating(modern.run),
            "1024 Sprint, simulate": simulating(tiles.run),
            "One long Challenge": simulating(long_run),
            "Ten short Challenges": simulating(*short_runs),
            "A tenth of the longest log": simulating(airborne_sprint(MAX_INPUTS // 10)),
            "The longest log": simulating(airborne_sprint(MAX_INPUTS)),
        }
    )
    print(f"Engine: {'compiled' if is_compiled() else 'pure Python (the targets are for a wheel)'}")
    for name, taken in seconds.items():
        print(f"  {name:<28}{taken * 1e6:>12,.1f} µs")

    speedup = seconds["Sprint, botris"] / seconds["Sprint, simulate"]
    sprint_piece = seconds["Sprint, simulate"] / sprint.result["pieces"]
    tile_piece = seconds["1024 Sprint, simulate"] / tiles.result["pieces"]
    long_input = seconds["One long Challenge"] / len(long_run["inputs"])
    short_input = seconds["Ten short Challenges"] / sum(len(run["inputs"]) for run in short_runs)
    growth = 10 * long_input / short_input
    from_bytes = seconds["Sprint, JSON to result"] / seconds["Sprint, simulate"]
    targets = [
        ("Speed against botris", speedup, "at least 200", speedup >= 200),
        (
            "A 1024 piece against a Sprint piece",
            tile_piece / sprint_piece,
            "at most 10",
            tile_piece <= 10 * sprint_piece,
        ),
        ("JSON to result, against simulate", from_bytes, "at most 3", from_bytes <= 3),
        ("Ten times the inputs, caches alike", growth, "at most 12", growth <= 12),
    ]
    for name, ratio, target, met in targets:
        print(f"{name:<42}{ratio:>7.1f}×  ({target}: {'met' if met else 'MISSED'})")
    # The longest log outgrows the processor's caches, so its ratio varies with the machine's load.
    for name, slower, quicker in (
        ("Against botris, without the checks", "Sprint, botris", "Sprint, without the checks"),
        ("Ten times the inputs, up to the limit", "The longest log", "A tenth of the longest log"),
    ):
        print(f"{name:<42}{seconds[slower] / seconds[quicker]:>7.1f}×")
    sprint_input = seconds["Sprint, simulate"] / len(sprint.run["inputs"])
    modern_input = seconds["40 Lines, simulate"] / len(modern.run["inputs"])
    print(f"{'A 40 Lines input against a Sprint input':<42}{modern_input / sprint_input:>7.1f}×")
    return 0 if all(met for *_, met in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
