"""What a preview says of a run, a player, a board, a tournament, a match or a challenge."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Final
from urllib.parse import quote, urlencode

from stackproof.catalog import MODES

# The JSON at a path under /api/v1, as anyone may read it. Raises `LookupError` if there is none.
ReadApi = Callable[[str], Any]
Query = Mapping[str, str]

MOST_ROWS: Final = 4
BOARD_FILTERS: Final = ("stage", "period", "date", "timing", "division", "country", "rules")


@dataclass(frozen=True)
class Preview:
    kind: str
    title: str
    rows: tuple[tuple[str, str], ...]  # Each has a label and a figure.
    # What the picture says in place of `kind` and `title`, if its font lacks their letters.
    plain_kind: str = ""
    plain_title: str = ""

    @property
    def description(self) -> str:
        return " · ".join([self.kind, *(" ".join(row).strip() for row in self.rows)])


def run(read: ReadApi, _query: Query, run: str) -> Preview:
    record = read(f"/runs/{_segment(run)}")
    status = "unfinished" if record["unfinished"] else record["status"]
    title = f"{record['player']['username']}: {_mode_name(record['mode'], record['stage'])}"
    result = record["result"] or {}
    if status == "verified":
        title += f", {_figure(record['mode'], record)}"
    rows = [
        (name.capitalize(), f"{result[name]:,}")
        for name in ("score", "lines", "pieces", "moves", "steps")
        if name in result
    ]
    kind = "Imported run" if MODES[record["mode"]].imported else "Run"
    facts = [kind, status, *([record["timing"]] if status == "verified" else [])]
    return Preview(", ".join(filter(None, facts)), title, tuple(rows[:MOST_ROWS]))


def player(read: ReadApi, _query: Query, name: str) -> Preview:
    username = read(f"/players/{_segment(name)}")["username"]
    bests = read(f"/players/{_segment(username)}/bests?limit=200")["entries"]
    boards: dict[str, tuple[str, str]] = {}
    for best in sorted(bests, key=lambda best: (best["board"] != "live", best["rank"])):
        board = _mode_name(best["mode"], best["stage"])
        boards.setdefault(board, (f"{board} (#{best['rank']:,})", _figure(best["mode"], best)))
    return Preview("Player", username, tuple(boards.values())[:MOST_ROWS])


def board(read: ReadApi, query: Query, mode: str = "sprint") -> Preview:
    filters = {name: query[name] for name in BOARD_FILTERS if name in query}
    page = read(f"/leaderboards/{_segment(mode)}?{urlencode(filters | {'limit': MOST_ROWS})}")
    rows = tuple(
        (f"{entry['rank']}. {entry['player']['username']}", _figure(mode.lower(), entry))
        for entry in page["entries"]
    )
    narrowed = [
        filters[name] for name in ("period", "date", "division", "country") if name in filters
    ]
    kind = ", ".join(["Leaderboard", *narrowed, _count(page["total"], "player")])
    return Preview(kind, _mode_name(mode.lower(), filters.get("stage")), rows)


def tournament(read: ReadApi, _query: Query, tournament: str) -> Preview:
    cup = read(f"/tournaments/{_segment(tournament)}")
    rows = tuple(
        (f"{row['place']}. " * bool(row["place"]) + row["player"]["username"], "")
        for row in cup["standings"][:MOST_ROWS]
    )
    facts = [cup["format"].replace("_", " "), _count(cup["entrant_count"], "player"), cup["status"]]
    mode = _mode_name(cup["mode"])
    return Preview(", ".join([mode, *facts]), cup["name"], rows, plain_title=f"{mode} tournament")


def match(read: ReadApi, _query: Query, tournament: str, match: str) -> Preview:
    path = f"/tournaments/{_segment(tournament)}"
    found = read(f"{path}/matches/{_segment(match)}")
    rows = tuple(
        (side["player"]["username"] if side["player"] else "To be decided", str(side["wins"]))
        for side in found["sides"]
    )
    facts = f"match {found['number']}, {found['status']}"
    title = " against ".join(name for name, _ in rows)
    return Preview(f"{read(path)['name']}, {facts}", title, rows, plain_kind=facts.capitalize())


def challenge(read: ReadApi, _query: Query, challenge: str) -> Preview:
    found = read(f"/challenges/{_segment(challenge)}")
    names = [side["player"]["username"] for side in found["sides"]]
    is_inviting = found["status"] == "open" and len(names) == 1
    title = f"{names[0]} challenges you" if is_inviting else " against ".join(names)
    rows = tuple(
        (name, _figure(found["mode"], side["run"]))
        for name, side in zip(names, found["sides"], strict=True)
        if side["run"] and side["run"]["status"] == "verified"
    )
    state = f"won by {found['winner']['username']}" if found["winner"] else found["status"]
    return Preview(f"{_mode_name(found['mode'])} with a friend, {state}", title, rows)


# By the rule of the page.
SUBJECTS: Final[dict[str, Callable[..., Preview]]] = {
    "/challenges/<challenge>": challenge,
    "/leaderboards": board,
    "/leaderboards/<mode>": board,
    "/players/<name>": player,
    "/tournaments/<tournament>": tournament,
    "/tournaments/<tournament>/matches/<match>": match,
    "/watch/<run>": run,
}


def _figure(mode: str, judged: Mapping[str, Any]) -> str:
    """What the run is ranked by."""
    measure, result = MODES[mode].ranked_by, judged["result"]
    if measure != "time":
        return _count(result[measure], "point" if measure == "score" else measure[:-1])
    minutes, ms = divmod(judged["ranked_ms"] or result["time_ms"], 60_000)
    return f"{minutes}:{ms / 1000:06.3f}"


def _mode_name(mode: str, stage: str | None = None) -> str:
    return f"{MODES[mode].name} {stage or ''}".strip()


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _segment(text: str) -> str:
    if not text.strip("."):
        raise LookupError(text)
    return quote(text, safe="")
