import json
from random import Random
from urllib.parse import quote

import pytest

from stackproof.engine import replay
from stackproof.imports import is_import, read_import
from stackproof.runs import MAX_BYTES, RunError, parse_run
from tests.support.other_peoples import other_peoples
from tests.support.replay_files import (
    as_bytes,
    jstris_actions,
    jstris_file,
    key_event,
    packed,
    tetrio_file,
)

SEED = 7


def refusal_of(data):
    with pytest.raises(RunError) as caught:
        read_import(data if isinstance(data, bytes) else as_bytes(data))
    return caught.value


def changed(document, path, value):
    *steps, last = path.split(".")
    parent = document
    for step in steps:
        parent = parent[int(step) if isinstance(parent, list) else step]
    parent[last] = value
    return document


@pytest.mark.parametrize(
    ("name", "what_it_is"),
    [
        ("blitz-old.ttr", "a TETR.IO Blitz replay"),
        ("custom-1.ttr", "a TETR.IO custom game replay"),
        ("jstris-pc.txt", "a Jstris replay of perfect-clear mode"),
    ],
)
def test_a_real_file_of_another_mode_is_refused_by_name(name, what_it_is):
    detail = refusal_of(other_peoples(f"imports/{name}").read_bytes()).detail
    assert what_it_is in detail
    assert "TETR.IO 40 LINES replays (.ttr) and Jstris 40-line Sprint" in detail


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("gamemode", "zenith", "Quick Play"),
        ("gamemode", "new mode", 'whose mode is "new mode"'),
        ("version", 2, "file version 2"),
        ("replay.rounds", [], "multiplayer"),
        ("replay.options.version", 14, "engine version 14, and not of 15 to 19"),
        ("replay.options.version", 20, "engine version 20"),
        ("replay.options.seed", None, 'options: missing field "seed"'),
        ("replay.options.handling.das", "fast", 'handling.das: expected a number, got "fast"'),
        ("replay.frames", 10**9, "frames: 1000000000 is outside the limit"),
        ("replay.events.5.frame", 0, "events[5]: frame 0 comes after"),
        ("replay.events.5.data.subframe", 0.25, "events[5].data.subframe: expected 0 to 0.9"),
        ("replay.events", [key_event("keydown", "left", 0)] * 30_001, "the most allowed is 30,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_tetrio_file_that_cannot_be_taken_says_why(path, value, cause):
    assert cause in refusal_of(changed(tetrio_file(SEED), path, value)).detail


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("c.m", 2, "a Jstris 20-line Sprint"),
        ("c.m", 5 << 16 | 1, "Ultra"),
        ("c.v", 2.1, "version 2.1"),
        ("c.r", 1, "custom rule set"),
        ("c.bbs", 2, "custom block set"),
        ("c.softDropId", 9, "soft-drop speeds 0 to 4"),
        ("c.seed", None, 'c: missing field "seed"'),
        ("d", "not base 64!", "is not base 64"),
        ("d", jstris_actions([(1500, 11, "0" * 9)]), "receives garbage at 1,500 ms"),
        ("d", jstris_actions([(90, 15, "0010", "0" * 9)]), "piece or board is edited at 90 ms"),
        ("d", jstris_actions([(0, 0)] * 30_001), "the most allowed is 30,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_jstris_file_that_cannot_be_taken_says_why(path, value, cause):
    assert cause in refusal_of(changed(jstris_file("a"), path, value)).detail


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "an empty file"),
        (b"https://jstris.example/replay/1", 'text that starts "https:'),
        (b'{"mode": "sprint", "inputs": []}', "a stackproof run"),
        (b'{"a": 1}', "not a TETR.IO or Jstris replay"),
        (b"[1]", "JSON that holds a list of 1"),
    ],
)
def test_a_file_of_neither_game_is_named_for_what_it_is(data, cause):
    assert cause in refusal_of(data).detail
    assert not is_import(data)


def test_jstris_records_are_read_across_a_wrap_a_repeat_and_a_pause():
    pause = (5000, 15, "0000", f"{10_000:016b}")
    records = [(4000, 2), (4100, 14, "1"), (4101, 8), pause, (15_020, 9), (17_000, 7)]
    assert list(read_import(as_bytes(jstris_file("a", records))).inputs) == [
        (4000, "das_left"),
        (4100, "auto_right"),
        (4101, "soft_toggle"),
        (15_020, "fall"),
        (17_000, "hard"),
    ]


def wrapped(text, between):
    return between.join(text[at : at + 70] for at in range(0, len(text), 70))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: f"\ufeff  {text}\r\n".encode(),
        lambda text: text.encode("utf-16"),
        lambda text: wrapped(text, "\r\n").encode(),
        lambda text: wrapped(text, " \n\t ").encode(),
        lambda text: wrapped(text, " ").encode(),
        lambda text: text.replace("+", " ").encode(),
        lambda text: wrapped(text, "\n").replace("+", " ").encode(),
        lambda text: quote(text).encode(),
        lambda text: f'"{text}"'.encode(),
        lambda text: f"```text\n{text}\n```\n".encode(),
    ],
)
def test_a_packed_replay_is_the_same_run_however_it_was_saved(save):
    plain = as_bytes(jstris_file("a"))
    text = packed(plain.decode())
    assert "+" in text
    assert read_import(save(text)) == read_import(plain)
    assert is_import(save(text))


def test_a_real_packed_replay_is_the_same_run_as_its_json():
    plain, text = (other_peoples(f"imports/jstris-40{end}") for end in (".json", "-packed.txt"))
    assert read_import(text.read_bytes()) == read_import(plain.read_bytes())


def test_sizes_are_capped_before_and_after_unpacking():
    bomb = packed('{"c":"' + "a" * 300_000 + '"}').encode()
    assert len(bomb) < 4000
    assert refusal_of(b"N4Ig" + b" A" * 200_000).code == "too_large"
    assert refusal_of(bomb).code == refusal_of(b" " * (MAX_BYTES + 1)).code == "too_large"


@pytest.mark.parametrize("make", [lambda: tetrio_file(SEED, container="old"), jstris_file])
def test_an_imported_run_survives_being_written_and_read_again(make):
    run = read_import(as_bytes(make()))
    assert parse_run(json.loads(json.dumps(run.as_dict()))) == run


ODD_VALUES = (None, True, -1, 0, 0.5, 1e300, 2**62, "", "x", "é\n", [], [[]], {}, {"key": {}})


def places_in(value):
    """Each container and key in a document. Of a long list, only its two ends."""
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    for key in keys[:3] + keys[3:][-2:] if isinstance(value, list) else keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def is_judged(data):
    """Any exception but a one-line `RunError` fails the test."""
    try:
        run = read_import(data)
    except RunError as error:
        detail = error.detail
    else:
        return replay(run).result is not None
    assert detail.isascii()
    assert detail.isprintable()
    return False


def shortened(document):
    events = (document.get("replay") or document["data"])["events"]
    del events[30:-1]
    (document.get("replay") or document["data"])["frames"] = 100
    return document


@pytest.mark.parametrize(
    "make",
    [
        lambda: shortened(tetrio_file(SEED)),
        lambda: shortened(tetrio_file(SEED, container="old")),
        lambda: jstris_file("a"),
    ],
)
def test_any_value_in_any_place_gives_a_verdict_or_a_refusal(make):
    document, outcomes = make(), set()
    for parent, key in list(places_in(document)):
        original = parent[key]
        for parent[key] in ODD_VALUES:
            outcomes.add(is_judged(as_bytes(document)))
        parent[key] = original
    assert outcomes == {True, False}


def test_damaged_bytes_give_a_verdict_or_a_refusal():
    random, plain = Random(SEED), as_bytes(jstris_file("a"))
    outcomes = set()
    for whole in (plain, packed(plain.decode()).encode(), as_bytes(shortened(tetrio_file(SEED)))):
        for _ in range(150):
            start = random.randrange(len(whole))
            end = start + random.choice((0, 1, 1, 4, len(whole)))
            noise = bytes(random.choices(whole + b"\0\xff", k=random.choice((0, 1, 1, 4))))
            outcomes.add(is_judged(whole[:start] + noise + whole[end:]))
    assert outcomes == {True, False}
