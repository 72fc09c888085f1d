"""Leaderboards: each player's best run, in order."""
