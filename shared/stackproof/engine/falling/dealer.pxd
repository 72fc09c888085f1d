cimport cython
from libc.stdint cimport uint32_t

from stackproof.engine.falling.shapes cimport PieceSet, Tetromino

cdef uint32_t WORD
cdef int SHAPE_COUNT, VALUE_COUNT
cdef int[28] VALUE_BAG


@cython.final
cdef class Generator:
    cdef uint32_t s0, s1, s2, s3

    @cython.locals(output=uint32_t, shifted=uint32_t)
    cdef uint32_t next(self) noexcept
    @cython.locals(i=uint32_t, j=uint32_t)
    cdef void shuffle(self, int* items, uint32_t count) noexcept


@cython.final
cdef class Dealer:
    cdef readonly PieceSet pieces
    cdef Generator generator
    cdef list queue
    cdef bint with_values
    cdef int[7] shapes
    cdef int[28] values
    cdef int queue_dealt, shapes_dealt, values_dealt

    @cython.locals(piece=Tetromino)
    cpdef Tetromino deal(self)
    cdef int _draw_shape(self, Generator generator) noexcept
    cdef tuple _draw_values(self, Generator generator)
    @cython.locals(twin=Dealer)
    cpdef Dealer copy(self)


@cython.locals(words=uint32_t[4], digit=uint32_t, i=int)
cdef Generator _seeded(str seed)
cdef uint32_t _rotate_left(uint32_t word, int bits) noexcept
