"""A small Tetris Bot Protocol engine that shares no code with the host. It runs as a script.

It keeps its own board from the host's messages, so a host that tells it wrongly loses the game.
Its argument is a way to misbehave, from its third piece on.
"""

import json
import sys
import time

# Cells around the protocol's centre, facing north.
SHAPES = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}
FACINGS = ["north", "east", "south", "west"]


def cells_of(location):
    cells = SHAPES[location["type"]]
    for _ in range(FACINGS.index(location["orientation"])):
        cells = [(y, -x) for x, y in cells]
    return [(location["x"] + x, location["y"] + y) for x, y in cells]


def after(rows, location):
    rows = rows[:]
    for x, y in cells_of(location):
        assert not rows[y] >> x & 1
        rows[y] |= 1 << x
    return ([row for row in rows if row != 1023] + [0] * 4)[:40]


def cost(rows):
    heights, covered, holes = [0] * 10, 0, 0
    for y in range(rows.index(0) - 1, -1, -1):
        holes += (covered & ~rows[y]).bit_count()
        if tops := rows[y] & ~covered:
            heights = [y + 1 if tops >> x & 1 else old for x, old in enumerate(heights)]
        covered |= rows[y]
    steps = sum(abs(heights[x] - heights[x + 1]) for x in range(9))
    return 3 * sum(heights) + 12 * holes + 2 * steps


def drops(rows, shape):
    heights = [max((y + 1 for y in range(40) if rows[y] >> x & 1), default=0) for x in range(10)]
    for facing in FACINGS:
        for x in range(10):
            location = {"type": shape, "orientation": facing, "x": x, "y": 0}
            cells = cells_of(location)
            if all(0 <= column < 10 for column, _ in cells):
                yield location | {"y": max(heights[column] - y for column, y in cells)}


def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def misbehave(fault, locations):
    floating = locations[0] | {"y": 15}
    if fault == "hang":
        time.sleep(600)
    if fault == "exit":
        sys.exit("out of memory")
    if fault == "chatter":
        print("thinking...", flush=True)
    if fault == "slow":
        time.sleep(0.7)
    return {
        "unreachable": [floating],
        "second-best": [floating, *locations],
        "nothing": [],
        "nonsense": [{"type": "Q"}],
    }.get(fault, locations)


def main(fault=None):
    send("info", name="Greedy", version="1", author="tests", features=[])
    send("an_extension")
    played = 0
    for line in sys.stdin:
        match json.loads(line):
            case {"type": "rules"} if fault == "refuse":
                send("error", reason="unsupported_rules")
            case {"type": "rules"}:
                send("ready")
            case {"type": "start", "board": board, "hold": hold, "queue": queue}:
                rows = [sum(1 << x for x, cell in enumerate(row) if cell) for row in board]
            case {"type": "new_piece", "piece": piece}:
                queue.append(piece)
            case {"type": "suggest"}:
                assert len(queue) == 6, queue
                options = [*drops(rows, queue[0]), *drops(rows, hold or queue[1])]
                options.sort(key=lambda location: cost(after(rows, location)))
                options = misbehave(fault, options) if played >= 2 else options
                fault = None if fault == "slow" and played >= 2 else fault
                send("suggestion", moves=[{"location": each, "spin": "none"} for each in options])
            case {"type": "play", "move": {"location": location}}:
                rows, played = after(rows, location), played + 1
                if (current := queue.pop(0)) != location["type"]:
                    assert (hold or queue.pop(0)) == location["type"]
                    hold = current
            case {"type": "quit"}:
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
