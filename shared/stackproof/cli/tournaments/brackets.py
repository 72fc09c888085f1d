"""A tournament's matches and standings, for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from stackproof.catalog import MODES
from stackproof.cli.figures import figure
from stackproof.cli.printing import duration, plain, print_table, say
from stackproof.cli.tournaments.times import local

Json = Mapping[str, Any]

TREES: Final = ("winners", "losers", "grand_final", "third_place")


class Drawing(NamedTuple):
    lines: list[str]
    stem: int  # The line that leads on to the next match.


def say_state(tournament: Json) -> None:
    facts = [tournament["mode"], tournament["format"].replace("_", " "), tournament["status"]]
    facts.append(f"{tournament['entrant_count']} entered")
    if tournament["status"] == "registration" and tournament["starts_at"]:
        facts.append(f"starts {local(tournament['starts_at'])}")
    if tournament["closes_at"]:
        facts.append(f"closing time {local(tournament['closes_at'])}")
    if tournament["next"]:
        facts.append(f"the next is {tournament['next']}")
    say(f"{tournament['name']}: {', '.join(facts)}")
    if tournament["start_problem"]:
        say(f"It could not start: {tournament['start_problem']}.")


def print_standings(tournament: Json) -> None:
    is_played_alone = tournament["attempts"] is not None
    has_points = bool(tournament["tie_breaks"])
    has_groups = bool(tournament["groups"])
    if is_played_alone:
        figures = ["Best", "Attempts"]
    else:
        figures = ["Points"] * has_points + ["Won", "Lost"]
        figures += [name.replace("_", " ").capitalize() for name in tournament["tie_breaks"]]

    def row(standing: Json) -> list[object]:
        if is_played_alone:
            values = [_best(tournament["mode"], standing["best"]), standing["attempts_used"]]
        else:
            values = [standing["points"]] * has_points + [standing["wins"], standing["losses"]]
            values += [standing["tie_breaks"].get(name) for name in tournament["tie_breaks"]]
        notes = (
            standing["status"] != "active" and standing["status"],
            tournament["status"] == "registration" and standing["checked_in"] and "checked in",
            standing["left_out"] and "results left out",
            standing["flag"],
        )
        first = [standing["place"], name_of(standing["player"]), standing["seed"]]
        return [*[standing["group"]] * has_groups, *first, *values, ", ".join(filter(None, notes))]

    headings = [*["Group"] * has_groups, "Place", "Player", "Seed", *figures, ""]
    print_table(headings, map(row, tournament["standings"]), right=["Place", "Seed", *figures])


def print_matches(matches: Sequence[Json]) -> None:
    rows = (
        (
            match["number"],
            _round(match),
            " v ".join(map(_occupant, match["sides"])),
            state_of(match),
            local(match["deadline"]) if match["deadline"] and match["status"] == "open" else None,
        )
        for match in matches
    )
    print_table(("Match", "Round", "Players", "State", "Deadline"), rows, right=("Match",))


def print_draw(matches: Sequence[Json]) -> None:
    (print_bracket if matches[0]["bracket"] in TREES else print_matches)(matches)


def print_bracket(matches: Sequence[Json]) -> None:
    """Each bracket as a tree, its last match on the right."""
    for index, bracket in enumerate(TREES):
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
        words = [name_of(match["winner"]) if match["winner"] else "nobody"]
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
        f"{name_of(side['player'])} due by {local(side['show_up_by'])}"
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


def _round(match: Json) -> str:
    if match["group"]:
        return f"group {match['group']}, round {match['round']}"
    return f"{match['bracket'].replace('_', ' ')} {match['round']}"


def _occupant(side: Json) -> str:
    if side["player"]:
        return f"[{side['seed']}] {name_of(side['player'])}"
    if side["source"] is None:
        return f"[{side['seed']}]"
    return f"{side['source']['takes']} of #{side['source']['number']}"


def name_of(player: Json) -> str:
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
