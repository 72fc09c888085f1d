"""Reads other games' replay files into runs. Nothing here knows the rules."""

from stackproof.imports.files import is_import, read_import, scan_games

__all__ = ["is_import", "read_import", "scan_games"]
