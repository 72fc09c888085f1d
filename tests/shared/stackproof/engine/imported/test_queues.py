from itertools import islice

import pytest

from stackproof.engine.imported.queues import alea, jstris_queue, jstris_sprint_queue, tetrio_queue


def first(count, pieces):
    return "".join(islice(pieces, count))


@pytest.mark.parametrize(
    ("seed", "pieces"), [(191836487, "JISZTLOLSIJZOT"), (539233634, "ITJSLZOZJISTLO")]
)
def test_tetrio_deals_as_it_did_in_real_games(seed, pieces):
    assert first(14, tetrio_queue(seed, no_szo=True)) == pieces


def test_jstris_deals_as_it_did_in_a_real_game():
    assert next(alea("c07yl8j")) == 0.015538094565272331
    assert first(14, jstris_sprint_queue("c07yl8j")) == "ISZOTLJJILTOZS"


def test_a_jstris_sprint_trades_an_opening_s_or_z_for_the_first_other_piece():
    trades = set()
    for seed in map(str, range(200)):
        a, b, c, *rest = first(9, jstris_queue(seed))
        trade = 0 if a not in "SZ" else 1 if b not in "SZ" else 2
        opening = ((a, b, c), (b, a, c), (c, b, a))[trade]
        assert first(9, jstris_sprint_queue(seed)) == "".join((*opening, *rest))
        trades.add(trade)
    assert trades == {0, 1, 2}
