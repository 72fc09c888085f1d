"""What a serving process asks of the operating system: open files and memory."""

import ctypes
import gc
import platform
import resource
from contextlib import suppress

from stackproof_service.logs import log

OPEN_FILES = 20_000
FILES_BESIDE_CALLERS = 400  # Databases, Redis connections and static files.
FEW_SOCKETS = 3500  # A cup of 512 players and 2,000 spectators needs about this many.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From malloc.h.


def take_open_files() -> int:
    """Raise the limit on open files as far as is needed and allowed. Gives the callers' share."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    if 0 < soft < wanted:
        with suppress(ValueError, OSError):  # macOS has a lower limit than the one it states.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    files = soft if soft > 0 else OPEN_FILES
    sockets = max(files - FILES_BESIDE_CALLERS, files // 2)
    if sockets < FEW_SOCKETS:
        log.warning("the hard limit on open files is low for a large event", callers=sockets)
    return sockets


def tune_memory() -> None:
    # Parsing one Sprint makes hundreds of lists, and by default every 700 start a collection.
    gc.set_threshold(20_000)
    if platform.libc_ver()[0] == "glibc":
        # Left alone, it keeps an arena for nearly every thread, and never gives back the
        # megabytes that a password hash or a long log took.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 2)
        mallopt(M_MMAP_THRESHOLD, 1 << 20)
