"""A Tetradrop position, from the same JSON that a browser draws. A cell is two columns wide."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import Any, Final

from click import style

from stackproof.engine import Playback, describe_stage
from stackproof.pictures.layout import Animation, Picture
from stackproof.pictures.summary import title
from stackproof.runs import Run

Json = dict[str, Any]

CHARACTER: Final = "@@"
SYMBOLS: Final = {
    "standard": ("[]", "yellow"),
    "super_hard": ("{}", "bright_blue"),
    "sonic": ("%%", "cyan"),
    "dark": ("XX", "magenta"),
    "dense": ("MM", "magenta"),
    "bubble": ("()", "cyan"),
    "heavy_bubble": ("(=", "blue"),
    "key": ("o-", "bright_yellow"),
    "key_button": ("kb", "red"),
    "squashy_button": ("sb", "red"),
    "switch": ("sw", "red"),
    "pressure_button": ("pb", "red"),
    "bomb": ("*'", "bright_red"),
    "bouncer": ("b", "green"),
    "platform": ("##", "bright_white"),
    "moving_platform": ("==", "green"),
    "barrier": ("|", "bright_white"),
    "ionizer": ("~~", "bright_cyan"),
    "dispenser": ("\\/", "bright_red"),
}
ARROWS: Final = {"left": "<", "right": ">", "up": "^", "down": "v"}

# A log's stamps may all be 0, or minutes apart while the player thinks.
SHORTEST_STEP_MS: Final = 300
LONGEST_STEP_MS: Final = 1_500


def animate(run: Run, playback: Playback) -> Animation:
    layout = _layout(run)
    log = [(0, "start"), *run.inputs]
    gaps = (later - earlier for (earlier, _), (later, _) in pairwise(log))
    times = list(accumulate(min(max(gap, SHORTEST_STEP_MS), LONGEST_STEP_MS) for gap in gaps))

    def frame_at(ms: int) -> Picture:
        step = bisect_right(times, ms)
        caption = f"{title(run)}, step {step} of {len(times)}: {log[step][1]}"
        return [caption, *draw_position(layout, playback.position["states"][step])]

    return Animation(times[-1] if times else 0, frame_at)


def final_board(run: Run, playback: Playback) -> Picture:
    return draw_position(_layout(run), playback.position["state"])


def _layout(run: Run) -> Json:
    assert run.stage is not None
    layout: Json = describe_stage(run.mode, run.stage)["layout"]
    return layout


def draw_position(layout: Json, state: Json) -> Picture:
    """The stage with a key to its symbols. Whatever is above the top is drawn on the top row."""
    grid = [[" "] * (2 * layout["width"]) for _ in range(layout["height"])]

    def put(place: Json, symbol: str, colour: str | None = None, dim: bool = False) -> None:
        row = grid[min(place["y"], len(grid) - 1)]
        for column, letter in enumerate(symbol, round(2 * place["x"])):
            if 0 <= column < len(row):
                row[column] = style(letter, fg=colour, dim=dim)

    for x, y in layout["platforms"]:
        put({"x": x, "y": y}, "##")
    put(layout["door"], "DD", dim=True)
    put(layout["gate"], "GG", "bright_green")
    for thing in sorted(state["objects"], key=lambda thing: "off" not in thing):
        put(thing, _symbol(thing), SYMBOLS[thing["kind"]][1], dim="off" in thing)
    put(state["character"], CHARACTER, "bright_white")
    edge = "+" + "-" * len(grid[0]) + "+"
    return [edge, *("|" + "".join(row) + "|" for row in reversed(grid)), edge, _key(layout)]


def _symbol(thing: Json) -> str:
    if "off" in thing:
        return ".."
    return (SYMBOLS[thing["kind"]][0] + ARROWS.get(thing.get("arrow", ""), "")).ljust(2)


def _key(layout: Json) -> str:
    kinds = {thing["kind"] for thing in layout["start"]["objects"]} - {"platform"}
    names = [f"{SYMBOLS[kind][0]} {kind.replace('_', ' ')}" for kind in SYMBOLS if kind in kinds]
    return ", ".join([f"{CHARACTER} player", "DD door", "GG gate", *names])
