"""The falling-piece games: the zone family, which clears rows, and the merge family."""
