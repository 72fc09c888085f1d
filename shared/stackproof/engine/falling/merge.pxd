cimport cython

from stackproof.engine.falling.shapes cimport Form
from stackproof.engine.falling.well cimport Well

cdef int WIDTH, HEIGHT, OBSTACLE, BLAST_TILE, BLAST_POINTS, LAST_DOUBLING, CENTRE
cdef int[5] ROW_POINTS
cdef int[9] PAIR_ORDER


# The largest setup can merge past 2**32, so tiles and points are 64 bits wide.
cdef class MergeWell(Well):
    cdef readonly long long[400] cells
    cdef readonly int[40] originals
    cdef readonly long long tile_to_win, max_tile
    cdef readonly bint clear_to_win
    cdef int merges, best_cascade
    cdef int[40] stirred, made
    cdef int[10] falls_from
    cdef list blasts

    cdef void _reset_scratch(self) except *
    cpdef int lock(self, Form form, int x, int y, tuple values, int turned, int clock) except -1
    @cython.locals(points=cython.longlong)
    cdef int _cascade(self) except -1
    @cython.locals(points=cython.longlong)
    cdef long long _merge_vertical_pairs(self) except -1
    @cython.locals(points=cython.longlong)
    cdef long long _merge_horizontal_pairs(self) except -1
    @cython.locals(value=cython.longlong)
    cdef long long _merge(self, int from_x, int from_y, int x, int y) except -1
    cdef void _blast(self, int centre_x, int centre_y) noexcept
    @cython.locals(value=cython.longlong)
    cdef void _drop_tiles(self) noexcept
    cdef void _put(self, int x, int y, long long value) noexcept
    cdef void _empty(self, int x, int y) noexcept
    cdef void _remove_row(self, int row) noexcept
    cdef bint _is_won(self) noexcept
    cpdef long long cell(self, int x, int y) except -2
    cpdef result(self, end, int time_ms, int keys)
    @cython.locals(twin=MergeWell)
    cpdef Well copy(self)
