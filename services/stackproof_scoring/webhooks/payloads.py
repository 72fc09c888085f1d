"""What each event says. Every field is named here, so no seed or input can get in unnoticed.

It is stored with paths for links and without usernames, and completed as it is sent. So a deleted
player's name is in no delivery.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Final
from urllib.parse import quote, urlencode

from sqlalchemy.orm import Session

from stackproof_scoring.boards.bests import is_listed
from stackproof_scoring.boards.board import home_board
from stackproof_scoring.models import Result, players
from stackproof_scoring.tournaments import standings
from stackproof_scoring.tournaments.models import Entrant, Event, Match, Tournament
from stackproof_service.clock import rfc3339
from stackproof_service.messaging.messages import PlayerState

Data = dict[str, Any]

# A webhook's name for each event of a tournament's feed that it tells of.
FROM_FEED: Final = {
    "created": "tournament_created",
    "started": "tournament_started",
    "match_opened": "match_opened",
    "match_finished": "match_finished",
    "result_undone": "result_undone",
    "finished": "tournament_finished",
    "reopened": "tournament_reopened",
    "cancelled": "tournament_cancelled",
}
NEW_RECORD: Final = "new_record"
TEST: Final = "test"
EVENT_TYPES: Final = (*FROM_FEED.values(), NEW_RECORD)
MOST_STANDINGS: Final = 32
MATCH_STATUS_AFTER: Final = {"match_opened": "open", "match_finished": "finished"}


def of_event(session: Session, tournament: Tournament, event: Event) -> Data | None:
    """None if it has no players, or if the same transaction has already outdated it."""
    data: Data = {"tournament": _tournament(tournament)}
    if event.type == "finished":
        return data | {"standings": _standings(session, tournament)}
    if event.match_id is None:
        return data
    match = session.get(Match, event.match_id)
    if not (match and match.players):
        return None
    is_current = MATCH_STATUS_AFTER.get(event.type, match.status) == match.status
    return data | {"match": _match(match)} if is_current else None


def of_record(result: Result, holder: PlayerState, tournament: Tournament | None) -> Data:
    board = home_board(result, holder)
    filters = {"stage": result.stage, "division": board.division, "timing": board.timing}
    query = urlencode({name: value for name, value in filters.items() if value})
    return {
        "player": _player(holder.id, holder.division == "bot"),
        "run": {
            "id": result.run_id,
            "result": result.outcome["result"],
            "ranked_ms": result.outcome["ranked_ms"],
            "url": f"/watch/{result.run_id}",
        },
        "board": {"mode": board.mode, "rules": board.rules}
        | filters
        | {"url": f"/leaderboards/{board.mode}?{query}"},
        "tournament": tournament and _tournament(tournament),
    }


def record_stands(session: Session, stored: Data) -> bool:
    """False once its run is removed or its holder is banned."""
    result = session.get(Result, stored["run"]["id"])
    holder = players.find(session, stored["player"]["id"])
    return bool(result and result.status == "verified" and holder and is_listed(holder))


def completed(session: Session, stored: Data, site: str) -> Data:
    """The data with today's usernames, and with whole links."""
    data = deepcopy(stored)
    parts = list(_objects_in(data))
    named = [part for part in parts if "username" in part]
    known = players.find_all(session, {player["id"] for player in named})
    for player in named:
        now = known[player["id"]]
        page = None if now.deleted else f"/players/{quote(now.username)}"
        player.update(username=now.username, url=page)
    for part in parts:
        if part.get("url"):
            part["url"] = site + part["url"]
    return data


def _objects_in(value: object) -> Iterator[Data]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects_in(inner)


def _tournament(tournament: Tournament) -> Data:
    return {
        "id": tournament.id,
        "name": tournament.name,
        "mode": tournament.mode,
        "format": tournament.format,
        "status": tournament.status,
        "starts_at": _instant(tournament.starts_at),
        "url": f"/tournaments/{tournament.id}",
    }


def _match(match: Match) -> Data:
    return {
        "id": match.id,
        "number": match.number,
        "bracket": match.bracket,
        "round": match.round,
        "group": match.group,
        "best_of": match.best_of,
        "status": match.status,
        "players": [_entrant(one) | {"wins": match.side_of(one).wins} for one in match.players],
        "winner": match.winner and _entrant(match.winner),
        "decided_by": match.decided_by,
        "deadline": _instant(match.deadline),
        "url": f"/tournaments/{match.tournament_id}/matches/{match.id}",
    }


def _standings(session: Session, tournament: Tournament) -> list[Data]:
    rows: list[Data] = [
        {"place": row.place, "group": row.group, "player": _entrant(row.entrant)}
        for row in standings.standings(session, tournament)
        if row.place
    ]
    return sorted(rows, key=lambda row: row["place"])[:MOST_STANDINGS]


def _entrant(entrant: Entrant) -> Data:
    return _player(entrant.player_id, bool(entrant.bot))


def _player(player_id: str, is_bot: bool) -> Data:
    return {"id": player_id, "username": None, "bot": is_bot}


def _instant(ms: int | None) -> str | None:
    return None if ms is None else rfc3339(ms)
