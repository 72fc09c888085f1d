"""People here are a model. `benchmarks/fairplay.py` measures the rates on real games."""

from copy import deepcopy
from random import Random

import pytest

from stackproof import bots
from stackproof.fairplay import examine, people, presses_of
from stackproof.fairplay.presses import MOST_INPUTS
from tests.support import key_timing
from tests.support.key_timing import (
    CONDITIONS,
    FRAME,
    SCRIPTS,
    invented_keys,
    like_a_person,
    regapped,
)


def games(timing, count, pieces=100):
    dice = Random(1)
    return [timing(invented_keys(dice, pieces), dice) for _ in range(count)]


def evenly(gap, pieces=100):
    return [[gap * n, key] for n, (_, key) in enumerate(invented_keys(Random(1), pieces))]


@pytest.mark.parametrize("name", SCRIPTS)
def test_nine_in_ten_of_each_scripts_games_are_flagged(name):
    assert sum(bool(examine(game).flags) for game in games(SCRIPTS[name], 20)) >= 18


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_person_is_not_flagged_for_their_pace_device_or_clock(name):
    def played(presses, dice):
        return CONDITIONS[name](like_a_person(presses, dice), dice)

    assert [flag for game in games(played, 20) for flag in examine(game).flags] == []


def test_a_flag_gives_its_measure_the_games_value_and_peoples_range():
    (flag,) = examine(evenly(90)).flags
    low, high, _ = people.shipped().ranges["fixed_gap"]
    assert (flag.measure, flag.value, flag.people) == ("fixed_gap", 1, (low, high))
    assert str(flag) == (
        "A piece's keys were evenly spaced: 100% of the gaps matched the one before. "
        f"People's games range from {low:.0%} to {high:.0%}."
    )


def test_a_flag_for_what_no_person_did_gives_one_figure_for_people():
    (flag,) = examine(evenly(0)).flags
    assert flag.text.endswith("for 100% of the pieces. People's games all show 0%.")


def test_a_fixed_gap_is_seen_through_a_frame_clock():
    (flag,) = examine(key_timing.rounded(evenly(40), FRAME)).flags
    assert (flag.measure, flag.value, flag.strong) == ("fixed_gap", 1, False)


@pytest.mark.parametrize("gap", [0, 90, 100])
def test_nothing_is_said_of_a_short_game_and_only_a_long_one_is_strong_evidence(gap):
    reports = [examine(evenly(gap, pieces)) for pieces in (0, 29, 30, 59, 60)]
    assert [report.too_short for report in reports] == [True, True, False, False, False]
    assert [len(report.flags) for report in reports] == [0, 0, 1, 1, 1]
    assert [report.strong for report in reports] == [False, False, False, False, True]


@pytest.mark.parametrize(("ms_per_piece", "jitter"), [(110, 0.06), (400, 0.1), (400, 0.4)])
def test_our_bot_is_flagged_but_not_strongly_once_it_varies_its_gaps(ms_per_piece, jitter):
    run = bots.play("sprint", "5eed" * 8, ms_per_piece=ms_per_piece, jitter=jitter)
    report = examine(presses_of(run["inputs"]))
    assert report.flags
    assert not report.strong


def test_presses_out_of_order_are_refused():
    with pytest.raises(ValueError, match="in order of time, but 5 follows 9"):
        examine([[9, "left"], [5, "hard"]])


@pytest.mark.parametrize(
    "press",
    [7, [7], [7, "cw", 1], ["cw", 7], ["7", "cw"], [None, "cw"], [7, ["cw"]], [7, 3], {"ms": 7}]
    + [[stamp, "cw"] for stamp in (float("nan"), float("inf"), 10**400)],
    ids=lambda press: str(press)[:20],
)
def test_a_malformed_press_is_refused_by_its_index(press):
    with pytest.raises(ValueError, match=r"^presses\[1\] must be \[ms, action\], not .{1,60}$"):
        examine([[0, "left"], press])


def test_what_is_no_list_is_refused():
    with pytest.raises(ValueError, match=r"must be a list of \[ms, action\], not None"):
        examine(None)


def test_the_report_depends_on_the_gaps_alone_and_the_presses_are_left_as_they_were():
    (game,) = games(SCRIPTS["normal, per key"], 1)
    before, report = deepcopy(game), examine(game)
    assert report.flags
    assert game == before
    for start in (-3000, 0.5, 1_800_000_000_000):
        assert examine((start + stamp, key) for stamp, key in game) == report


def test_a_player_whose_only_habit_is_steady_double_taps_is_not_flagged():
    steady = regapped(lambda dice, a, b, gap: abs(dice.gauss(140, 10 if a == b else 45)))
    assert [flag for game in games(steady, 20) for flag in examine(game).flags] == []


def test_a_script_that_also_waits_after_a_hold_is_flagged():
    def script(presses, dice):
        keys = [[0, "hold" if key == "ccw" else key] for _, key in presses]
        timing = regapped(lambda dice, a, *_: dice.uniform(50, 150) + 200 * (a in ("hard", "hold")))
        return timing(keys, dice)

    assert sum(bool(examine(game).flags) for game in games(script, 20)) >= 18


def test_auto_repeat_and_releases_are_no_presses():
    actions = "left auto_left auto_right down auto_down soft_on soft_off flip hold hard quit"
    assert presses_of(enumerate(actions.split())) == [
        (0, "left"),
        (3, "soft_on"),
        (5, "soft_on"),
        (7, "flip"),
        (8, "hold"),
        (9, "hard"),
    ]


def test_only_the_start_of_a_very_long_log_is_read():
    assert len(presses_of([(0, "cw")] * 2 * MOST_INPUTS)) == MOST_INPUTS
