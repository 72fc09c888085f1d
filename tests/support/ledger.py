"""What the users of a fault run sent and were told, from which its outcome is worked out again."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Sent:
    """A run that the platform acknowledged, and what its sender was told."""

    caller: object
    run: dict
    record: dict
    game: tuple | None = None  # In a tournament: the match's id and the game's number.


@dataclass
class Ledger:
    runs: list[Sent] = field(default_factory=list)
    imports: list[Sent] = field(default_factory=list)  # Each `run` is the decoded file.
    tournaments: dict[str, list] = field(default_factory=dict)  # Entrants in seed order, by id.
    season: dict | None = None
    webhook: dict | None = None
    deliveries: list = field(default_factory=list)  # Each request, and the status it was given.
    broadcasts: Counter = field(default_factory=Counter)
    countries: dict[str, str] = field(default_factory=dict)  # The last one acknowledged, by id.
    faults: Counter = field(default_factory=Counter)
    retries: Counter = field(default_factory=Counter)
