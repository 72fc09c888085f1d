"""Modes, stages, tickets, receipts and simulations."""

from typing import Any

from flask import Response

from stackproof import conformance, engine
from stackproof.catalog import MODES, PLAYED_HERE, Mode, stage_ids
from stackproof.engine.errors import IllegalStep
from stackproof.runs import Run
from stackproof_game_logic import bans, schemas
from stackproof_game_logic.ticket_counts import count_ticket
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import received_at
from stackproof_service.http.fields import unknown
from stackproof_service.http.modes import mode_named
from stackproof_service.http.paging import Page, PageQuery, page_of, page_through
from stackproof_service.http.rate_limits import by_player, rate_limit, rate_limit_anyone
from stackproof_service.http.run_body import takes_run
from stackproof_service.http.schemas import TicketSchema
from stackproof_service.http.traffic import queue_as_costly, reserved
from stackproof_service.identity.auth import Gate, current_player
from stackproof_service.identity.tickets import BAD_TICKET, Receipt, new_ticket, ticket_of
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import NOT_FOUND, Refusal

ILLEGAL_STEP = Refusal(422, "illegal_step", "A step of the log breaks the rules")

COSTLY_MICROSECONDS = 5_000
TRACE_FACTOR = 10  # Describing each lock or state costs about this many times more.

# This service knows of few players. A ticket is only worth a run, which replay checks.
signed_in = Gate(Token.first_copy)
not_banned = Gate(bans.player_of)

modes = Blueprint("modes", "The games, their puzzle stages, and the conformance vectors.")
tickets = Blueprint("tickets", "The server's stopwatch, which makes a run live.")
simulations = Blueprint("simulations", "Play a log through without storing anything.")


@modes.get("/modes")
@modes.arguments(schemas.ModeQuery, location="query", as_kwargs=True)
@modes.response(200, page_of(schemas.ModeSchema))
def list_modes(imported: bool, limit: int, cursor: str | None) -> Page[Mode]:
    """Every mode that can be played here."""
    return page_through(list((MODES if imported else PLAYED_HERE).values()), limit, cursor)


@modes.get("/modes/<mode>/stages")
@modes.arguments(PageQuery, location="query", as_kwargs=True)
@modes.response(200, page_of(schemas.StageSchema))
def list_stages(mode: str, limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    """A puzzle mode's stages in teaching order. Other modes have none."""
    mode = mode_named(mode).id
    ids = page_through(stage_ids(mode), limit, cursor)
    return Page([engine.describe_stage(mode, stage) for stage in ids.entries], ids.next)


@modes.get("/modes/<mode>/stages/<stage>")
@modes.response(200, schemas.StageSchema)
def show_stage(mode: str, stage: str) -> dict[str, Any]:
    """One stage, with its layout and its par."""
    mode, stage = mode_named(mode).id, stage.lower()
    if stage not in stage_ids(mode):
        raise NOT_FOUND(unknown(f"{mode} stage", stage, stage_ids(mode)))
    return engine.describe_stage(mode, stage)


@modes.get("/vectors")
@modes.response(200, {"type": "string"}, content_type="text/plain")
def download_vectors() -> Response:
    """The conformance vectors as JSON Lines: `{name, run, result, locks?}`."""
    return Response(conformance.VECTORS_FILE.read_bytes(), mimetype="text/plain")


@tickets.post("/tickets")
@reserved
@not_banned(play=True)
@rate_limit("240/minute", by_player)
@tickets.arguments(schemas.TicketRequestSchema, as_kwargs=True)
@tickets.response(201, TicketSchema)
def issue_ticket(mode: str, countdown_ms: int | None = None) -> dict[str, Any]:
    """A fresh seed. The stopwatch starts after `countdown_ms`, or else as the ticket leaves."""
    player = current_player()
    earlier = count_ticket(player.id, mode) if player.division == "human" else None
    ticket = new_ticket(player.id, mode, countdown_ms or 0, earlier)
    return ticket.as_view() | {"counts_down": countdown_ms is not None}


@tickets.post("/receipts")
@reserved
@signed_in(play=True, even_banned=True)
@rate_limit("30/minute", by_player)
@refuses(BAD_TICKET)
@tickets.arguments(schemas.ReceiptRequestSchema, as_kwargs=True)
@tickets.response(201, schemas.ReceiptSchema)
def issue_receipt(ticket: str, at_ms: int, hash: str) -> Receipt:
    """Proof that the inputs so far existed now. One for every 10 s makes a live run `paced`."""
    return Receipt(ticket_of(current_player().id, ticket).id, at_ms, hash.lower(), received_at())


@simulations.post("/simulations")
@rate_limit_anyone(player="1200/minute", address="6000/minute")
@refuses(ILLEGAL_STEP)
@takes_run
@simulations.arguments(schemas.SimulationQuery, location="query", as_kwargs=True)
@simulations.response(200, schemas.SimulationSchema)
def simulate(run: Run, trace: bool) -> dict[str, Any]:
    """A log's result. An unfinished Tetradrop log also gets its state and its legal steps."""
    rules = run.rule_set
    cost = rules.microseconds_per_run + len(run.inputs) * rules.microseconds_per_input
    # An imported game is played frame by frame, however few its keys.
    if run.source or cost * (TRACE_FACTOR if trace else 1) > COSTLY_MICROSECONDS:
        queue_as_costly()
    try:
        playback = engine.replay(run, trace=trace)
    except IllegalStep as error:
        raise ILLEGAL_STEP(error.detail) from error
    locks = {"locks": playback.locks} if trace else {}
    moves = {"moves": playback.moves} if playback.moves else {}
    reason = {"reason": playback.fault._asdict()} if playback.fault else {}
    return {"result": playback.result.as_dict(), **locks, **moves, **reason, **playback.position}
