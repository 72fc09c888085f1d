"""Tetradrop tests as pictures.

A picture is a stage's map with `@` for the character; a floor is added below it. `shows` takes two
side by side: before the steps and after. Where something ends between columns, the second is
drawn twice as wide, in half cells. What is switched off is not drawn.
"""

import pytest

from stackproof.engine.errors import IllegalStep
from stackproof.engine.stage_text import read_lines
from stackproof.engine.tetradrop import parse_stage, replay
from stackproof.engine.tetradrop.legend import read_legend
from stackproof.engine.tetradrop.things import Thing

SKY = 20  # rows between a picture and the Gate that it is given if it has none


def stage_of(picture, **legend):
    rows = [row.replace("@", "D") for row in picture.split()]
    width = len(rows[0])
    if not any("G" in row for row in rows):
        rows = ["G".ljust(width, "."), *["." * width] * SKY, *rows]
    return parse_stage(
        "\n".join(["map:", *rows, "#" * width, "legend:", _entries(legend)]).encode()
    )


def play(steps, picture, **legend):
    """The position, as clients get it, after steps written like "jump 2, shift R, fall * 3"."""
    return replay(stage_of(picture, **legend), actions(steps)).position


def actions(steps):
    expanded = []
    for step in filter(None, steps.split(", ")):
        action, _, times = step.partition(" * ")
        expanded += [action] * int(times or 1)
    return expanded


def shows(steps, pictures, **legend):
    before, after = pictures.split()[::2], pictures.split()[1::2]
    state = play(steps, " ".join(before), **legend)["state"]
    drawn = _draw(state, before, scale=len(after[0]) // len(before[0]), legend=legend)
    assert drawn == after, "\n".join(["the picture is", *drawn])


def forbids(steps, reason, picture, **legend):
    """Every step is legal but the last, which is not offered and is refused for this reason."""
    stage = stage_of(picture, **legend)
    *legal, last = actions(steps)
    assert last not in [step["action"] for step in replay(stage, legal).position["legal"]]
    with pytest.raises(IllegalStep) as refused:
        replay(stage, [*legal, last])
    assert refused.value.detail.startswith(f"step {len(legal) + 1} ")
    assert reason in refused.value.detail, refused.value.detail


def _entries(legend):
    return "\n".join(f"{symbol} = {meaning}" for symbol, meaning in legend.items())


def _draw(state, before, scale, legend):
    symbols = {
        (t.kind, t.arrow and t.arrow.name, t.circuit, t.loomed, t.magnetized): symbol
        for symbol, t in reversed(read_legend(read_lines(_entries(legend).encode())).items())
        if isinstance(t, Thing)
    }
    rows = [[c if c in "#G" else "." for c in row for _ in range(scale)] for row in before]

    def put(body, symbol):
        left = body["x"] * scale
        assert left == int(left), f"{body} is between columns"
        assert body["y"] <= len(rows), f"{body} is above the picture"
        rows[-body["y"]][int(left) : int(left) + scale] = symbol * scale

    for body in sorted(state["objects"], key=lambda body: body["kind"] != "barrier"):
        circuit = body.get("circuit") or body.get("fires", 0)
        looks = (body["kind"], body.get("arrow"), circuit, "loomed" in body)
        if not body.get("off"):
            put(body, "=" if "id" in body else symbols[*looks, "unmagnetized" not in body])
    put(state["character"], "@")
    return ["".join(row) for row in rows]
