"""Tells a script's key timing from a person's. A flag is evidence for a moderator, never proof."""

from stackproof.fairplay.examination import Flag, Report, examine
from stackproof.fairplay.presses import presses_of

__all__ = ["Flag", "Report", "examine", "presses_of"]
