"""Everyone plays everyone once, and nobody twice in a round."""


def round_robin(entrants: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs of seeds, the better seed first.

    The circle method: seats on a circle of odd size face each other across the seat whose turn it
    is. That seat has the bye, from the top seed down, or in an even field meets the last seed.
    """
    seats = entrants if entrants % 2 else entrants - 1
    rounds = []
    for turn in range(seats):
        pairs = [(turn + 1, entrants)] if seats < entrants else []
        for distance in range(1, seats // 2 + 1):
            one, other = (turn + distance) % seats + 1, (turn - distance) % seats + 1
            pairs.append((min(one, other), max(one, other)))
        rounds.append(sorted(pairs))
    return rounds
