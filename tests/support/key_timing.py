"""Games with a script's timing, and people's games as other hands and devices would give them.

Each takes presses and a `Random`, and returns the same keys with other stamps.
"""

import json
from functools import partial
from itertools import accumulate, pairwise

FRAME = 1000 / 60


def games_by_player(path):
    players = {}
    for game in map(json.loads, path.read_text().splitlines()):
        players.setdefault(game["player"], []).append(game["presses"])
    return players


def stamped(presses, gaps):
    stamps = accumulate(gaps)
    return [[round(stamp), key] for stamp, (_, key) in zip(stamps, presses, strict=True)]


def rounded(presses, tick):
    return [[round(stamp // tick * tick), key] for stamp, key in presses]


def steps(presses):
    """Each press as (the key before, its key, the gap between them)."""
    return [(a, b, u - t) for (t, a), (u, b) in pairwise([(presses[0][0], "hard"), *presses])]


def routes(presses):
    found = [[]]
    for _, key in presses:
        found[-1].append(key)
        if key == "hard":
            found.append([])
    return [route for route in found if route]


# Each draws a number whose mean is about 1.
DRAWS = {
    "fixed": lambda dice, spread: 1,
    "uniform": lambda dice, spread: dice.uniform(1 - 1.2 * spread, 1 + 1.2 * spread),
    "normal": lambda dice, spread: max(0.05, dice.gauss(1, spread)),
    "log-normal": lambda dice, spread: dice.lognormvariate(-(spread**2) / 2, spread),
}


def scripted(presses, dice, *, draw, per_piece=False, pause=False):
    """A script at 1 to 3 pieces a second, which draws each gap or divides each piece's time."""
    piece_ms, spread = 1000 / dice.uniform(1, 3), dice.uniform(0.1, 0.8)
    pieces, gaps = routes(presses), []
    thinking = dice.uniform(0.2, 0.6) if pause or draw == "one stamp" else 0
    for route in pieces:
        if draw == "one stamp":
            gaps += [piece_ms * DRAWS["log-normal"](dice, spread)] + [0] * (len(route) - 1)
            continue
        own = [DRAWS[draw](dice, spread) for _ in route]
        scale = len(pieces) / len(presses)
        if per_piece:
            scale = DRAWS["log-normal"](dice, spread / 2) / sum(own)
        own = [gap * scale * piece_ms * (1 - thinking) for gap in own]
        own[0] += thinking * piece_ms * DRAWS["log-normal"](dice, 0.5)
        gaps += own
    return stamped(presses, gaps)


SCRIPTS = {"one stamp": partial(scripted, draw="one stamp")} | {
    f"{draw}, per {unit}{', pause' * pause}": partial(
        scripted, draw=draw, per_piece=unit == "piece", pause=pause
    )
    for draw in DRAWS
    for unit in ("key", "piece")
    for pause in (False, True)
}


def regapped(change):
    """From a function of the dice, the key before, the key and the gap, which gives a new gap."""
    return lambda presses, dice: stamped(presses, [change(dice, *step) for step in steps(presses)])


def resampled(group):
    """A script that deals out the game's real gaps again, within each group of key pairs."""

    def script(presses, dice):
        pools = {}
        for a, b, gap in steps(presses):
            pools.setdefault(group(a, b), []).append(gap)
        return stamped(presses, [dice.choice(pools[group(a, b)]) for a, b, _ in steps(presses)])

    return script


def mean_for_each_key(presses, dice):
    means = {key: dice.uniform(80, 250) for key in sorted({key for _, key in presses})}
    return stamped(presses, [means[key] * DRAWS["normal"](dice, 0.3) for _, key in presses])


CLEVERER_SCRIPTS = {
    "moves on one stamp, then a wait": regapped(
        lambda dice, a, b, gap: dice.uniform(100, 400) * ("hard" in (a, b))
    ),
    "a mean for each key": mean_for_each_key,
    "a pause before each drop": regapped(
        lambda dice, a, b, gap: dice.uniform(50, 150) * (2 if b == "hard" else 1)
    ),
    "slow, 400 to 700 ms a key": regapped(lambda dice, a, b, gap: dice.uniform(400, 700)),
    "real gaps, in any order": resampled(lambda a, b: None),
    "real gaps, by pair of keys": resampled(lambda a, b: (a, b)),
}


def drawn(gap, think):
    """A script that draws every gap alike, or that also thinks before each piece."""
    return regapped(
        lambda dice, a, *_: dice.uniform(150, 600) if think and a == "hard" else gap(dice)
    )


# No limit was chosen or changed with these in view.
UNSEEN_SCRIPTS = {
    f"{name}{', thinks' * think}": drawn(gap, think)
    for name, gap in {
        "50 ms": lambda dice: 50,
        "100 ms": lambda dice: 100,
        "uniform, 0 to 40": lambda dice: dice.uniform(0, 40),
        "uniform, 90 to 110": lambda dice: dice.uniform(90, 110),
        "uniform, 30 to 200": lambda dice: dice.uniform(30, 200),
        "normal, 60 ± 60": lambda dice: max(0, dice.gauss(60, 60)),
        "normal, 120 ± 40": lambda dice: max(1, dice.gauss(120, 40)),
        "log-normal, 120, narrow": lambda dice: dice.lognormvariate(4.8, 0.5),
        "log-normal, 100, wide": lambda dice: dice.lognormvariate(4.6, 1),
    }.items()
    for think in (False, True)
}


def one_finger(dice, a, b, gap):
    """The finger travels between buttons, so no two keys overlap."""
    return gap + (a != b) * dice.uniform(100, 200)


def with_repeats(presses, dice):
    """A client that wrongly logs auto-repeat as presses, here up to three in a move's gap."""
    das, arr = dice.randint(80, 130), dice.choice([0, 0, 10, 17, 33])
    repeats = [
        [t + das + arr * n, a]
        for (t, a), (u, _) in pairwise(presses)
        for n in range(3)
        if a in ("left", "right") and u - t > 160 and t + das + arr * n < u
    ]
    return sorted([*presses, *repeats], key=lambda press: press[0])


def with_habit(pairs, change):
    """A player who is unlike those recorded, in their gaps between these pairs of keys."""
    return regapped(lambda dice, a, b, gap: change(gap) if pairs(a, b) else gap)


def is_drop(a, b):
    return a != "hard" and b == "hard"


def is_switch(a, b):
    return a != b and "hard" not in (a, b)


def hesitant(dice, a, b, gap):
    return 2 * gap + (dice.random() < 0.2) * dice.expovariate(1 / 600)


# These are models. Nobody was recorded on such a device.
CONDITIONS = {
    "as recorded": lambda presses, dice: presses,
    "16 ms clock, or a gamepad": lambda presses, dice: rounded(presses, FRAME),
    "gamepad at 30 frames a second": lambda presses, dice: rounded(presses, 2 * FRAME),
    "100 ms clock": lambda presses, dice: rounded(presses, 100),
    "twice as fast, 100 ms clock": lambda presses, dice: rounded(
        [[stamp / 2, key] for stamp, key in presses], 100
    ),
    "three times as slow": regapped(lambda dice, a, b, gap: 3 * gap),
    "slow and hesitant": regapped(hesitant),
    "touch, keys 80 ms apart or more": regapped(
        lambda dice, a, b, gap: max(gap, dice.uniform(80, 120))
    ),
    "touch, one finger": regapped(one_finger),
    "drops in a quarter of the time": with_habit(is_drop, lambda gap: gap / 4),
    "switches keys half as fast": with_habit(is_switch, lambda gap: 2 * gap),
    "switches keys 100 ms later": with_habit(is_switch, lambda gap: gap + 100),
    "a fifth of pieces left to gravity": lambda presses, dice: [
        press for press in presses if press[1] != "hard" or dice.random() > 0.2
    ],
    "auto-repeat logged as presses": with_repeats,
    "first 130 presses only": lambda presses, dice: presses[:130],
}


def like_a_person(presses, dice):
    """A model, for tests that must run without people's games: it has their usual gaps."""

    def gap(a, b):
        if "hard" in (a, b):
            return dice.lognormvariate(4.9 if a == "hard" else 5.2, 0.5)
        return dice.lognormvariate(4.9, 0.15) if a == b else dice.lognormvariate(4.1, 0.8)

    return stamped(presses, [gap(a, b) for a, b, _ in steps(presses)])


def invented_keys(dice, pieces, *, longest_move=5, shuffled=False):
    """Presses for pieces that are turned and then tapped to some column, all stamped 0."""
    keys = []
    for _ in range(pieces):
        route = dice.choice([[], ["cw"], ["ccw"], ["cw", "cw"]])
        route += [dice.choice(["left", "right"])] * dice.randint(0, longest_move)
        keys += [*(dice.sample(route, len(route)) if shuffled else route), "hard"]
    return [[0, key] for key in keys]


def on_one_stamp(run):
    """The same game, with each piece's keys on the stamp of its hard drop."""
    inputs, due = [], None
    for stamp, action in reversed(run["inputs"]):
        due = stamp if action in ("hard", "quit") or due is None else due
        inputs.append([due, action])
    return run | {"inputs": inputs[::-1]}
