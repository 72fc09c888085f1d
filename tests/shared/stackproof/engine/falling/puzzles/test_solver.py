from collections import Counter
from heapq import nsmallest
from random import Random

import pytest

from stackproof import Game, simulate
from stackproof.catalog import stage_ids
from stackproof.catalog.kicks import SRS
from stackproof.engine.falling.puzzles import Stage, load_stage, parse_stage, solve
from stackproof.engine.falling.puzzles.placements import placements
from stackproof.engine.falling.puzzles.routes import find_route, follow
from stackproof.engine.falling.puzzles.states import State, Supply
from stackproof.engine.falling.reach import moves_from
from stackproof.engine.falling.shapes import SHAPES, piece_set
from stackproof.engine.search import Outcome
from stackproof.runs import Piece, Setup


def in_rubble(random, shape, height):
    board = [[-(random.random() < 0.3) for _ in range(10)] for _ in range(height)]
    stage = Stage("Rubble", Setup(board, (Piece(shape, (2, 4, 8, 16)),)), goal_tile=64)
    return Game("1024-puzzle", stage=stage)


def resting_places(machine):
    """One position at a time, with the engine's own turns."""
    well, seen = machine.well, {(machine.form, machine.x, machine.y)}
    queue = list(seen)
    for form, x, y in queue:
        below = [(form, x, y - 1)] if well.fits(form, x, y - 1) else []
        fresh = {*below, *(after for _, after in moves_from(well, (form, x, y)))} - seen
        seen |= fresh
        queue += fresh
    return {(form, x, y) for form, x, y in seen if not well.fits(form, x, y - 1)}


def fewest_pieces(well, orders):
    """By locking every placement of every piece, in each order that hold allows."""
    wells = [(well, order) for order in orders]
    for count in (1, 2):
        wells = [
            (well.after(*position, order[0].values), order[1:])
            for well, order in wells
            for position in placements(well, order[0].shape)
        ]
        if any(well.end for well, _ in wells):
            return count
    return 0


@pytest.mark.parametrize("stage", stage_ids("1024-puzzle"))
def test_par_is_the_fewest_pieces_that_win(stage):
    solution = solve(load_stage(stage))
    result = simulate(
        {"mode": "1024-puzzle", "rules": 1, "stage": stage, "inputs": solution.inputs}
    )
    assert (result.end, result.pieces) == ("completed", solution.cost)
    assert solution.cost == load_stage(stage).par


@pytest.mark.parametrize("shape", SHAPES)
def test_placements_are_all_that_a_plain_search_reaches(shape):
    random = Random(shape)
    for height in (0, 4, 9, 14, 19, 20, 20, 23, 40):
        game = in_rubble(random, shape, height)
        expected = set() if game.end else resting_places(game.machine)
        assert set(placements(game.machine.well, shape)) == expected


def test_the_search_skips_nothing_that_could_win():
    costs = Counter()
    for seed in range(14):
        random = Random(seed)
        row = random.sample([0, 0, 0, 0, -1, -1, -1, 16, 32, 64], 10)
        queue = [
            Piece(random.choice("IJLOSTZ"), tuple(random.choices([2, 4, 8, 16, 32], k=4)))
            for _ in range(2)
        ]
        stage = Stage("Random", Setup((tuple(row),), tuple(queue)), random.choice([None, 128]))
        well = Game("1024-puzzle", stage=stage).machine.well
        cost = solve(stage).cost
        assert cost == fewest_pieces(well, [queue, queue[::-1]])
        costs[cost] += 1
    assert costs.keys() == {0, 1, 2}


def test_the_bound_on_what_pieces_can_add_is_exactly_the_best_that_hold_allows():
    def best(supply, count):
        choices = supply.choices() if count else ()
        return max((sum(it.values) + best(left, count - 1) for _, it, left in choices), default=0)

    random = Random(5)
    for _ in range(60):
        *coming, held = (Piece("O", (2 ** random.randrange(1, 9),) * 4) for _ in range(6))
        supply, count = Supply(tuple(coming), random.choice([held, None])), random.randrange(6)
        assert supply.richest(count) == best(supply, count)


@pytest.mark.parametrize("stage", [it for it in stage_ids("1024-puzzle") if it > "15"])
def test_a_later_stage_is_not_won_at_par_by_taking_the_best_looking_move_each_time(stage):
    stage = load_stage(stage)
    states = [State(Game("1024-puzzle", stage=stage).machine.well, Supply(stage.setup.queue))]
    for pieces in range(stage.par, 0, -1):
        best = nsmallest(1, states, key=State.work_left)
        states = [after for state in best for after in state.next_states(pieces)]
    assert stage.par >= 5
    assert not any(state.well.end for state in states)


def test_a_route_locks_the_piece_where_it_was_asked_to():
    game = in_rubble(Random(3), "T", 9)
    well, piece = game.machine.well, game.stage.setup.queue[0]
    for target in sorted(placements(well, "T"), key=lambda it: (it[2], it[1], it[0].orientation))[
        :3
    ]:
        played = follow(game, find_route(well, piece, target)).machine
        assert (played.form, played.x, played.y, played.well.pieces) == (*target, 1)


def test_there_is_no_route_into_a_sealed_cave():
    stage = parse_stage(
        b"""name: Cave
        goal: clear
        queue: O 2 4 8 16
        board:
        X X X X . . . . . .
        . . . X . . . . . .
        2 . . X . . . . . ."""
    )
    well = Game("1024-puzzle", stage=stage).machine.well
    assert find_route(well, stage.setup.queue[0], (piece_set(SRS).forms["O"][0], 1, 0)) is None
    assert solve(stage).outcome is Outcome.NONE


def test_a_long_search_reports_progress_and_stops_at_its_limit():
    reports = []
    solution = solve(load_stage("20-from-nothing"), limit=5_000, on_progress=reports.append)
    assert (solution.outcome, solution.states, solution.cost) == (Outcome.LIMIT_REACHED, 5_000, 7)
    assert reports[-1].states == 5_000
