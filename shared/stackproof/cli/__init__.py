"""The commands that need no server of their own: for players, authors and organisers."""
