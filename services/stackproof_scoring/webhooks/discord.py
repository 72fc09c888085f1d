"""Events as Discord messages, in which users' text stays text."""

import re
from collections.abc import Callable
from typing import Final

from stackproof.catalog import MODES
from stackproof.cli.figures import figure
from stackproof_scoring.webhooks.addresses import Target
from stackproof_scoring.webhooks.payloads import Data

HOST: Final = re.compile(r"((ptb|canary)\.)?discord(app)?\.com\.?")
PATH: Final = re.compile(r"/api/(?:v\d+/)?webhooks/(?P<id>\d+)/(?P<token>[\w-]+)/?(\?.*)?")
SHORTEST_ID: Final = 17
# With ":" and "/", which make emoji, links and invitations. No name begins a line, where "-" and
# "1." would make a list.
MARKUP: Final = re.compile(r"[\\*_~`|<>\[\]()#:/@]")
MOST_PLACES: Final = 8  # Which keeps the longest message well within Discord's 2,000 characters.
HOW_DECIDED: Final = {
    "deadline": " at the deadline",
    "no_show": ", who did not come",
    "abandoned": ", who did not come to a game",
    "forfeit": " by forfeit",
    "organiser": " by the organiser's ruling",
}


def is_discord(url: str) -> bool:
    """At Discord itself, or at a relay that has its paths and its long ids."""
    target = Target.of(url)
    path = PATH.fullmatch(target.path)
    return bool(path and (HOST.fullmatch(target.host) or len(path["id"]) >= SHORTEST_ID))


def without_token(url: str) -> str:
    """Whoever has the token can post to the channel."""
    return PATH.sub(r"/api/webhooks/\g<id>/...", url)


def message(event_type: str, data: Data) -> Data:
    link = (data.get("run") or data.get("match") or data.get("tournament") or data)["url"]
    return {"content": f"{_WORDING[event_type](data)}\n{link}", "allowed_mentions": {"parse": []}}


def _bold(text: str) -> str:
    one_line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    escaped = MARKUP.sub(r"\\\g<0>", one_line)
    # A backslash changes how a mention looks; a zero-width space makes it no mention.
    return "**" + escaped.replace("@", "@\u200b") + "**"


def _name(player: Data) -> str:
    return _bold(player["username"]) + (" (bot)" if player["bot"] else "")


def _tournament(data: Data) -> str:
    return _bold(data["tournament"]["name"])


def _place(data: Data) -> str:
    return f"{_tournament(data)}, match {data['match']['number']}"


def _opened(data: Data) -> str:
    match = data["match"]
    length = f", best of {match['best_of']}" if match["best_of"] > 1 else ""
    return f"{_place(data)} is open: {' against '.join(map(_name, match['players']))}{length}."


def _match_finished(data: Data) -> str:
    match = data["match"]
    if match["winner"] is None:
        return f"{_place(data)}: {' and '.join(map(_name, match['players']))} forfeited."
    winner, *losers = sorted(match["players"], key=lambda one: one["id"] != match["winner"]["id"])
    if not losers:
        return f"{_place(data)}: {_name(winner)} has a walkover."
    how = HOW_DECIDED.get(match["decided_by"], f" {winner['wins']}–{losers[0]['wins']}")
    return f"{_place(data)}: {_name(winner)} beat {_name(losers[0])}{how}."


def _tournament_finished(data: Data) -> str:
    lines = [f"{_tournament(data)} has finished."]
    for row in data["standings"][:MOST_PLACES]:
        if row["place"] <= 3:
            group = f" in group {row['group']}" if row["group"] else ""
            place = ("First", "Second", "Third")[row["place"] - 1]
            lines.append(f"{place}{group}: {_name(row['player'])}")
    return "\n".join(lines)


def _record(data: Data) -> str:
    board, run = data["board"], data["run"]
    mode = MODES[board["mode"]].name if board["mode"] in MODES else board["mode"]
    title = _bold(f"{mode} {board['stage'] or ''}")
    ranked = run["result"] | ({"time_ms": run["ranked_ms"]} if run["ranked_ms"] else {})
    kind = "bot record" if board["division"] == "bot" else "record"
    timing = "" if board["timing"] == "live" else ", not played live"
    return (
        f"New {kind} in {title}: {_name(data['player'])}, {figure(board['mode'], ranked)}{timing}."
    )


_WORDING: Final[dict[str, Callable[[Data], str]]] = {
    "tournament_created": lambda data: f"New tournament: {_tournament(data)}.",
    "tournament_started": lambda data: f"{_tournament(data)} has started.",
    "match_opened": _opened,
    "match_finished": _match_finished,
    "result_undone": lambda data: f"{_place(data)}: the organiser has undone the result.",
    "tournament_finished": _tournament_finished,
    "tournament_reopened": lambda data: f"{_tournament(data)} is running again.",
    "tournament_cancelled": lambda data: f"{_tournament(data)} was cancelled.",
    "new_record": _record,
    "test": lambda _: "This is a test from stackproof. The webhook works.",
}
