cimport cython


@cython.final
cdef class Form:
    cdef readonly str shape
    cdef readonly int orientation, left, bottom, width, height, spawn_x, spawn_y, footprint
    cdef readonly Turn cw, ccw, flip
    cdef bint can_spin
    cdef long long stacked_masks
    cdef int[4] xs, ys, masks


@cython.final
cdef class Turn:
    cdef readonly Form form
    cdef readonly int tries
    cdef readonly int[8] dx, dy


@cython.final
cdef class Tetromino:
    cdef readonly Form form
    cdef readonly tuple values


@cython.final
cdef class PieceSet:
    cdef readonly dict forms
    cdef readonly list blank_pieces
