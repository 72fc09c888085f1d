"""Falling-block games whose records are proven by re-simulation."""
