from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof_account.lookalikes import look_alike


@pytest.mark.parametrize(
    ("name", "imitation"),
    [
        ("alice", "ALICE"),
        ("alice", "aIice"),
        ("alice", "a1ice"),
        ("alice", "al1ce"),
        ("alice", "ALlCE"),
        ("Ian", "lan"),
        ("ALICE", "aIice"),
        ("bob", "b0b"),
        ("BOB", "B0B"),
        ("player10", "playerIO"),
        ("modern", "rnodem"),
        ("winner", "VVinner"),
    ],
)
def test_a_look_alike_is_seen_either_way_round(name, imitation):
    assert look_alike(name, imitation)
    assert look_alike(imitation, name)


@pytest.mark.parametrize(
    "neighbours",
    [
        [f"player{n}" for n in range(120)],
        [f"seat_{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"],
        [f"Team{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
        ["mail", "mall", "mali", "mal", "Ian", "Lan"],
        ["ann", "anna", "ann_", "an-n", "an.n", "an"],
    ],
)
def test_ordinary_neighbours_are_told_apart(neighbours):
    assert [pair for pair in combinations(neighbours, 2) if look_alike(*pair)] == []


@settings(derandomize=True, max_examples=200, deadline=None)
@given(*[st.text("iIlL1oO0rRnNmvVwa", min_size=1, max_size=4)] * 2)
def test_it_is_mutual_and_a_name_is_its_own_look_alike_in_any_case(one, other):
    assert look_alike(one, other) == look_alike(other, one)
    assert look_alike(one, one.swapcase())
