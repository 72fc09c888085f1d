"""A run: everything needed to play one game again."""

import json
import re
from typing import Any, Final, NamedTuple

from stackproof.catalog import MODES, Mode, RuleSet, stage_ids
from stackproof.runs import limits
from stackproof.runs.claims import parse_claim
from stackproof.runs.errors import (
    UNPRINTABLE,
    fields_of,
    invalid,
    items_of,
    known_name,
    quote,
    whole_number,
)
from stackproof.runs.inputs import Inputs
from stackproof.runs.log_readers import LogReader, read_log
from stackproof.runs.setups import Setup, parse_setup
from stackproof.runs.sources import READERS
from stackproof.runs.tickets import without_ticket_details

_SEED: Final = re.compile(r"[0-9a-f]{32}")


class Run(NamedTuple):
    mode: str
    rules: int
    inputs: Inputs
    seed: str | None = None
    stage: str | None = None
    setup: Setup | None = None
    ticket: str | None = None
    receipts: tuple[str, ...] = ()
    claim: dict[str, int | str] | None = None
    client: str | None = None
    meta: Any = None
    source: dict[str, Any] | None = None

    @property
    def rule_set(self) -> RuleSet:
        return MODES[self.mode].rule_sets[self.rules]

    def as_dict(self) -> dict[str, Any]:
        """The run as canonical JSON, without the fields that it lacks."""
        fields = self._asdict() | {
            "setup": self.setup and self.setup.as_dict(),
            "inputs": self.inputs.as_list(),
            "receipts": list(self.receipts) or None,
        }
        return {name: fields[name] for name in FIELDS if fields[name] is not None}


# In the order in which a run is written.
FIELDS: Final = dict.fromkeys(("mode", "rules", "seed", "stage", *Run._fields)).keys()


def parse_run(document: object, read_inputs: LogReader = read_log) -> Run:
    """Check a run given as decoded JSON. A field that is null counts as absent."""
    if not isinstance(document, dict):
        raise invalid("", f"a run is a JSON object, but this is {quote(document)}")
    fields = dict(fields_of(without_ticket_details(document), "", FIELDS))
    mode = MODES[known_name(_required(fields.get("mode"), "mode"), "mode", "mode", MODES)]
    version = parse_rules(_required(fields.get("rules"), "rules"), mode)
    rule_set = mode.rule_sets[version]
    seed = _seed(fields.get("seed"), mode)
    stage = parse_stage_id(fields.get("stage"), mode)
    inputs = read_inputs(_required(fields.get("inputs"), "inputs"), rule_set)
    values = (
        mode.id,
        version,
        inputs,
        seed,
        stage,
        None if (setup := fields.get("setup")) is None else _setup(setup, mode, rule_set),
        None if (ticket := fields.get("ticket")) is None else _signed(ticket, "ticket"),
        () if (receipts := fields.get("receipts")) is None else _receipts(receipts),
        None if (claim := fields.get("claim")) is None else parse_claim(claim, rule_set),
        None if (client := fields.get("client")) is None else _client(client),
        None if (meta := fields.get("meta")) is None else _meta(meta),
        _source(fields.get("source"), mode),
    )
    # `Run(...)` would cost as much as checking a hundred inputs.
    return tuple.__new__(Run, values)


def _seed(value: object, mode: Mode) -> str | None:
    if mode.is_puzzle:
        return None
    read = READERS[mode.game].seed if mode.imported else parse_seed
    return read(_required(value, "seed"))


def _source(value: object, mode: Mode) -> dict[str, Any] | None:
    if mode.imported:
        return READERS[mode.game].source(_required(value, "source"))
    if value is not None:
        raise invalid("source", f"{mode.id} is not imported from another game; remove the field")
    return None


def parse_seed(value: object) -> str:
    if not isinstance(value, str) or not _SEED.fullmatch(seed := value.strip().lower()):
        length = f" ({len(value)} characters)" if isinstance(value, str) else ""
        raise invalid("seed", f"expected a string of 32 hex digits, got {quote(value)}{length}")
    if not seed.strip("0"):
        raise invalid("seed", "must not be all zeros")
    return seed


def parse_stage_id(value: object, mode: Mode) -> str | None:
    if mode.is_puzzle:
        return known_name(_required(value, "stage"), "stage", "stage", stage_ids(mode.id))
    if value is not None:
        raise invalid("stage", f"{mode.id} has no stages; remove the field")
    return None


def _required(value: object, name: str) -> object:
    if value is None:
        raise invalid("", f'missing field "{name}"')
    return value


def parse_rules(value: object, mode: Mode) -> int:
    if (rules := whole_number(value, "rules")) not in mode.rule_sets:
        known = ", ".join(map(str, mode.known_rules))
        raise invalid("rules", f"{mode.id} has no rules version {quote(rules)}; it has {known}")
    return rules


def _setup(value: object, mode: Mode, rule_set: RuleSet) -> Setup:
    if mode.is_puzzle:
        raise invalid("setup", f"{mode.id} starts from its stage; remove the field")
    if mode.imported:
        raise invalid("setup", f"{mode.id} starts on an empty board; remove the field")
    return parse_setup(value, rule_set.has_tiles)


def _text(value: object, place: str, longest: int) -> str:
    if not isinstance(value, str):
        raise invalid(place, f"expected a string, got {quote(value)}")
    if len(value) > longest:
        raise invalid(place, f"has {len(value):,} characters; the most allowed is {longest:,}")
    if culprit := UNPRINTABLE.search(value):
        raise invalid(place, f"holds the unprintable character {quote(culprit[0])}")
    return value


def _client(value: object) -> str:
    return _text(value, "client", limits.MAX_CLIENT_LENGTH)


def _signed(value: object, place: str) -> str:
    return _text(value, place, limits.MAX_SIGNED_LENGTH)


def _receipts(value: object) -> tuple[str, ...]:
    receipts = items_of(value, "receipts", limits.MAX_RECEIPTS)
    return tuple(_signed(receipt, f"receipts[{i}]") for i, receipt in enumerate(receipts))


def _meta(value: object) -> object:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except (TypeError, ValueError, RecursionError):
        raise invalid("meta", "holds something that JSON cannot") from None
    if size > limits.MAX_META_BYTES:
        raise invalid("meta", f"is {size:,} bytes; the most allowed is {limits.MAX_META_BYTES:,}")
    return value
