from random import Random

import pytest

from stackproof.bots.keys import find_keys
from stackproof.engine import Game
from stackproof.engine.falling.reach import moves_from
from stackproof.runs import Piece, Setup

SEED = "5eed00c0ffee00000123456789abcdef"
MODES = ("sprint", "40-lines", "marathon", "master")


def game_on(picture, queue, mode):
    """The game on a board of X, and the cells marked o."""
    rows = picture.split()
    board = tuple(tuple(int(mark == "X") for mark in row) for row in rows)
    cells = {(x, y) for y, row in enumerate(rows[::-1]) for x in range(10) if row[x] == "o"}
    setup = Setup(board=board, queue=tuple(Piece(shape, ()) for shape in queue))
    return Game(mode, SEED, setup=setup, trace=True), cells


def placed(game, shape, cells, **options):
    """Play the keys that are found, and check where they lock the piece."""
    for stamp, action in find_keys(game, shape, cells, **options):
        game.press(action, at=stamp)
    assert set(map(tuple, game.locks[-1]["cells"])) == cells
    return game


@pytest.mark.parametrize("mode", MODES)
def test_a_t_spin_double_is_spun_in(mode):
    game, cells = game_on("XXXX...... XXXoooXXXX XXXXoXXXXX", "T", mode)
    placed(game, "T", cells, spin=True, due=400)
    assert (game.lines, game.machine.well.t_spins) == (2, 1)


@pytest.mark.parametrize("mode", MODES)
def test_a_t_spin_triple_is_kicked_in(mode):
    game, cells = game_on("XX........ X......... XoXXXXXXXX XooXXXXXXX XoXXXXXXXX", "T", mode)
    assert placed(game, "T", cells, spin=True).lines == 3


@pytest.mark.parametrize("mode", MODES)
def test_a_piece_is_tucked_under_a_roof(mode):
    game, cells = game_on("XXX....... oooo......", "I", mode)
    placed(game, "I", cells, due=400)


@pytest.mark.parametrize(("mode", "is_reachable"), [("sprint", 1), ("40-lines", 1), ("master", 0)])
def test_a_tuck_in_mid_air_needs_gravity_that_lets_a_piece_stop(mode, is_reachable):
    shelf = "XX........ oo........ oo........" + " XX........" * 3
    game, cells = game_on(shelf, "O", mode)
    if is_reachable:
        placed(game, "O", cells)
    else:
        assert find_keys(game, "O", cells) is None


def test_a_spin_is_made_even_where_a_plain_drop_covers_the_same_cells():
    picture = "o......... oo........ oXXXXXXXXX"
    spins = [
        placed(game, "T", cells, spin=spin).machine.well.t_spins
        for spin in (False, True)
        for game, cells in [game_on(picture, "T", "sprint")]
    ]
    assert spins == [0, 1]


def test_the_other_piece_is_taken_by_hold_and_locks_when_it_is_due():
    game, cells = game_on("oo........ oo........", "TOI", "sprint")
    assert find_keys(game, "I", {(0, 0), (1, 0), (2, 0), (3, 0)}) is None
    placed(game, "O", cells, due=300)
    assert (game.inputs[0][1], game.inputs[-1]) == ("hold", (300, "hard"))


@pytest.mark.parametrize("picture", ["XXXXXXXXX. oooo.XXXX.", "oooo...... .........."])
def test_no_keys_reach_a_sealed_or_floating_place(picture):
    game, cells = game_on(picture, "I", "sprint")
    assert find_keys(game, "I", cells) is None


def test_every_resting_place_that_a_plain_search_reaches_gets_its_keys():
    random, tried = Random(1), 0
    for shape in "IJLOSTZ":
        picture = " ".join("".join(random.choices("X.", (1, 3), k=9)) + "." for _ in range(5))
        game, _ = game_on(picture, shape, "40-lines")
        machine, well = game.machine, game.machine.well
        places = [(machine.form, machine.x, machine.y)]
        seen = set(places)
        for form, x, y in places:
            onward = [place for _, place in moves_from(well, (form, x, y))]
            onward += [(form, x, y - 1)] * well.fits(form, x, y - 1)
            places += [place for place in onward if place not in seen]
            seen.update(onward)
        resting = [(form, x, y) for form, x, y in places if not well.fits(form, x, y - 1)]
        for form, x, y in sorted(resting, key=lambda place: place[2])[:6]:
            placed(game_on(picture, shape, "40-lines")[0], shape, set(form.cells(x, y)), due=400)
            tried += 1
    assert tried == 42
