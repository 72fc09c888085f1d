from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_scoring.tournaments.formats.records import (
    Meeting,
    places,
    tally,
    tie_breaks,
)

MEETINGS = [
    Meeting((1, 2), 1, (2, 1)),
    Meeting((3, 4), 3, (2, 0)),
    Meeting((1, 3), 1, (2, 0)),
    Meeting((2, 4), 2, (2, 1)),
    Meeting((1, 4), 4, (0, 2)),
    Meeting((2, 3), None),
]


def test_equal_keys_share_a_place_and_the_next_is_skipped():
    assert places({1: 9, 2: 5, 3: 7, 4: 5, 5: 0}) == {1: 1, 3: 2, 2: 3, 4: 3, 5: 5}


def test_a_double_forfeit_is_a_loss_for_both_and_a_bye_is_a_point():
    records = tally(range(1, 6), MEETINGS, byes=[5])
    assert [(r.wins, r.losses, r.points) for r in records.values()] == [
        (2, 1, 2),
        (1, 2, 1),
        (1, 2, 1),
        (1, 2, 1),
        (0, 0, 1),
    ]


def test_head_to_head_counts_only_wins_over_players_on_equal_points():
    records = tally(range(1, 5), MEETINGS)
    assert [tie_breaks(seed, records, FORMATS["round_robin"].tie_breaks) for seed in (2, 4)] == [
        {"head_to_head": 1, "game_difference": 0, "games_won": 3},
        {"head_to_head": 0, "game_difference": -1, "games_won": 3},
    ]


def test_swiss_tie_breaks_add_up_the_points_of_opponents_met_and_beaten():
    assert tie_breaks(4, tally(range(1, 5), MEETINGS), FORMATS["swiss"].tie_breaks) == {
        "buchholz": 4,
        "sonneborn_berger": 2,
        "game_difference": -1,
    }
