"""Reports from players, and the decisions of moderators."""
