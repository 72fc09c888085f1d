import doctest

import pytest

from stackproof import Game, simulate
from stackproof.conformance import load_vectors
from stackproof.engine.falling import game as game_module
from stackproof.engine.falling.puzzles import parse_stage
from stackproof.runs import Piece, RunError, Setup, parse_run

SEED = "5eed00c0ffee00000123456789abcdef"
WHOLE_GAMES = [vector for vector in load_vectors() if vector.name.endswith("untidy play")]


def press(game, actions):
    for action in actions.split():
        game.press(action)
    return game


def puzzle(goal, queue, board=""):
    text = f"name: Test\ngoal: {goal}\nqueue:\n{queue.replace(',', chr(10))}\nboard:\n{board}"
    return Game("1024-puzzle", stage=parse_stage(text.encode()))


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(game_module) == (0, 4)


@pytest.mark.parametrize("vector", WHOLE_GAMES, ids=lambda vector: vector.name)
def test_a_game_stepped_and_copied_at_every_input_ends_as_its_replay_does(vector):
    run = parse_run(vector.run)
    game = Game.before(run)
    for stamp, action in run.inputs:
        game.advance((game.clock + stamp) // 2)
        game, abandoned = game.copy(), game
        press(abandoned, "hold cw hard hard")
        game.press(action, at=stamp)
    assert game.finish().as_dict() == vector.result
    assert simulate(game.as_run()).as_dict() == vector.result


def test_a_vertical_i_in_the_well_is_a_tetris():
    board = ((1, 1, 1, 1, 1, 0, 1, 1, 1, 1),) * 4
    game = press(Game("sprint", SEED, setup=Setup(board, (Piece("I"),)), trace=True), "cw")
    assert game.ghost.cells == [(5, 3), (5, 2), (5, 1), (5, 0)]
    press(game, "hard")
    assert (game.lines, game.locks[0]["lines"]) == (4, 4)
    assert not any(map(any, game.board))


def test_an_i_tries_its_fourth_kick_before_its_fifth():
    blocks = {(8, 17), (9, 20), (6, 17)}
    board = tuple(tuple(int((x, y) in blocks) for x in range(10)) for y in range(20, -1, -1))
    game = Game("sprint", SEED, setup=Setup(board, (Piece("I"),)))
    press(game, "ccw ccw right right right ccw")
    assert sorted(game.piece.cells) == [(9, 15), (9, 16), (9, 17), (9, 18)]


@pytest.mark.parametrize(("second_double_at", "level"), [(119_999, 2), (120_000, 1)])
def test_a_challenge_goal_starts_over_at_two_minutes_exactly(second_double_at, level):
    board = ((0, 0, 1, 1, 1, 1, 1, 1, 1, 1),) * 4
    queue = tuple(map(Piece, "OO" + "I" * 20))
    game = Game("challenge", SEED, setup=Setup(board, queue))
    press(game, "hold left left left left hard").advance(second_double_at)
    press(game, "hold left left left left hard")
    assert (game.lines, game.level) == (4, level)


def test_previews_are_the_pieces_that_come():
    game = Game("1024-endless", SEED)
    for coming in game.previews(9):
        press(game, "hard")
        assert (game.piece.shape, game.piece.values) == coming


def test_hold_works_once_for_each_lock():
    game = Game("sprint", SEED)
    first, second = game.piece.shape, game.previews(1)[0].shape
    press(game, "hold hold")
    assert (game.held.shape, game.piece.shape, game.can_hold) == (first, second, False)
    assert press(game, "hard").can_hold


def test_an_ended_game_has_no_piece_and_takes_no_more_inputs():
    game = press(Game("sprint", SEED), "quit hard")
    assert (game.end, game.piece, game.ghost, game.inputs) == ("quit", None, None, [(0, "quit")])


@pytest.mark.parametrize(
    ("misuse", "detail"),
    [
        (lambda: Game("tetradrop"), "unknown falling-piece mode"),
        (lambda: Game("sprint"), "seed: expected a string of 32 hex digits"),
        (lambda: Game("1024-puzzle", stage="first-pair"), 'did you mean "01-first-pair"'),
        (lambda: Game("sprint", SEED).press("harddrop"), 'did you mean "hard"'),
        (lambda: Game("sprint", SEED).advance(-1), "in the past"),
        (lambda: Game("sprint", SEED, setup=Setup(((0,) * 10,) * 41)), "setup.board: has 41"),
        (lambda: Game("1024-sprint", SEED, setup=Setup(queue=(Piece("T"),))), '"values"'),
    ],
)
def test_misuse_is_refused_with_its_cause(misuse, detail):
    with pytest.raises(RunError, match=detail):
        misuse()


def test_a_puzzle_deals_its_queue_then_the_held_piece_then_runs_out():
    game = press(puzzle("tile 4096", "I 2 4 8 16, O 32 64 128 256"), "hold hard")
    assert (game.piece.shape, game.held, game.can_hold) == ("I", None, False)
    assert press(game, "hold").piece.shape == "I"
    assert (press(game, "hard").end, game.pieces) == ("out_of_pieces", 2)


def test_a_tile_goal_needs_a_tile_made_by_merging():
    board = "64 . . . . . . . . ."
    assert press(puzzle("tile 64", "O 2 4 8 64", board), "hard").end == "out_of_pieces"
    assert press(puzzle("tile 64", "O 2 4 32 32", board), "hard").end == "completed"


@pytest.mark.parametrize(
    ("board", "end"),
    [
        (". . . . 8 . . . . .", "completed"),  # Merged into.
        (". . . . . . 16 . . .", "completed"),  # Merged away.
        ("2 4 X X . . X X 2 4", "completed"),  # Cleared.
        (". . . . . . 512 2 X X", "out_of_pieces"),
    ],
)
def test_a_clear_goal_counts_tiles_merged_or_cleared(board, end):
    assert press(puzzle("clear", "O 2 4 8 16", board), "hard").end == end


def test_a_blasted_tile_is_gone_and_a_fallen_one_is_not():
    board = """
        . . . 64  .   . . . . .
        . . . 32  .   . . . . .
        . . . X   512 . . . . .
    """
    game = press(puzzle("clear", "O 2 4 512 8", board), "hard")
    assert game.originals == {(3, 0)}
    assert (game.board[0][3:5], game.end) == ((64, 1024), "out_of_pieces")
