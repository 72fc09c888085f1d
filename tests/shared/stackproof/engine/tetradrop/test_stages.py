"""The built-in stages."""

import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from stackproof.catalog import stage_ids
from stackproof.engine.search import Outcome
from stackproof.engine.tetradrop import (
    describe,
    legal_steps,
    load_stage,
    parse_stage,
    replay,
    solve,
    solver,
)
from stackproof.engine.tetradrop.state import conclude
from stackproof.engine.tetradrop.things import BUTTONS, Kind, Power
from stackproof.engine.tetradrop.world import World

MANUAL = Path(__file__).parents[5] / "docs" / "tetradrop.md"

# Records refer to these ids, so a stage's par and layout are for ever. Add a stage instead.
RELEASED = {
    "01-first-steps": "343d35f6a71b",
    "02-hang-on": "f828c4c6938f",
    "03-run-up": "0c981bc4a7b5",
    "04-chimney": "48d29aa6e57b",
    "05-glide": "da678040abf8",
    "06-the-drop": "ef2f5d914b6b",
    "07-keys": "7ed8917b9eb7",
    "08-step-stool": "0a6d7d55f0fe",
    "09-half-measures": "351d41e5bc37",
    "10-stepping-stones": "9a0fdb7d4817",
    "11-sonic-boom": "f700536b3dbc",
    "12-hard-landing": "8985d763542f",
    "13-three-of-a-kind": "dc10cba79eaf",
    "14-buttons": "928de38c1e7f",
    "15-on-and-off": "3b806037502c",
    "16-dead-weight": "6888bfe9dd9f",
    "17-springboards": "f742ae56e997",
    "18-special-delivery": "99f74699c52d",
    "19-demolition": "6f3aff94835d",
    "20-long-fuse": "41c9d9c68188",
    "21-supply-line": "386203a1c743",
    "22-recharge": "c0cbd88fd1e5",
    "23-ferry": "ab1d0900e4d4",
    "24-one-way": "7709af7b2ed6",
    "25-air-mail": "1e854976bc19",
    "26-two-birds": "076128746c94",
    "27-freight": "b0f2f502cb46",
    "28-dumbwaiter": "11a3bd8e4193",
    "29-two-errands": "b67cb007c7b8",
    "30-airlock": "f6aede466da5",
    "31-chain-reaction": "6b5ed91e6239",
    "32-last-post": "503e7768edf2",
}

MATTERS_IN = {
    Kind.STANDARD: "06-the-drop",
    Kind.SUPER_HARD: "12-hard-landing",
    Kind.SONIC: "11-sonic-boom",
    Kind.DARK: "20-long-fuse",
    Kind.DENSE: "19-demolition",
    Kind.BUBBLE: "13-three-of-a-kind",
    Kind.HEAVY_BUBBLE: "13-three-of-a-kind",
    Kind.KEY: "07-keys",
    Kind.KEY_BUTTON: "14-buttons",
    Kind.SQUASHY_BUTTON: "14-buttons",
    Kind.SWITCH: "15-on-and-off",
    Kind.PRESSURE_BUTTON: "16-dead-weight",
    Kind.BOMB: "20-long-fuse",
    Kind.BOUNCER: "17-springboards",
    Kind.PLATFORM: "14-buttons",
    Kind.MOVING_PLATFORM: "23-ferry",
    Kind.BARRIER: "24-one-way",
    Kind.IONIZER: "22-recharge",
    Kind.DISPENSER: "21-supply-line",
}

TAUGHT_IN = {"climb": "02", "wall": "04", "drop": "06", "push": "08", "pull": "08", "arm": "20"}


def fingerprint(stage):
    content = json.dumps([stage.par, describe(stage)["layout"]], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:12]


def changes_par(stage, things):
    """Whether the stage, with these things instead of its own, has another par or no solution."""
    world = World(stage.start.world.terrain, things)
    assert world != stage.start.world
    tracks = tuple(track for track in stage.tracks if track.deck(world))
    solution = solve(
        replace(stage, tracks=tracks, start=conclude(world, *stage.door)), limit=50_000
    )
    assert solution.outcome is not Outcome.LIMIT_REACHED
    return solution.outcome is Outcome.NONE or solution.cost != stage.par


def test_a_released_stage_never_changes():
    assert {id: fingerprint(load_stage(id)) for id in stage_ids("tetradrop")} == RELEASED


@pytest.mark.parametrize("stage_id", stage_ids("tetradrop"))
def test_par_is_the_best_result_and_the_referee_agrees(stage_id):
    stage = load_stage(stage_id)
    solution = solve(stage)
    result = replay(stage, [step for _, step in solution.inputs]).result
    assert (result.end, result.moves, solution.cost) == ("completed", stage.par, stage.par)


@pytest.mark.parametrize("stage_id", [*stage_ids("tetradrop")[:7], "19-demolition"])
def test_par_needs_no_step_that_a_later_stage_teaches(stage_id, monkeypatch):
    def taught_steps(stage, state):
        legal = legal_steps(stage, state)
        return {step: legal[step] for step in legal if TAUGHT_IN.get(step.verb, "") < stage_id}

    monkeypatch.setattr(solver, "legal_steps", taught_steps)
    assert solve(load_stage(stage_id)).cost == load_stage(stage_id).par


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_of_object_matters_in_some_stage(kind):
    stage = load_stage(MATTERS_IN[kind])
    assert changes_par(stage, [thing for thing in stage.start.world.things if thing.kind != kind])


@pytest.mark.parametrize(
    ("stage_id", "without"),
    [
        ("17-springboards", {"loomed": False}),
        ("22-recharge", {"magnetized": True}),
        ("15-on-and-off", {"circuit": 0, "power": Power.ON}),
    ],
    ids=["Looms", "unmagnetized", "wiring"],
)
def test_so_does_everything_that_an_object_can_be_given(stage_id, without):
    stage = load_stage(stage_id)
    things = [t if t.kind in BUTTONS else t._replace(**without) for t in stage.start.world.things]
    assert changes_par(stage, things)


def test_and_so_do_plain_platforms():
    stage = load_stage("04-chimney")
    bare = stage.start.world.terrain.minus(spot for spot in stage.platforms if spot[1] > 0)
    start = conclude(World(bare, []), *stage.door)
    assert solve(replace(stage, start=start)).outcome is Outcome.NONE


def test_an_object_that_does_not_matter_is_found_out():
    assert not changes_par(parse_stage(b"par: 1\nmap:\nMD.G\n####"), [])


def test_the_manual_is_right_about_its_example():
    manual = MANUAL.with_name("tetradrop-stages.md").read_text()
    stage = parse_stage(re.search(r"```\n(//.*?)```", manual, re.DOTALL)[1].encode())
    state, legal = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.DOTALL))
    position = replay(stage, []).position
    assert solve(stage).cost == stage.par
    assert state == position["state"]
    assert all(step in position["legal"] for step in legal)


def test_the_manual_has_every_rule_that_an_error_can_cite():
    assert re.findall(r"^\| T(\d+) \|", MANUAL.read_text(), re.M) == [*map(str, range(1, 51))]
