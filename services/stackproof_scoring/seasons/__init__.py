"""Seasons: points for the places won in a series of tournaments."""
