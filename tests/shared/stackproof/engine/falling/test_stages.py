import json
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof import Game
from stackproof.catalog import stage_ids
from stackproof.engine import StageError, describe_stage
from stackproof.engine.falling.stages import describe, parse_stage

# Records are ranked by stage id, so a stage with another board, queue or goal needs a new id.
RELEASED = {
    "01-first-pair": "8db7524e620dc1bd",
    "02-domino": "d213fdec397578e6",
    "03-clean-sweep": "6d06ee5c37e75ed8",
    "04-inward": "4528df2b757d0112",
    "05-saved-for-later": "9831e37ed9235546",
    "06-under-the-eaves": "6c4dc9fb8b3b6e40",
    "07-trapdoor": "dbf26e4fe4f30b3c",
    "08-keyhole": "286b1cb67efdea0e",
    "09-undermined": "98d1c2b88157a3e2",
    "10-demolition": "98c3ecd2b5d16d7f",
    "11-scaffold": "2a20fc6dc5272831",
    "12-missing-links": "b726543d80ab58fe",
    "13-three-errands": "3d4e104a1bf3d76b",
    "14-twenty-forty-eight": "865b29431e053763",
    "15-the-mine": "91c4bf1d1de385d8",
    "16-exact-change": "a6854708838850c8",
    "17-staircase": "90277ff428e2f1d8",
    "18-high-table": "1509fe598ff429a6",
    "19-the-vault": "d69100081b2f3e6d",
    "20-from-nothing": "c4d0ddbe5a55ea79",
    "21-long-addition": "aa909b273a1de17f",
}

STAGE = """\
# A comment.
name: Two  words
goal: tile 64
par: 1
queue:
T 2 4 8 32
board:
. . . . . . . . .  2
X . . . . . . . . 32
"""


def content_hash(stage_id):
    stage = describe_stage("1024-puzzle", stage_id)
    return sha256(json.dumps([stage["layout"], stage["goal"]]).encode()).hexdigest()[:16]


def test_a_released_stage_never_changes():
    assert {stage: content_hash(stage) for stage in stage_ids("1024-puzzle")} == RELEASED


@pytest.mark.parametrize("stage", stage_ids("1024-puzzle"))
def test_no_stage_is_won_by_dropping_each_piece_where_it_spawns(stage):
    game = Game("1024-puzzle", stage=stage)
    while game.end is None:
        game.press("hard")
    assert game.end == "out_of_pieces"


def test_a_stage_is_described_as_a_setup_and_a_goal():
    assert describe(parse_stage(STAGE.encode())) == {
        "name": "Two words",
        "hint": "",
        "par": 1,
        "goal": {"kind": "tile", "value": 64},
        "layout": {
            "board": [[0] * 9 + [2], [-1] + [0] * 8 + [32]],
            "queue": [{"shape": "T", "values": [2, 4, 8, 32]}],
        },
    }


@pytest.mark.parametrize(
    "data",
    [
        STAGE.replace("\n", "\r\n").encode("utf-8-sig"),
        STAGE.encode("utf-16"),
        STAGE.replace(" ", "\t").replace("\n", " \n\n").encode(),
        STAGE.swapcase().replace("tWO  WORDS", "Two words").encode(),
    ],
)
def test_a_stage_reads_the_same_however_it_was_saved(data):
    assert parse_stage(data) == parse_stage(STAGE.encode())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("# A", "A", 'line 1, column 1: expected a heading such as "name:"'),
        ("goal:", "gaol:", 'line 3, column 1: unknown heading "gaol"; did you mean "goal"?'),
        ("par: 1", "name: x", 'line 4, column 1: "name:" is given twice'),
        ("goal: tile 64\n", "", 'the file has no "goal:"'),
        ("tile 64", "64", 'line 3, column 7: the goal is "clear", or "tile" and a value'),
        ("tile 64", "tile 48", 'line 3, column 12: "48" is not a tile'),
        ("par: 1", "par: one", "line 4, column 6: par is a number of pieces"),
        ("Two", "\x1b[2J", 'line 2, column 7: "\\u001b[2J" holds a character'),
        ("T 2", "Q 2", 'line 6, column 1: unknown shape "Q"'),
        ("8 32", "8", "line 6, column 7: a piece has 4 tiles, not 3"),
        ("T 2 4 8 32\n", "", "line 5, column 1: the queue needs 1 to 1,000 pieces"),
        ("X . ", "X ", "line 9, column 17: a row has 10 cells with spaces between them, not 9"),
        ("X . ", "X ? ", 'line 9, column 3: "?" is not "." (empty), "X" (an obstacle) or a tile'),
        (".  2", ". 32", "line 9, column 19: this 32 touches another"),
        ("X . . . . . . . .", "X " * 9, "line 9, column 1: the row is full"),
    ],
)
def test_a_fault_is_given_its_line_column_and_cause(old, new, fault):
    with pytest.raises(StageError) as caught:
        parse_stage(STAGE.replace(old, new).encode())
    assert fault in str(caught.value)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.integers(0, len(STAGE)),
    st.integers(0, 20),
    st.binary(max_size=6) | st.text(" \n:.X#248T²", max_size=6).map(str.encode),
)
def test_any_damage_gives_a_playable_stage_or_a_placed_error(start, length, noise):
    data = STAGE.encode()
    try:
        outcome = parse_stage(data[:start] + noise + data[start + length :])
    except StageError as error:
        outcome = error
    if isinstance(outcome, StageError):
        assert min(outcome.line, outcome.column) >= 1
        assert outcome.cause.isprintable()
    else:
        assert Game("1024-puzzle", stage=outcome).finish().pieces >= 1
