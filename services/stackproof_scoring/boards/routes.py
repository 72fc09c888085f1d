"""Reading the boards."""

from typing import Any

from stackproof.catalog import Mode, stage_ids
from stackproof_scoring.boards import followed, reading, schemas
from stackproof_scoring.boards.board import Board, period_of
from stackproof_scoring.boards.reading import BoardPage, Entry, Window
from stackproof_scoring.models import signed_in
from stackproof_service.clock import now_ms, to_datetime
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.fields import unknown
from stackproof_service.http.modes import mode_named
from stackproof_service.http.paging import Page, PageQuery, page_of
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import INVALID, NOT_FOUND, UNAUTHORIZED

leaderboards = Blueprint("leaderboards", "Each player's best verified run, in order.")


@leaderboards.get("/leaderboards/<mode>")
@refuses(NOT_FOUND, UNAUTHORIZED, reading.NOT_ON_BOARD)
@leaderboards.arguments(schemas.BoardQuery, location="query")
@leaderboards.response(200, schemas.BoardSchema)
def show_board(query: dict[str, Any], mode: str) -> BoardPage:
    """A page of a board. A tie goes to fewer steps in Tetradrop, then to the earlier run."""
    board = _board(mode_named(mode), query)
    window = Window(query["limit"], query["cursor"], query["before"], query["around"])
    if query["following"]:
        return followed.read_board(board, signed_in.identify(), window)
    return reading.read_board(board, window)


@leaderboards.get("/players/<username>/bests")
@leaderboards.arguments(PageQuery, location="query", as_kwargs=True)
@leaderboards.response(200, page_of(schemas.PersonalBestSchema))
def list_bests(username: str, limit: int, cursor: str | None) -> Page[Entry]:
    """A player's best run, and its rank, on each all-time board."""
    return reading.personal_bests(username, limit, cursor)


@leaderboards.get("/exports/scores")
@signed_in(even_banned=True)
@leaderboards.arguments(PageQuery, location="query", as_kwargs=True)
@leaderboards.response(200, page_of(schemas.ExportedResultSchema))
def export_scores(limit: int, cursor: str | None) -> Page[Entry]:
    """Every result of yours that scoring keeps."""
    return reading.results_of(current_player().id, limit, cursor)


def _board(mode: Mode, query: dict[str, Any]) -> Board:
    stage, stages = query.get("stage", "").lower(), stage_ids(mode.id)
    if mode.is_puzzle and not stage:
        raise INVALID(f"stage: {mode.id} has a board for each; /modes/{mode.id}/stages lists them")
    if stage and stage not in stages:
        raise INVALID(f"stage: {unknown(f'{mode.id} stage', stage, stages)}")
    rules = query.get("rules", mode.rules)
    if rules not in mode.known_rules:
        raise INVALID(f"rules: {mode.id} has no version {rules}; the current one is {mode.rules}")
    return Board(
        mode.id,
        rules,
        stage,
        query["division"],
        "any" if mode.is_puzzle else query.get("timing", "live" if mode.is_raced else "any"),
        period_of(query["period"], query.get("date") or to_datetime(now_ms()).date()),
        query.get("country", "").upper(),
    )
