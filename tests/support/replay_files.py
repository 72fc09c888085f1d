"""Writes TETR.IO and Jstris replay files, of games that our own bot plans.

What a file states is counted from the plan, and never by the importer that it is to test.
"""

import base64
import json
import secrets
from collections import Counter
from functools import cache
from itertools import count, islice
from random import Random

from stackproof.bots import next_actions
from stackproof.engine import Game
from stackproof.engine.imported.queues import jstris_sprint_queue, tetrio_queue
from stackproof.imports.lz_string import ALPHABET
from stackproof.runs import Piece, Setup

TETRIO_KEYS = {
    "left": "moveLeft",
    "right": "moveRight",
    "cw": "rotateCW",
    "ccw": "rotateCCW",
    "flip": "rotate180",
    "hard": "hardDrop",
    "hold": "hold",
    "soft": "softDrop",
}
JSTRIS_CODES = {"left": 0, "right": 1, "ccw": 4, "cw": 5, "flip": 6, "hard": 7, "hold": 10}
HANDLING = {"arr": 0, "das": 7.2, "dcd": 1, "sdf": 41, "safelock": True, "cancel": False}


def as_bytes(document):
    return json.dumps(document, separators=(",", ":")).encode()


@cache
def _plan(mode, shapes):
    """The keys that clear 40 lines with these pieces, and the game that they make."""
    game = Game(mode, "1" * 32, setup=Setup(queue=tuple(Piece(shape, ()) for shape in shapes)))
    while game.end is None:
        for action in next_actions(game):
            game.press(action)
    assert game.end == "completed"
    return [action for _, action in game.inputs], game


def key_event(kind, key, tenths, **more):
    frame, subframe = divmod(tenths, 10)
    data = {"key": TETRIO_KEYS.get(key, key), "subframe": subframe / 10, **more}
    return {"frame": frame, "type": kind, "data": data}


def tetrio_file(seed=None, *, container="new"):
    """A 40 LINES of about 30 s, as decoded JSON."""
    seed = seed or 1 + secrets.randbelow(2**31 - 2)
    keys, game = _plan("40-lines", "".join(islice(tetrio_queue(seed, True), 200)))
    random, events, tenths = Random(seed), [], 0
    for key in keys:
        tenths += random.randint(25, 60)
        events += [key_event("keydown", key, tenths), key_event("keyup", key, tenths + 20)]
    events.pop()  # The game ends with the last key still down.
    frames = tenths // 10 + 1
    stats = {
        "lines": game.lines,
        "piecesplaced": game.pieces,
        "holds": Counter(keys)["hold"],
        "inputs": len(keys),
    }
    time = (frames + tenths % 10 / 10) * 1000 / 60
    options = {"seed": seed, "no_szo": True, "allow180": True, "handling": dict(HANDLING)}
    if container == "new":
        options |= {"version": 19, "objective_type": "lines", "objective_count": 40}
        results = {"stats": stats | {"finaltime": time}}
        replay = {"frames": frames, "events": events, "options": options, "results": results}
        return {"version": 1, "gamemode": "40l", "replay": replay}
    options |= {"version": 15, "g": 0.02, "objective": {"type": "lines", "count": 40}}
    board = [["t" if cell else None for cell in row] for row in reversed(game.board)]
    full = {"frame": 0, "type": "full", "data": {"options": options}}
    end = {"frame": frames - 1, "type": "end", "data": {"export": {"game": {"board": board}}}}
    data = {"frames": frames, "events": [full, *events, end]}
    return {"gametype": "40l", "endcontext": stats | {"finalTime": time}, "data": data}


def jstris_actions(records):
    """The `d` of a replay, from `(ms, code)` or `(ms, code, extra bits)`."""
    bits = "".join(f"{ms % 4094:012b}{code:04b}{''.join(more)}" for ms, code, *more in records)
    bits += "1" * 12
    bits += "0" * (-len(bits) % 32)
    return base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()


def jstris_records(seed):
    keys, _ = _plan("sprint", "".join(islice(jstris_sprint_queue(seed), 200)))
    random, ms = Random(seed), 0
    return [(ms := ms + random.randint(30, 120), JSTRIS_CODES[key]) for key in keys]


def jstris_file(seed=None, records=None, **settings):
    """A 40-line Sprint of about 30 s, as decoded JSON."""
    seed = seed or secrets.token_hex(4)
    records = records or jstris_records(seed)
    started = 1_700_000_000_000
    clock = {"gameStart": started, "gameEnd": started + records[-1][0] + 4}
    return {
        "c": {"v": 3.3, "softDropId": 4, "seed": seed, "m": 1, "r": 0, **clock, **settings},
        "d": jstris_actions(records),
    }


def packed(text):
    """ASCII text as LZ-string's URI-safe form."""
    codes, spelled, bits, numbers = {}, set(), [], count(3)
    size = 3  # Of the reader's dictionary, which sets the width of each code.

    def write(value, width):
        bits.append(f"{value:0{width}b}"[::-1])

    def write_word(word):
        nonlocal size
        is_first = not bits
        is_new = len(word) == 1 and word not in spelled
        write(0 if is_new else codes[word], size.bit_length())
        if is_new:
            write(ord(word), 8)
            spelled.add(word)
        size += is_new + (not is_first)

    word = ""
    for character in text:
        if character not in codes:
            codes[character] = next(numbers)
        if word + character in codes:
            word += character
        else:
            write_word(word)
            codes[word + character], word = next(numbers), character
    write_word(word)
    write(2, size.bit_length())
    digits = "".join(bits) + "0" * 5
    return "".join(ALPHABET[int(digits[at : at + 6], 2)] for at in range(0, len(digits) - 5, 6))
