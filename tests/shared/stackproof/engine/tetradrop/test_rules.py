"""Random play on random stages: what must hold of any legal step."""

import random
from itertools import combinations

import pytest

from stackproof.engine.errors import StageError
from stackproof.engine.tetradrop import legal_steps, parse_stage
from stackproof.engine.tetradrop.rules import why_not
from stackproof.engine.tetradrop.space import DOWN
from stackproof.engine.tetradrop.steps import parse_step
from stackproof.engine.tetradrop.things import Kind

WIDTH, HEIGHT = 7, 6
LEGEND = """
    p = pressure-button 1
    s = switch 2
    k = squashy-button 1
    a = platform on 1
    b = standard off 2
    c = bomb on 2
    d = barrier down on 1
    l = barrier left
    u = barrier up
    m = unmagnetized bubble
    n = loomed bouncer right
"""
CLUTTER = "###BBBBHSXoooOK***IU<>^vpabcdlumn"
EVERY_STEP = [
    parse_step(action)
    for action in (
        "fall",
        "detonate",
        *(f"{verb} {d}" for verb in ("walk", "shift", "wall", "climb", "fall") for d in "LR"),
        *(f"jump {n}" for n in range(5)),
        *(f"leap {d} {n}" for d in "LR" for n in range(6)),
        *(
            f"{verb} {d} {far}"
            for verb in ("push", "pull")
            for d in "LR"
            for far in ("half", "full")
        ),
        *(f"drop {x / 2}" for x in range(2 * WIDTH)),
        *(f"arm {x / 2} {d}" for x in range(2 * WIDTH) for d in "LR"),
        *(f"platform {id} {n}" for id in range(3) for n in range(4)),
    )
]


def random_stage(rng):
    while True:
        cells = [*"DGsk", *rng.choices(CLUTTER, k=10)]
        cells += "." * (WIDTH * HEIGHT - 3 - len(cells))
        rng.shuffle(cells)
        at = rng.randrange(HEIGHT) * WIDTH + rng.randrange(WIDTH - 2)
        cells[at:at] = "-=-"
        rows = ["".join(cells[start : start + WIDTH]) for start in range(0, len(cells), WIDTH)]
        try:
            return parse_stage("\n".join(["map:", *rows, "#" * WIDTH, "legend:", LEGEND]).encode())
        except StageError:  # its buttons never settle
            continue


@pytest.fixture(scope="module")
def visits():
    """(stage, state, legal steps) along 150 random games."""
    rng = random.Random(7)
    visits = []
    for _ in range(150):
        stage = random_stage(rng)
        state = stage.start
        for _ in range(30):
            visits.append((stage, state, legal := legal_steps(stage, state)))
            if not legal:
                break
            verb = rng.choice(sorted({step.verb for step in legal}))
            state = legal[rng.choice([step for step in legal if step.verb == verb])]
    return visits


def test_the_games_use_every_verb(visits):
    used = {step.verb for *_, legal in visits for step in legal}
    assert used == {step.verb for step in EVERY_STEP}


def test_every_step_is_either_listed_or_refused_by_a_numbered_rule(visits):
    for stage, state, legal in visits[::2]:
        assert set(legal) <= set(EVERY_STEP)
        for step in EVERY_STEP:
            if step in legal:
                assert legal_steps(stage, state, only=step) == {step: legal[step]}
            else:
                assert 1 <= why_not(stage, state, step).rule <= 50


def test_no_two_bodies_ever_overlap(visits):
    for stage, state, _ in visits:
        solids = [thing.spot for thing in state.world.present if thing.kind is not Kind.BARRIER]
        bodies = [(state.x, state.y), *solids, *stage.platforms]
        assert all(0 <= x <= 2 * (WIDTH - 1) for x, _ in bodies)
        assert not any(y == v and abs(x - u) < 2 for (x, y), (u, v) in combinations(bodies, 2))


def test_nothing_is_left_hanging_in_the_air(visits):
    for _, state, _ in visits:
        space = state.world.space.plus([(state.x, state.y)])
        assert all(
            space.stops(*thing.spot, DOWN) for thing in state.world.present if thing.is_loose
        )
        assert state.standing == space.stops(state.x, state.y, DOWN)


def test_a_step_reads_back_as_it_is_written():
    assert [parse_step(str(step)) for step in EVERY_STEP] == EVERY_STEP
