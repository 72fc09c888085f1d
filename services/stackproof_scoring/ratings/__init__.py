"""Weng-Lin ratings for each mode, from the matches of tournaments."""
