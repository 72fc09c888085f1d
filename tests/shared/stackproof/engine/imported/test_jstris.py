import json
from dataclasses import replace
from itertools import repeat

import pytest

from stackproof.catalog.imported import JSTRIS
from stackproof.engine import replay
from stackproof.engine.imported.field import Field
from stackproof.engine.imported.jstris import play
from stackproof.engine.imported.queues import jstris_queue
from stackproof.imports import lz_string, read_import
from tests.support.other_peoples import other_peoples
from tests.support.replay_files import as_bytes, jstris_file, jstris_records


def replayed(document):
    return replay(read_import(as_bytes(document)))


def field_after(actions, shape="I", soft_drop_rows=3):
    field = Field(JSTRIS.moves, repeat(shape))
    play(field, enumerate(actions.split()), soft_drop_rows)
    return field


def test_a_real_sprint_gives_its_time():
    playback = replay(read_import(other_peoples("imports/jstris-40.json").read_bytes()))
    result = playback.result
    assert (result.lines, result.pieces, result.time_ms, playback.fault) == (40, 102, 15_608, None)


def test_a_real_perfect_clear_game_plays_through():
    text = "".join(other_peoples("imports/jstris-pc.txt").read_text().split())
    document = json.loads(lz_string.unpack(text, 10**6))
    document["c"]["m"] = 1
    run = read_import(as_bytes(document))
    field = Field(replace(JSTRIS.moves, lines_to_win=1000), jstris_queue(run.seed))
    play(field, run.inputs, soft_drop_rows=21)
    assert (field.well.lines, field.well.pieces) == (85, 219)


def test_a_sprint_is_timed_by_its_last_lock_and_not_by_the_clock_in_the_file():
    records = jstris_records("a")
    playback = replayed(jstris_file("a", [*records, (records[-1][0] + 30, 0)]))
    assert (playback.result.time_ms, playback.fault) == (records[-1][0], None)
    assert playback.result.keys == len(records)


def test_a_stated_time_that_differs_is_a_fault():
    document = jstris_file("a")
    document["c"]["gameEnd"] = document["c"]["gameStart"] + 9000
    fault = replayed(document).fault
    assert fault.code == "claim_mismatch"
    assert "states a time of 9,000 ms" in fault.detail


def test_a_missing_key_or_another_seed_leaves_the_game_unfinished():
    records = jstris_records("a")
    assert replayed(jstris_file("b", records)).fault.code == "not_completed"
    assert replayed(jstris_file("a", records[:-1])).fault.code == "not_completed"


@pytest.mark.parametrize(
    ("actions", "x", "y"),
    [
        ("", 3, 19),
        ("das_right auto_left", 5, 19),
        ("fall", 3, 18),
        ("soft_toggle fall fall soft_toggle fall", 3, 12),
        ("soft_toggle hard fall", 3, 16),
    ],
)
def test_repeats_and_gravity_move_the_piece_as_the_log_says(actions, x, y):
    machine = field_after(actions).machine
    assert (machine.x, machine.y) == (x, y)


def test_a_blocked_piece_starts_one_row_higher_and_may_not_lock_there():
    field = field_after("hard " * 20)
    assert (field.end, field.machine.y) == (None, 20)
    assert field_after("hard " * 21).end == "topped_out"


def test_cells_locked_above_the_one_hidden_row_vanish():
    well = field_after("hard " * 18 + "cw hard").well
    assert [y for y in range(18, 40) if well.rows[y]] == [18, 19, 20]
