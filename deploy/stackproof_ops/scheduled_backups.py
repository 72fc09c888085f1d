"""The backups that `up` makes by itself."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from stackproof_ops import backups

NAME = "scheduled"
RETRY_SECONDS = 600.0


@dataclass
class Schedule:
    folder: Path
    hours: float
    keep: int
    _tried_at: float | None = None

    def take_turn(self) -> bool:
        """Whether to make a backup now. A restart of `up` does not start the hours again."""
        seconds, now = self.hours * 3600, time.monotonic()
        if self._tried_at and now - self._tried_at < min(seconds, RETRY_SECONDS):
            return False
        if any(0 <= time.time() - made.stat().st_mtime < seconds for made in self._made()):
            return False
        self._tried_at = now
        return True

    def back_up(self, *, keys_from: Path | None) -> None:
        """Old ones go only once the new one is whole."""
        for abandoned in self.folder.glob(f".{NAME}-*"):
            shutil.rmtree(abandoned)
        newest = backups.dated(self.folder, NAME)
        backups.back_up(newest, keys_from=keys_from)
        backups.note_made(newest)
        older = [made for made in reversed(self._made()) if made != newest]
        for made in older[self.keep - 1 :]:
            shutil.rmtree(made)

    def _made(self) -> list[Path]:
        return sorted(file.parent for file in self.folder.glob(f"{NAME}-*Z/{backups.MANIFEST}"))
