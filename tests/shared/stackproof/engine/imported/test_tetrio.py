import json
from dataclasses import replace
from itertools import repeat

import pytest

from stackproof.catalog.imported import TETRIO, ms_to_ticks, ticks_to_ms
from stackproof.engine import replay
from stackproof.engine.imported.field import Field
from stackproof.engine.imported.queues import tetrio_queue
from stackproof.engine.imported.tetrio_game import Handling, TetrioGame
from stackproof.imports import read_import, tetrio
from tests.support.other_peoples import other_peoples
from tests.support.replay_files import as_bytes, key_event, tetrio_file

SEED = 7
HANDLING = Handling(
    das=6, arr=0, dcd=0, sdf=41, cancel=False, safelock=True, may20g=True, irs="tap", ihs="tap"
)


def replayed(document):
    return replay(read_import(as_bytes(document)))


def field_after(frames, keys, *, shape="T", engine=19, **handling):
    """`keys` is as in "0 left_down, 2.5 left_up", with times in frames."""
    events = [each.split() for each in keys.split(",") if each]
    field = Field(TETRIO.moves, repeat(shape))
    game = TetrioGame(field, replace(HANDLING, **handling), engine)
    game.play([(ticks_to_ms(round(float(at) * 10)), key) for at, key in events], frames)
    return field


@pytest.mark.parametrize(
    ("name", "pieces", "time_ms"), [("40l-old.ttr", 102, 51_358), ("40l-new.ttr", 100, 28_150)]
)
def test_a_real_40_lines_gives_the_time_that_its_player_saw(name, pieces, time_ms):
    playback = replay(read_import(other_peoples(f"imports/{name}").read_bytes()))
    result = playback.result
    assert (result.lines, result.pieces, result.time_ms) == (40, pieces, time_ms)
    assert playback.fault is None


@pytest.mark.parametrize("name", ["custom-1.ttr", "custom-2.ttr"])
def test_a_real_game_has_the_boards_that_tetrio_saved_along_the_way(name):
    saved = tetrio.open_container(json.loads(other_peoples(f"imports/{name}").read_bytes()))
    run, rules = tetrio.as_run(saved), replace(TETRIO.moves, lines_to_win=20)
    boards = {e["frame"]: e["data"]["game"]["board"] for e in saved.events if e["type"] == "full"}
    assert len(boards) > 5
    for frames, board in (boards | {saved.frames: saved.board}).items():
        field = Field(rules, tetrio_queue(int(run.seed), no_szo=False))
        game = TetrioGame(field, Handling(**run.source["handling"]), 15, saved.options["g"])
        game.play(run.inputs, frames, run.source["subframes"])
        assert list(field.well.rows[: field.well.height]) == tetrio.row_masks(board), frames
    assert field.clock == round(saved.results["finalTime"])


def test_a_stamp_in_milliseconds_keeps_the_tenth_of_a_frame():
    assert [ticks_to_ms(ticks) for ticks in range(4)] == [0, 2, 3, 5]
    assert all(ms_to_ticks(ticks_to_ms(ticks)) == ticks for ticks in range(100))


@pytest.mark.parametrize(("pressed_at", "shifts"), [(0.1, 3), (0.10000000000000009, 1)])
def test_the_last_digit_of_a_subframe_decides_whether_auto_repeat_has_begun(pressed_at, shifts):
    document = tetrio_file(SEED)
    game = document["replay"]
    game["options"]["handling"] |= {"das": 1, "arr": 0}
    press = key_event("keydown", "left", 1, subframe=pressed_at)
    game |= {"frames": 2, "events": [press, key_event("keyup", "left", 11)]}
    moves = replay(read_import(as_bytes(document)), trace=True).moves["inputs"]
    assert sum(action.endswith("left") for _, action in moves) == shifts


def test_the_clock_stops_at_the_last_key_event_though_an_earlier_has_a_later_subframe():
    document = tetrio_file(SEED)
    game = document["replay"]
    game["events"] += [key_event("keyup", "cw", game["frames"] * 10 - back) for back in (1, 8)]
    del game["results"]
    assert replayed(document).result.time_ms == round((game["frames"] + 0.2) * 1000 / 60)


def test_both_containers_give_the_same_result():
    document = tetrio_file(SEED)
    old, new = replayed(tetrio_file(SEED, container="old")), replayed(document)
    assert (old.result, old.fault, new.fault) == (new.result, None, None)
    assert new.result.time_ms == round(document["replay"]["results"]["stats"]["finaltime"])


def test_the_clock_stops_at_the_last_key_event_of_the_last_frame():
    document = tetrio_file(SEED)
    game = document["replay"]
    game["events"].append(key_event("keyup", "hard", game["frames"] * 10 - 1))
    del game["results"]
    assert replayed(document).result.time_ms == round((game["frames"] + 0.9) * 1000 / 60)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("finalTime", 9000, "states a time of 9,000 ms"),
        ("piecesplaced", 99, "states 99 pieces"),
        ("lines", 44, "states 44 lines"),
        ("holds", 0, "states 0 holds"),
        ("inputs", 1000, "states 1,000 key presses"),
    ],
)
def test_a_stated_result_that_differs_is_a_fault_and_changes_no_result(name, value, cause):
    document = tetrio_file(SEED, container="old")
    document["endcontext"][name] = value
    playback = replayed(document)
    assert (playback.fault.code, cause in playback.fault.detail) == ("claim_mismatch", True)
    assert playback.result == replayed(tetrio_file(SEED)).result


def test_a_final_board_that_differs_is_a_fault():
    document = tetrio_file(SEED, container="old")
    document["data"]["events"][-1]["data"]["export"]["game"]["board"][25][0] = "t"
    assert "final board" in replayed(document).fault.detail


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("g", 0, "gravity (g) is 0, and 40 LINES has 0.02"),
        ("locktime", 9999, "the lock time (locktime) is 9999"),
        ("kickset", "SRS-X", 'the kick table (kickset) is "SRS-X"'),
        ("objective_count", 20, "the goal (objective_count) is 20"),
        ("handling", {"das": 0, "arr": 0, "sdf": 41}, "handling.das is 0, and TETR.IO allows 1"),
    ],
)
def test_a_changed_option_is_a_fault(name, value, cause):
    document = tetrio_file(SEED)
    document["replay"]["options"][name] = value
    fault = replayed(document).fault
    assert (fault.code, cause in fault.detail) == ("changed_options", True)


@pytest.mark.parametrize("index", [0, 100, -1])
def test_a_missing_key_is_a_fault(index):
    document = tetrio_file(SEED)
    assert document["replay"]["events"].pop(index)["type"] == "keydown"
    assert replayed(document).fault.code in ("not_completed", "claim_mismatch")


def test_seeds_that_deal_alike_are_one_seed():
    document = tetrio_file(SEED)
    document["replay"]["options"]["seed"] += 2**31 - 1
    assert read_import(as_bytes(document)) == read_import(as_bytes(tetrio_file(SEED)))


@pytest.mark.parametrize(
    ("frames", "keys", "handling", "x"),
    [
        (5, "0 right_down", {}, 4),
        (6, "0 right_down", {}, 7),
        (6, "0.1 right_down", {}, 4),
        (8, "0 right_down", {"arr": 2}, 6),
        (2, "0 right_charged", {"dcd": 2}, 7),
        (1, "0 right_charged", {"dcd": 2}, 4),
        (7, "0 left_down, 5 right_down, 6 right_up", {}, 0),
        (7, "0 left_down, 5 right_down, 6 right_up", {"cancel": True}, 3),
        (8, "0 left_down, 7 hard_down", {}, 0),
        (8, "0 left_down, 7 hard_down", {"dcd": 2}, 3),
    ],
)
def test_a_held_side_repeats_as_the_handling_says(frames, keys, handling, x):
    assert field_after(frames, keys, **handling).machine.x == x


@pytest.mark.parametrize(
    ("frames", "keys", "handling", "y"),
    [
        (1, "", {}, 21),
        (2, "", {}, 20),
        (52, "", {}, 19),
        (1, "0 soft_down", {}, 0),
        (4, "0 soft_down", {"sdf": 20}, 17),
        (4, "0 soft_down, 1.5 other_down", {"sdf": 20}, 16),
    ],
)
def test_a_piece_falls_by_gravity_or_soft_drop(frames, keys, handling, y):
    assert field_after(frames, keys, **handling).machine.y == y


def test_a_resting_piece_locks_after_30_frames_or_15_moves():
    assert [field_after(n, "0 soft_down").well.pieces for n in (30, 31)] == [0, 1]
    turns = ["0 soft_down", *(f"{frame} cw_down" for frame in range(1, 16))]
    assert field_after(16, ",".join(turns[:-1]), shape="O").well.pieces == 0
    assert field_after(16, ",".join(turns), shape="O").well.pieces == 1


@pytest.mark.parametrize(("safelock", "pieces"), [(True, 1), (False, 2)])
def test_safe_lock_ignores_a_hard_drop_just_after_a_piece_locked_by_itself(safelock, pieces):
    assert field_after(34, "0 soft_down, 33 hard_down", safelock=safelock).well.pieces == pieces


def test_keys_held_through_a_spawn_act_only_where_they_are_set_to():
    keys = "0 cw_down, 0 hold_down, 1 hard_down"
    tapped, held = (
        field_after(2, keys).machine,
        field_after(2, keys, irs="hold", ihs="hold").machine,
    )
    assert (tapped.form.orientation, tapped.hold_used) == (0, False)
    assert (held.form.orientation, held.hold_used) == (1, True)


def test_a_piece_may_lock_above_the_board_but_not_spawn_in_the_stack():
    drops = [f"{frame} hard_down" for frame in range(22)]
    assert field_after(22, ",".join(drops[:-1]), shape="I").end is None
    assert field_after(22, ",".join(drops), shape="I").end == "topped_out"
