"""The run format: reading, checking and storing a game's log. Nothing here plays it."""

from stackproof.runs.claims import claim_mismatch
from stackproof.runs.decoding import decode_run
from stackproof.runs.errors import RunError
from stackproof.runs.files import read_runs, scan_runs
from stackproof.runs.inputs import Inputs
from stackproof.runs.limits import MAX_BYTES, MAX_INPUTS, MAX_STAMP
from stackproof.runs.run import Run, parse_run
from stackproof.runs.setups import Piece, Setup
from stackproof.runs.text import decode_json, read_text

__all__ = [
    "MAX_BYTES",
    "MAX_INPUTS",
    "MAX_STAMP",
    "Inputs",
    "Piece",
    "Run",
    "RunError",
    "Setup",
    "claim_mismatch",
    "decode_json",
    "decode_run",
    "parse_run",
    "read_runs",
    "read_text",
    "scan_runs",
]
