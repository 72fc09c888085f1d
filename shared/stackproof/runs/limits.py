"""How large a run and its parts may be."""

from typing import Final

from stackproof.catalog.rule_sets import LONGEST_GAME_MS, LONGEST_LOG

MAX_BYTES: Final = 8 * 1024 * 1024
MAX_DEPTH: Final = 32
MAX_INPUTS: Final = LONGEST_LOG
MAX_STAMP: Final = LONGEST_GAME_MS

MAX_STEP_LENGTH: Final = 64

MAX_CLIENT_LENGTH: Final = 200
MAX_META_BYTES: Final = 2_048
MAX_SIGNED_LENGTH: Final = 2_048

RECEIPT_EVERY_MS: Final = 10_000
MAX_RECEIPTS: Final = MAX_STAMP // RECEIPT_EVERY_MS

MAX_QUEUE: Final = 1_000
MAX_TILE: Final = 2**20
