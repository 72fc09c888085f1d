"""Logs, ours and the libraries', on standard error: JSON Lines, or plain text on a terminal."""

import json
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

import structlog
from structlog.dev import ConsoleRenderer, plain_traceback
from structlog.typing import EventDict, Processor

from stackproof_service.settings import settings

FILE_NAME = "log.jsonl"
MOST_FILE_BYTES = 20_000_000

log = structlog.get_logger()
# What an operator must be able to look up, whatever the level: starts, stops, staff and restores.
operations = structlog.wrap_logger(None, wrapper_class=structlog.make_filtering_bound_logger(0))


def start_logging() -> None:
    """With a data folder, every line also goes to a file there."""
    level = logging.getLevelNamesMapping()[settings().log_level.upper()]
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # A plain traceback, since a frame's variables may hold a password or a token.
        structlog.processors.format_exc_info,
    ]
    if data := settings().data:
        processors.append(_CopyToFile(data.absolute() / FILE_NAME))
    render: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        render = ConsoleRenderer(exception_formatter=plain_traceback, repr_native_str=True)
    structlog.configure(
        processors=[*processors, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(foreign_pre_chain=processors, processor=render)
    )
    # Below warning, Celery logs whole messages.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)


class _CopyToFile:
    """Opens the file for each line, since many processes write it and any may rotate it."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def __call__(self, _logger: object, _level: str, event: EventDict) -> EventDict:
        shown = {name: value for name, value in event.items() if not name.startswith("_")}
        with suppress(OSError), open(self._file, "a", opener=_open_private) as stream:
            stream.write(json.dumps(shown, default=str) + "\n")
            if stream.tell() > MOST_FILE_BYTES:
                self._file.replace(self._file.with_suffix(".old.jsonl"))
        return event


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
