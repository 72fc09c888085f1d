"""Removing a deleted player's names from what others have written."""

import re
from typing import Final

from stackproof_service.messaging.messages import PlayerState

STAND_IN: Final = "(a deleted player)"


class Mentions:
    """Apply it only to what was written after they signed up: a name may be an ordinary word."""

    def __init__(self, player: PlayerState) -> None:
        names = "|".join(map(re.escape, [player.username, *player.former_names]))
        self._pattern = re.compile(rf"(?<![\w-])(?:{names})(?![\w-])", re.IGNORECASE)

    def removed_from(self, text: str) -> str:
        return self._pattern.sub(STAND_IN, text)
