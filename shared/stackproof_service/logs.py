"""Logs, ours and the libraries', on standard error: JSON Lines, or plain text on a terminal."""

import logging
import sys

import structlog
from structlog.dev import ConsoleRenderer, plain_traceback
from structlog.typing import Processor

from stackproof_service.settings import settings

log = structlog.get_logger()


def start_logging() -> None:
    level = logging.getLevelNamesMapping()[settings().log_level.upper()]
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # A plain traceback, since a frame's variables may hold a password or a token.
        structlog.processors.format_exc_info,
    ]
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
