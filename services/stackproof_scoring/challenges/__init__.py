"""Challenge links: two players, one secret seed, no organiser and no rating."""
