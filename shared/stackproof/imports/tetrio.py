"""Reads a TETR.IO `.ttr` file, in the container of 2022 to 2024 or in the later one."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from stackproof.catalog.imported import (
    TETRIO,
    TETRIO_OPTIONS,
    TICKS_PER_FRAME,
    ms_to_ticks,
    ticks_to_ms,
)
from stackproof.imports.refusals import object_at, optional, required, unsupported
from stackproof.runs import MAX_STAMP, Run, RunError, parse_run
from stackproof.runs.errors import invalid, quote, whole_number
from stackproof.runs.sources import TETRIO_ENGINES, number

MODE: Final = "tetrio-40l"
CONTAINER_VERSION: Final = 1

OTHER_MODES: Final = {
    "blitz": "Blitz",
    "custom": "custom game",
    "zen": "Zen",
    "zenith": "Quick Play",
    "zenithex": "Expert Quick Play",
    "league": "Tetra League",
}
KEYS: Final = {
    "moveLeft": "left",
    "moveRight": "right",
    "softDrop": "soft",
    "hardDrop": "hard",
    "rotateCW": "cw",
    "rotateCCW": "ccw",
    "rotate180": "flip",
    "hold": "hold",
}
STATED: Final = {
    "lines": "lines",
    "piecesplaced": "pieces",
    "holds": "holds",
    "inputs": "keys",
    "finalTime": "time_ms",
    "finaltime": "time_ms",
}
HANDLING: Final = ("das", "arr", "dcd", "sdf", "cancel", "safelock", "may20g", "irs", "ihs")


class Game(NamedTuple):
    """What both containers hold, in their different places."""

    frames: object
    events: list[Any]
    options: dict[str, Any]
    results: object
    board: object


class KeyEvent(NamedTuple):
    stamp: int
    action: str
    subframe: float


def read(document: dict[str, Any]) -> Run:
    _check_kind(document)
    return as_run(open_container(document))


def open_container(document: dict[str, Any]) -> Game:
    return _new_container(document) if "replay" in document else _old_container(document)


def as_run(game: Game) -> Run:
    options = game.options
    engine = whole_number(required(options, "version", "options"), "options.version")
    if engine not in TETRIO_ENGINES:
        known = f"{TETRIO_ENGINES[0]} to {TETRIO_ENGINES[-1]}"
        raise unsupported(f"a TETR.IO replay of engine version {engine}, and not of {known}")
    handling = object_at(options, "handling", "options")
    keys = list(_key_events(game.events))
    source = {
        "engine": engine,
        "frames": game.frames,
        "no_szo": bool(options.get("no_szo")),
        "handling": {name: handling.get(name) for name in HANDLING},
        "changed": _changed(options),
        "stated": _stated(game),
        "subframes": [
            [index, key.subframe]
            for index, key in enumerate(keys)
            if key.subframe != ms_to_ticks(key.stamp) % TICKS_PER_FRAME / TICKS_PER_FRAME
        ],
    }
    seed = str(whole_number(required(options, "seed", "options"), "options.seed"))
    inputs = [(key.stamp, key.action) for key in keys]
    return parse_run({"mode": MODE, "rules": 1, "seed": seed, "inputs": inputs, "source": source})


def _check_kind(document: dict[str, Any]) -> None:
    if optional(document, "replay.rounds") is not None or isinstance(document.get("data"), list):
        raise unsupported("a TETR.IO multiplayer replay (.ttrm)")
    is_new = "replay" in document
    if is_new and (version := required(document, "version")) != CONTAINER_VERSION:
        found = f"a TETR.IO replay of file version {quote(version)}, and not {CONTAINER_VERSION}"
        raise unsupported(found)
    mode = document.get("gamemode" if is_new else "gametype")
    if isinstance(mode, str) and mode in OTHER_MODES:
        raise unsupported(f"a TETR.IO {OTHER_MODES[mode]} replay")
    if mode != "40l":
        raise unsupported(f"a TETR.IO replay whose mode is {quote(mode)}")


def _new_container(document: dict[str, Any]) -> Game:
    replay = object_at(document, "replay")
    return Game(
        frames=required(replay, "frames", "replay"),
        events=_events(replay, "replay"),
        options=object_at(replay, "options", "replay"),
        results=optional(replay, "results.stats"),
        board=None,
    )


def _old_container(document: dict[str, Any]) -> Game:
    data = object_at(document, "data")
    events = _events(data, "data")
    first_of_type = {str(event.get("type")): event for event in reversed(events)}
    if "full" not in first_of_type:
        raise invalid("data.events", 'has no "full" event, which holds the options')
    options = object_at(first_of_type["full"], "data.options", 'the "full" event')
    goal = {
        f"objective_{name}": value
        for name in ("type", "count")
        if (value := optional(options, f"objective.{name}")) is not None
    }
    return Game(
        frames=required(data, "frames", "data"),
        events=events,
        options=options | goal,
        results=document.get("endcontext"),
        board=optional(first_of_type.get("end"), "data.export.game.board"),
    )


def _events(parent: dict[str, Any], place: str) -> list[Any]:
    events = required(parent, "events", place)
    if not isinstance(events, list):
        raise invalid(f"{place}.events", f"expected a list, got {quote(events)}")
    if len(events) > (most := TETRIO.max_inputs):
        raise RunError("too_large", f"{len(events):,} events; the most allowed is {most:,}")
    for index, event in enumerate(events):
        if not isinstance(event, dict):
            raise invalid(f"events[{index}]", f"expected an object, got {quote(event)}")
    return events


def _key_events(events: list[Any]) -> Iterator[KeyEvent]:
    latest = 0
    for index, event in enumerate(events):
        if event.get("type") not in ("keydown", "keyup"):
            continue
        place = f"events[{index}]"
        data = object_at(event, "data", place)
        frame = whole_number(required(event, "frame", place), f"{place}.frame")
        if frame < latest // TICKS_PER_FRAME:
            raise invalid(place, f"frame {frame} comes after frame {latest // TICKS_PER_FRAME}")
        # Within a frame, an event with an earlier subframe takes effect at once.
        subframe = data.get("subframe", 0)
        latest = max(latest, frame * TICKS_PER_FRAME + _tenths(subframe, place))
        if (stamp := ticks_to_ms(latest)) > MAX_STAMP:
            raise invalid(place, f"the game lasts longer than the limit of {MAX_STAMP:,} ms")
        key = KEYS.get(str(required(data, "key", f"{place}.data")), "other")
        if event["type"] == "keyup":
            yield KeyEvent(stamp, f"{key}_up", subframe)
        elif data.get("hoisted") and key in ("left", "right"):
            yield KeyEvent(stamp, f"{key}_charged", subframe)
        else:
            yield KeyEvent(stamp, f"{key}_down", subframe)


def _tenths(value: object, place: str) -> int:
    tenths = number(value, f"{place}.data.subframe") * TICKS_PER_FRAME
    if not 0 <= tenths < TICKS_PER_FRAME - 0.5 or abs(tenths - round(tenths)) > 1e-6:
        raise invalid(f"{place}.data.subframe", f"expected 0 to 0.9 in tenths, got {quote(value)}")
    return round(tenths)


def _changed(options: dict[str, Any]) -> dict[str, str]:
    """Each option that differs from 40 LINES, as text for the verdict. Defaults are left out."""
    return {
        name: quote(options[name])
        for name, option in TETRIO_OPTIONS.items()
        if options.get(name) is not None and options[name] not in option.standard
    }


def _stated(game: Game) -> dict[str, object]:
    stated = {
        ours: value
        for theirs, ours in STATED.items()
        if (value := optional(game.results, theirs)) is not None
    }
    return stated if game.board is None else stated | {"board": row_masks(game.board)}


def row_masks(board: object) -> list[int]:
    """A board's rows from the floor to the highest filled one. Bit x is the cell in column x."""
    if not isinstance(board, list) or not all(isinstance(row, list) for row in board):
        raise invalid("board", f"expected a list of rows, got {quote(board)}")
    masks = [sum(1 << x for x, cell in enumerate(row[:10]) if cell) for row in reversed(board)]
    while masks and not masks[-1]:
        masks.pop()
    return masks
