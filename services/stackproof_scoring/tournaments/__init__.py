"""Tournaments that referee themselves: a verified run decides a game and advances the bracket."""
