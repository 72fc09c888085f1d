"""How often fair play flags people whom it has not seen, and scripts; and what it costs.

Each player is left out in turn. Figures derived from the others judge that player's games, and
scripts that press the same keys or our bot's.
"""

import json
import timeit
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path
from random import Random

import click

from benchmarks.harness import report
from stackproof import bots, engine
from stackproof.fairplay import examine, presses_of
from stackproof.fairplay.people import FIGURES_FILE, derive
from stackproof.runs import parse_run
from tests.support import key_timing
from tests.support.key_timing import CLEVERER_SCRIPTS, CONDITIONS, FRAME, SCRIPTS, UNSEEN_SCRIPTS
from tests.support.other_peoples import FOLDER

CREDIT = (
    "Derived from TETR.IO replays in yachi/tetrio-replay-report (MIT, (c) 2026 yachi), "
    "Wingo206/DITeTriO (MIT, (c) 2024 Wingo206) and zbrachinara/viewtris (MIT, (c) 2022 Eric Yu). "
    "docs/fair-play.md gives the method."
)
BOT_GAMES = 10
# The options of `invented_keys`. A held key reaches the wall, so two taps reach any column.
INVENTED = {
    "100 pieces, tapped": {"pieces": 100},
    "100 pieces, held keys": {"pieces": 100, "longest_move": 2, "shuffled": True},
    "40 pieces, held keys": {"pieces": 40, "longest_move": 2},
}


def validate(players, dice):
    """Counts of games, flagged games and strongly flagged ones, by row and column."""
    counts = defaultdict(Counter)
    sprints = [bot_presses(dice) for _ in range(BOT_GAMES)]
    for player, games in players.items():
        people = derive({name: own for name, own in players.items() if name != player})
        for row, column, presses in trials(games, sprints, dice):
            found = examine(presses, people)
            counts[row, column].update(games=1, flagged=bool(found.flags), strong=found.strong)
    return counts


def trials(games, sprints, dice):
    for name, condition in CONDITIONS.items():
        for game in games:
            yield name, "people", condition(game, dice)
    for name, script in (SCRIPTS | CLEVERER_SCRIPTS).items():
        for game in games:
            yield name, "people's keys", (presses := script(game, dice))
            yield name, "in frames", key_timing.rounded(presses, FRAME)
        for sprint in () if name.startswith("real") else sprints:
            yield name, "bot's keys", script(sprint, dice)
    for name, script in UNSEEN_SCRIPTS.items():
        for game in games:
            yield name, "people's keys", script(game, dice)
        for column, options in INVENTED.items():
            for _ in sprints:
                yield name, column, script(key_timing.invented_keys(dice, **options), dice)


def bot_presses(dice):
    return presses_of(bots.play("sprint", f"{dice.getrandbits(128):032x}", jitter=0.4)["inputs"])


def print_table(counts, title, rows, columns):
    print(f"\n{title:<36}" + "".join(f"{column:>24}" for column in columns))
    for row in rows:
        print(f"{row:<36}" + "".join(f"{cell(counts[row, column]):>24}" for column in columns))


def cell(count):
    if not count:
        return "-"
    return f"{count['flagged']}/{count['games']} ({count['strong']} strong)"


def print_cost(dice):
    run = parse_run(bots.play("sprint", f"{dice.getrandbits(128):032x}", jitter=0.4))
    for name, work in (
        ("Re-simulating a Sprint", lambda: engine.replay(run)),
        ("Examining it", lambda: examine(presses_of(run.inputs))),
    ):
        print(f"{name}: {min(timeit.repeat(work, number=5, repeat=40)) / 5 * 1e6:.0f} µs")


@click.command(help=__doc__)
@click.option(
    "--games",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=FOLDER / "human_keys.jsonl",
    help="People's games, as JSON Lines of {player, presses}.",
)
@click.option("--write", is_flag=True, help="First derive the shipped figures from all players.")
def main(games, write):
    players, dice = key_timing.games_by_player(games), Random(1)
    if write:
        figures = {"credit": CREDIT, **asdict(derive(players))}
        FIGURES_FILE.write_text(json.dumps(figures, indent=2) + "\n")
    counts = validate(players, dice)
    columns = ("people's keys", "in frames", "bot's keys")
    print_table(counts, "People, flagged", CONDITIONS, ["people"])
    print_table(counts, "Scripts, flagged", SCRIPTS, columns)
    unseen_columns = ("people's keys", *INVENTED)
    print_table(counts, "Unseen scripts, flagged", UNSEEN_SCRIPTS, unseen_columns)
    print_table(counts, "Cleverer scripts, flagged", CLEVERER_SCRIPTS, columns)
    print()
    for names, shown in ((SCRIPTS, columns), (UNSEEN_SCRIPTS, unseen_columns)):
        for column in shown:
            total = sum((counts[name, column] for name in names), Counter())
            print(f"{len(names)} scripts, {column}: {cell(total)}")
    people = counts["as recorded", "people"]
    report("People flagged", 100 * people["flagged"] / people["games"], at_most=1, unit="%")
    scripts = [counts[name, column] for name in SCRIPTS for column in columns]
    for name, count in (
        ("Scripts missed", sum(scripts, Counter())),
        ("Missed of the worst variant", min(scripts, key=lambda c: c["flagged"] / c["games"])),
    ):
        report(name, 100 - 100 * count["flagged"] / count["games"], at_most=10, unit="%")
    print_cost(dice)


if __name__ == "__main__":
    main()
