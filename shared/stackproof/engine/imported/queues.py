"""The order in which each game deals its pieces."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Final

_MODULUS: Final = 2**31 - 1
_WORD: Final = 2**32


def tetrio_queue(seed: int, no_szo: bool) -> Iterator[str]:
    """With `no_szo`, an S, Z or O at the front of the first bag goes to its back."""
    bags = _tetrio_bags(seed)
    first = next(bags)
    while no_szo and first[0] in "SZO":
        first.append(first.pop(0))
    yield from first
    for bag in bags:
        yield from bag


def _tetrio_bags(seed: int) -> Iterator[list[str]]:
    """Fisher-Yates shuffles, on Park and Miller's generator."""
    state = seed % _MODULUS or _MODULUS - 1
    while True:
        bag = list("ZLOSIJT")
        for i in range(len(bag) - 1, 0, -1):
            state = state * 16807 % _MODULUS
            j = math.floor((state - 1) / (_MODULUS - 1) * (i + 1))
            bag[i], bag[j] = bag[j], bag[i]
        yield bag


def jstris_sprint_queue(seed: str) -> Iterator[str]:
    """A Sprint never opens with S or Z: that piece trades places with the first that is neither."""
    pieces = jstris_queue(seed)
    opening = list(islice(pieces, 3))
    other = next(i for i, shape in enumerate(opening) if shape not in "SZ")
    opening[0], opening[other] = opening[other], opening[0]
    yield from opening
    yield from pieces


def jstris_queue(seed: str) -> Iterator[str]:
    draws = alea(seed)
    while True:
        bag = list("IOTLJSZ")
        while bag:
            yield bag.pop(math.floor(next(draws) * len(bag)))


def alea(seed: str) -> Iterator[float]:
    """Johannes Baagøe's generator. It is defined on doubles, so the order of operations matters."""
    hashes = list(_mash([" "] * 3 + [seed] * 3))
    s0, s1, s2 = ((blank - seeded) % 1 for blank, seeded in zip(hashes, hashes[3:], strict=False))
    carry = 1
    while True:
        total = 2091639 * s0 + carry / _WORD
        carry = math.floor(total)
        s0, s1, s2 = s1, s2, total - carry
        yield s2


def _mash(texts: list[str]) -> Iterator[float]:
    """A hash from 0 to 1 after each text, of all the texts so far."""
    state: float = 0xEFC8249D
    for text in texts:
        for character in text:
            product = 0.02519603282416938 * (state + ord(character))
            product = (product - math.floor(product)) * math.floor(product)
            state = math.floor(product) + (product - math.floor(product)) * _WORD
        yield math.floor(state) % _WORD / _WORD
