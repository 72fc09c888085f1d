from itertools import accumulate
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof import Game
from stackproof.catalog import MODES
from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.conformance import load_vectors
from stackproof.engine import replay
from stackproof.runs import MAX_STAMP, Piece, Setup, parse_run
from tests.support.ticking import Ticker, resolve

REAL_TIME = [mode.id for mode in MODES.values() if mode.is_raced]
# Gaps that land on, and either side of, a soft row, the lock delay and a row at level 1.
GAPS = [0, 0, 0, 1, 7, 30, 49, 50, 51, 120, 499, 500, 501, 999, 1000]
VECTORS = {vector.name: vector.run for vector in load_vectors()}


def rubble(random, mode, height):
    kinds = [2, 4, 8, 512, 512, 1024, 2**20, -1] if mode.startswith("1024") else [1]
    rows = [
        [random.choice(kinds) * (random.random() < 0.7) for _ in range(10)] for _ in range(height)
    ]
    for row in rows:
        if kinds == [1]:
            row[random.randrange(10)] = 0
    return rows


def random_keys(random, mode, count, start=0):
    actions = [action for action in MODES[mode].rule_set().actions if action != "quit"]
    stamps = accumulate(random.choices(GAPS, k=count), initial=start)
    return [[stamp, random.choice(actions)] for stamp in stamps]


def assert_skipping_equals_ticking(document):
    run = parse_run(document)
    skipped, ticked = replay(run, trace=True), Ticker(run)
    locks = [(it["t"], list(map(tuple, it["cells"])), it["score"]) for it in skipped.locks]
    assert locks == ticked.locks
    assert skipped.result == ticked.result


@pytest.mark.parametrize("mode", REAL_TIME)
def test_skipping_ahead_equals_ticking_in_rubble(mode):
    for seed in range(1, 9):
        random = Random(seed)
        inputs = random_keys(random, mode, 120)
        run = {"mode": mode, "rules": 1, "seed": f"{random.getrandbits(128):032x}"}
        run["inputs"] = [*inputs, [inputs[-1][0] + 1500, "quit"]]
        run["setup"] = {"board": rubble(random, mode, random.randrange(16))}
        assert_skipping_equals_ticking(run)


@pytest.mark.parametrize(
    "name",
    ["challenge: too slow for the level timer", "master: a whole game", "marathon: a whole game"],
)
def test_skipping_ahead_equals_ticking_at_later_levels(name):
    played = VECTORS[name]["inputs"][: len(VECTORS[name]["inputs"]) * 2 // 3]
    inputs = played + random_keys(Random(1), VECTORS[name]["mode"], 60, start=played[-1][0])
    assert_skipping_equals_ticking(VECTORS[name] | {"inputs": [*inputs, [inputs[-1][0], "quit"]]})


def test_scanning_only_what_changed_equals_scanning_the_whole_board():
    cascades = 0
    for seed in range(1, 60):
        random = Random(seed)
        board = rubble(random, "1024", random.randrange(14))
        game = Game("1024-endless", f"{seed:032x}", setup=Setup(board))
        while game.end is None and game.pieces < 4 and game.level == 1:
            for action in random.choices(["left", "right", "cw"], k=5):
                game.press(action)
            cells = filled(game) | dict(zip(game.ghost.cells, game.ghost.values, strict=True))
            dropped = 2 * (game.piece.cells[0][1] - game.ghost.cells[0][1])
            score, lines = game.score + dropped, game.lines
            game.press("hard")
            assert resolve(cells) == (game.score - score, game.lines - lines)
            assert cells == filled(game)
        cascades += game.finish().best_cascade > 3
    assert cascades > 20


def filled(game):
    return {(x, y): cell for y, row in enumerate(game.board) for x, cell in enumerate(row) if cell}


def test_tiles_and_scores_outgrow_32_bits():
    queue = (Piece("I", (2**20,) * 4),) * 1000
    game = Game("1024-endless", "1" * 32, setup=Setup(queue=queue))
    for _ in queue:
        for action in ("cw", "hard"):
            game.press(action)
    column = [row[5] for row in game.board if row[5]]
    assert column == [2**bit for bit in (31, 30, 29, 28, 27, 25)]
    game.press("quit")
    assert game.finish().max_tile == 2**31
    assert game.score > 2**38


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    mode=st.sampled_from(REAL_TIME),
    seed=st.integers(1, 2**128 - 1),
    height=st.integers(0, 40),
    log=st.lists(
        st.tuples(st.sampled_from([*GAPS, MAX_STAMP]), st.sampled_from(MODERN_ACTIONS)), max_size=60
    ),
)
def test_no_log_on_any_board_crashes_the_engine(mode, seed, height, log):
    log = [(gap, action) for gap, action in log if action in MODES[mode].rule_set().actions]
    stamps = (min(stamp, MAX_STAMP) for stamp in accumulate(gap for gap, _ in log))
    inputs = [[stamp, action] for stamp, (_, action) in zip(stamps, log, strict=True)]
    setup = {"board": rubble(Random(seed), mode, height)}
    run = {"mode": mode, "rules": 1, "seed": f"{seed:032x}", "inputs": inputs, "setup": setup}
    playback = replay(parse_run(run), trace=True)
    assert playback.result.pieces == len(playback.locks)
    assert playback.result.keys <= len(inputs)
    assert 0 <= playback.result.time_ms <= MAX_STAMP
    assert all(0 <= x < 10 and 0 <= y < 40 for lock in playback.locks for x, y in lock["cells"])
