"""A tournament's matches and standings, for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from stackproof.catalog import MODES
from stackproof.cli.printing import duration, plain, print_table, say
from stackproof.cli.verdicts import figure

Json = Mapping[str, Any]


class Drawing(NamedTuple):
    lines: list[str]
    stem: int  # The line that leads on to the next match.


def print_standings(tournament: Json) -> None:
    is_qualifier = tournament["format"] == "qualifier"
    has_points = bool(tournament["tie_breaks"])
    if is_qualifier:
        figures = ["Best", "Attempts"]
    else:
        figures = ["Points"] * has_points + ["Won", "Lost"]
        figures += [name.replace("_", " ").capitalize() for name in tournament["tie_breaks"]]

    def row(standing: Json) -> list[object]:
        if is_qualifier:
            values = [_best(tournament["mode"], standing["best"]), standing["attempts_used"]]
        else:
            values = [standing["points"]] * has_points + [standing["wins"], standing["losses"]]
            values += [standing["tie_breaks"].get(name) for name in tournament["tie_breaks"]]
        notes = (
            standing["status"] != "active" and standing["status"],
            tournament["status"] == "registration" and standing["checked_in"] and "checked in",
            standing["flag"],
        )
        first = [standing["place"], _name(standing["player"]), standing["seed"]]
        return [*first, *values, ", ".join(filter(None, notes))]

    headings = ["Place", "Player", "Seed", *figures, ""]
    print_table(headings, map(row, tournament["standings"]), right=["Place", "Seed", *figures])


def print_matches(matches: Sequence[Json]) -> None:
    rows = (
        (
            match["number"],
            f"{match['bracket'].replace('_', ' ')} {match['round']}",
            " v ".join(map(_occupant, match["sides"])),
            state_of(match),
            match["deadline"] if match["status"] == "open" else None,
        )
        for match in matches
    )
    print_table(("Match", "Round", "Players", "State", "Deadline"), rows, right=("Match",))


def print_bracket(matches: Sequence[Json]) -> None:
    """Each bracket as a tree, its last match on the right."""
    for index, bracket in enumerate(("winners", "losers", "grand_final", "third_place")):
        own = {match["number"]: match for match in matches if match["bracket"] == bracket}
        if not own:
            continue
        if index:
            say()
        say(bracket.replace("_", " ").capitalize())
        # The reset takes both its players from the grand final, so it is not a branch of a tree.
        for last in own.values() if bracket == "grand_final" else [own[max(own)]]:
            for line in _draw(last, {} if bracket == "grand_final" else own).lines:
                say(line.rstrip())


def state_of(match: Json) -> str:
    """As in `ada 2-1`, `ada (no show)` or `open 1-1, overdue`."""
    wins = [side["wins"] for side in match["sides"]]
    if match["status"] == "finished":
        words = [match["winner"]["username"] if match["winner"] else "nobody"]
        if match["winner"] != match["sides"][0]["player"]:
            wins.reverse()
    else:
        words = [match["status"]]
    if any(wins):
        words.append(f"{wins[0]}-{wins[1]}")
    if match["decided_by"] not in (None, "games"):
        words.append(f"({match['decided_by'].replace('_', ' ')})")
    notes = ["run held" if match["flag"] == "held" else match["flag"]]
    notes += [
        f"{side['player']['username']} due by {side['show_up_by']}"
        for side in match["sides"]
        if side.get("show_up_by")
    ]
    return ", ".join([" ".join(words), *filter(None, notes)])


def _draw(match: Json, bracket: Mapping[int, Json]) -> Drawing:
    from rich.cells import cell_len

    top, bottom = (_branch(side, bracket) for side in match["sides"])
    width = max(cell_len(branch.lines[branch.stem]) for branch in (top, bottom)) + 2

    def joined(branch: Drawing, inner: range) -> Iterator[str]:
        for row, line in enumerate(branch.lines):
            gap = width - cell_len(line)
            if row == branch.stem:
                yield f"{line} {'-' * (gap - 1)}+"
            else:
                yield f"{line}{' ' * gap}|" if row in inner else line

    label = plain(f"{' ' * width}+- #{match['number']} {state_of(match)}")
    above = joined(top, range(top.stem, len(top.lines)))
    return Drawing([*above, label, *joined(bottom, range(bottom.stem))], len(top.lines))


def _branch(side: Json, bracket: Mapping[int, Json]) -> Drawing:
    if side["source"] and side["source"]["number"] in bracket:
        return _draw(bracket[side["source"]["number"]], bracket)
    return Drawing([plain(_occupant(side))], 0)


def _occupant(side: Json) -> str:
    if side["player"]:
        return f"[{side['seed']}] {_name(side['player'])}"
    return f"{side['source']['takes']} of #{side['source']['number']}"


def _name(player: Json) -> str:
    return f"{player['username']} (bot)" if player.get("bot") else str(player["username"])


def _best(mode: str, run: Json | None) -> str | None:
    if run is None:
        return None
    result = run["result"]
    if mode not in MODES or MODES[mode].ranked_by != "time":
        return figure(mode, result)
    if result["end"] == "completed":
        return duration(run["ranked_ms"])
    return f"tile {result['max_tile']}" if "max_tile" in result else f"{result['lines']} lines"
