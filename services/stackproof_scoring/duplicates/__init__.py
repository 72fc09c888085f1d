"""Runs that repeat another player's game, or a game that a moderator removed."""
