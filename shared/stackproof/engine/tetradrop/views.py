"""Stages, states and legal steps as JSON: all that a client needs to draw and to offer clicks."""

from typing import Any

from stackproof.engine.tetradrop.rules import legal_steps
from stackproof.engine.tetradrop.space import Spot, column
from stackproof.engine.tetradrop.stage import Sign, Stage
from stackproof.engine.tetradrop.state import State
from stackproof.engine.tetradrop.steps import Step
from stackproof.engine.tetradrop.things import BUTTONS, Fuse, Kind, Power, Thing

Json = dict[str, Any]


def describe(stage: Stage) -> Json:
    tracks = [
        {
            "id": track.serial,
            "width": len(track.deck(stage.start.world)),
            "positions": [_place(stop) for stop in track.stops],
        }
        for track in stage.tracks
    ]
    layout = {
        "width": stage.width,
        "height": stage.height,
        "door": _place(stage.door),
        "gate": _place(stage.gate),
        "platforms": [[column(x), y] for x, y in stage.platforms],
        "tracks": tracks,
        "signs": [_describe_sign(sign) for sign in stage.signs],
        "start": describe_state(stage, stage.start),
    }
    return {
        "id": stage.id,
        "name": stage.name,
        "par": stage.par,
        "hint": stage.hint,
        "layout": layout,
    }


def describe_state(stage: Stage, state: State) -> Json:
    world = state.world
    running = ("right" if state.run > 0 else "left") if state.is_running else None
    return {
        "character": {
            **_place((state.x, state.y)),
            "standing": state.standing,
            "running": running,
            "fallen": state.fallen,
        },
        "objects": [_describe_thing(thing) for thing in world.things],
        "circuits": sorted(world.inverted),
        "keys": sum(thing.kind is Kind.KEY for thing in world.things),
        "won": stage.is_won(state),
    }


def describe_legal(stage: Stage, state: State) -> list[Json]:
    return [
        {
            "action": str(step),
            "cost": step.cost,
            **_place((after.x, after.y)),
            "standing": after.standing,
            "wins": stage.is_won(after),
            **_describe_target(stage, state, step),
        }
        for step, after in legal_steps(stage, state).items()
    ]


def _describe_target(stage: Stage, state: State, step: Step) -> Json:
    """The square that a step acts on, for steps that the character's destination does not show."""
    world, x, y = state.world, state.x, state.y
    match step.verb:
        case "drop" | "arm":
            spots = [(step.target, y - 1)]
        case "push" | "pull":
            block = world.beside(x, y, step.way if step.verb == "push" else step.way.opposite)
            spots = [block.spot] if block else []
        case "detonate":
            spots = [bomb.spot for bomb in world.all(Kind.BOMB) if bomb.fuse is not Fuse.UNARMED]
        case "platform":
            spots = [t.stops[step.amount] for t in stage.tracks if t.serial == step.target]
        case _:
            spots = []
    return {"target": _place(spots[0])} if spots else {}


def _describe_thing(thing: Thing) -> Json:
    details = {
        "arrow": thing.arrow and thing.arrow.name,
        "fires" if thing.kind in BUTTONS else "circuit": thing.circuit,
        "off": thing.power is not Power.ON,
        "loomed": thing.loomed,
        "unmagnetized": not thing.magnetized,
        "pressed": thing.pressed,
        "armed": thing.fuse is not Fuse.UNARMED,
        "id": thing.kind is Kind.MOVING_PLATFORM and thing.serial,
    }
    return {"kind": thing.kind.value, **_place(thing.spot), **_set_fields(details)}


def _describe_sign(sign: Sign) -> Json:
    details = {"circuit": sign.circuit, "text": sign.text}
    return {"kind": sign.kind, **_place(sign.spot), **_set_fields(details)}


def _set_fields(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def _place(spot: Spot) -> Json:
    return {"x": column(spot[0]), "y": spot[1]}
