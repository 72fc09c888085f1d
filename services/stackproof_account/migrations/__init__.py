"""The steps that make the account tables. A released step never changes."""
