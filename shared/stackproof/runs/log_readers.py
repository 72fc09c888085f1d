"""Quicker ways to read a log than `Inputs.read`, which is all that an uncompiled install has."""

from collections.abc import Callable

from stackproof.catalog import RuleSet
from stackproof.runs.inputs import Inputs

try:
    from stackproof.runs import fast_logs
except ImportError:
    fast_logs = None  # type: ignore[assignment]

LogReader = Callable[[object, RuleSet], Inputs]


def read_log(entries: object, rule_set: RuleSet) -> Inputs:
    """What `Inputs.read` gives or raises."""
    inputs = read_log_lazily(entries, rule_set)
    if fast_logs and isinstance(inputs, fast_logs.ListedInputs):
        return inputs.packed() or Inputs.read(entries, rule_set)
    return inputs


def read_log_lazily(entries: object, rule_set: RuleSet) -> Inputs:
    """A log to play once and not to store. What it gave counts only if it then `is_sound()`.

    Playing each input as it is checked saves packing it, and hides the wait for memory.
    """
    mask = rule_set.action_mask
    if fast_logs and mask and type(entries) is list and len(entries) <= rule_set.max_inputs:
        return fast_logs.ListedInputs(entries, mask)
    return Inputs.read(entries, rule_set)


def read_json_log(data: bytes, start: int) -> tuple[Inputs, int, int] | None:
    """The tidy log at `data[start]`, a bit for each code that it uses, and where it ends."""
    return fast_logs.pack_json(data, start) if fast_logs else None
