import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof.catalog import stage_folder, stage_ids
from stackproof.engine.errors import StageError
from stackproof.engine.tetradrop import describe, load_stage, parse_stage, solve
from stackproof.runs import RunError

SAMPLE = """\
// Everything that a file can hold.
name: Café door
par: 4
hint: Press it: then run.

map:
t|......
.=..-==-
D.s.ca.G
########

legend:
s = switch 1
a = loomed sonic on 1
c = cable 1
t = label Up: here
"""
FUZZ = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def read(text):
    return describe(parse_stage(text.encode()))


def test_a_file_becomes_a_layout():
    stage = read(SAMPLE)
    layout = stage.pop("layout")
    assert stage == {"id": None, "name": "Café door", "par": 4, "hint": "Press it: then run."}
    assert layout.pop("start")["objects"] == [
        {"kind": "switch", "x": 2, "y": 1, "fires": 1},
        {"kind": "sonic", "x": 5, "y": 1, "circuit": 1, "loomed": True},
        {"kind": "moving_platform", "x": 1, "y": 2, "id": 1},
        {"kind": "moving_platform", "x": 5, "y": 2, "id": 2},
        {"kind": "moving_platform", "x": 6, "y": 2, "id": 2},
    ]
    assert layout == {
        "width": 8,
        "height": 4,
        "door": {"x": 0, "y": 1},
        "gate": {"x": 7, "y": 1},
        "platforms": [[x, 0] for x in range(8)],
        "tracks": [
            {"id": 1, "width": 1, "positions": [{"x": 1, "y": 2}, {"x": 1, "y": 3}]},
            {"id": 2, "width": 2, "positions": [{"x": x, "y": 2} for x in (4, 5, 6)]},
        ],
        "signs": [
            {"kind": "label", "x": 0, "y": 3, "text": "Up: here"},
            {"kind": "cable", "x": 4, "y": 1, "circuit": 1},
        ],
    }


def test_a_name_may_be_in_any_script():
    name = "階段 می\u200cرود 👩\u200d🚀"
    assert read(f"name: {name}\nmap:\nDG\n##")["name"] == name


def test_a_map_is_all_that_is_needed():
    stage = read("map:\nDG\n##")
    assert (stage["name"], stage["par"], stage["hint"]) == ("Untitled", None, "")


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n", " \t\n\n    ").encode(),
        SAMPLE.replace(" ", "\xa0").encode(),
        SAMPLE.replace("map:", "MAP :").replace(" = loomed sonic on", "=ON Sonic loomed").encode(),
        (SAMPLE + "\x1a").encode(),
        SAMPLE.replace("é", "e\u0301").encode(),
    ],
    ids=["BOM", "Notepad", "no BOM", "old Mac", "padded", "web page", "loose", "Ctrl-Z", "NFD"],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert describe(parse_stage(saved)) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "cause"),
    [
        ("name:", "nmae:", 2, 1, 'unknown field "nmae"; did you mean "name"?'),
        ("par: 4", "name: Two", 3, 1, '"name:" is on line 2 already'),
        ("par: 4", "par: four", 3, 6, "par is a whole number of moves"),
        ("par: 4", "par 4", 3, 1, "expected a field"),
        ("Café door", "Ca\x1b[2Jfé", 2, 9, 'cannot contain the character "\\u001b"'),
        ("Café door", "x" * 61, 2, 7, "a name takes 1 to 60 characters"),
        ("map:\n", "map: ", 6, 6, "the map starts on the next line"),
        ("D.s.ca.G", "D.s.ca.G.", 9, 9, "this row has 9 cells, but the first has 8"),
        ("D.s.ca.G", "  D.s.caG", 9, 10, "this row has 7 cells"),
        ("D.s.ca.G", "D s.ca.G", 9, 2, 'an empty cell is "."'),
        ("D.s.ca.G", "D.s.cz.G", 9, 6, 'unknown symbol "z"'),
        ("D.s.ca.G", "..s.ca.G", 6, 1, "the map has no Door"),
        ("D.s.ca.G", "DGs.ca.G", 9, 8, "the map has a Gate already"),
        ("D.s.ca.G", "D...ca.G", 9, 6, "no button on the map fires circuit 1"),
        ("########", "###.####", 10, 4, "the bottom row must be all Platform"),
        ("t|......", "t.......", 8, 2, "a Moving Platform needs one track"),
        (".=..-==-", "-=..-==-", 8, 2, "a Moving Platform needs one track"),
        ("t|......", "t|....|.", 7, 7, "this track is not in line with a Moving Platform"),
        ("s = switch 1", "s switch 1", 13, 3, "one symbol and its meaning"),
        ("s = switch 1", "B = switch 1", 13, 1, 'the symbol "B" is taken'),
        ("s = switch 1", "s = swich 1", 13, 5, 'did you mean "switch"?'),
        ("s = switch 1", "s = switch", 13, 5, "a Switch needs the number of its circuit"),
        ("s = switch 1", "s = switch 100", 13, 12, "circuits are numbered from 1 to 99"),
        ("s = switch 1", "s = switch on 1", 13, 12, '"on" does not apply to a Switch'),
        ("s = switch 1", "s = switch bomb", 13, 12, '"bomb" does not go with "switch"'),
        ("s = switch 1", "s = key button 1", 13, 9, 'did you mean "key-button"?'),
        ("s = switch 1", "s = loomed", 13, 5, "say what kind of object this is"),
        ("loomed sonic on 1", "sonic 1", 14, 5, 'needs "on" or "off"'),
        ("loomed sonic on 1", "barrier", 14, 5, "a Side Barrier needs a direction"),
        ("loomed sonic on 1", "unmagnetized dark", 14, 5, "does not apply to a Dark Block"),
        ("loomed sonic on 1", "loomed ionizer", 14, 5, "does not apply to a Massive Ionizer"),
        ("label Up: here", "loomed label", 16, 12, 'a label is written "label" and then'),
    ],
)
def test_a_fault_gets_its_line_column_and_cause(old, new, line, column, cause):
    assert old in SAMPLE
    with pytest.raises(StageError) as fault:
        read(SAMPLE.replace(old, new))
    assert cause in fault.value.cause
    assert (fault.value.line, fault.value.column) == (line, column)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", 'line 1, column 1: the file has no "map:" line'),
        (b"map:", "line 1, column 1: the map has no rows"),
        (SAMPLE.encode("cp1252"), "line 2, column 10: this is not Unicode text"),
        (b" " * 70_000, "at most 64 KiB"),
        (b"map:\n" + b"#" * 65, "line 2, column 65: a row has at most 64 cells"),
        (b"map:\n" + b"#\n" * 49, "line 50, column 1: a map has at most 48 rows"),
        (b"map:\nD....G\n" + b"MMMMMM\n" * 34 + b"######", "line 36, column 3: a stage holds at"),
        (
            b"map:\n.b.\nDpG\n###\nlegend:\nb = standard on 1\np = pressure-button 1",
            "before the first step, the buttons would go on switching for ever",
        ),
    ],
    ids=["empty", "no rows", "Windows-1252", "huge", "wide", "tall", "crowded", "restless"],
)
def test_a_file_that_is_no_stage_is_refused(data, message):
    with pytest.raises(StageError) as fault:
        parse_stage(data)
    assert message in str(fault.value)


def test_an_unknown_id_gets_the_nearest():
    with pytest.raises(RunError, match='did you mean "04-chimney"'):
        load_stage("../04-chimney")


@st.composite
def damaged_files(draw):
    name = draw(st.sampled_from(stage_ids("tetradrop")))
    data = bytearray((stage_folder("tetradrop") / f"{name}.txt").read_bytes())
    start = data.index(b"map:")
    symbols = st.sampled_from([bytes([byte]) for byte in b".#DG=-|BK*U^>Iao1\n :"])
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(start, len(data) - 1))
        data[at : at + 1] = draw(symbols | st.binary(min_size=1, max_size=3))
    return bytes(data)


@FUZZ
@given(damaged_files() | st.binary() | st.text().map(str.encode))
def test_any_file_is_a_playable_stage_or_a_printable_fault(data):
    try:
        stage = parse_stage(data)
    except StageError as error:
        fault = error
    else:
        json.dumps(describe(stage))
        assert solve(stage, limit=20).states > 0
        return
    assert fault.cause.isascii()
    assert fault.cause.isprintable()
    assert min(fault.line, fault.column) >= 1
