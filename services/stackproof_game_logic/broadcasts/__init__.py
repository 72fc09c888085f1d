"""Games in progress, for spectators. They are kept in Redis, which may lose them at any time."""
