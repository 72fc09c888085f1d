# cython: boundscheck=False, wraparound=False
"""Which piece comes next: a fixed queue first, then shuffled bags from a seeded generator."""

from stackproof.engine.falling.shapes import PieceSet, Tetromino
from stackproof.runs.setups import Piece

WORD = 0xFFFFFFFF
VALUE_BAG = [2] * 8 + [4] * 7 + [8] * 6 + [16] * 4 + [32] * 2 + [64]
SHAPE_COUNT = 7
VALUE_COUNT = 28


class Generator:
    """xoshiro128** 1.1, by Blackman and Vigna."""

    def __init__(self, s0: int, s1: int, s2: int, s3: int) -> None:
        self.s0, self.s1, self.s2, self.s3 = s0, s1, s2, s3

    def next(self) -> int:
        output = (_rotate_left((self.s1 * 5) & WORD, 7) * 9) & WORD
        shifted = (self.s1 << 9) & WORD
        self.s2 ^= self.s0
        self.s3 ^= self.s1
        self.s1 ^= self.s2
        self.s0 ^= self.s3
        self.s2 ^= shifted
        self.s3 = _rotate_left(self.s3, 11)
        return output

    def shuffle(self, items: list[int], count: int) -> None:
        for i in range(count - 1, 0, -1):
            j = self.next() % (i + 1)
            items[i], items[j] = items[j], items[i]


class Dealer:
    """Deals `queue`, then draws on `seed`. Without a seed it runs out."""

    def __init__(
        self, pieces: PieceSet, seed: str | None, queue: tuple[Piece, ...], with_values: bool
    ) -> None:
        self.pieces = pieces
        self.generator = None if seed is None else _seeded(seed)
        self.queue = [Tetromino(pieces.forms[piece.shape][0], piece.values) for piece in queue]
        self.with_values = with_values
        self.shapes = [0] * 7
        self.values = [0] * 28
        self.queue_dealt = 0
        self.shapes_dealt = SHAPE_COUNT
        self.values_dealt = VALUE_COUNT

    def deal(self) -> Tetromino | None:
        if self.queue_dealt < len(self.queue):
            self.queue_dealt += 1
            return self.queue[self.queue_dealt - 1]
        generator = self.generator
        if generator is None:
            return None
        piece = self.pieces.blank_pieces[self._draw_shape(generator)]
        return Tetromino(piece.form, self._draw_values(generator)) if self.with_values else piece

    def _draw_shape(self, generator: Generator) -> int:
        if self.shapes_dealt == SHAPE_COUNT:
            for i in range(SHAPE_COUNT):
                self.shapes[i] = i
            generator.shuffle(self.shapes, SHAPE_COUNT)
            self.shapes_dealt = 0
        self.shapes_dealt += 1
        return self.shapes[self.shapes_dealt - 1]

    def _draw_values(self, generator: Generator) -> tuple[int, ...]:
        if self.values_dealt == VALUE_COUNT:
            self.values[:] = VALUE_BAG
            generator.shuffle(self.values, VALUE_COUNT)
            self.values_dealt = 0
        i = self.values_dealt
        self.values_dealt += 4
        return self.values[i], self.values[i + 1], self.values[i + 2], self.values[i + 3]

    def copy(self) -> "Dealer":
        twin = Dealer(self.pieces, None, (), self.with_values)
        source = self.generator
        if source is not None:
            twin.generator = Generator(source.s0, source.s1, source.s2, source.s3)
        twin.queue, twin.queue_dealt = self.queue, self.queue_dealt
        twin.shapes[:], twin.shapes_dealt = self.shapes, self.shapes_dealt
        twin.values[:], twin.values_dealt = self.values, self.values_dealt
        return twin


def _rotate_left(word: int, bits: int) -> int:
    return (word << bits | word >> (32 - bits)) & WORD


def _seeded(seed: str) -> Generator:
    words = [0, 0, 0, 0]
    for i in range(32):
        digit = ord(seed[i])  # "0" is 0x30 and "a" is 0x61.
        words[i // 8] = words[i // 8] << 4 | (digit & 0xF) + 9 * (digit >> 6)
    return Generator(words[0], words[1], words[2], words[3])
