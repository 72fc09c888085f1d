from itertools import combinations

from stackproof_scoring.tournaments.formats.round_robin import round_robin


def test_everyone_meets_everyone_once_and_plays_once_a_round():
    for entrants in range(2, 65):
        rounds = round_robin(entrants)
        met = sorted(pair for pairs in rounds for pair in pairs)
        assert met == list(combinations(range(1, entrants + 1), 2))
        for pairs in rounds:
            assert len({seed for pair in pairs for seed in pair}) == entrants // 2 * 2


def test_byes_go_from_the_top_seed_down():
    resting = [{1, 2, 3, 4, 5}.difference(*pairs) for pairs in round_robin(5)]
    assert resting == [{1}, {2}, {3}, {4}, {5}]
