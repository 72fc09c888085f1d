cimport cython

from stackproof.engine.falling.shapes cimport Form
from stackproof.engine.falling.well cimport Well


@cython.final
cdef class LockLog:
    cdef readonly list times, dropped, trace
    cdef bint _wants_trace
    cdef bytearray _placements

    cdef void add(self, int clock, Form form, int x, int y, bint dropped, Well well) except *
