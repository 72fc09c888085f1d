from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof_scoring.tournaments.formats.records import Meeting, tally
from stackproof_scoring.tournaments.formats.swiss_pairing import (
    Contender,
    default_rounds,
    pair_round,
)


def rounds_of(entrants, count, choose, *, look_ahead=False):
    """Each round's records before it, and its pairing."""
    meetings, byes = [], []
    for rounds_after in reversed(range(count)):
        records = tally(range(1, entrants + 1), meetings, byes)
        pairing = pair_round(
            [Contender(seed, r.points, r.byes, r.meetings) for seed, r in records.items()],
            rounds_after if look_ahead else 0,
        )
        yield records, pairing
        meetings += [Meeting(pair, choose(pair)) for pair in pairing.pairs]
        byes += [pairing.bye] if pairing.bye else []


def every_pairing(seeds):
    if not seeds:
        yield []
        return
    first, *rest = seeds
    for other in rest:
        for pairs in every_pairing([seed for seed in rest if seed != other]):
            yield [(first, other), *pairs]


def faults(records, pairs):
    """Rematches, repeated byes, the resting player's points, and squared gaps.

    A bye is a pair with None.
    """
    points = {seed: record.points for seed, record in records.items()}
    return (
        sum(records[one].meetings[other] for one, other in pairs if other),
        sum(records[one].byes for one, other in pairs if not other),
        sum(points[one] for one, other in pairs if not other),
        sum((points[one] - points[other]) ** 2 for one, other in pairs if other),
    )


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(2, 8), st.randoms(use_true_random=True))
def test_no_other_pairing_has_fewer_rematches_second_byes_or_gaps(entrants, random):
    seeds = [*range(1, entrants + 1), *[None] * (entrants % 2)]
    for records, (pairs, bye) in rounds_of(entrants, entrants + 2, random.choice):
        best = min(faults(records, other) for other in every_pairing(seeds))
        assert faults(records, pairs + [(bye, None)] * bool(bye)) == best


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.integers(9, 130), st.randoms(use_true_random=True))
def test_a_larger_field_plays_once_a_round_and_never_repeats(entrants, random):
    for records, (pairs, bye) in rounds_of(entrants, default_rounds(entrants), random.choice):
        seated = [seed for pair in pairs for seed in pair] + [bye] * bool(bye)
        assert sorted(seated) == list(records)
        assert faults(records, pairs + [(bye, None)] * bool(bye))[:2] == (0, 0)


@pytest.mark.parametrize("entrants", [5, 6, 7, 8, 9, 10, 11, 12, 15, 20])
def test_a_field_can_play_everyone_once_without_a_repeat(entrants):
    count, choose = entrants + entrants % 2 - 1, Random(1).choice

    def repeats(**options):
        rounds = rounds_of(entrants, count, choose, **options)
        return any(
            any(faults(r, pairs + [(bye, None)] * bool(bye))[:2]) for r, (pairs, bye) in rounds
        )

    assert any(repeats() for _ in range(100))
    assert not any(repeats(look_ahead=True) for _ in range(6))


def test_the_leader_does_not_rest_if_a_lower_player_can_without_a_rematch():
    for seed in range(40):
        *_, (records, (_, bye)) = rounds_of(5, 4, Random(seed).choice, look_ahead=True)
        fresh = [
            dict(map(reversed, pairs))[None]
            for pairs in every_pairing([*records, None])
            if not any(faults(records, pairs)[:2])
        ]
        assert records[bye].points == min(records[other].points for other in fresh)


def test_looking_ahead_still_pairs_a_field_that_has_run_out_of_opponents():
    for _, (pairs, bye) in rounds_of(3, 5, min, look_ahead=True):
        assert sorted([*pairs[0], bye]) == [1, 2, 3]


@pytest.mark.parametrize("rounds_after", [0, 2])
def test_the_first_round_sets_the_top_half_against_the_bottom_half(rounds_after):
    field = [Contender(seed) for seed in range(1, 8)]
    assert pair_round(field, rounds_after) == ([(2, 5), (3, 6), (4, 7)], 1)


def test_the_largest_field_is_paired():
    _, (_, (pairs, _)) = rounds_of(1024, 2, min)
    assert pairs[:256] == [(seed, seed + 256) for seed in range(1, 257)]


def test_a_field_that_has_shrunk_to_one_or_none_is_still_paired():
    assert pair_round([Contender(3)]) == ([], 3)
    assert pair_round([]) == ([], None)
