"""A run from the bytes of its JSON.

Nearly all of a run is its log, and building a Python list of it costs several times as much as
playing it. So the compiled package packs the log straight from the bytes, and decodes the rest.
"""

import re
from contextlib import suppress
from typing import Final

from stackproof.runs.errors import RunError
from stackproof.runs.log_readers import read_json_log
from stackproof.runs.run import Run, parse_run
from stackproof.runs.text import check_size, decode_json

_LOG_FIELD: Final = re.compile(rb'"inputs"[ \t\r\n]*:')


def decode_run(data: bytes) -> Run:
    """What `parse_run(decode_json(data))` gives or raises."""
    check_size(len(data))
    with suppress(RunError):  # An error must name its place in the whole text.
        if run := _decode_around_log(data):
            return run
    return parse_run(decode_json(data))


def _decode_around_log(data: bytes) -> Run | None:
    if not (field := _LOG_FIELD.search(data)) or not (log := read_json_log(data, field.end())):
        return None
    inputs, used, end = log
    rest = data[: field.end()] + b"[]" + data[end:]
    # In UTF-8 with no escapes a name has one spelling, so the only "inputs" is the run's own.
    if rest.count(b'"inputs"') > 1 or b"\\" in rest or b"\0" in rest:
        return None
    run = parse_run(decode_json(rest), lambda *_: inputs)
    rule_set = run.rule_set
    if used & ~rule_set.action_mask or len(inputs) > rule_set.max_inputs:
        return None
    return run
