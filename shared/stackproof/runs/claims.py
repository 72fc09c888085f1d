"""A run's `claim`: the result as its client saw it, which shows a desync when it is wrong."""

from collections.abc import Mapping
from typing import Final

from stackproof.catalog import RuleSet
from stackproof.runs.errors import fields_of, invalid, known_name, quote, whole_number

ENDS: Final = ("completed", "topped_out", "time_up", "out_of_pieces", "quit", "unfinished")


def parse_claim(value: object, rule_set: RuleSet) -> dict[str, int | str]:
    fields = fields_of(value, "claim", rule_set.result_fields)
    return {name: _claimed(name, claimed) for name, claimed in fields.items()}


def _claimed(name: str, value: object) -> int | str:
    if name == "end":
        return known_name(value, "claim.end", "end", ENDS)
    if not -(2**63) <= (number := whole_number(value, f"claim.{name}")) < 2**63:
        raise invalid(f"claim.{name}", f"{quote(value)} does not fit in 64 bits")
    return number


def claim_mismatch(claim: Mapping[str, object] | None, result: Mapping[str, object]) -> str | None:
    """Every way in which a claim differs from the true result, or None if it does not."""
    differences = [
        f"claim.{name} is {quote(claimed)}, but the log gives {quote(result.get(name))}"
        for name, claimed in (claim or {}).items()
        if claimed != result.get(name)
    ]
    return "; ".join(differences) or None
